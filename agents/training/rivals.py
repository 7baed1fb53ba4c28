"""Any bots as the learner's opponents, each of which holds a seat for a whole game."""

import warnings
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninecommon.validation import quote
from ninelives_agents.bots.base import CompactBot
from ninelives_agents.matches.match import LocalPlayer
from ninelives_agents.policy.network import MASKED
from ninelives_agents.training.league import Roster
from ninelives_agents.training.rollout import OPPONENT_SEAT, Collector, RolloutBuffer

_POOLS_AT_ONCE = 2  # the run's own cards, and the varied ones


class Rivals:
    """Those of one thread's games."""

    def __init__(self, roster: Roster, games: int) -> None:
        self._roster = roster
        self.seated = np.full(games, -1)  # by game: a place in the roster, or -1 until it is drawn
        self._record = np.zeros((2, len(roster.names)))
        self._players_of = lru_cache(_POOLS_AT_ONCE)(lambda cards: dict[Any, LocalPlayer]())

    def begin(self, cards: BasePool, seed: int) -> None:
        """A rollout. Our bots are seeded again, so that a resumed run repeats an unbroken one."""
        self._cards, self._players = cards, self._players_of(cards)
        self._random = np.random.default_rng(seed)
        for member, own_seed in enumerate(self._random.integers(2**31, size=len(self._record.T))):
            if isinstance(bot := self._player(member, 0, int(own_seed)).first, CompactBot):
                bot.reseed(int(own_seed))

    def events_read(self, cards: BasePool) -> int:
        """The most that any of the bots asks for."""
        self.begin(cards, 0)
        return max(player.observation_events for player in self._players.values())

    def _player(self, member: int, game: int, seed: int) -> LocalPlayer:
        if (member, game) not in self._players:
            with warnings.catch_warnings(action="ignore"):  # that varied cards are not its own
                player = LocalPlayer.named(self._roster.names[member], seed, self._cards, True)
            self._players[member, game] = player
        return self._players[member, game]

    def _ask(self, member: int, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        """A bot that remembers has an instance for each game."""
        if not (first := self._players[member, 0]).remembers:
            return first.choose(batch, games)
        seeds = self._random.integers(2**31, size=len(games)).tolist()
        players = map(self._player, [member] * len(games), games.tolist(), seeds)
        return np.concatenate([p.choose(batch, games[[n]]) for n, p in enumerate(players)])

    def choose(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        new, odds = games[self.seated[games] < 0], self._roster.odds
        self.seated[new] = self._random.choice(len(odds), len(new), p=odds / odds.sum())
        actions, masks = np.empty(len(games), np.int64), batch.action_mask
        for member in np.unique(self.seated[games]).tolist():
            own = self.seated[games] == member
            chosen = actions[own] = self._ask(member, batch, games[own])
            if chosen.max() >= masks.shape[1] or not masks[games[own], chosen].all():
                name = quote(self._roster.names[member])
                raise ValueError(f"opponent: {name} made a move that is not legal")
        return actions

    def finish(self, games: np.ndarray, points: np.ndarray) -> None:
        """Those games have ended, with these points for the opponent."""
        for game, won in zip(games.tolist(), points.tolist(), strict=True):
            if (member := int(self.seated[game])) >= 0:
                self._record[:, member] += won, 1
                if player := self._players.get((member, game)):
                    player.end_games()
        self.seated[games] = -1

    def take_record(self) -> np.ndarray:
        """The points and the games of each, since this was last called."""
        record, self._record = self._record, np.zeros_like(self._record)
        return record


class RivalCollector(Collector):
    """For a batch on the CPU, in all of whose games a bot holds one seat."""

    def __init__(
        self, batch: BaseBatch, steps: int, roster: Roster, card_table: Tensor, seed: int
    ) -> None:
        super().__init__(batch, steps, len(batch), card_table, seed)
        self._rivals = Rivals(roster, len(batch))
        batch.keep_events(self._rivals.events_read(batch.cards))

    def collect(self, network: nn.Module, opponent: nn.Module) -> RolloutBuffer:
        self._rivals.begin(self.batch.cards, int(torch.randint(2**62, (), generator=self.rng)))
        return super().collect(network, opponent)

    def _let_opponent_move(self, step: int, opponent: nn.Module, logits: Tensor) -> None:
        theirs = self.batch.to_move == OPPONENT_SEAT
        self.buffer.learner_moved[step] = torch.from_numpy(~theirs)
        games = np.flatnonzero(theirs)
        logits[games] = MASKED
        logits[games, self._rivals.choose(self.batch, games)] = 0

    def _advance(self, actions: Tensor) -> None:
        super()._advance(actions)
        ended = np.flatnonzero(self.batch.done)
        self._rivals.finish(ended, (self.batch.rewards[ended, OPPONENT_SEAT] + 1) / 2)

    def league_record(self) -> Any:
        return self._rivals.take_record()

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"seated": self._rivals.seated.tolist()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self._rivals.seated[:] = state["seated"]
