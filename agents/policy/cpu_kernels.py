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
from ninecommon.engine.jit import Kernel
from ninecommon.engine.spelling import Table, Words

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


@Kernel
def _sum_terms(
    observation: Words,
    starts: Integers,
    terms: Terms,
    picked: Integers,
    present: Integers,
    table: Table,
    sums: Table,
    backward: bool,
) -> None:
    """Forward, adds table rows into `sums`. Backward, adds `sums` into table rows."""
    for index in range(len(sums)):
        game, group = divmod(picked[index], len(starts) - 1)
        seen, total, count = observation[game], sums[index], 0
        for place in range(starts[group], starts[group + 1]):
            present[count] = place
            term = terms[place]
            count += seen[term.column] & term.bits != 0  # no branch to mispredict
        for place in present[:count]:
            term = terms[place]
            value = seen[term.column] & term.bits
            weight = max(-term.limit, min(np.float32(value) * term.factor, term.limit))
            row = table[term.row + value * term.stride]
            target, source = (row, total) if backward else (total, row)
            for feature in range(len(total)):
                target[feature] += weight * source[feature]


@Kernel
def _sum_rows(rows: Integers, table: Table, sums: Table, backward: bool) -> None:
    for index in range(len(sums)):
        if rows[index] >= 0:
            row, total = table[rows[index]], sums[index]
            target, source = (row, total) if backward else (total, row)
            for feature in range(len(total)):
                target[feature] += source[feature]


class _AddSparse(torch.autograd.Function):
    """`sums += S @ table`, for the sparse S that a kernel and its arguments stand for."""

    @staticmethod
    def forward(ctx: Any, sums: Tensor, table: Tensor, kernel: Any, arguments: Any) -> Tensor:
        ctx.mark_dirty(sums)
        ctx.kept = table.shape, kernel, arguments
        kernel(*arguments, table.detach().contiguous().numpy(), sums.detach().numpy(), False)
        return sums

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None, None]:
        shape, kernel, arguments = ctx.kept
        of_sums, of_table = gradients[0].contiguous(), torch.zeros(shape)
        kernel(*arguments, of_table.numpy(), of_sums.numpy(), True)
        return of_sums, of_table, None, None


class _SumByRow(torch.autograd.Function):
    """The transpose of `add_rows`."""

    @staticmethod
    def forward(ctx: Any, parts: Tensor, rows: np.ndarray, count: int) -> Tensor:
        ctx.rows, totals = rows, torch.zeros(count, parts.shape[1])
        _sum_rows(rows, totals.numpy(), parts.detach().contiguous().numpy(), True)
        return totals

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        of_parts = torch.zeros(len(ctx.rows), gradients[0].shape[1])
        _sum_rows(ctx.rows, gradients[0].contiguous().numpy(), of_parts.numpy(), False)
        return of_parts, None, None


def sum_terms(
    table: Tensor, observation: Tensor, starts: np.ndarray, terms: np.ndarray, picked: np.ndarray
) -> Tensor:
    """A row for each of `picked`, which number the groups game by game: that group's terms."""
    sums = torch.zeros(len(picked), table.shape[1])
    scratch = np.empty(len(terms), np.int64)
    arguments = observation.numpy(), starts, terms, picked, scratch
    return _AddSparse.apply(sums, table, _sum_terms, arguments)


def add_rows(sums: Tensor, table: Tensor, rows: np.ndarray) -> Tensor:
    """To row `i` of `sums`, in place, add `table[rows[i]]`, or nothing if that is negative."""
    return _AddSparse.apply(sums, table, _sum_rows, (rows,))


def sum_by_row(parts: Tensor, rows: np.ndarray, count: int) -> Tensor:
    """`count` totals. `parts[i]` goes to total `rows[i]`, or nowhere if that is negative."""
    return _SumByRow.apply(parts, rows, count)
