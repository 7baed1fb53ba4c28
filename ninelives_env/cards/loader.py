"""`load_cards`: card files in, a pool out."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ninecommon.card_loader import BaseLoader, Entry, field_of
from ninecommon.validation import name_key, quote, spelled, unknown, word_key

from ..engine.constants import MAX_CARDS
from ..engine.vocabulary import CardType
from .card_faults import read_card
from .card_pool import CardPool
from .card_source import yaml_entries
from .csv_file import is_table, table_entries
from .schema import Card, Settings

_POOL_FOLDER = Path(__file__).parent / "pool"
_RULE_TOKENS = _POOL_FOLDER / "rule_tokens.yaml"

Cards = CardPool | str | os.PathLike[str] | None


@dataclass(frozen=True)
class _Read:
    """A card with faults is kept too, so that the cards which name it are not blamed."""

    entry: Entry
    name: str
    card: Card | None
    named_cards: dict[str, str]

    def may_be(self, kind: CardType) -> bool:
        return self.card is None or self.card.type == kind


class Loader(BaseLoader[CardPool]):
    game = "Nine Lives"
    builtin_files = sorted(set(_POOL_FOLDER.glob("*.yaml")) - {_RULE_TOKENS})
    pool_type = CardPool

    def __init__(self, most_problems: int) -> None:
        super().__init__(most_problems)
        self.cards: dict[str, _Read] = {}
        self.powers: dict[str, _Read] = {}  # by class
        self.read_in_full = True

    def add_file(self, path: Path) -> None:
        earlier: set[tuple[bool, str]] = set()
        try:
            for entry in (table_entries if is_table(path) else yaml_entries)(path, self.problems):
                if isinstance(entry, Settings):
                    self.settings |= entry.model_dump(exclude_unset=True)
                else:
                    self._add_card(entry, earlier)
        except ValueError as error:
            self.problems.add_error(error)
            self.read_in_full = False
        if len(self.cards) > MAX_CARDS:
            self.problems.add(str(path), f"cards: the pool would pass the limit of {MAX_CARDS:,}")
            self.problems.raise_any()

    def _add_fault(self, entry: Entry, reason: str) -> None:
        self.problems.add(entry.place, entry.reword(reason))

    def _add_card(self, entry: Entry, earlier: set[tuple[bool, str]]) -> None:
        card, named_cards = read_card(entry.data, lambda reason: self._add_fault(entry, reason))
        name = field_of(entry.data, "name")
        read = _Read(entry, name if isinstance(name, str) else "", card, named_cards)
        is_power = word_key(field_of(entry.data, "type")) == spelled(CardType.POWER)
        key = word_key(field_of(entry.data, "class") or "") if is_power else name_key(read.name)
        if key and (is_power, key) in earlier:
            field, what = ("class", "power") if is_power else ("name", "card")
            self._add_fault(entry, f"{field}: an earlier {what} in this file has it")
            key = entry.place  # the earlier card keeps the name
        earlier.add((is_power, key))
        (self.powers if is_power else self.cards)[key] = read

    def _check_named_cards(self) -> None:
        minions = [read.name for read in self.cards.values() if read.may_be(CardType.MINION)]
        for read in [*self.cards.values(), *self.powers.values()]:
            for place, name in read.named_cards.items():
                other = self.cards.get(name_key(name))
                if other is None:
                    reason = unknown("minion", name, minions)
                elif other.may_be(CardType.MINION):
                    continue
                else:
                    reason = f"{quote(name)} is not a minion (see {other.entry.place})"
                self._add_fault(read.entry, f"{place}: {reason}")

    def load(self, paths: Iterable[Path]) -> CardPool:
        self.add_file(_RULE_TOKENS)
        rule_tokens = {key: read.card.type for key, read in self.cards.items() if read.card}
        for path in paths:
            self.add_file(path)
        for key, kind in rule_tokens.items():
            if not self.cards[key].may_be(kind):
                reason = f"type: the rules need this token to be a {spelled(kind)}"
                self._add_fault(self.cards[key].entry, reason)
        if self.read_in_full:
            self._check_named_cards()
        self.problems.raise_any()
        cards = [
            read.card.model_copy(update={"token": True}) if key in rule_tokens else read.card
            for key, read in [*self.cards.items(), *self.powers.items()]
            if read.card
        ]
        return CardPool(cards, Settings(**self.settings))


load_cards = Loader.load_cards
as_pool = Loader.as_pool
