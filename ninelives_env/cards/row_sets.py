"""Which cards of a pool pass a filter, where the printed card decides. A set is an int of bits."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, reduce
from operator import or_

from ninecommon.validation import name_key, spelled

from ..engine.grammar import EQUAL, GREATER, LESS, Stat
from ..engine.tables import FIRST_CARD
from .phrases import KEYWORDS, SIGNS, Bound, Filter, Label, Printed, State
from .schema import Card

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ice", "ouse"))
_PRINTED_STATS = {
    Stat.ATTACK: "attack",
    Stat.HEALTH: "health",
    Stat.FULL_HEALTH: "health",
    Stat.COST: "cost",
}


def label_keys(label: str) -> list[str]:
    """The tags or names that it may mean, likeliest first: `Wolves` may be `wolf`."""
    key = name_key(label)
    return [key, *(key.removesuffix(end) + stem for end, stem in _PLURALS if key.endswith(end))]


def _words_of(card: Card) -> list[str]:
    has = {
        "token": card.token,
        "purrcry": card.purrcry,
        "farewell": card.farewell,
        "aura": card.aura,
        "trigger": card.triggers or card.turn_start or card.bell or card.ally_death,
    }
    named = (card.type, card.card_class, *card.keywords)
    return [*map(spelled, named), *(word for word, held in has.items() if held)]


class RowSets:
    """Row 0 is the card of an owner, and stands for a trap among the cards played."""

    def __init__(self, rows: Sequence[Card]) -> None:
        self._cards = list(enumerate(rows[FIRST_CARD - 1 :], start=FIRST_CARD))
        self.every_card = (1 << len(rows) + 1) - (1 << FIRST_CARD)
        self._compared = cache(self._compare)

    @cached_property
    def _by(self) -> dict[tuple[str, object], int]:
        found: dict[tuple[str, object], int] = defaultdict(int)
        found["word", "owner"] = found["word", "trap"] = 1
        for row, card in self._cards:
            keys: list[tuple[str, object]] = [("word", word) for word in _words_of(card)]
            keys += [("tag", name_key(tag)) for tag in card.tags]
            keys += [(field, getattr(card, field)) for field in ("attack", "health", "cost")]
            for key in (*keys, ("name", name_key(card.name))):
                found[key] |= 1 << row
        return dict(found)

    def with_word(self, word: str) -> int:
        if not isinstance(word, Label):
            return self._by.get(("word", word), 0)
        keys = ((kind, key) for key in label_keys(word) for kind in ("tag", "name"))
        return next((self._by[key] for key in keys if key in self._by), 0)

    def named(self, found: Filter) -> int:
        """The cards that it calls by name."""
        labels = (
            [w for w in found.words if isinstance(w, Label)] if isinstance(found, Printed) else []
        )
        return reduce(or_, (self._by.get(("name", name_key(w)), 0) for w in labels), 0)

    def _compare(self, field: str, outcomes: int, number: int) -> int:
        rows = 0
        for (kind, value), some in self._by.items():
            if kind == field and isinstance(value, int):
                outcome = LESS if value < number else EQUAL if value == number else GREATER
                rows |= some if outcome & outcomes else 0
        return rows

    def passing(self, found: Filter, as_printed: bool) -> int | None:
        """None if only the game can tell. `as_printed` is for cards that nothing has changed."""
        if isinstance(found, Bound):
            if not as_printed or found.amount.constant is None or found.stat not in _PRINTED_STATS:
                return None
            return self._compared(
                _PRINTED_STATS[found.stat], SIGNS[found.sign], found.amount.constant
            )
        if isinstance(found, State) and not (as_printed and found.word in KEYWORDS):
            return None
        words = found.words if isinstance(found, Printed) else (found.word,)
        rows = reduce(or_, map(self.with_word, words))
        return (self.every_card | 1) & ~rows if found.negated else rows
