"""The look-ahead network in torch, for its gradients. `network.py` describes it."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad

from ninecommon.engine.arrays import Integers
from ninecommon.engine.jit import Kernel
from ninelives_agents.ninelives.lookahead.network import SHAPES, WIDE, WIDTH, Wides
from ninelives_agents.ninelives.lookahead.rows import BAGS, GAME_BAG, ROLES, STEPS
from ninelives_agents.ninelives.lookahead.training.selfplay import Steps
from ninelives_agents.policy.readers import constant
from ninelives_agents.policy.vectors import (
    add,
    load,
    relu,
    store,
    sum_of_rows,
    where_positive,
)

_PARTS = 3  # the lanes together, the game and the turn
_FIRST_SHARPNESS = 20.0
_ROW_SCALE, _STEP_SCALE, _CARD_SCALE, _PREFERENCE_SCALE = 0.5, 0.2, 0.25, 0.02


@Kernel
def _pool_bags(
    steps: Steps, picked: Integers, table: Wides, pooled: Wides, gradient: Wides
) -> None:
    """Adds into `pooled`. Given a `gradient` for the table, adds `pooled` back into that."""
    for index in range(len(picked)):
        inputs = steps[picked[index]].inputs
        for bag in range(BAGS):
            first, end = inputs.starts[bag], inputs.starts[bag + 1]
            summed = sum_of_rows(table, inputs.rows, first, end)
            part = pooled[_PARTS * index + max(0, bag + 1 - GAME_BAG)]
            if len(gradient) == 0:
                store(part, add(load(part), relu(summed)))
                continue
            passed = where_positive(summed, load(part))
            for place in range(first, end):
                row = gradient[inputs.rows[place]]
                store(row, add(load(row), passed))


def _vectors(tensor: Tensor) -> np.ndarray:
    return np.frombuffer(tensor.detach().numpy().data, WIDE.dtype)


class PooledBags(torch.autograd.Function):
    """The first layer of the picked steps: the lanes together, the game and the turn."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, steps: np.ndarray, picked: np.ndarray) -> Tensor:
        ctx.kept, pooled = (steps, picked, table.detach()), torch.zeros(len(picked), _PARTS * WIDTH)
        _pool_bags(steps, picked, _vectors(table), _vectors(pooled), WIDE.zeros(0))
        return pooled

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        steps, picked, table = ctx.kept
        of_table, of_pooled = torch.zeros_like(table), gradients[0].contiguous()
        _pool_bags(steps, picked, _vectors(table), _vectors(of_pooled), _vectors(of_table))
        return of_table, None, None


def pooled_by_torch(table: Tensor, inputs: Mapping[str, Tensor], picked: Tensor) -> Tensor:
    """The same on any device, from the steps' inputs as tensors."""
    rows, starts = inputs["rows"][picked], inputs["starts"][picked]
    places = torch.arange(rows.numel(), dtype=rows.dtype, device=rows.device).view_as(rows)
    starts, blank = starts + places[:, :1], len(table)
    rows = torch.where(places < starts[:, -1:], rows, blank).flatten()
    table, offsets = pad(table, (0, 0, 0, 1)), starts[:, :-1].flatten()
    bags = embedding_bag(rows, table, offsets, mode="sum", padding_idx=blank)
    lanes, others = bags.relu().view(-1, BAGS, WIDTH).tensor_split([GAME_BAG], 1)
    return torch.cat([lanes.sum(1), others.flatten(1)], 1)


class LookaheadModel(nn.Module):
    """An amount's row is the row before it plus a step, so that it learns from all above it."""

    def __init__(self) -> None:
        super().__init__()
        self._firsts = constant(np.arange(len(STEPS)) - STEPS)
        scales = np.where(STEPS > 0, _STEP_SCALE, _ROW_SCALE)
        self._scales = constant(scales[:, None], torch.float32)
        self.weights = nn.ParameterDict()
        for name, shape in SHAPES.items():
            spread = 1 / math.sqrt(2 * WIDTH) if len(shape) == 2 else 0.0
            self.weights[name] = nn.Parameter(spread * torch.randn(shape))
        for name in ("evaluation", "promise"):
            nn.init.normal_(self.weights[name], std=0.05)

    def _rows(self) -> Tensor:
        steps = self.weights["rows"] * self._scales
        running = steps.cumsum(0)
        return running - (running - steps).index_select(0, self._firsts)

    def stored(self) -> dict[str, Tensor]:
        """The weights as compiled code reads them."""
        own = self.weights
        return dict(own) | {
            "rows": self._rows(),
            "card_out": own["card_out"] * _CARD_SCALE,
            "preference": own["preference"] * _PREFERENCE_SCALE,
            "sharpness": own["sharpness"].exp() * _FIRST_SHARPNESS,
        }

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: weight.numpy(force=True).copy() for name, weight in self.stored().items()}

    def load_arrays(self, arrays: Mapping[str, np.ndarray]) -> None:
        """The inverse of `arrays`."""
        given = {name: torch.tensor(array) for name, array in arrays.items()}
        before = given["rows"].roll(1, 0) * torch.from_numpy(STEPS > 0)[:, None]
        given["rows"] = (given["rows"] - before) / self._scales
        given["card_out"] /= _CARD_SCALE
        given["preference"] /= _PREFERENCE_SCALE
        given["sharpness"] = (given["sharpness"] / _FIRST_SHARPNESS).log()
        self.weights.load_state_dict(given)

    def widened(self, name: str, saved: Tensor) -> Tensor:
        return saved


def evaluate(
    weights: Mapping[str, Tensor], features: Tensor, steps: Any, picked: Any
) -> tuple[Tensor, Tensor]:
    """The evaluation and the promise of the picked steps, given `LookaheadModel.stored()`."""
    cards = torch.addmm(weights["card_bias"], features, weights["card_in"]).relu()
    by_role = weights["card_out"].view(ROLES, WIDTH, WIDTH).transpose(0, 1).flatten(1)
    table = torch.cat([weights["rows"], (cards @ by_role).view(-1, WIDTH)])
    if isinstance(steps, np.ndarray):
        pooled = PooledBags.apply(table, steps, picked)
    else:
        pooled = pooled_by_torch(table, steps["inputs"], picked)
    board, left = pooled.split([2 * WIDTH, WIDTH], 1)
    from_board = torch.cat([weights["from_lanes"], weights["from_game"]])
    position = torch.addmm(weights["position_bias"], board, from_board).relu()
    turn = torch.addmm(weights["turn_bias"], position, weights["from_position"])
    turn = torch.addmm(turn, left, weights["from_turn"]).relu()
    return position @ weights["evaluation"], turn @ weights["promise"]


def policy_logits(weights: Mapping[str, Tensor], turns: Tensor, values: Tensor) -> Tensor:
    """By decision and move, from what the evaluation made of each move as it was played."""
    hidden = (turns @ weights["policy_in"] + weights["policy_bias"]).relu()
    return weights["sharpness"] * (values + hidden @ weights["preference"])
