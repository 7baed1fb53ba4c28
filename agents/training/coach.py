"""A game's planner, which scores every legal move of a rollout for the policy to learn from."""

import pkgutil
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ninelives_agents.games import describe
from ninelives_agents.training.rollout import Rollout


def _streams(count: int, rng: torch.Generator) -> np.ndarray:
    return torch.randint(2**62, (count,), generator=rng).numpy().astype(np.uint64)


def put_in_drills(
    rollout: Rollout, share: float, game: str, cards: Any, rng: torch.Generator
) -> Tensor:
    """Turns about that share of the observations into drills, in place. Says which it changed."""
    observations = rollout.observations.flatten(0, 1)
    changed = torch.zeros(len(observations), dtype=torch.bool, device=observations.device)
    if share:
        rows = (torch.rand(len(changed), generator=rng) < share).to(changed.device)
        played = observations[rows]
        make = pkgutil.resolve_name(describe(game).drills)
        drills = make(cards, played.cpu().numpy(), _streams(len(played), rng))
        observations[rows] = torch.from_numpy(drills).to(played.device)
        changed[rows] = (observations[rows] != played).any(1)
    return changed


def advice_on(rollout: Rollout, game: str, cards: Any, rng: torch.Generator) -> Tensor:
    """(steps * games, actions), from each mover's observation alone. Past selves get none."""
    score_moves = pkgutil.resolve_name(describe(game).coach)
    legal = (rollout.legal & rollout.learner_moved[..., None]).flatten(0, 1).cpu().numpy()
    observations = rollout.observations.flatten(0, 1).cpu().numpy()
    scores = score_moves(cards, observations, legal, _streams(len(legal), rng))
    return torch.from_numpy(scores).to(rollout.legal.device)
