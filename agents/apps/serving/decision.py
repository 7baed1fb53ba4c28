"""From a caller's view to a decision that a real match could hold."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from typing import Any, Protocol

import numpy as np
import pydantic

from ninecommon.card_pool import BasePool
from ninecommon.moves import IllegalMove
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.core.games import DEFAULT_GAME, describe, game_package


class LiveView(Protocol):
    """What each game offers in `positions/live_view.py`."""

    schema: type[pydantic.BaseModel]
    observation: np.ndarray
    mask: np.ndarray

    def __init__(self, view: Any, offered: list[int], pool: BasePool) -> None: ...

    @staticmethod
    def example(pool: BasePool) -> dict[str, Any]: ...

    @staticmethod
    def faults(view: Any, pool: BasePool) -> Iterator[tuple[str, str]]: ...

    def why_illegal(self, action: int) -> str: ...

    def winning_action(self) -> int: ...

    def whole(self) -> dict[str, Any]: ...


@cache
def live_view_of(game: str) -> type[LiveView]:
    return pkgutil.resolve_name(f"{describe(game).package}.positions.live_view:LiveView")


def _faults(view: Any, pool: BasePool, game: str) -> Iterator[tuple[str, str]]:
    """What a position that is set up by hand may say, but no view in a live match does."""
    if view.seat is None:
        yield "seat", "is missing"
    if view.phase.name == "OVER":
        yield "phase", "the game is over"
    if view.active not in (view.seat, None):
        yield "seat", f"it is not seat {view.seat}'s move, as `active` is {view.active}"
    if view.random_state is not None:
        yield "random_state", "a view has none; this looks like a whole position"
    yield from live_view_of(game).faults(view, pool)
    if not view.legal_moves and "legal_moves" in view.model_fields_set:
        yield "legal_moves", "is empty, so there is no move to make"


class Decision:
    """The mover's compact observation, with a mask of the moves that the caller offers."""

    def __init__(self, view: Any, pool: BasePool, game: str = DEFAULT_GAME) -> None:
        for field, reason in _faults(view, pool, game):
            raise Refusal(f"view.{field}", reason)
        self._package = game_package(game)
        offered = self._actions(view.legal_moves)
        try:
            self._live = live_view_of(game)(view, offered, pool)
        except ValueError as error:
            raise Refusal.from_message(str(error)) from None
        self.observation, self.mask = self._live.observation, self._live.mask
        if offered:
            self._narrow_to(offered)
        elif not self.mask.any():
            raise Refusal("view", "the rules give this seat no move here")

    def _actions(self, moves: tuple[str, ...]) -> list[int]:
        actions = []
        for index, move in enumerate(moves):
            try:
                actions.append(self._package.move_to_action(move))
            except IllegalMove as error:
                raise Refusal(f"view.legal_moves[{index}]", str(error)) from None
        return actions

    def _narrow_to(self, offered: list[int]) -> None:
        for index, action in enumerate(offered):
            if not self.mask.item(action):
                raise Refusal(f"view.legal_moves[{index}]", self._live.why_illegal(action))
        self.mask.fill(0)
        self.mask.put(offered, 1)

    def winning_action(self) -> int:
        """The move on offer that the caller's game shows to be a win, or -1."""
        return self._live.winning_action()

    def view(self) -> dict[str, Any]:
        """With every key, as `Game.view` spells it."""
        moves = self._package.LAYOUT.moves
        return self._live.whole() | {"legal_moves": [moves[a] for a in self.mask.nonzero()[0]]}
