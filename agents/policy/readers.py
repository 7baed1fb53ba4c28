"""The first layer of the network: from columns of the observation to vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ninecommon.layout import Flag, Input
from ninelives_agents.policy.cpu_kernels import TERM, scaled_numbers, sum_terms

_BLANK_ROWS = 1024
_ALL_BITS = -1


def constant(values: Any, dtype: torch.dtype = torch.int64) -> Tensor:
    return nn.Buffer(torch.tensor(np.array(values), dtype=dtype), persistent=False)


def _rows_of(table: Tensor, rows: Tensor) -> Tensor:
    """Unlike indexing, its gradient needs no sort."""
    return table.index_select(0, rows.flatten()).unflatten(0, rows.shape)


def _look_up(table: Tensor, rows: Tensor, cards: Tensor) -> Tensor:
    """`table[rows]`, where the rows of absent `cards` are all zeros."""
    if table.requires_grad and not table.is_cpu:
        # Most slots are empty, and their gradients would all queue for one address.
        games = torch.arange(rows.shape[0], device=rows.device)[:, None]
        rows = torch.where(cards > 0, rows, table.shape[0] + games % _BLANK_ROWS)
        table = pad(table, (0, 0, 0, _BLANK_ROWS))
    return table.float()[rows] if table.is_cpu else _rows_of(table.float(), rows)


def _term(number: Input, row: int) -> tuple[Any, ...]:
    bits = 1 << number.bit if isinstance(number, Flag) else _ALL_BITS
    return number.column, row, 0, number.factor, number.limit, bits


class Numbers(nn.Module):
    """Picks and scales columns of the observation, for a list of inputs or a list of lists."""

    def __init__(self, numbers: Sequence[Any]) -> None:
        super().__init__()
        is_flat = isinstance(numbers[0], Input)
        inputs = numbers if is_flat else [number for group in numbers for number in group]
        self.shape = (len(numbers),) if is_flat else (len(numbers), len(numbers[0]))
        self.columns = constant([number.column for number in inputs])
        self.factors = constant([number.factor for number in inputs], torch.float32)
        self.limits = constant([number.limit for number in inputs], torch.float32)
        flags = [isinstance(number, Flag) for number in inputs]
        self.flags = constant(flags, torch.float32) if any(flags) else None
        self.terms = np.array([_term(number, 0) for number in inputs], TERM)

    def forward(self, observation: Tensor) -> Tensor:
        scaled = observation.index_select(1, self.columns).float() * self.factors
        if self.flags is not None:  # the export's opset has no operations on bits
            scaled = scaled + self.flags * (scaled.floor() - 2 * (scaled / 2).floor() - scaled)
        return scaled.minimum(self.limits).maximum(-self.limits).reshape(-1, *self.shape)

    def sparse(self, observation: Tensor) -> Tensor:
        """The same on the CPU, for a plain list."""
        return scaled_numbers(observation, self.terms)


class _Reader(nn.Module):
    """Sums terms by group. Each subclass also has a `dense` form in plain torch operations."""

    columns: Tensor

    def __init__(self, groups: list[list[tuple[Any, ...]]]) -> None:
        super().__init__()
        self.group_count = len(groups)
        self.starts = np.cumsum([0, *map(len, groups)])
        self.terms = np.array([term for group in groups for term in group], TERM)

    def slot_cards(self, observation: Tensor) -> Tensor:
        return observation.index_select(1, self.columns).long()

    def sums(self, observation: Tensor, table: Tensor, picked: np.ndarray | None = None) -> Tensor:
        """(games, groups, width) from a `table` of the cards, or only the rows `picked`."""
        if picked is not None:
            return sum_terms(table, observation, self.starts, self.terms, picked)
        every = self.sums(observation, table, np.arange(observation.shape[0] * self.group_count))
        return every.view(-1, self.group_count, table.shape[1])


class BagReader(_Reader):
    """Each bag is the scaled sum of its cards."""

    def __init__(self, bags: Sequence[Sequence[int]], card_width: int, width: int) -> None:
        factors = [len(bag) ** -0.5 for bag in bags]
        scaled = zip(bags, factors, strict=True)
        super().__init__(
            [[(column, 0, 1, 1, factor, _ALL_BITS) for column in bag] for bag, factor in scaled]
        )
        self.sizes = [len(bag) for bag in bags]
        self.columns = constant(np.concatenate(bags))
        self.factors = constant(np.array(factors)[:, None], torch.float32)
        self.cards = nn.Linear(card_width, width, bias=False)

    def dense(self, observation: Tensor, cards: Tensor) -> Tensor:
        """(games, bags * width)"""
        rows = self.slot_cards(observation)
        found = _look_up(self.cards(cards), rows, rows)
        sums = torch.stack([bag.sum(1) for bag in found.split(self.sizes, dim=1)], 1)
        return (sums * self.factors).flatten(1)

    def table(self, cards: Tensor) -> Tensor:
        return self.cards(cards)

    def sparse(self, observation: Tensor, cards: Tensor) -> Tensor:
        return self.sums(observation, self.table(cards)).flatten(1)


class GroupReader(_Reader):
    """One linear layer, shared by groups that each have as many numbers and card slots."""

    def __init__(
        self,
        numbers: Sequence[Sequence[Input]],
        slots: Sequence[Sequence[int | None]],
        card_width: int,
        width: int,
    ) -> None:
        number_count, slot_count = len(numbers[0]), len(slots[0])
        super().__init__(
            [
                [_term(number, row) for row, number in enumerate(own) if number.factor]
                + [
                    (column, row, slot_count, 1, 1, _ALL_BITS)
                    for row, column in enumerate(columns, start=number_count)
                    if column is not None
                ]
                for own, columns in zip(numbers, slots, strict=True)
            ]
        )
        self.width, self.slot_count = width, slot_count
        self.scaled = Numbers(numbers)
        self.columns = constant([column or 0 for group in slots for column in group])
        self.has_column = constant([column is not None for group in slots for column in group])
        self.slots = constant(list(range(slot_count)) * len(slots))
        self.numbers = nn.Linear(number_count, width, bias=False)
        self.cards = nn.Linear(card_width, slot_count * width, bias=False)

    def slot_cards(self, observation: Tensor) -> Tensor:
        return super().slot_cards(observation) * self.has_column

    def _card_rows(self, cards: Tensor) -> Tensor:
        return self.cards(cards).reshape(-1, self.width)

    def table(self, cards: Tensor) -> Tensor:
        return torch.cat([self.numbers.weight.T, self._card_rows(cards)])

    def dense(self, observation: Tensor, cards: Tensor) -> Tensor:
        """(games, groups, width)"""
        held = self.slot_cards(observation)
        found = _look_up(self._card_rows(cards), held * self.slot_count + self.slots, held)
        if self.slot_count > 1:
            found = found.reshape(-1, self.group_count, self.slot_count, self.width).sum(2)
        return found + self.numbers(self.scaled(observation))

    def sparse(self, observation: Tensor, cards: Tensor) -> Tensor:
        return self.sums(observation, self.table(cards))

    def listed(self, observation: Tensor, cards: Tensor, picked: np.ndarray) -> Tensor:
        """The rows `picked` of `sparse`, flattened over games and groups."""
        return self.sums(observation, self.table(cards), picked)
