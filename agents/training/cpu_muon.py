"""Muon's step for one small matrix, where torch would spend half the time between operations."""

from typing import Any

import numpy as np

from ninecommon.engine.jit import Kernel, generic, inline_rule
from ninecommon.engine.spelling import Table
from ninelives_agents.policy.differentiable import zeroed
from ninelives_agents.policy.vectors import add_product, load_at, store_at, zeros

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the quintic of Jordan et al.'s Muon
ITERATIONS = 4
MOMENTUM = 0.9
LEAST_NORM = 1e-12
_ROWS, _COLUMNS = 4, 16  # of a product that are summed at once, in registers


@generic
def _store_sum(summed: Any, factor: float, added: Any, weight: float, out: Any, at: int) -> None:
    scaled = add_product(zeros(_COLUMNS), summed, factor)
    store_at(out, at, add_product(scaled, load_at(added, at, summed), weight))


@generic
def _multiply(left: Any, right: Any, factor: float, added: Any, weight: float, out: Any) -> None:
    """`out = factor * left @ right + weight * added`"""
    for row in range(0, len(out), _ROWS):
        top = np.uintp(row)
        first, second, third, fourth = left[top], left[row + 1], left[row + 2], left[row + 3]
        for column in range(0, out.shape[1], _COLUMNS):
            a = b = c = d = zeros(_COLUMNS)
            for inner in range(len(right)):
                vector = load_at(right[inner], column, a)
                a, b = add_product(a, vector, first[inner]), add_product(b, vector, second[inner])
                c, d = add_product(c, vector, third[inner]), add_product(d, vector, fourth[inner])
            for n, summed in enumerate((a, b, c, d)):
                _store_sum(summed, factor, added[row + n], weight, out[row + n], column)


@inline_rule
def _orthogonalise(tall: Table, spare: Table, gram: Table, polynomial: Table) -> None:
    """In place, as the iterations are even in number. Its norm must be 1."""
    a, b, c = NEWTON_SCHULZ
    for _ in range(ITERATIONS):
        _multiply(tall.T, tall, 1.0, tall, 0.0, gram)
        _multiply(gram, gram, c, gram, b, polynomial)
        _multiply(tall, polynomial, 1.0, tall, a, spare)
        tall, spare = spare, tall


@Kernel
def _step(
    weights: Table,
    momentum: Table,
    gradient: Table,
    kept: float,
    rate: float,
    tall: Table,
    spare: Table,
    gram: Table,
    polynomial: Table,
) -> None:
    rows, columns = weights.shape
    squares = 0.0
    for row in range(rows):
        for n in range(columns):
            momentum[row, n] += np.float32(1 - MOMENTUM) * (gradient[row, n] - momentum[row, n])
        for n in range(columns):
            squares += momentum[row, n] * momentum[row, n]
    scale = np.float32(1 / (np.sqrt(squares) + LEAST_NORM))
    direction = tall[:rows, :columns] if rows > columns else tall[:columns, :rows].T
    for row in range(rows):
        for n in range(columns):
            direction[row, n] = scale * momentum[row, n]
    _orthogonalise(tall, spare, gram, polynomial)
    for row in range(rows):
        for n in range(columns):
            weights[row, n] = (
                np.float32(kept) * weights[row, n] - np.float32(rate) * direction[row, n]
            )


class CpuMuon:
    """Room for one shape of matrix. The zeros that pad it change nothing."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        short, long = (-(-size // _COLUMNS) * _COLUMNS for size in sorted(shape))
        shapes = (long, short), (long, short), (short, short), (short, short)
        self._room = [zeroed(*shape) for shape in shapes]
        self.cost = short * short * (2 * long + short)

    def step(
        self,
        weights: np.ndarray,
        momentum: np.ndarray,
        gradient: np.ndarray,
        kept: float,
        rate: float,
    ) -> None:
        _step(weights, momentum, gradient, kept, rate, *self._room)
