"""The tactics positions, put to a bot under the same guard as in its games."""

import pkgutil
from dataclasses import dataclass
from typing import Any

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import DEFAULT_GAME, describe
from ninelives_agents.core.hashes import hash_of_packages
from ninelives_agents.core.processes import Fault
from ninelives_agents.matches.players import STALLS, STALLS_TO_WITHDRAW, WITHDRAWAL, Player


@dataclass(frozen=True)
class TacticsTask:
    bots: tuple[str]
    seed: int
    positions_hash: str
    withdrawn: tuple[str, ...] = ()

    @classmethod
    def of(cls, bot: str, seed: int, game: str = DEFAULT_GAME) -> "TacticsTask":
        package = describe(game).tactics.rpartition(".")[0]
        return cls((bot,), seed % 2**32, hash_of_packages(package))


class _Solver:
    """Stands in for the bot. A fault fails the position, and is noted."""

    def __init__(self, task: TacticsTask, player: Player) -> None:
        self._task, self._player = task, player
        self._absence = Fault(*WITHDRAWAL) if task.withdrawn else None
        self._stalls_in_a_row = 0
        self.faults: list[tuple[str, str]] = []

    def seated(self, cards: BasePool) -> "_Solver":
        try:
            if not self._absence:
                self._player.seat(self._task.bots[0], self._task.seed, cards)
        except Fault as fault:
            self._absence = fault
        return self

    @property
    def observation_events(self) -> int:
        return self._player.observation_events

    def new_game(self) -> None:
        self._player.end_games()

    def move(self, view: dict[str, Any]) -> str:
        try:
            if self._absence:
                raise self._absence.with_traceback(None)
            move = self._player.move(view)
        except Fault as fault:
            self.faults.append((fault.kind, fault.cause))
            self._stalls_in_a_row += fault.kind in STALLS
            if self._stalls_in_a_row == STALLS_TO_WITHDRAW:
                self._absence = Fault(*WITHDRAWAL)
            raise
        self._stalls_in_a_row = 0
        return move


def play_tactics(task: TacticsTask, player: Player, game: str = DEFAULT_GAME) -> dict[str, Any]:
    solver = _Solver(task, player)
    result = pkgutil.resolve_name(describe(game).tactics)(solver.seated)
    return {"result": result, "faults": solver.faults}
