"""The tables from which a kernel deals a match."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from .card_pool import BasePool
from .direct_calls import direct
from .engine.jit import Kernel
from .engine.records import Record

Pool = TypeVar("Pool", bound=BasePool)
Decks = Sequence[Any] | None
YardRules = Iterable[str] | None


@dataclass(frozen=True)
class BaseMatchSetup(ABC, Generic[Pool]):
    game_record: ClassVar[Record]
    setup_record: ClassVar[Record]
    recipe_record: ClassVar[Record]
    start: ClassVar[Kernel]  # (game, table, setup, recipes)

    setup: np.ndarray
    recipes: np.ndarray

    @classmethod
    @abstractmethod
    def of(cls, decks: Decks, yard_rules: YardRules, first: int | None, pool: Pool) -> Self:
        """Checks the arguments of a game or a batch."""

    @classmethod
    def from_positions(cls, count: int) -> Self:
        setup = cls.setup_record.zeros()
        setup["position_count"] = count
        return cls(setup, cls.recipe_record.zeros())

    def deal(self, pool: BasePool, random_state: np.uint64) -> np.ndarray:
        """The words of a new game record."""
        words = np.zeros((1, self.game_record.words), np.int16)  # far quicker than as a record
        state = np.frombuffer(words, self.game_record.dtype)
        state["random"] = random_state
        direct(self.start)(state, pool.table, self.setup, self.recipes)
        return words
