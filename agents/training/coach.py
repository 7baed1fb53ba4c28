"""A game's planner, which scores every legal move of a rollout for the policy to learn from."""

import pkgutil
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ninelives_agents.games import describe
from ninelives_agents.training.rollout import Rollout


def advice_on(rollout: Rollout, game: str, cards: Any, rng: torch.Generator) -> Tensor:
    """(steps * games, actions), from each mover's observation alone. Past selves get none."""
    score_moves = pkgutil.resolve_name(describe(game).coach)
    legal = (rollout.legal & rollout.learner_moved[..., None]).flatten(0, 1).cpu().numpy()
    observations = rollout.observations.flatten(0, 1).cpu().numpy()
    streams = torch.randint(2**62, (len(legal),), generator=rng).numpy().astype(np.uint64)
    scores = score_moves(cards, observations, legal, streams)
    return torch.from_numpy(scores).to(rollout.legal.device)
