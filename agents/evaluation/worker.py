"""What an evaluation's workers do. Each one imports this, so it must stay quick to import."""

import warnings
from collections.abc import Iterable
from typing import Any

from ninelives_agents.evaluation.tactics import TacticsTask, play_tactics
from ninelives_agents.matches.chunks import Chunk, deal, play_chunk
from ninelives_agents.matches.identity import warmed_up
from ninelives_agents.matches.players import Player, Rules

Task = Chunk | TacticsTask


class TaskPlayer:
    """The `cold` bots load their kernels before they are first timed."""

    def __init__(self, rules: Rules, cold: Iterable[str]) -> None:
        self._rules, self._cold = rules, set(cold)
        self._players: list[Player] = []

    def __call__(self, task: Task) -> dict[str, Any]:
        self._players = self._players or [Player(self._rules), Player(self._rules)]
        if isinstance(task, TacticsTask):
            return play_tactics(task, self._players[0], self._rules.game)
        for name in self._cold.intersection(task.bots):
            with warnings.catch_warnings(action="ignore"):  # they were shown before the games
                warmed_up(name, deal(self._rules, task.condition, 1, 0))
            self._cold.remove(name)
        return vars(play_chunk(task, self._players, self._rules))

    def close(self) -> None:
        for player in self._players:
            player.close()
