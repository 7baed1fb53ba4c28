"""`load_cards`: card files in, a pool out."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import pydantic

from ninecommon.validation import (
    PROBLEMS_SHOWN,
    Problems,
    name_key,
    problems_in,
    quote,
    unknown,
    word_key,
)
from ninecommon.yaml_file import read_yaml

from ..engine.constants import MAX_CARDS, MAX_RACES
from ..engine.vocabulary import CardType
from .card_pool import CardPool
from .schema import Card, CardFile, Settings

_POOL_FOLDER = Path(__file__).parent / "pool"

Cards = CardPool | str | os.PathLike[str] | None


def _field(entry: object, key: str) -> Any:
    pairs = entry.items() if isinstance(entry, dict) else ()
    return next((value for given, value in pairs if word_key(given) == key), None)


def _is_nine_lives_card(entry: object) -> bool:
    return _field(entry, "cost") is not None and not _field(entry, "race")


def _read_file(path: Path) -> CardFile:
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise ValueError(f"{path}: 9Tales cards are read from YAML or JSON, not from a table")
    data = CardFile.from_shorthand(read_yaml(path))
    if data is None:
        raise ValueError(f"{path}: the file is empty; expected `cards:` and a list of them")
    entries = _field(data, "cards")
    if isinstance(entries, list) and len(entries) > MAX_CARDS:
        raise ValueError(f"{path}: cards: more than the limit of {MAX_CARDS:,}")
    if isinstance(entries, list) and entries and all(map(_is_nine_lives_card, entries)):
        raise ValueError(f"{path}: these are Nine Lives cards, with a `cost`, not 9Tales cards")
    try:
        return CardFile.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError("\n".join(f"{path}: {line}" for line in problems_in(error))) from None


class _Loader:
    def __init__(self, most_problems: int) -> None:
        self.problems = Problems(most_problems)
        self.settings: dict[str, int] = {}
        self.races: dict[str, None] = {}
        self.cards: dict[str, tuple[str, Card]] = {}  # with the place of each
        self.faulty: set[str] = set()  # the cards that name these are not to blame

    def _add_file(self, path: Path) -> None:
        file = _read_file(path)
        self.settings |= file.settings.model_dump(exclude_unset=True)
        self.races |= dict.fromkeys(file.races)
        earlier = set()
        for number, entry in enumerate(file.cards, 1):
            name = _field(entry, "name")
            place = f"{path}: card {number}" + (f" ({quote(name)})" if name else "")
            try:
                card = Card.model_validate(entry)
            except pydantic.ValidationError as error:
                self.faulty.add(name_key(str(name)))
                self.problems.add(place, *problems_in(error))
                continue
            if name_key(card.name) in earlier:
                self.problems.add(place, "name: an earlier card in this file has it")
            earlier.add(name_key(card.name))
            self.cards[name_key(card.name)] = place, card
        sizes = ("cards", self.cards, MAX_CARDS), ("races", self.races, MAX_RACES)
        for field, entries, limit in sizes:
            if len(entries) > limit:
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


def _builtin_files() -> list[Path]:
    return sorted(_POOL_FOLDER.glob("*.yaml"))


@cache
def _builtin_pool() -> CardPool:
    return _Loader(PROBLEMS_SHOWN).load(_builtin_files())


def load_cards(
    *files: str | os.PathLike[str], builtin: bool = True, most_problems: int = PROBLEMS_SHOWN
) -> CardPool:
    """The built-in pool plus some YAML files, in which a card replaces one of its name.

    With `builtin=False`, only the files. Faults raise one ValueError with a line for each, up to
    `most_problems`.
    """
    if builtin and not files:
        return _builtin_pool()
    return _Loader(most_problems).load([*(_builtin_files() if builtin else []), *map(Path, files)])


def as_pool(cards: Cards) -> CardPool:
    """What a `cards=` argument means: a pool, a file on top of the built-in pool, or that pool."""
    if isinstance(cards, CardPool):
        return cards
    if cards is not None and not isinstance(cards, str | os.PathLike):
        raise ValueError(f"cards: expected a 9Tales pool or a file's path, not {quote(cards)}")
    return load_cards() if cards is None else load_cards(cards)
