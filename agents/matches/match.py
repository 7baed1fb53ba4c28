"""The loop that plays bots on a batch, and seat-swapped pairs of games between two."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninecommon.events import events_for
from ninecommon.memory import Instances, rows_among, view_among
from ninecommon.moves import IllegalMove
from ninelives_agents.bots.base import Bot
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.core.game_parts import GamePackage
from ninelives_agents.core.games import game_package
from ninelives_agents.matches.interval import score_interval

FORFEIT, AT_RANDOM = -1, -2  # in place of an action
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


class Chooser(Protocol):
    remembers: bool

    def choose(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        """An action, FORFEIT or AT_RANDOM, for the seat to move in each of those games."""

    def end_games(self) -> None:
        """What it is asked next is of other games."""


class LocalPlayer(Instances):
    """A bot in this process. What it does wrong is raised. `skip_forced` asks it for no move that
    is the only legal one.
    """

    def __init__(
        self, bot: Bot, another: Callable[[int], Bot] | None = None, skip_forced: bool = False
    ) -> None:
        super().__init__(bot, another)
        self._skip_forced, self.observation_events = skip_forced, events_for(bot)

    @classmethod
    def named(
        cls, name: str, seed: int, cards: BasePool, skip_forced: bool = False
    ) -> "LocalPlayer":
        def build(instance: int) -> Bot:
            return load_bot(name, seed + instance, cards)

        return cls(build(0), build, skip_forced)

    def _ask(self, batch: BaseBatch, games: np.ndarray) -> Any:
        bot, events = self.at(int(batch.to_move[games[0]])), self.observation_events
        if hasattr(bot, "act"):
            return bot.act(*rows_among(batch, games, batch.core.version_for(bot), events))
        to_action = game_package(batch.core.name).move_to_action
        views = (view_among(batch, game, events) for game in games)
        return [to_action(bot.move(view)) for view in views]

    def choose(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        masks = batch.action_mask[games]
        actions, asked = masks.argmax(axis=1), masks.sum(axis=1) > self._skip_forced
        if asked.any():
            actions[asked] = self._ask(batch, games[asked])
            if actions.min() < 0:
                raise IllegalMove(f"the bot gave the action {actions.min()}, and there is none")
        return actions


class Endings(NamedTuple):
    rewards: np.ndarray  # by game and seat
    truncated: np.ndarray
    forfeits: list[tuple[int, int]]  # games and sides, in the order that they fell


def _sittings(batch: BaseBatch, players: Sequence[Chooser]) -> Iterator[int | None]:
    """None to play all the games together, or each in turn if a bot remembers."""
    if not any(player.remembers for player in players):
        yield None
        return
    for game in range(len(batch)):
        for player in players:
            player.end_games()
        yield game


def play_games(
    batch: BaseBatch,
    players: Sequence[Chooser],
    sides: ArrayLike = (0, 1),
    watch: Callable[[np.ndarray, np.ndarray], object] = lambda games, actions: None,
    goes_on: Callable[[np.ndarray], np.ndarray] | None = None,
) -> Endings:
    """Plays the first game of each slot. A slot that has finished idles on random moves.

    `sides` is the index of the player in each seat, or in each game and seat. Before each step,
    `watch` gets the games in play and the actions of all slots, which it may overrule. After it,
    `goes_on` may leave some of those games unfinished.
    """
    size = len(batch)
    sides = np.broadcast_to(sides, (size, 2))
    endings = Endings(np.zeros((size, 2), np.int8), np.zeros(size, bool), [])
    batch.keep_events(max(map(events_for, players)))
    for only in _sittings(batch, players):
        live = np.arange(size) if only is None else np.array([only])
        while len(live):
            actions = batch.random_actions()
            for side, player in enumerate(players):
                if not len(games := live[sides[live, batch.to_move[live]] == side]):
                    continue
                chosen = player.choose(batch, games)
                for game in games[chosen == FORFEIT].tolist():
                    endings.rewards[game] = (1, -1) if batch.to_move[game] else (-1, 1)
                    endings.forfeits.append((game, side))
                    live = live[live != game]
                actions[games] = np.where(chosen < 0, actions[games], chosen)
            watch(live, actions)
            batch._step(actions, only)
            ended, live = live[batch.done[live]], live[~batch.done[live]]
            endings.rewards[ended] = batch.rewards[ended]
            endings.truncated[ended] = batch.truncated[ended]
            if goes_on:
                live = live[goes_on(live)]
    return endings


def play_match(
    agent: Bot | LocalPlayer,
    opponent: Bot | LocalPlayer,
    package: GamePackage,
    pairs: int,
    seed: int,
    **batch_options: Any,
) -> Match:
    """Each deal (decks, their order, the toss, the yard rules) is played from both seats."""
    players = [b if isinstance(b, LocalPlayer) else LocalPlayer(b) for b in (agent, opponent)]
    if agent is opponent:
        players[1] = players[0]
    rewards = np.zeros((pairs, 2), np.float32)
    for first in range(0, pairs, _PAIRS_AT_ONCE):
        deals = rewards[first : first + _PAIRS_AT_ONCE]
        for seat in range(2):
            batch = package.Batch(len(deals), seed=seed + (first << 64), **batch_options)
            deals[:, seat] = play_games(batch, players[:: 1 - 2 * seat]).rewards[:, seat]
    return Match(rewards)
