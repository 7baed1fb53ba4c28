"""A game's planner, which scores every legal move of a rollout for the policy to learn from."""

import pkgutil

import numpy as np
import torch
from torch import Tensor

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import describe
from ninelives_agents.training.rollout import Rollout


def _streams(count: int, rng: torch.Generator) -> np.ndarray:
    return torch.randint(2**62, (count,), generator=rng).numpy().astype(np.uint64)


def put_in_drills(
    rollout: Rollout, share: float, game: str, cards: BasePool, rng: torch.Generator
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


def advice_on(
    rollout: Rollout, game: str, cards: BasePool, rng: torch.Generator, only: Tensor | None = None
) -> Tensor:
    """(steps * games, actions), from each mover's observation alone.

    Past selves get none, and nor do decisions outside `only`.
    """
    score_moves = pkgutil.resolve_name(describe(game).coach)
    rows = rollout.learner_moved.flatten() & (True if only is None else only)
    observations, legal = (
        kept.flatten(0, 1)[rows].cpu().numpy() for kept in (rollout.observations, rollout.legal)
    )
    streams = _streams(len(rows), rng)[rows.cpu().numpy()]
    advice = torch.zeros(len(rows), legal.shape[1], device=rows.device)
    advice[rows] = torch.from_numpy(score_moves(cards, observations, legal, streams)).to(
        rows.device
    )
    return advice
