"""A game's planner, which scores every legal move of a rollout for the policy to learn from."""

import pkgutil
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
import torch
from torch import Tensor

from ninecommon.card_pool import BasePool
from ninecommon.validation import quote
from ninelives_agents.core.games import describe, game_package
from ninelives_agents.policy.manifest import is_lookahead, policy_folder
from ninelives_agents.training.rollout import RolloutBuffer

_TEMPERATURE = 0.1  # in the coach's log-odds of winning
_OWN_SAY = 0.5  # so that effort goes to the moves that the policy might make
_MOST_REGRET = 2.0  # in log-odds, so that a missed win does not drown all else


def _streams(count: int, rng: torch.Generator) -> np.ndarray:
    return torch.randint(2**62, (count,), generator=rng).numpy().astype(np.uint64)


def _for_planning(
    game: str, cards: BasePool, observations: np.ndarray, legal: np.ndarray
) -> np.ndarray:
    core = game_package(game).Game.core
    return core.as_version(observations, core.latest, cards, legal)


def put_in_drills(
    buffer: RolloutBuffer, share: float, game: str, cards: BasePool, rng: torch.Generator
) -> Tensor:
    """Turns about that share of the observations into drills, in place. Says which it changed."""
    observations = buffer.observations.flatten(0, 1)
    changed = torch.zeros(len(observations), dtype=torch.bool, device=observations.device)
    if share:
        rows = (torch.rand(len(changed), generator=rng) < share).to(changed.device)
        played = observations[rows]
        make = pkgutil.resolve_name(describe(game).drills)
        legal = buffer.legal.flatten(0, 1)[rows]
        seen = _for_planning(game, cards, played.cpu().numpy(), legal.cpu().numpy())
        drills = make(cards, seen, _streams(len(played), rng))[:, : played.shape[1]]
        observations[rows] = torch.from_numpy(drills).to(played.device)
        changed[rows] = (observations[rows] != played).any(1)
    return changed


@lru_cache(maxsize=2)
def adviser(teacher: str | None, game: str, cards: BasePool) -> Callable[..., np.ndarray]:
    """From observations, legal moves and random streams to a score for each move."""
    if teacher is None:
        return partial(pkgutil.resolve_name(describe(game).coach), cards)
    if not is_lookahead(folder := policy_folder(teacher, game)):
        raise ValueError(f"coach.teacher: {quote(teacher)} is not a look-ahead policy")
    return pkgutil.resolve_name(describe(game).lookahead_bot)(folder, 0, cards).advise


def advice_on(
    buffer: RolloutBuffer,
    game: str,
    cards: BasePool,
    rng: torch.Generator,
    only: Tensor | None = None,
    teacher: str | None = None,
) -> Tensor:
    """(steps * games, actions), from each mover's observation alone.

    Opponents get none, and nor do decisions outside `only`.
    """
    score_moves = adviser(teacher, game, cards)
    rows = buffer.learner_moved.flatten() & (True if only is None else only)
    observations, legal = (
        kept.flatten(0, 1)[rows].cpu().numpy() for kept in (buffer.observations, buffer.legal)
    )
    streams = _streams(len(rows), rng)[rows.cpu().numpy()]
    advice = torch.zeros(len(rows), legal.shape[1], device=rows.device)
    scores = score_moves(_for_planning(game, cards, observations, legal), legal, streams)
    advice[rows] = torch.from_numpy(scores).to(rows.device)
    return advice


def coach_losses(
    policy: Tensor, log_policy: Tensor, advice: Tensor, legal: Tensor
) -> tuple[Tensor, Tensor]:
    """The cross-entropy to a target that is the policy, leant towards the coach's best moves.

    That counts all errors alike, so also the regret: what the policy's move is expected to give up.
    """
    target = (_OWN_SAY * log_policy.detach()).add_(advice, alpha=1 / _TEMPERATURE)
    cross_entropy = -(target.softmax(1) * log_policy).sum(1)
    best = advice.masked_fill(~legal, -torch.inf).amax(1, keepdim=True)
    return cross_entropy, (policy * (best - advice).clamp_(0, _MOST_REGRET)).sum(1)
