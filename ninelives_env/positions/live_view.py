"""A view that another engine wrote, read as the mover's decision in a live match."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from ..cards.card_pool import CardPool
from ..engine import kernels
from ..engine.actions import BELL
from ..moves import MOVES, illegal_move
from ..sight import Sight
from . import omissions
from .reader import read_view
from .rehearsal import Rehearsal, winning_action_in
from .schema import Player, Position
from .writer import write_view

_DERIVED = {"threat", "threat_strikes", "winning_blow", "volley", "turn_seconds", "hand_costs"}


def _player_faults(player: Player, is_enemy: bool) -> Iterator[tuple[str, str]]:
    if player.lives == 0:
        yield "lives", "is 0, so the game is over"
    for lane, minion in enumerate(player.lanes):
        if minion and minion.health == 0:
            yield f"lanes[{lane}].health", "is 0, so the minion has left the board"
        if minion and lane < len(player.parts) and any(player.parts[lane] or ()):
            yield f"parts[{lane}]", "a Spare Part waits only in an empty lane"
    for key in ("deck", "traps", "dig") if is_enemy else ():
        for index, name in enumerate(getattr(player, key)):
            if name is not None:
                yield f"{key}[{index}]", "the enemy's is hidden, so a view has null here"


class LiveView:
    """`offered` holds the actions that the caller lists, from which left-out keys are guessed."""

    schema = Position

    @staticmethod
    def example(pool: CardPool) -> dict[str, Any]:
        lanes = [None, "Kitten"][-pool.settings.lanes :]
        mine = {"class": "moon", "purr": 2, "lanes": lanes}
        theirs = {"class": "yard", "hand": [None, None][: pool.settings.hand_size], "lanes": lanes}
        return {"seat": 0, "players": [mine, theirs]}

    @staticmethod
    def faults(view: Position, pool: CardPool) -> Iterator[tuple[str, str]]:
        """What a position that is set up by hand may say, but no view in a live match does."""
        if view.turn > pool.settings.max_turns:
            yield "turn", f"the game is over after turn {pool.settings.max_turns}"
        for seat, player in enumerate(view.players):
            for field, reason in _player_faults(player, is_enemy=seat != view.seat):
                yield f"players[{seat}].{field}", reason

    def __init__(self, view: Position, offered: list[int], pool: CardPool) -> None:
        self._given, self._pool, self._sight = view, pool, Sight()
        self.observation, self.mask = self._sight.compact[0], self._sight.mask
        moves = [MOVES[action] for action in offered]
        view = omissions.with_last_spell(view, moves, pool)
        if view.choice is None and moves and all(move.startswith("choose") for move in moves):
            view = self._with_choice(view, offered)
        self._look(view)
        if all(map(self.mask.item, offered)) and (offered or not view.hand_costs):
            return
        if view.hand_costs:
            self.mask = self._rehearsal().look().mask
        elif omissions.can_change_costs(pool):
            self._look(omissions.with_discounts(view, self._costs_of(moves)))

    def _rehearsal(self) -> Rehearsal:
        return Rehearsal(self._given, self._pool, self._state)

    def _look(self, view: Position) -> None:
        self._state, seat = read_view(view, self._pool)
        self._sight.look(self._state, self._pool, seat)

    def _with_choice(self, view: Position, offered: list[int]) -> Position:
        for guess in omissions.with_each_choice(view):
            with suppress(ValueError):
                self._look(guess)
                if set(np.flatnonzero(self.mask).tolist()) == set(offered):
                    return guess
        return view

    def _costs_of(self, moves: list[str]) -> dict[int, int]:
        played = {int(move.split()[1]) for move in moves if move.startswith("play")}
        return {i: cost for i, cost in enumerate(self._rehearsal().hand_costs()) if i in played}

    def why_illegal(self, action: int) -> str:
        """Of an action that the mask bars, so that `advance` only gives the reason."""
        code = kernels.advance(self._rehearsal().state, self._pool.table, action, 0)
        return str(illegal_move(action, code, self.mask))

    def winning_action(self) -> int:
        """Among those of `mask`, or -1."""
        return winning_action_in(self._given, self.mask, self._pool)

    def whole(self) -> dict[str, Any]:
        """With every key but `legal_moves`, as `Game.view` spells it."""
        view = write_view(self._state, self._sight.record, self._given.active, self._pool)
        worked_out = {
            "hand_costs": self._rehearsal().hand_costs(),
            "winning_blow": self.winning_action() == BELL,
        }
        given = self._given.model_dump(include=_DERIVED, mode="json")
        stated = {key: given[key] for key in _DERIVED & self._given.model_fields_set}
        return view | given | worked_out | stated
