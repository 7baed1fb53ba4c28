"""All that a run of either method changes as it goes, and so all that a checkpoint holds."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ninecommon.card_pool import BasePool
from ninelives_agents.bots.base import Bot
from ninelives_agents.core.games import game_package
from ninelives_agents.matches.match import LocalPlayer
from ninelives_agents.training.hooks import Hooks, shaped
from ninelives_agents.training.league import Frozen, League, Roster
from ninelives_agents.training.optimiser import Optimiser
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ranks import Ranks
from ninelives_agents.training.seeds import Purpose, torch_seed_for

_PARTS = ("network", "average", "optimiser", "league")
_COUNTERS = ("updates", "decisions", "seconds")


class BaseLearner(ABC):
    """Every rank holds the same weights, and each of its threads plays games of its own."""

    collectors: Sequence[Any]  # one for each thread, with a `league_record`
    decisions_per_update: int  # of the latest, over all ranks
    fixed_shapes = True  # of its minibatches on a GPU, as a CUDA graph needs

    def __init__(
        self,
        options: TrainOptions,
        pool: BasePool,
        ranks: Ranks,
        network: nn.Module,
        inherited: dict[str, float],
        frozen: Frozen | None,
    ) -> None:
        self.options = options
        self.pool = pool
        self.ranks = ranks
        self.package = game_package(options.game.name)
        self.updates = 0
        self.decisions = 0
        self.seconds = 0.0
        self.inherited = inherited
        self.hooks: list[Hooks] = []
        self.network = network
        self.average = copy.deepcopy(network).requires_grad_(False)
        self.optimiser = Optimiser(network, options.ppo.weight_decay, ranks)
        league_seed = torch_seed_for(options.seed, Purpose.LEAGUE)
        self.roster = Roster(options.opponents) if options.opponent and not frozen else None
        self.league = frozen or self.roster or League(network, options.league, league_seed)
        self.league_share = 1.0 if options.opponent else options.league.share

    @abstractmethod
    def renew_cards(self) -> None:
        """Take up the varied cards that are due after so many updates."""

    @abstractmethod
    def bot(self) -> Bot | LocalPlayer:
        """The averaged weights, as a player of the run's own cards."""

    @abstractmethod
    def frozen_bot(self) -> Bot:
        """The run's copy of its `opponent`, likewise."""

    @property
    def progress(self) -> float:
        """From 0 at the start of the run to 1 at its end."""
        if self.options.minutes:
            return self.seconds / (60 * self.options.minutes)
        return self.decisions / self.options.decisions

    @torch.no_grad()
    def update_average(self, steps_taken: int) -> None:
        weight = 1 / (1 + self.options.ppo.averaging * steps_taken)
        torch._foreach_lerp_(list(self.average.parameters()), self.optimiser.weights, weight)

    def opponent_odds(self, scores: Tensor) -> Tensor | None:
        """As the last of the hooks that has any would have them."""
        for hooks in reversed(self.hooks):
            if (given := hooks.opponent_odds(scores)) is not None:
                odds = torch.as_tensor(given, dtype=torch.float64, device="cpu")
                shaped("opponent_odds", odds, scores.shape)
                if not (odds.min() >= 0 and 0 < odds.sum() < torch.inf):
                    expected = "finite weights, none negative and not all 0"
                    raise ValueError(f"hooks: `opponent_odds` gave {odds.tolist()}, not {expected}")
                return odds
        return None

    def finish_update(self) -> dict[str, float]:
        """Counts it, and sets the next one's opponent and cards. Gives more metrics."""
        self.updates += 1
        self.decisions += self.decisions_per_update
        own = np.sum([collector.league_record() for collector in self.collectors], axis=0)
        record = np.reshape(self.ranks.totals(*own.flat), own.shape)
        self.league.record(*record.tolist())
        points, games = (float(row.sum()) for row in record)
        self.league.advance(self.updates, self.network, self.opponent_odds)
        if (every := self.options.variation.renew_every) and self.updates % every == 0:
            self.renew_cards()
        metrics = {"league/score": 1 - points / games} if games else {}
        for hooks in self.hooks:
            metrics |= hooks.after_update() or {}
        return metrics

    def state_dict(self) -> dict[str, Any]:
        """Every rank must call this. Only the main rank's result is whole."""
        return {
            **{name: getattr(self, name).state_dict() for name in _PARTS},
            **{name: getattr(self, name) for name in _COUNTERS},
            "inherited": self.inherited,
            "hooks": [hooks.state_dict() for hooks in self.hooks],
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for name in _PARTS:
            getattr(self, name).load_state_dict(state[name])
        for name in _COUNTERS:
            setattr(self, name, state[name])
        self.inherited = state.get("inherited", {})
        for hooks, saved in zip(self.hooks, state.get("hooks", ()), strict=True):
            hooks.load_state_dict(saved)
        if self.options.variation.renew_every:
            self.renew_cards()
