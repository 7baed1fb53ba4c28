"""The first layer of the network: from columns of the observation to vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from ninelives_agents.training.cpu_kernels import TERM, add_terms
from ninelives_env.layout import Number


def constant(values: Any, dtype: torch.dtype = torch.int64) -> Tensor:
    return nn.Buffer(torch.tensor(np.array(values), dtype=dtype), persistent=False)


class Numbers(nn.Module):
    """Picks and scales columns of the observation."""

    def __init__(self, numbers: Sequence[Any]) -> None:
        super().__init__()
        table = np.array(numbers)
        self.shape = table.shape[:-1]
        self.columns = constant(table[..., 0].ravel())
        self.factors = constant(table[..., 1].ravel(), torch.float32)
        self.limits = constant(table[..., 2].ravel(), torch.float32)

    def forward(self, observation: Tensor) -> Tensor:
        scaled = observation.index_select(1, self.columns).float() * self.factors
        return scaled.minimum(self.limits).maximum(-self.limits).reshape(-1, *self.shape)


class _Reader(nn.Module):
    """Sums terms by group. Each subclass also has a `dense` form in plain torch operations."""

    def __init__(self, groups: list[list[tuple[Any, ...]]]) -> None:
        super().__init__()
        self.group_count = len(groups)
        self.starts = np.cumsum([0, *map(len, groups)])
        self.terms = np.array([term for group in groups for term in group], TERM)

    def _add(
        self, sums: Tensor, table: Tensor, observation: Tensor, games: Any, groups: Any
    ) -> Tensor:
        return add_terms(sums, table, observation, games, groups, self.starts, self.terms)

    def _every_group(self, table: Tensor, observation: Tensor) -> Tensor:
        games = np.arange(len(observation)).repeat(self.group_count)
        groups = np.tile(np.arange(self.group_count), len(observation))
        sums = table.new_zeros(len(games), table.shape[1])
        return self._add(sums, table, observation, games, groups)


class BagReader(_Reader):
    """Each bag is the scaled sum of its cards."""

    def __init__(self, bags: Sequence[Sequence[int]], card_width: int, width: int) -> None:
        factors = [len(bag) ** -0.5 for bag in bags]
        scaled = zip(bags, factors, strict=True)
        super().__init__([[(column, 0, 1, 1, factor) for column in bag] for bag, factor in scaled])
        self.sizes = [len(bag) for bag in bags]
        self.columns = constant(np.concatenate(bags))
        self.factors = constant(np.array(factors)[:, None], torch.float32)
        self.cards = nn.Linear(card_width, width, bias=False)

    def dense(self, observation: Tensor, cards: Tensor) -> Tensor:
        """(games, bags * width)"""
        found = embedding(observation.index_select(1, self.columns).long(), self.cards(cards))
        sums = torch.stack([bag.sum(1) for bag in found.split(self.sizes, dim=1)], 1)
        return (sums * self.factors).flatten(1)

    def sparse(self, observation: Tensor, cards: Tensor) -> Tensor:
        return self._every_group(self.cards(cards), observation).view(len(observation), -1)


class GroupReader(_Reader):
    """One linear layer, shared by groups that each have as many numbers and card slots."""

    def __init__(
        self,
        numbers: Sequence[Sequence[Number]],
        slots: Sequence[Sequence[int | None]],
        card_width: int,
        width: int,
    ) -> None:
        number_count, slot_count = len(numbers[0]), len(slots[0])
        super().__init__(
            [
                [(n.column, row, 0, n.factor, n.limit) for row, n in enumerate(own) if n.factor]
                + [
                    (column, row, slot_count, 1, 1)
                    for row, column in enumerate(columns, start=number_count)
                    if column is not None
                ]
                for own, columns in zip(numbers, slots, strict=True)
            ]
        )
        self.width, self.slot_count = width, slot_count
        self.scaled = Numbers(numbers)
        self.columns = constant([column or 0 for group in slots for column in group])
        self.strides = constant([slot_count * (c is not None) for group in slots for c in group])
        self.slots = constant(list(range(slot_count)) * len(slots))
        self.numbers = nn.Linear(number_count, width, bias=False)
        self.cards = nn.Linear(card_width, slot_count * width, bias=False)

    def _card_rows(self, cards: Tensor) -> Tensor:
        return self.cards(cards).reshape(-1, self.width)

    def _table(self, cards: Tensor) -> Tensor:
        return torch.cat([self.numbers.weight.T, self._card_rows(cards)])

    def dense(self, observation: Tensor, cards: Tensor) -> Tensor:
        """(games, groups, width)"""
        rows = observation.index_select(1, self.columns).long() * self.strides + self.slots
        found = embedding(rows, self._card_rows(cards))
        found = found.reshape(-1, self.group_count, self.slot_count, self.width).sum(2)
        return found + self.numbers(self.scaled(observation))

    def sparse(self, observation: Tensor, cards: Tensor) -> Tensor:
        sums = self._every_group(self._table(cards), observation)
        return sums.view(len(observation), self.group_count, self.width)

    def some(self, observation: Tensor, cards: Tensor, games: Any, groups: Any) -> Tensor:
        """(len(games), width): only those groups of those games."""
        sums = cards.new_zeros(len(games), self.width)
        return self._add(sums, self._table(cards), observation, games, groups)
