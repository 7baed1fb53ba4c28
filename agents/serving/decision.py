"""From a caller's view to a decision that a real match could hold."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from ninelives_agents.serving import omissions
from ninelives_agents.serving.errors import Refusal
from ninelives_env import CardPool, IllegalMove, move_to_action
from ninelives_env.engine import kernels
from ninelives_env.engine.constants import FULL_LIVES
from ninelives_env.engine.vocabulary import Phase
from ninelives_env.moves import MOVES, illegal_move, moves_in
from ninelives_env.positions.reader import read_view
from ninelives_env.positions.schema import Player, Position
from ninelives_env.positions.writer import write_view
from ninelives_env.sight import Sight

_DERIVED = {"threat", "threat_strikes", "winning_blow", "volley", "turn_seconds", "hand_costs"}


def _player_faults(player: Player, is_enemy: bool) -> Iterator[tuple[str, str]]:
    if player.lives == 0:
        yield "lives", "is 0, so the game is over"
    if player.lives > FULL_LIVES:
        yield "lives", f"is at most {FULL_LIVES}, not {player.lives}"
    for lane, minion in enumerate(player.lanes):
        if minion and minion.health == 0:
            yield f"lanes[{lane}].health", "is 0, so the minion has left the board"
        if minion and lane < len(player.parts) and any(player.parts[lane] or ()):
            yield f"parts[{lane}]", "a Spare Part waits only in an empty lane"
    for key in ("deck", "traps", "dig") if is_enemy else ():
        for index, name in enumerate(getattr(player, key)):
            if name is not None:
                yield f"{key}[{index}]", "the enemy's is hidden, so a view has null here"


def _faults(view: Position, pool: CardPool) -> Iterator[tuple[str, str]]:
    """What a position that is set up by hand may say, but no view in a live match does."""
    if view.seat is None:
        yield "seat", "is missing"
    if view.phase == Phase.OVER:
        yield "phase", "the game is over"
    if view.seat != view.active:
        yield "seat", f"it is not seat {view.seat}'s move, as `active` is {view.active}"
    if view.turn > pool.settings.max_turns:
        yield "turn", f"the game is over after turn {pool.settings.max_turns}"
    if view.random_state is not None:
        yield "random_state", "a view has none; this looks like a whole position"
    for seat, player in enumerate(view.players):
        for field, reason in _player_faults(player, is_enemy=seat != view.seat):
            yield f"players[{seat}].{field}", reason
    if "legal_moves" in view.model_fields_set and not view.legal_moves:
        yield "legal_moves", "is empty, so there is no move to make"


def _offered_actions(view: Position) -> list[int]:
    actions = []
    for index, move in enumerate(view.legal_moves):
        try:
            actions.append(move_to_action(move))
        except IllegalMove as error:
            raise Refusal(f"view.legal_moves[{index}]", str(error)) from None
    return actions


class Decision:
    """The mover's compact observation, with a mask of the moves that the caller offers."""

    def __init__(self, view: Position, pool: CardPool) -> None:
        for field, reason in _faults(view, pool):
            raise Refusal(f"view.{field}", reason)
        self._given, self._pool, self._sight = view, pool, Sight()
        self.observation, self.mask = self._sight.compact[0], self._sight.mask
        offered = _offered_actions(view)
        moves = [MOVES[action] for action in offered]
        view = omissions.with_last_spell(omissions.with_opening(view), moves, pool)
        if view.choice is None and moves and all(move.startswith("choose") for move in moves):
            view = self._with_choice(view, offered)
        try:
            self._look(view)
        except ValueError as error:
            raise Refusal.from_message(str(error)) from None
        if not self.mask[offered].all() and omissions.can_change_costs(pool):
            self._look(omissions.with_discounts(view, self._costs_of(moves)))
        if offered:
            self._narrow_to(offered)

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
        seat = self._given.active
        played = {int(move.split()[1]) for move in moves if move.startswith("play")}
        return {
            index: kernels.cost_in_hand(self._state, self._pool.table, seat, index)
            for index in played & {*range(len(self._given.players[seat].hand))}
        }

    def _narrow_to(self, offered: list[int]) -> None:
        for index, action in enumerate(offered):
            if not self.mask[action]:  # so `advance` only gives the reason
                code = kernels.advance(self._state, self._pool.table, action, 0)
                reason = illegal_move(action, code, self.mask)
                raise Refusal(f"view.legal_moves[{index}]", str(reason))
        self.mask[:] = 0
        self.mask[offered] = 1

    def view(self) -> dict[str, Any]:
        """With every key, as `Game.view` spells it."""
        seat = self._given.active
        view = write_view(self._state, self._sight.record, seat, self._pool)
        derived = self._given.model_dump(include=_DERIVED, mode="json")
        return view | derived | {"legal_moves": moves_in(self.mask)}
