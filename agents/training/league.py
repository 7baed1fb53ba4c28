"""The learner's other opponents: a pool of past selves, one frozen policy, or a list of bots."""

import copy
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ninelives_agents.bots.registry import tiers_folder
from ninelives_agents.policy.manifest import find_policy, is_lookahead, read_manifest
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.options import LeagueOptions, TrainOptions

_MEMORY = 0.9  # how much of a record survives each update played against it
_SHARP = 1e4  # a factor on logits that leaves only the likeliest move

Odds = Callable[[Tensor], Tensor | None]  # from the opponents' scores; None for the usual ones


class League:
    """Keeps recent snapshots, and favours those that still beat the learner."""

    def __init__(self, learner: nn.Module, options: LeagueOptions, seed: int) -> None:
        self.options = options
        self._rng = torch.Generator().manual_seed(seed)
        self.opponent = copy.deepcopy(learner).requires_grad_(False)
        self._members: list[dict[str, Any]] = []
        self._current = 0
        self._add(learner)

    def _add(self, learner: nn.Module) -> None:
        weights = {name: value.cpu().clone() for name, value in learner.state_dict().items()}
        self._members.append({"weights": weights, "points": 0.5, "games": 1.0})
        if len(self._members) > self.options.size:
            self._members.pop(int(self._scores()[:-1].argmin()))

    def _scores(self) -> torch.Tensor:
        """Each member's, against the learner."""
        return torch.tensor([member["points"] / member["games"] for member in self._members])

    def _seat(self, index: int) -> None:
        self._current = index
        self.opponent.load_state_dict(self._members[index]["weights"])

    def record(self, points: float, games: float) -> None:
        """Credit the current opponent with the games that ended in a rollout."""
        member = self._members[self._current]
        if games:
            member["points"] = _MEMORY * member["points"] + points
            member["games"] = _MEMORY * member["games"] + games

    def advance(self, updates: int, learner: nn.Module, odds_of: Odds = lambda _: None) -> None:
        adding = updates % self.options.add_every == 0
        if adding:
            self._add(learner)
        if adding or updates % self.options.switch_every == 0:
            odds = odds_of(scores := self._scores())
            odds = scores.square() + 1e-3 if odds is None else odds
            self._seat(int(torch.multinomial(odds, 1, generator=self._rng)))

    def state_dict(self) -> dict[str, Any]:
        return {"members": self._members, "current": self._current, "rng": self._rng.get_state()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._members = state["members"]
        self._seat(state["current"])
        self._rng.set_state(state["rng"])


class _AsInMatches(nn.Module):
    def __init__(self, policy: StoredPolicy) -> None:
        super().__init__()
        self.network = policy.network().requires_grad_(False)
        self.sharpness = _SHARP if policy.play == "best" else 1.0

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        logits, values = self.network(*inputs)
        return (logits - logits.amax(1, keepdim=True)) * self.sharpness, values


class Frozen:
    """In place of a League, to learn a best response. The checkpoint keeps the bot's `data`."""

    opponent: Any = None

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def record(self, points: float, games: float) -> None:
        """There is nobody to choose between."""

    def advance(self, updates: int, learner: nn.Module, odds_of: Odds) -> None:
        """It never changes."""

    def state_dict(self) -> dict[str, Any]:
        return self._data

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """A resumed run is built from the saved copy, so nothing is left to load."""


class FrozenOpponent(Frozen):
    def __init__(self, policy: StoredPolicy, device: torch.device) -> None:
        super().__init__(policy.as_data())
        self.opponent = _AsInMatches(policy).to(device)


class Roster:
    """In place of a League: bots by name, of which each game draws one by `odds`."""

    opponent: Any = None

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.odds = np.ones(len(names))
        self._record = np.outer([0.5, 1.0], self.odds)  # points and games

    def record(self, points: Any, games: Any) -> None:
        """Each is a list, with a number for each bot."""
        self._record = np.where(games, _MEMORY, 1) * self._record + (points, games)

    def advance(self, updates: int, learner: nn.Module, odds_of: Odds) -> None:
        odds = odds_of(torch.from_numpy(self._record[0] / self._record[1]))
        self.odds = np.ones(len(self.names)) if odds is None else odds.numpy()

    def state_dict(self) -> dict[str, Any]:
        return {"odds": self.odds.tolist(), "record": self._record.tolist()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.odds, self._record = np.array(state["odds"]), np.array(state["record"])


def frozen_folder(options: TrainOptions) -> Path | None:
    """That of the run's opponent, if it is one policy that the run can hold a copy of."""
    name, game = options.opponent, options.game.name
    if not isinstance(name, str) or tiers_folder(name, game):
        return None
    folder = find_policy(name, game)
    if folder and is_lookahead(folder):
        return None if options.method == "plain" else folder
    return None if folder and read_manifest(folder, game).recalls else folder


def has_frozen_copy(options: TrainOptions, saved: dict[str, Any]) -> bool:
    """Whether a checkpoint's learner holds its opponent, and not just a Roster's record."""
    return bool(options.opponent) and "odds" not in saved["league"]
