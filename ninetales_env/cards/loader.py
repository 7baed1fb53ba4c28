"""`load_cards`: card files in, a pool out."""

import os
from collections.abc import Iterable
from pathlib import Path

import pydantic

from ninecommon.card_loader import BaseLoader, Entry, field_of, read_card_file
from ninecommon.validation import name_key, problems_in, unknown

from ..engine.constants import MAX_CARDS, MAX_RACES
from ..engine.vocabulary import CardType
from .card_pool import CardPool
from .schema import Card, CardFile, Settings

Cards = CardPool | str | os.PathLike[str] | None


def _is_nine_lives_card(entry: Entry) -> bool:
    return field_of(entry.data, "cost") is not None and not field_of(entry.data, "race")


def _read_file(path: Path) -> tuple[CardFile, list[Entry]]:
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise ValueError(f"{path}: 9Tales cards are read from YAML or JSON, not from a table")
    data, entries = read_card_file(path, MAX_CARDS)
    if entries and all(map(_is_nine_lives_card, entries)):
        raise ValueError(f"{path}: these are Nine Lives cards, with a `cost`, not 9Tales cards")
    try:
        return CardFile.model_validate(data), entries
    except pydantic.ValidationError as error:
        raise ValueError("\n".join(f"{path}: {line}" for line in problems_in(error))) from None


class Loader(BaseLoader[CardPool]):
    game = "9Tales"
    builtin_files = sorted(Path(__file__).parent.glob("pool/*.yaml"))
    pool_type = CardPool

    def __init__(self, most_problems: int) -> None:
        super().__init__(most_problems)
        self.races: dict[str, None] = {}
        self.cards: dict[str, tuple[str, Card]] = {}  # with the place of each
        self.faulty: set[str] = set()  # the cards that name these are not to blame

    def _add_file(self, path: Path) -> None:
        file, entries = _read_file(path)
        self.settings |= file.settings.model_dump(exclude_unset=True)
        self.races |= dict.fromkeys(file.races)
        earlier = set()
        for entry in entries:
            try:
                card = Card.model_validate(entry.data)
            except pydantic.ValidationError as error:
                self.faulty.add(name_key(str(field_of(entry.data, "name"))))
                self.problems.add(entry.place, *problems_in(error))
                continue
            if name_key(card.name) in earlier:
                self.problems.add(entry.place, "name: an earlier card in this file has it")
            earlier.add(name_key(card.name))
            self.cards[name_key(card.name)] = entry.place, card
        sizes = ("cards", self.cards, MAX_CARDS), ("races", self.races, MAX_RACES)
        for field, held, limit in sizes:
            if len(held) > limit:
                raise ValueError(f"{path}: {field}: the pool would pass the limit of {limit:,}")

    def _check_names(self) -> None:
        tokens = [card.name for _, card in self.cards.values() if card.token]
        for place, card in self.cards.values():
            if card.race and card.race not in self.races:
                reason = unknown("race", card.race, self.races)
                self.problems.add(place, f"race: {reason}; a new one is listed under `races:`")
            for step_place, step in card.placed_steps():
                key = name_key(step.card or "")
                if key and key not in self.faulty and not self._is_token(key):
                    reason = unknown("token", step.card, tokens)
                    self.problems.add(place, f"{step_place}.card: {reason}")

    def _is_token(self, key: str) -> bool:
        card = self.cards[key][1] if key in self.cards else None
        return card is not None and card.token and card.type == CardType.CREATURE

    def load(self, paths: Iterable[Path]) -> CardPool:
        source = "cards"
        for path in paths:
            source = str(path)
            try:
                self._add_file(path)
            except ValueError as error:
                self.problems.add_error(error)
                self.problems.raise_any()
        self._check_names()
        settings = Settings(**self.settings)
        self.problems.add(f"{source}: settings", *settings.conflicts())
        self.problems.raise_any()
        cards = [card for _, card in self.cards.values()]
        if all(card.token for card in cards):
            raise ValueError(f"{source}: the pool has no card that a deck could hold")
        return CardPool(cards, self.races, settings)


load_cards = Loader.load_cards
as_pool = Loader.as_pool
