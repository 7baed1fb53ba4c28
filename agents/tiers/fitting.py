"""Choosing by matches: a run's best policy, and the weakness that leaves a given gap."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import safetensors.torch
from scipy.special import logit

from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.tiers.arena import Arena
from ninelives_agents.training.checkpoint import SNAPSHOT_FOLDER, Checkpoint

_RIVALS = 2  # snapshots double in age, so earlier ones are far behind
_HALVINGS, _CLOSE_ROUNDS = 4, 4
_HALVING_SHARE = 1 / 3  # of the games
_NARROWINGS = 4  # steps from the gap that was asked for to the least
_NEAR = 0.5  # in logits of the score: a result further from the target says little of the slope


def _whole(policy: StoredPolicy) -> StoredPolicy:
    """With weights for any inputs that the game has gained since the run."""
    return replace(policy, weights=dict(policy.network().state_dict()))


def _snapshot(policy: StoredPolicy, path: Path) -> StoredPolicy:
    try:
        return _whole(replace(policy, weights=safetensors.torch.load_file(path)))
    except (safetensors.SafetensorError, RuntimeError, AttributeError):
        raise ValueError(f"{path}: damaged, or not a snapshot of this run") from None


def best_policy(
    checkpoint: Checkpoint, run_dir: Path, arena: Arena, games: int
) -> tuple[str, StoredPolicy]:
    """The run's last weights, unless a late snapshot beats them beyond doubt. Also its name."""
    last = _whole(checkpoint.policy())
    paths = [p for p in (run_dir / SNAPSHOT_FOLDER).glob("*.safetensors") if p.stem.isdecimal()]
    name, best = "last", last
    for path in sorted(paths, key=lambda path: -int(path.stem))[:_RIVALS]:
        rival = _snapshot(last, path)
        meeting = arena.meet(f"select {path.stem}", arena.maker(rival), arena.maker(best), games)
        if meeting.summary["interval"][0] > 0.5:
            name, best = f"snapshot {path.stem}", rival
    return name, best


def fit_weakness(
    score_against: Callable[[float, int], float], least: float, gap: float, games: int
) -> float:
    """Where `score_against(weakness, games)`, which is noisy and rises from a half, is `gap`.

    A few short matches halve the range. Longer ones are then played where a line through the
    results so far crosses the target.
    """
    results: list[tuple[float, float, int]] = []

    def excess(weakness: float, count: int) -> float:
        score = (score_against(weakness, count) * count + 0.5) / (count + 1)
        results.append((weakness, logit(score) - logit(gap), count))
        return results[-1][1]

    low, high = least, 1.0
    for _ in range(_HALVINGS):
        guess = (low + high) / 2
        is_too_weak = excess(guess, max(2, int(games * _HALVING_SHARE / _HALVINGS))) > 0
        low, high = (low, guess) if is_too_weak else (guess, high)
    guess = (low + high) / 2
    for _ in range(_CLOSE_ROUNDS):
        excess(guess, max(2, int(games * (1 - _HALVING_SHARE) / _CLOSE_ROUNDS)))
        weaknesses, excesses, counts = np.array(results).T
        weights = counts / (1 + (excesses / _NEAR) ** 4)
        centre, mean = (np.average(values, weights=weights) for values in (weaknesses, excesses))
        offsets = weaknesses - centre
        slope = (weights * offsets) @ excesses / ((weights * offsets) @ offsets + 1e-12)
        from_least = logit(gap) / (centre - least + 1e-6)  # a floor, as noise can flatten the line
        guess = float(np.clip(centre - mean / max(slope, from_least), least, 1))
    return guess


def narrowed(
    weaknesses: Sequence[float], will_do: Callable[[float], bool], gap: float, least_gap: float
) -> list[float]:
    """The tiers' weaknesses, strongest first, drawn together until the last one `will_do`.

    The top gap stays, as strength falls too unevenly there to interpolate.
    """
    top, *others = weaknesses
    ranks = np.arange(len(others))
    least_share = logit(np.clip(least_gap, 0.5, gap)) / logit(gap)
    for share in np.linspace(1, least_share, _NARROWINGS + 1):
        closer = np.interp(share * ranks, ranks, others).round(4).tolist()
        if share == least_share or will_do(closer[-1]):
            break
    return [top, *closer]
