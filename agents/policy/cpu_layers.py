"""What comes between the matrix products on the CPU, each in one pass, with its gradient."""

import numpy as np

from ninecommon.engine.arrays import Integers
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.spelling import Table
from ninelives_agents.policy.cpu_kernels import Groups, Row, relu, where_positive
from ninelives_agents.policy.differentiable import WithGradient, differentiable, empty, zeroed

NORM_FLOOR = 1e-3  # under the root


@inline_rule
def _mean_product(left: Row, right: Row, products: Row) -> float:
    """The sum is folded in halves, as adding in order could use no vectors."""
    count = len(left)
    for n in range(count):
        products[n] = left[n] * right[n]
    while count % 32 == 0:
        count //= 2
        upper = products[count:]
        for n in range(count):
            products[n] += upper[n]
    total = np.float32(0)
    for n in range(count):
        total += products[n]
    return float(total / len(left))


@Kernel
def _normalise(vectors: Table, group: int, scales: Row, scratch: Row, out: Table) -> None:
    """After a row come the starts of the one before and the one after, within its group."""
    width = vectors.shape[1]
    shared = (out.shape[1] - width) // 2
    for index in range(len(vectors)):
        vector, row = vectors[index], out[index]
        scales[index] = 1 / np.sqrt(_mean_product(vector, vector, scratch) + NORM_FLOOR)
        scale = scales[index]
        for n in range(width):
            row[n] = vector[n] * scale
        before = row[width:]
        for n in range(2 * shared):
            before[n] = 0
        if index % group:
            last, after = out[index - 1], out[index - 1, width + shared :]
            for n in range(shared):
                before[n], after[n] = last[n], row[n]


@Kernel
def _normalise_back(
    vectors: Table, group: int, scales: Row, scratch: Row, of_out: Table, of_vectors: Table
) -> None:
    width = vectors.shape[1]
    shared = (of_out.shape[1] - width) // 2
    for index in range(len(vectors)):
        vector, of_vector, of_row = vectors[index], of_vectors[index], of_out[index]
        for n in range(width):
            of_vector[n] = of_row[n]
        for side in range(2):
            if 0 <= index % group + 1 - 2 * side < group:
                of_copy = of_out[index + 1 - 2 * side, width + side * shared :]
                for n in range(shared):
                    of_vector[n] += of_copy[n]
        scale = scales[index]
        along = np.float32(_mean_product(vector, of_vector, scratch)) * scale * scale
        for n in range(width):
            of_vector[n] = (of_vector[n] - along * vector[n]) * scale


@Kernel
def _activate(games: Integers, factors: Row, vectors: Table, by_game: Table, totals: Table) -> None:
    for index in range(len(vectors)):
        vector, factor = vectors[index], factors[index]
        bias, total = by_game[games[index]], totals[games[index]]
        for n in range(len(vector)):
            active = relu(vector[n] + bias[n])
            vector[n] = active
            total[n] += factor * active


@Kernel
def _activate_back(
    games: Integers,
    factors: Row,
    active: Table,
    of_active: Table,
    of_totals: Table,
    of_vectors: Table,
    of_by_game: Table,
) -> None:
    for index in range(len(active)):
        row, of_row, of_vector = active[index], of_active[index], of_vectors[index]
        of_total, of_bias = of_totals[games[index]], of_by_game[games[index]]
        factor = factors[index]
        for n in range(len(row)):
            part = where_positive(row[n], of_row[n] + factor * of_total[n])
            of_vector[n] = part
            of_bias[n] += part


@Kernel
def _pool(groups: Groups, bias: Row, means: Table) -> None:
    share = np.float32(1 / groups.shape[1])
    for game in range(len(groups)):
        mean = means[game]
        for n in range(len(mean)):
            mean[n] = 0
        for member in range(groups.shape[1]):
            vector = groups[game, member]
            for n in range(len(mean)):
                mean[n] += share * relu(vector[n] + bias[n])


@Kernel
def _pool_back(groups: Groups, bias: Row, of_means: Table, of_groups: Groups, of_bias: Row) -> None:
    share = np.float32(1 / groups.shape[1])
    for game in range(len(groups)):
        for member in range(groups.shape[1]):
            vector, of_vector = groups[game, member], of_groups[game, member]
            for n in range(len(bias)):
                part = where_positive(vector[n] + bias[n], share * of_means[game, n])
                of_vector[n] = part
                of_bias[n] += part


@differentiable
def normalised_rows(vectors: Table, group: int = 1, shared: int = 0) -> WithGradient:
    """RMS normalisation. Each row then gets the first `shared` of its neighbours in its group."""
    count, width = vectors.shape
    kept = vectors, group, empty(count), empty(width)

    def backward(of_out: Table) -> tuple[Table]:
        _normalise_back(*kept, of_out, of_vectors := empty(count, width))
        return (of_vectors,)

    _normalise(*kept, out := empty(count, width + 2 * shared))
    return out, backward


@differentiable
def activate(vectors: Table, by_game: Table, games: Integers, factors: Row) -> WithGradient:
    """`relu(vectors + by_game[games])`, in place, and each game's sum of those times `factors`."""

    def backward(of_active: Table, of_totals: Table) -> tuple[Table, Table]:
        gradients = empty(*vectors.shape), zeroed(*by_game.shape)
        _activate_back(games, factors, vectors, of_active, of_totals, *gradients)
        return gradients

    _activate(games, factors, vectors, by_game, totals := zeroed(*by_game.shape))
    return (vectors, totals), backward


@differentiable
def pooled(groups: Groups, bias: Row) -> WithGradient:
    """`relu(groups + bias).mean(1)`"""

    def backward(of_means: Table) -> tuple[Groups, Row]:
        gradients = empty(*groups.shape), zeroed(len(bias))
        _pool_back(groups, bias, of_means, *gradients)
        return gradients

    _pool(groups, bias, means := empty(len(groups), len(bias)))
    return means, backward
