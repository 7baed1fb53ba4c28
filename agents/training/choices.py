"""From masked logits to a move, and to its log-probability. The CPU visits only legal moves."""

import numpy as np
import torch
from torch import Tensor

from ninecommon.engine.arrays import Integers
from ninecommon.engine.jit import Kernel, inline_rule
from ninecommon.engine.spelling import Table
from ninelives_agents.policy.cpu_kernels import Masks, Row
from ninelives_agents.policy.cpu_moves import MASKED
from ninelives_agents.policy.differentiable import (
    WithGradient,
    array,
    differentiable,
    empty,
    zeroed,
)


@inline_rule
def _softmax(logits: Row, moves: Integers, probabilities: Row) -> float:
    """Of `moves`, in their order. Gives what turns a logit into a log-probability."""
    top, total = np.float32(-np.inf), np.float32(0)
    for move in moves:
        top = max(top, logits[move])
    for n in range(len(moves)):
        probabilities[n] = np.exp(logits[moves[n]] - top)
        total += probabilities[n]
    for n in range(len(moves)):
        probabilities[n] /= total
    return float(top + np.log(total))


@Kernel
def _sample(
    logits: Table,
    legal: Masks,
    uniform: Row,
    moves: Integers,
    probabilities: Row,
    actions: Integers,
    log_probabilities: Row,
) -> None:
    for game in range(len(logits)):
        count = 0
        for action in range(legal.shape[1]):
            moves[np.uintp(count)] = action
            count += legal[game, action]  # no branch to mispredict
        log_total = _softmax(logits[game], moves[:count], probabilities)
        chosen, running = 0, probabilities[0]
        while chosen < count - 1 and running < 1 - uniform[game]:
            chosen += 1
            running += probabilities[chosen]
        while chosen > 0 and probabilities[chosen] == 0:  # rounding left the sum short
            chosen -= 1
        actions[game] = moves[chosen]
        log_probabilities[game] = logits[game, moves[chosen]] - log_total


@inline_rule
def _list_unmasked(logits: Row, moves: Integers) -> int:
    count = 0
    for action in range(len(logits)):
        moves[count] = action
        count += logits[action] != MASKED
    return count


@Kernel
def _judge(
    logits: Table, actions: Integers, moves: Integers, probabilities: Row, judged: Table
) -> None:
    """The rows of `judged` are the log-probabilities and the entropies."""
    for game in range(len(logits)):
        row = logits[game]
        own = moves[: _list_unmasked(row, moves)]
        log_total, entropy = _softmax(row, own, probabilities), 0.0
        for n, move in enumerate(own):
            entropy -= probabilities[n] * (row[move] - log_total)
        judged[0, game], judged[1, game] = row[actions[game]] - log_total, entropy


@Kernel
def _judge_back(
    logits: Table,
    actions: Integers,
    moves: Integers,
    probabilities: Row,
    judged: Table,
    of_judged: Table,
    of_logits: Table,
) -> None:
    for game in range(len(logits)):
        row, of_chosen, of_entropy = logits[game], of_judged[0, game], of_judged[1, game]
        own = moves[: _list_unmasked(row, moves)]
        log_total = _softmax(row, own, probabilities)
        for n, move in enumerate(own):
            above_mean = row[move] - log_total + judged[1, game]
            of_logits[game, move] = -probabilities[n] * (of_chosen + of_entropy * above_mean)
        of_logits[game, actions[game]] += of_chosen


def _room(actions: int) -> tuple[Integers, Row]:
    """For one game's moves and their probabilities."""
    return np.zeros(actions, np.int64), np.zeros(actions, np.float32)


@differentiable
def _judged(logits: Table, actions: Integers) -> WithGradient:
    kept = logits, actions, *_room(logits.shape[1]), empty(2, len(logits))

    def backward(*of_judged: Row) -> tuple[Table]:
        _judge_back(*kept, np.stack(of_judged), of_logits := zeroed(*logits.shape))
        return (of_logits,)

    _judge(*kept)
    return tuple(kept[-1]), backward


def _suits_kernels(*tensors: Tensor) -> bool:
    return all(tensor.is_cpu and tensor.dtype == torch.float32 for tensor in tensors)


def sample(logits: Tensor, legal: Tensor, uniform: Tensor) -> tuple[Tensor, Tensor]:
    """Actions and their log-probabilities, from one number in [0, 1) a game.

    Neither rounding nor a NaN can pick an illegal action.
    """
    fits = logits.shape == legal.shape and uniform.shape == legal.shape[:1]
    if fits and _suits_kernels(logits, uniform) and not logits.requires_grad:
        chosen = np.empty(uniform.shape, np.int64), np.empty(uniform.shape, np.float32)
        _sample(array(logits), array(legal), array(uniform), *_room(legal.shape[1]), *chosen)
        return torch.from_numpy(chosen[0]), torch.from_numpy(chosen[1])
    probabilities = logits.softmax(1)
    running = probabilities.cumsum(1).mul_(legal)
    reached = legal & ~(running < (1 - uniform[:, None]) * running.amax(1, keepdim=True))
    actions = reached.view(torch.uint8).argmax(1)
    return actions, probabilities.gather(1, actions[:, None])[:, 0].log()


def log_probability_and_entropy(logits: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
    """Of each game's action, and of its policy."""
    if _suits_kernels(logits):
        return _judged(logits, actions)
    policy, log_policy = logits.softmax(1), logits.log_softmax(1)
    return log_policy.gather(1, actions[:, None])[:, 0], -(policy * log_policy).sum(1)
