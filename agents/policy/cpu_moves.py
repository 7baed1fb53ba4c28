"""The last layers on the CPU, for legal moves alone, with their gradients."""

from typing import Annotated

import numba
import numpy as np
import torch
from torch import Tensor

from ninecommon.engine.arrays import Integers
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.spelling import Table
from ninelives_agents.policy.cpu_kernels import Groups, Masks, Row, relu, where_positive
from ninelives_agents.policy.differentiable import (
    WithGradient,
    array,
    differentiable,
    empty,
    zeroed,
)

MASKED = -1e4  # finite, so that half precision and ONNX runtimes never meet a NaN

# `aim` is -1 for none. `subset` is -1, or has a bit for each single action that this one does.
ACTION = np.dtype([("source", "i8"), ("aim", "i8"), ("kind", "i8"), ("subset", "i8")])
Actions = Annotated[np.ndarray, numba.from_dtype(ACTION)[::1]]
SourceRows = Annotated[np.ndarray, numba.int64[:, ::1]]


@Kernel
def _list_moves(
    legal: Masks, actions: Actions, starts: Integers, moves: Integers, playable: Masks
) -> None:
    starts[0], count = 0, 0
    for game in range(len(legal)):
        for action in range(len(actions)):
            moves[np.uintp(count)] = action
            count += legal[game, action]  # no branch to mispredict
        starts[game + 1] = count
        for action in moves[starts[game] : count]:
            playable[game, actions[action].source] = True


@Kernel
def _point(
    actions: Actions,
    starts: Integers,
    moves: Integers,
    row_of: SourceRows,
    sources: Table,
    aims: Groups,
    kinds: Table,
    pointers: Table,
) -> None:
    for game in range(len(aims)):
        for move in range(starts[game], starts[game + 1]):
            action, pointer = actions[moves[move]], pointers[move]
            source, kind = sources[row_of[game, action.source]], kinds[action.kind]
            if action.aim < 0:
                for n in range(len(pointer)):
                    pointer[n] = relu(source[n] + kind[n])
            else:
                aim = aims[game, action.aim]
                for n in range(len(pointer)):
                    pointer[n] = relu(source[n] + aim[n] + kind[n])


@inline_rule
def _add_if_active(total: Row, pointer: Row, of_pointer: Row) -> None:
    for n in range(len(total)):
        total[n] += where_positive(pointer[n], of_pointer[n])


@Kernel
def _point_back(
    actions: Actions,
    starts: Integers,
    moves: Integers,
    row_of: SourceRows,
    of_sources: Table,
    of_aims: Groups,
    of_kinds: Table,
    pointers: Table,
    of_pointers: Table,
) -> None:
    for game in range(len(of_aims)):
        for aim in range(of_aims.shape[1]):
            for n in range(of_aims.shape[2]):
                of_aims[game, aim, n] = 0
        for move in range(starts[game], starts[game + 1]):
            action, pointer, of_pointer = actions[moves[move]], pointers[move], of_pointers[move]
            _add_if_active(of_sources[row_of[game, action.source]], pointer, of_pointer)
            _add_if_active(of_kinds[action.kind], pointer, of_pointer)
            if action.aim >= 0:
                _add_if_active(of_aims[game, action.aim], pointer, of_pointer)


@inline_rule
def _counts_towards(part: int, whole: int) -> bool:
    """Whether the first subset is a single action, and within the second."""
    return part > 0 and part & (part - 1) == 0 and whole > 0 and whole & part != 0


@Kernel
def _score(
    actions: Actions,
    starts: Integers,
    moves: Integers,
    mixed: Table,
    bias: Row,
    weights: Row,
    products: Row,
    logits: Table,
) -> None:
    """A row of `mixed` is the score's layer, then any gate's."""
    width = len(weights)
    for game in range(len(logits)):
        row, own = logits[game], moves[starts[game] : starts[game + 1]]
        for action in range(len(row)):
            row[action] = MASKED
        for move, action in enumerate(own, starts[game]):
            hidden, gates = mixed[move], mixed[move, width:]
            for n in range(width):
                products[n] = relu(hidden[n] + bias[n]) * weights[n]
            for n in range(len(gates)):
                products[n] += products[n] * gates[n]
            score = np.float32(0)
            for n in range(width):
                score += products[n]
            row[action] = score
        for action in own:
            if actions[action].subset >= 0:
                score = np.float32(0)
                for other in own:
                    if _counts_towards(actions[other].subset, actions[action].subset):
                        score += row[other]
                row[action] = score


