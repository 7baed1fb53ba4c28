"""Two ways to hold a vector for each card that might act: every slot, or only those in use."""

import numpy as np
import torch
from torch import Tensor

from ninelives_agents.policy.cpu_kernels import add_rows, sum_by_row
from ninelives_agents.policy.cpu_layers import activate
from ninelives_agents.policy.differentiable import array


class EverySource:
    """Vectors are (games, sources, width). `present` and `playable` are (games, sources)."""

    def __init__(self, roles: Tensor, present: Tensor, playable: Tensor) -> None:
        self._roles = roles
        self._present, self._playable = present.float()[..., None], playable.float()[..., None]

    def add_marks(self, vectors: Tensor, by_role: Tensor, if_playable: Tensor) -> Tensor:
        return vectors + by_role.index_select(0, self._roles) + self._playable * if_playable

    def pick(self, by_slot: Tensor) -> Tensor:
        return by_slot

    def add_by_game(self, vectors: Tensor, by_game: Tensor) -> Tensor:
        return vectors + by_game[:, None]

    def total(self, vectors: Tensor) -> Tensor:
        """For each game, over the cards that are present."""
        return (vectors * self._present).sum(1)


class ListedSources:
    """The same on the CPU, with vectors (listed, width), which it changes in place."""

    def __init__(self, roles: Tensor, present: Tensor, playable: Tensor) -> None:
        self._roles, self._present, self._playable = map(array, (roles, present, playable))
        self.picked = np.flatnonzero(self._present | self._playable)
        self._games = self.picked // len(self._roles)
        self.row_of = np.empty(self._present.shape, np.int64)  # by game and source, if listed
        self.row_of.ravel()[self.picked] = np.arange(len(self.picked))

    def add_marks(self, vectors: Tensor, by_role: Tensor, if_playable: Tensor) -> Tensor:
        marks = torch.stack([by_role, by_role + if_playable], dim=1).flatten(0, 1)
        return add_rows(vectors, marks, (2 * self._roles + self._playable).take(self.picked))

    def pick(self, by_slot: Tensor) -> Tensor:
        """From (games, sources, width)."""
        return by_slot.flatten(0, 1)[self.picked]

    def add_by_game(self, vectors: Tensor, by_game: Tensor) -> Tensor:
        return add_rows(vectors, by_game, self._games)

    def total(self, vectors: Tensor) -> Tensor:
        counted = np.where(self._present.take(self.picked), self._games, -1)
        return sum_by_row(vectors, counted, len(self._present))

    def activate(self, vectors: Tensor, by_game: Tensor) -> tuple[Tensor, Tensor]:
        """The ReLU of `add_by_game`, and the `total` of that."""
        counted = self._present.take(self.picked).astype(np.float32)
        return activate(vectors, by_game, self._games, counted)


Sources = EverySource | ListedSources
