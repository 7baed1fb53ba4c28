"""Sparse sums on the CPU, with their gradients.

Most of an observation is zero, and most actions are illegal. Torch's own sparse lookups spend
more time sorting and copying than adding, so these loops take their place.
"""

from typing import Annotated, Any

import numba
import numpy as np
import torch
from torch import Tensor

from ninecommon.engine.arrays import Integers
from ninecommon.engine.jit import Kernel, generic, inline_rule
from ninecommon.engine.spelling import Table, Words
from ninelives_agents.policy.differentiable import (
    WithGradient,
    array,
    differentiable,
    empty,
    zeroed,
)
from ninelives_agents.policy.vectors import add_product, load_at, store_at, zeros

# A term adds a row of a table. A number (stride 0) scales the row; a card picks it.
# Of its column, it reads only `bits`.
TERM = np.dtype(
    [
        ("column", "i4"),
        ("row", "i4"),
        ("stride", "i4"),
        ("factor", "f4"),
        ("limit", "f4"),
        ("bits", "i4"),
    ]
)
Terms = Annotated[np.ndarray, numba.from_dtype(TERM)[::1]]
_FOUND = np.dtype([("row", "i4"), ("weight", "f4")])
_WIDE, _NARROW = 64, 16  # columns that are summed at once, in registers

Found = Annotated[np.ndarray, numba.from_dtype(_FOUND)[::1]]
Seen = Annotated[np.ndarray, numba.int16[::1]]
Row = Annotated[np.ndarray, numba.float32[::1]]
Groups = Annotated[np.ndarray, numba.float32[:, :, ::1]]
Masks = Annotated[np.ndarray, numba.boolean[:, ::1]]


@generic
def relu(value: Any) -> Any:
    return np.float32(0) if value < 0 else value  # a NaN stays one


@generic
def where_positive(test: Any, value: Any) -> Any:
    return value if test > 0 else np.float32(0)


@generic
def _scaled(term: Any, value: int) -> Any:
    return max(-term.limit, min(np.float32(value) * term.factor, term.limit))


@inline_rule
def _find_in_group(seen: Seen, terms: Terms, found: Found, first: int) -> int:
    end = first
    for place in range(len(terms)):
        found[end].row = place
        end += seen[terms[place].column] != 0  # no branch to mispredict
    for entry in found[first:end]:
        term = terms[entry.row]
        value = seen[term.column] & term.bits
        entry.row, entry.weight = term.row + value * term.stride, _scaled(term, value)
    return end


@generic
def _sum_columns(found: Any, table: Any, total: Any, start: int, count: int, zero: Any) -> int:
    """From `start`, as many whole vectors of `count` columns as fit. Gives where they end."""
    while start + count <= len(total):
        summed = zero
        for entry in found:
            row = load_at(table[np.uintp(entry.row)], start, zero)
            summed = add_product(summed, row, entry.weight)
        store_at(total, start, summed)
        start += count
    return start


@generic
def _spread_columns(found: Any, table: Any, total: Any, start: int, count: int, like: Any) -> int:
    """The transpose of `_sum_columns`."""
    while start + count <= len(total):
        spread = load_at(total, start, like)
        for entry in found:
            row = table[np.uintp(entry.row)]
            store_at(row, start, add_product(load_at(row, start, like), spread, entry.weight))
        start += count
    return start


@Kernel
def _sum_terms(
    observation: Words,
    starts: Integers,
    terms: Terms,
    picked: Integers,
    found: Found,
    ends: Integers,
    table: Table,
    sums: Table,
) -> None:
    """Also lists in `found` the terms that are not zero, and in `ends` where each sum's end."""
    first, stops = 0, starts[1:]
    for index in range(len(sums)):
        game, group = divmod(np.uintp(picked[index]), np.uintp(len(stops)))
        end = _find_in_group(observation[game], terms[starts[group] : stops[group]], found, first)
        own, total = found[first:end], sums[index]
        done = _sum_columns(own, table, total, 0, _WIDE, zeros(_WIDE))
        done = _sum_columns(own, table, total, done, _NARROW, zeros(_NARROW))
        _sum_columns(own, table, total, done, 1, zeros(1))
        ends[index], first = end, end


@Kernel
def _sum_terms_back(found: Found, ends: Integers, of_table: Table, of_sums: Table) -> None:
    first = 0
    for index in range(len(of_sums)):
        own, of_total = found[first : ends[index]], of_sums[index]
        done = _spread_columns(own, of_table, of_total, 0, _WIDE, zeros(_WIDE))
        done = _spread_columns(own, of_table, of_total, done, _NARROW, zeros(_NARROW))
        _spread_columns(own, of_table, of_total, done, 1, zeros(1))
        first = ends[index]


@Kernel
def _scale_numbers(observation: Words, terms: Terms, scaled: Table) -> None:
    for game in range(len(observation)):
        for place in range(len(terms)):
            term = terms[place]
            scaled[game, place] = _scaled(term, observation[game, term.column] & term.bits)


@Kernel
def _sum_rows(rows: Integers, table: Table, sums: Table, backward: bool) -> None:
    for index in range(len(sums)):
        if rows[index] >= 0:
            row, total = table[rows[index]], sums[index]
            target, source = (row, total) if backward else (total, row)
            for feature in range(len(total)):
                target[feature] += source[feature]


@differentiable
def _summed_terms(
    table: Table, observation: Words, starts: Integers, terms: Terms, picked: Integers
) -> WithGradient:
    found = np.empty(len(observation) * len(terms), _FOUND), np.empty(len(picked), np.int64)
    sums = empty(len(picked), table.shape[1])
    _sum_terms(observation, starts, terms, picked, *found, table, sums)

    def backward(of_sums: Table) -> tuple[Table]:
        _sum_terms_back(*found, of_table := zeroed(*table.shape), of_sums)
        return (of_table,)

    return sums, backward


@differentiable
def _added_rows(sums: Table, table: Table, rows: Integers) -> WithGradient:
    def backward(of_sums: Table) -> tuple[Table, Table]:
        _sum_rows(rows, of_table := zeroed(*table.shape), of_sums, True)
        return of_sums, of_table

    _sum_rows(rows, table, sums, False)
    return sums, backward


@differentiable
def _summed_by_row(parts: Table, rows: Integers, count: int) -> WithGradient:
    def backward(of_totals: Table) -> tuple[Table]:
        _sum_rows(rows, of_totals, of_parts := zeroed(*parts.shape), False)
        return (of_parts,)

    _sum_rows(rows, totals := zeroed(count, parts.shape[1]), parts, True)
    return totals, backward


def sum_terms(
    table: Tensor, observation: Tensor, starts: np.ndarray, terms: np.ndarray, picked: np.ndarray
) -> Tensor:
    """A row for each of `picked`, distinct groups numbered game by game: that group's terms."""
    return _summed_terms(table, observation, starts, terms, picked)


def scaled_numbers(observation: Tensor, terms: np.ndarray) -> Tensor:
    """(games, terms): the factor that each would put on its row."""
    _scale_numbers(array(observation), terms, scaled := empty(observation.shape[0], len(terms)))
    return torch.from_numpy(scaled)


def add_rows(sums: Tensor, table: Tensor, rows: np.ndarray) -> Tensor:
    """To row `i` of `sums`, in place, add `table[rows[i]]`, or nothing if that is negative."""
    return _added_rows(sums, table, rows)


def sum_by_row(parts: Tensor, rows: np.ndarray, count: int) -> Tensor:
    """`count` totals. `parts[i]` goes to total `rows[i]`, or nowhere if that is negative."""
    return _summed_by_row(parts, rows, count)
