"""Bots that remember: a class with `new_game()` may keep what it has seen between its moves."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

import numpy as np

from .core import Json
from .events import events_for
from .game import BaseGame


def remembers(bot: object) -> bool:
    return callable(getattr(bot, "new_game", None))


def begin_game(bot: Any) -> None:
    if remembers(bot):
        bot.new_game()


def view_for(bot: object, game: BaseGame, seat: int) -> Json:
    """With the seat's latest `events`, for a bot that asks for some."""
    if not (length := events_for(bot)):
        return game.view(seat)
    return game.view(seat) | {"events": game.events(seat)[-length:]}


def _latest(games: Any, events: int) -> np.ndarray:
    if games.events is None:
        raise ValueError("this bot reads events, and the games here keep none")
    return games.events[:, -events:]


def view_among(games: Any, index: int, events: int) -> Json:
    """The same for the seat to move in one of a batch's games."""
    game = games.game(index)
    view = game.view(game.to_move)
    if events:
        tokens = _latest(games, events)[index]
        view["events"] = game.core.events.as_json(tokens, game.to_move, game.cards)
    return view


def rows_among(games: Any, rows: np.ndarray, version: int, events: int) -> list[np.ndarray]:
    """What a bot's `act` takes for some of a batch's games."""
    given = [games.compact(rows, version), games.action_mask[rows]]
    return [*given, _latest(games, events)[rows]] if events else given


class Instances:
    """A bot for each place: a seat, or one of the games that run side by side.

    One that remembers has an instance for each place, so none sees another's game or hand. Any
    other holds them all. `another(n)` builds the nth further instance; without it, they are copies.
    """

    def __init__(self, bot: Any, another: Callable[[int], Any] | None = None) -> None:
        self.first, self._another = bot, another
        self.remembers = remembers(bot)
        self._by_place: dict[int, Any] = {}
        self._in_a_game: set[int] = set()

    def _build(self) -> Any:
        if not self._by_place:
            return self.first
        if self._another:
            return self._another(len(self._by_place))
        try:
            return deepcopy(self.first)
        except Exception as error:  # whatever it holds may refuse in its own way
            raise ValueError(
                f"{type(self.first).__name__} has `new_game`, so each seat and game needs an "
                f"instance of its own, and this one cannot be copied: {error}"
            ) from error

    def at(self, place: int) -> Any:
        """The bot that moves there. If its last game has ended, it is told of the new one."""
        if not self.remembers:
            return self.first
        if place not in self._by_place:
            self._by_place[place] = self._build()
        if place not in self._in_a_game:
            self._by_place[place].new_game()
            self._in_a_game.add(place)
        return self._by_place[place]

    def end_games(self, places: Iterable[int] = (0, 1)) -> None:
        self._in_a_game.difference_update(places)
