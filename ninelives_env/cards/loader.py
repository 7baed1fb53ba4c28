"""`load_cards`: card files in, a pool out."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ninecommon.card_loader import BaseLoader, Entry, field_of
from ninecommon.validation import name_key, quote, spelled, unknown, word_key

from ..engine.constants import MAX_CARDS
from ..engine.verbs import Verb
from ..engine.vocabulary import CardType
from .card_faults import read_card
from .card_pool import CardPool
from .card_source import yaml_entries
from .csv_file import is_table, table_entries
from .empty_filters import empty_filters
from .idle_steps import idle_steps
from .lexicon import RESERVED
from .phrases import labels_in
from .row_sets import RowSets, label_keys
from .schema import Card, Settings, Step

_POOL_FOLDER = Path(__file__).parent / "pool"
_VARIANT_FOLDER = Path(__file__).parent / "data/variants"
_RULE_TOKENS = _POOL_FOLDER / "rule_tokens.yaml"

Cards = CardPool | str | os.PathLike[str] | None


@dataclass(frozen=True)
class _Read:
    """A card with faults is kept too, so that the cards which name it are not blamed."""

    entry: Entry
    name: str
    card: Card | None
    named_cards: dict[str, Step]

    def may_be(self, kind: CardType) -> bool:
        return self.card is None or self.card.type == kind


class Loader(BaseLoader[CardPool]):
    game = "Nine Lives"
    builtin_files = sorted(set(_POOL_FOLDER.glob("*.yaml")) - {_RULE_TOKENS})
    variant_files = {path.stem: path for path in _VARIANT_FOLDER.glob("*.yaml")}  # noqa: RUF012
    pool_type = CardPool

    def __init__(self, most_problems: int) -> None:
        super().__init__(most_problems)
        self.cards: dict[str, _Read] = {}
        self.powers: dict[str, _Read] = {}  # by class
        self.items: dict[str, _Read] = {}
        self.names: set[str] = set()  # with those further down the file at hand
        self.read_in_full = True

    def add_file(self, path: Path) -> None:
        earlier: set[tuple[str, str]] = set()
        try:
            entries = table_entries if is_table(path) else yaml_entries
            for entry in entries(path, self.problems, self.names):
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

    def _add_card(self, entry: Entry, earlier: set[tuple[str, str]]) -> None:
        card, named_cards = read_card(entry.data, partial(self._add_fault, entry), self.names)
        name = field_of(entry.data, "name")
        read = _Read(entry, name if isinstance(name, str) else "", card, named_cards)
        kind = word_key(field_of(entry.data, "type"))
        kind = kind if kind in ("power", "item") else "card"
        key = (
            word_key(field_of(entry.data, "class") or "")
            if kind == "power"
            else name_key(read.name)
        )
        if key and (kind, key) in earlier:
            field = "class" if kind == "power" else "name"
            self._add_fault(entry, f"{field}: an earlier {kind} in this file has it")
            key = entry.place  # the earlier card keeps the name
        earlier.add((kind, key))
        {"power": self.powers, "item": self.items, "card": self.cards}[kind][key] = read

    def _all_read(self) -> list[_Read]:
        return [*self.cards.values(), *self.powers.values(), *self.items.values()]

    def _check_named_cards(self) -> None:
        names = [read.name for read in self.cards.values()]
        minions = [read.name for read in self.cards.values() if read.may_be(CardType.MINION)]
        for read in self._all_read():
            for place, step in read.named_cards.items():
                name, is_any = step.card or "", step.do == Verb.CREATE
                other = next(filter(None, map(self.cards.get, label_keys(name))), None)
                if other is None:
                    reason = (
                        unknown("card", name, names) if is_any else unknown("minion", name, minions)
                    )
                elif is_any or other.may_be(CardType.MINION):
                    continue
                else:
                    reason = f"{quote(name)} is not a minion (see {other.entry.place})"
                self._add_fault(read.entry, f"{place}: {reason}")

    def _check_labels(self) -> None:
        """A tag that no card has is a slip."""
        tags = {tag: None for read in self.cards.values() if read.card for tag in read.card.tags}
        known = {*map(name_key, tags), *self.cards}
        words = (*tags, *sorted(RESERVED), *(read.name for read in self.cards.values()))
        for read in self._all_read():
            is_phrased = read.card and not read.card.is_basic
            for place, part in read.card.placed_parts() if read.card and is_phrased else ():
                for label in labels_in(part):
                    if known.isdisjoint(label_keys(label)):
                        reason = unknown("tag or card", label, words)
                        self._add_fault(read.entry, f"{place}: {reason}")

    def review(self, pool: CardPool) -> None:
        sets = RowSets([pool.at(row) for row in range(1, len(pool.names))])
        cards = {(card.type, card.name): card for card in (*pool.powers, *pool.own_items)}
        for read in self._all_read():
            card = read.card and cards.get((read.card.type, read.card.name))
            if read.card and read.card.is_held:
                card = pool[read.card.name]
            for note in (*idle_steps(card), *empty_filters(card, sets)) if card else ():
                self.problems.notes.append(f"{read.entry.place}: {read.entry.reword(note)}")
            if read.card and not card:
                reason = "the item is not in play, as the setting 'items' leaves it out"
                self.problems.notes.append(f"{read.entry.place}: {reason}")
        tags = (
            {tag for card in pool.values() for tag in card.tags} if pool.table["extended"] else ()
        )
        for tag in sorted(tag for tag in tags if name_key(tag) in RESERVED):
            reason = f'is a word of the grammar too; write "{tag}" in quotes where the tag is meant'
            self.problems.notes.append(f"the tag {quote(tag)} {reason}")

    def load(self, paths: Iterable[Path]) -> CardPool:
        self.add_file(_RULE_TOKENS)
        rule_tokens = {key: read.card.type for key, read in self.cards.items() if read.card}
        paths = list(paths)
        for path in paths:
            self.add_file(path)
        for key, kind in rule_tokens.items():
            if not self.cards[key].may_be(kind):
                reason = f"type: the rules need this token to be a {spelled(kind)}"
                self._add_fault(self.cards[key].entry, reason)
        if self.read_in_full:
            self._check_named_cards()
            self._check_labels()
        self.problems.raise_any()
        cards = [
            read.card.model_copy(update={"token": True}) if key in rule_tokens else read.card
            for key, read in [*self.cards.items(), *self.powers.items()]
            if read.card
        ]
        cards += [read.card for read in self.items.values() if read.card]
        try:
            return CardPool(cards, Settings.model_validate(self.settings))
        except ValueError as error:  # settings that disagree, or a table past its limit
            raise ValueError(f"{paths[-1]}: {error}") from None


load_cards = Loader.load_cards
as_pool = Loader.as_pool
