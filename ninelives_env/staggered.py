"""Games that move a few at a time and wait when they end, where a `Batch` does neither."""

from functools import cached_property
from typing import Any

import numpy as np

from ninecommon.engine.arrays import LOOK, RESTART
from ninecommon.events import EventLog

from .batch import Batch
from .core import CORE
from .engine import batch_kernels
from .engine.move_sets import MASK, MOVE_SET
from .engine.state import BASIC_OBSERVATION, GAME
from .game import Game
from .state_check import upgraded_games
from .vector_kernels import play_rows, screen_rows

_RANDOM_WORDS = GAME.offset("heard")


class StaggeredGames:
    """Starts from the games of a compact `batch` of version 1, which then deals the later ones.

    `observation` and `action_mask` are for the seat to move. Once a game is `over`, the
    observation is seat 0's and the mask means nothing.
    """

    _log: EventLog | None = None
    events: Any = None  # as in a batch, for the seat of `observation`

    def __init__(self, batch: Batch) -> None:
        self._dealer = batch
        self._words = GAME.padded(batch._words)
        self.observation = batch.observation.copy()
        self.action_mask = batch.action_mask.copy()
        self.to_move = batch.to_move.copy()
        self.over = np.zeros(batch.size, bool)
        self.truncated = np.zeros(batch.size, bool)
        self.rewards = np.zeros((batch.size, 2), np.float32)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_play_arrays"}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes, _words=upgraded_games(attributes["_words"]))

    @cached_property
    def _play_arrays(self) -> tuple[Any, ...]:
        return (
            *(GAME.over(self._words), self._dealer.cards.table, MOVE_SET.zeros()),
            *(BASIC_OBSERVATION.over(self.observation), MASK.over(self.action_mask)),
            *(self.to_move, self.rewards, self.over, self.truncated),
        )

    def keep_events(self, events: int) -> None:
        """As `Batch.keep_events`."""
        if events > (self._log.length if self._log else 0):
            rows, self._log = np.arange(len(self.over)), EventLog(len(self.over), events)
            self._log.begin(CORE.events, self._words, self._dealer.cards, rows)
            self.events = self._log.tokens(rows, self.to_move)

    def _show_events(self, rows: np.ndarray) -> None:
        if self._log:
            self.events[rows] = self._log.tokens(rows, self.to_move[rows])

    def game(self, row: int) -> Game:
        return Game._from_words(self._words[row], self._dealer.cards)

    def compact(self, rows: Any, version: int, seat: int | None = None) -> np.ndarray:
        """Those games' observations, for the seat of `observation` if none is given.

        They are a copy, unless `rows` is a slice.
        """
        if version == 1 and seat is None:
            return self.observation[rows]
        seats = self.to_move if seat is None else np.full_like(self.to_move, seat)
        return CORE.observe_rows(self._words, seats, rows, version)

    def allows(self, rows: np.ndarray, actions: np.ndarray) -> np.ndarray:
        """Whether each action is legal in its game."""
        legal = np.empty(len(rows), bool)
        screen_rows(self.action_mask, rows.astype(np.int64), actions.astype(np.int64), legal)
        return legal

    def play(self, rows: np.ndarray, actions: np.ndarray) -> None:
        """The actions must be legal."""
        if self._log:
            moves = np.full(len(self.over), LOOK)
            moves[rows] = actions
            self._log.play(CORE.events, self._words.copy(), self._dealer.cards, moves)
        arrays = *self._play_arrays, rows.astype(np.int64), actions.astype(np.int64)
        play_rows(*arrays)
        self._show_events(rows)

    def restart(self, rows: np.ndarray) -> None:
        """Each goes on with its own random stream, as in a batch."""
        dealer, count = self._dealer, len(rows)
        if count == 0:
            return
        streams = self._words[rows, :_RANDOM_WORDS]
        if dealer._setup.setup["position_count"][0]:  # each row has its own
            dealer._words[rows, :_RANDOM_WORDS] = streams
            dealer.reset(games=rows)
            return self.take(rows, dealer, rows)
        dealer._words[:count, :_RANDOM_WORDS] = streams
        arrays = *dealer._step_arrays, np.full(count, RESTART), False, 0, count
        batch_kernels.step_games(*arrays)
        self.take(rows, dealer, slice(count))

    def take(self, rows: np.ndarray, batch: Batch, games: np.ndarray | slice) -> None:
        """Put those games of a compact batch in place of `rows`."""
        self._words[rows] = GAME.padded(batch._words[games])
        for name in ("observation", "action_mask", "to_move"):
            getattr(self, name)[rows] = getattr(batch, name)[games]
        self.over[rows], self.truncated[rows], self.rewards[rows] = False, False, 0
        if self._log:
            self._log.begin(CORE.events, self._words, self._dealer.cards, rows)
        self._show_events(rows)

    def forfeit(self, rows: np.ndarray) -> None:
        """The seat to move loses."""
        for row in rows:
            self.rewards[row] = (1, -1) if self.to_move[row] else (-1, 1)
            self.over[row], self.to_move[row] = True, 0
            self.observation[row] = self.compact(np.array([row]), 1, seat=0)[0]
        self._show_events(rows)
