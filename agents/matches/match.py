"""Seat-swapped pairs of games between two bots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ninecommon.batch import BaseBatch
from ninelives_agents.bots.base import Bot
from ninelives_agents.core.game_parts import GamePackage
from ninelives_agents.matches.interval import score_interval

_PAIRS_AT_ONCE = 2048


def summary_of(rewards: np.ndarray) -> dict[str, Any]:
    """The games in a row of `rewards` share a deal."""
    return {
        "games": rewards.size,
        "wins": int((rewards > 0).sum()),
        "draws": int((rewards == 0).sum()),
        "losses": int((rewards < 0).sum()),
        "score": Match(rewards).score,
        "interval": list(score_interval((rewards.mean(axis=1) + 1) / 2)),
    }


@dataclass(frozen=True)
class Match:
    rewards: np.ndarray  # (pairs, 2): the agent's, in seat 0 and in seat 1 of each deal

    @property
    def score(self) -> float:
        """A win is 1, a draw or a cut-off a half."""
        return float(self.rewards.mean(dtype=np.float64) + 1) / 2

    def summary(self) -> dict[str, Any]:
        return summary_of(self.rewards)


def next_actions(
    bots: Sequence[Bot], batch: BaseBatch, live: np.ndarray, package: GamePackage
) -> Any:
    """From each seat's bot in the live games. Slots that have finished idle on random moves."""
    actions = batch.random_actions()
    for seat, bot in enumerate(bots):
        if not len(games := np.flatnonzero(live & (batch.to_move == seat))):
            continue
        if hasattr(bot, "act"):
            actions[games] = bot.act(batch.observation[games], batch.action_mask[games])
        else:
            views = (batch.game(game).view(seat) for game in games)
            actions[games] = [package.move_to_action(bot.move(view)) for view in views]
    return actions


def _play_once(
    bots: tuple[Bot, Bot], batch: BaseBatch, package: GamePackage, on_games: Callable[[int], Any]
) -> np.ndarray:
    """The rewards of each slot's first game."""
    rewards = np.zeros((len(batch), 2), np.float32)
    live = np.ones(len(batch), bool)
    while live.any():
        batch.step(next_actions(bots, batch, live, package))
        ended = live & batch.done
        rewards[ended] = batch.rewards[ended]
        live &= ~ended
        on_games(int(ended.sum()))
    return rewards


def play_match(
    agent: Bot,
    opponent: Bot,
    package: GamePackage,
    pairs: int,
    seed: int,
    on_games: Callable[[int], Any] = lambda count: None,
    **batch_options: Any,
) -> Match:
    """Each deal (decks, their order, the toss, the yard rules) is played from both seats."""
    rewards = np.zeros((pairs, 2), np.float32)
    for first in range(0, pairs, _PAIRS_AT_ONCE):
        deals = rewards[first : first + _PAIRS_AT_ONCE]
        for seat, bots in enumerate([(agent, opponent), (opponent, agent)]):
            batch = package.Batch(len(deals), seed=seed + (first << 64), **batch_options)
            deals[:, seat] = _play_once(bots, batch, package, on_games)[:, seat]
    return Match(rewards)
