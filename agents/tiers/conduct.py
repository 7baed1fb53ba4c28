"""A player that is watched: its absurd moves, and the wins and lethal Threats that it misses."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import DEFAULT_GAME, Description, describe, game_package
from ninelives_agents.matches.match import LocalPlayer
from ninelives_agents.matches.players import Player, Rules

_WIN_FIGURES = ("shown_blows", "shown_blows_missed", "wins_offered", "wins_taken")
_THREAT_FIGURES = ("threats_met", "threats_stopped")


def figures_of(counts: Counter[str], game: str = DEFAULT_GAME) -> dict[str, int]:
    absurdities = describe(game).load_judging().ABSURDITIES
    return {name: counts[name] for name in ("turns", *absurdities, *_WIN_FIGURES, *_THREAT_FIGURES)}


def absurd_moves(counts: Mapping[str, int], game: Description) -> int:
    return sum(counts[kind] for kind in game.load_judging().ABSURDITIES)


class Seated(Player):
    """A bot that is built here rather than named. A fault of its own is raised, not forfeited."""

    def __init__(self, rules: Rules, make: Callable[[int], Any]) -> None:
        super().__init__(rules)
        self._make = make

    def seat(self, name: str, seed: int, cards: BasePool) -> None:
        self._local = LocalPlayer(self._make(seed), skip_forced=True)
        self.remembers, self._random = self._local.remembers, np.random.default_rng([seed, 1])

    def end_games(self) -> None:
        self._local.end_games()

    def choose(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        return self._local.choose(batch, games)


class Watched(Seated):
    """For one chunk of games. Both players share `turns`, the latest turn of each game."""

    def __init__(self, rules: Rules, make: Callable[[int], Any], turns: np.ndarray) -> None:
        super().__init__(rules, make)
        self._package = game_package(rules.game)
        self._judging = describe(rules.game).load_judging()
        self._turns = turns
        self._own_turns = np.zeros_like(turns)
        self._winnable: set[tuple[int, int]] = set()  # games and turns
        self._threatened: dict[tuple[int, int], bool] = {}  # the same, and whether it rang safe
        self._counts: Counter[str] = Counter()

    def choose(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        actions, counts = super().choose(batch, games), self._counts
        observations, legal = batch.compact(games, batch.core.latest), batch.action_mask[games] != 0
        turns = observations[:, self._package.LAYOUT.fields.index("turn")]
        begins = turns > self._own_turns[games]
        counts["turns"] += int(begins.sum())
        self._turns[games] = self._own_turns[games] = turns

        blows = self._package.winning_actions(observations, legal, batch.cards)
        counts["shown_blows"] += int((blows >= 0).sum())
        counts["shown_blows_missed"] += int(((blows >= 0) & (blows != actions)).sum())

        verdicts = self._judging.judge(observations, legal, batch.cards, self._random)
        kinds = verdicts.absurd[np.arange(len(games)), actions] * (blows != actions)
        counts.update(self._judging.ABSURDITIES[kind - 1] for kind in kinds[kinds > 0])
        winnable = verdicts.wins.any(axis=1) & (blows < 0)
        self._winnable.update(zip(games[winnable].tolist(), turns[winnable].tolist(), strict=True))

        bell, safe = self._judging.BELL, verdicts.spare > 0
        for row in np.flatnonzero(begins & legal[:, bell] & ~safe[:, bell] & safe.any(axis=1)):
            self._threatened[games[row], turns[row]] = False
        for row in np.flatnonzero((actions == bell) & safe[:, bell]):
            if (games[row], turns[row]) in self._threatened:
                self._threatened[games[row], turns[row]] = True
        return actions

    def counts(self, won: np.ndarray) -> Counter[str]:
        """A win one move away is taken if the game is won in that turn. A Threat counts if not."""

        def is_won(game: int, turn: int) -> bool:
            return bool(won[game] and self._turns[game] == turn)

        ends = [safe for turn, safe in self._threatened.items() if not is_won(*turn)]
        return self._counts + Counter(
            wins_offered=len(self._winnable),
            wins_taken=sum(is_won(*turn) for turn in self._winnable),
            threats_met=len(ends),
            threats_stopped=sum(ends),
        )