@Kernel
def _score_back(
    actions: Actions,
    starts: Integers,
    moves: Integers,
    mixed: Table,
    bias: Row,
    weights: Row,
    of_logits: Table,
    of_mixed: Table,
    of_bias: Row,
    of_weights: Row,
) -> None:
    width = len(weights)
    for game in range(len(of_logits)):
        own = moves[starts[game] : starts[game + 1]]
        for move, action in enumerate(own, starts[game]):
            of_score = of_logits[game, action]
            if actions[action].subset >= 0:
                of_score = np.float32(0)
                for other in own:
                    if _counts_towards(actions[action].subset, actions[other].subset):
                        of_score += of_logits[game, other]
            hidden, gates = mixed[move], mixed[move, width:]
            of_hidden, of_gates = of_mixed[move], of_mixed[move, width:]
            for n in range(width):
                of_hidden[n] = of_score
            for n in range(len(gates)):
                of_hidden[n] += of_score * gates[n]
            for n in range(len(gates)):
                of_gates[n] = of_score * weights[n] * relu(hidden[n] + bias[n])
            for n in range(width):
                of_weights[n] += of_hidden[n] * relu(hidden[n] + bias[n])
            for n in range(width):
                of_hidden[n] = where_positive(hidden[n] + bias[n], of_hidden[n] * weights[n])
                of_bias[n] += of_hidden[n]


class LegalMoves:
    """Those of all the games, in one list. `playable` says which sources have any."""

    def __init__(self, legal: Tensor, actions: Actions, source_count: int) -> None:
        masks = array(legal)
        if masks.shape[1:] != actions.shape:
            raise ValueError(f"legal: expected {len(actions)} actions, not {masks.shape[1]}")
        self.shape, self.count = masks.shape, int(np.count_nonzero(masks))
        starts, moves = np.empty(len(masks) + 1, np.int64), np.empty(self.count + 1, np.int64)
        playable = np.zeros((len(masks), source_count), bool)
        _list_moves(masks, actions, starts, moves, playable)
        self.listed, self.playable = (actions, starts, moves), torch.from_numpy(playable)


@differentiable
def move_pointers(
    sources: Table, aims: Groups, kinds: Table, row_of: SourceRows, moves: LegalMoves
) -> WithGradient:
    """For each move, the ReLU of the sum of its source, its aim and its kind."""
    pointers = empty(moves.count, kinds.shape[1])
    _point(*moves.listed, row_of, sources, aims, kinds, pointers)

    def backward(of_pointers: Table) -> tuple[Table, Groups, Table]:
        gradients = zeroed(*sources.shape), empty(*aims.shape), zeroed(*kinds.shape)
        _point_back(*moves.listed, row_of, *gradients, pointers, of_pointers)
        return gradients

    return pointers, backward


@differentiable
def move_logits(mixed: Table, bias: Row, weights: Table, moves: LegalMoves) -> WithGradient:
    """(games, actions), masked. A move scores `relu(hidden + bias) * (1 + gates) @ weights.T`.

    Its row of `mixed` is `hidden`, then any `gates`.
    """
    inputs = *moves.listed, mixed, bias, weights[0]

    def backward(of_logits: Table) -> tuple[Table, Row, Table]:
        of_mixed, of_bias, of_weights = empty(*mixed.shape), zeroed(len(bias)), zeroed(1, len(bias))
        _score_back(*inputs, of_logits, of_mixed, of_bias, of_weights[0])
        return of_mixed, of_bias, of_weights

    _score(*inputs, np.empty_like(bias), logits := empty(*moves.shape))
    return logits, backward
