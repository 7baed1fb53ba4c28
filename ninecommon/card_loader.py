"""What `load_cards` and a `cards=` argument mean, in every game."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from .card_pool import BasePool
from .validation import PROBLEMS_SHOWN, Problems, quote, unknown, word_key
from .yaml_file import read_yaml

Pool = TypeVar("Pool", bound=BasePool)
File = str | os.PathLike[str]


@dataclass(frozen=True)
class Entry:
    """A card, and where a person finds it. `reword` puts a fault in the file's own terms."""

    place: str
    data: Any
    reword: Callable[[str], str] = str


def field_of(data: object, key: str) -> Any:
    """A field of what is not checked yet, in any spelling."""
    pairs = data.items() if isinstance(data, dict) else ()
    return next((value for given, value in pairs if word_key(given) == key), None)


def named(place: str, name: object) -> str:
    return f"{place} ({quote(name)})" if name else place


def read_card_file(path: Path, max_cards: int) -> tuple[Any, list[Entry]]:
    """A YAML or JSON file's content, unchecked, and the cards in it."""
    data = read_yaml(path)
    if data is None:
        raise ValueError(f"{path}: the file is empty; expected `cards:` and a list of them")
    if isinstance(data, list):
        data = {"cards": data}
    if isinstance(data, dict):
        data.pop("$schema", None)
    cards = cards if isinstance(cards := field_of(data, "cards"), list) else []
    if len(cards) > max_cards:
        raise ValueError(f"{path}: cards: more than the limit of {max_cards:,}")
    places = (named(f"{path}: card {n}", field_of(c, "name")) for n, c in enumerate(cards, 1))
    return data, list(map(Entry, places, cards))


class BaseLoader(ABC, Generic[Pool]):
    """One reading of some files. Each game gives its own `load`."""

    game: ClassVar[str]
    builtin_files: ClassVar[list[Path]]
    variant_files: ClassVar[dict[str, Path]] = {}  # each a whole pool, with its settings
    pool_type: ClassVar[type[Any]]

    def __init__(self, most_problems: int) -> None:
        self.problems = Problems(most_problems)
        self.settings: dict[str, int] = {}

    @abstractmethod
    def load(self, paths: Iterable[Path]) -> Pool: ...

    def review(self, pool: Pool) -> None:
        """Add the notes that take a look at the whole pool, which only a designer waits for."""

    def _load_files(self, files: Iterable[File], builtin: bool) -> Pool:
        return self.load([*(self.builtin_files if builtin else ()), *map(Path, files)])

    @classmethod
    def load_with_notes(
        cls, files: Iterable[File], builtin: bool, most_problems: int
    ) -> tuple[Pool, list[str]]:
        """The pool, and what its designer should know about how the files were read."""
        loader = cls(most_problems)
        pool = loader._load_files(files, builtin)
        loader.review(pool)
        return pool, loader.problems.notes

    @classmethod
    @cache
    def _builtin_pool(cls) -> Any:
        return cls(PROBLEMS_SHOWN).load(cls.builtin_files)

    @classmethod
    def load_cards(
        cls, *files: File, builtin: bool = True, most_problems: int = PROBLEMS_SHOWN
    ) -> Pool:
        """The built-in pool plus some card files, in which a card replaces one of its name.

        With `builtin=False`, only the files and any tokens that the rules need. Faults raise one
        ValueError with a line for each, up to `most_problems`.
        """
        if builtin and not files:
            return cls._builtin_pool()
        return cls(most_problems)._load_files(files, builtin)

    @classmethod
    @cache
    def _variant_pool(cls, name: str) -> Any:
        return cls.load_cards(cls.variant_files[name], builtin=False)

    @classmethod
    def _as_variant(cls, cards: object, variant: object) -> Pool:
        if not cls.variant_files:
            raise ValueError(f"variant: {cls.game} has none")
        if not isinstance(variant, str) or word_key(variant) not in cls.variant_files:
            raise ValueError(f"variant: {unknown('variant', str(variant), cls.variant_files)}")
        pool = cls._variant_pool(word_key(variant))
        if cards is not None and cards != pool:
            raise ValueError(f"cards: the variant {quote(variant)} brings its own")
        return pool

    @classmethod
    def as_pool(cls, cards: Pool | File | None = None, variant: str | None = None) -> Pool:
        """A `cards=` argument: a pool, a file on top of the built-in pool, or None for that.

        A `variant`, such as `mini`, is a pool of its own.
        """
        if variant is not None:
            return cls._as_variant(cards, variant)
        if isinstance(cards, cls.pool_type):
            return cards
        if cards is not None and not isinstance(cards, str | os.PathLike):
            expected = f"a {cls.game} pool or a file's path"
            raise ValueError(f"cards: expected {expected}, not {quote(cards)}")
        return cls.load_cards() if cards is None else cls.load_cards(cards)
