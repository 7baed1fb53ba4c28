"""Games that move a few at a time and wait when they end, where a `Batch` does neither."""

import numpy as np

from .batch import Batch
from .engine import batch_kernels, kernels
from .engine.state import GAME
from .game import Game
from .sight import Sight


class StaggeredGames:
    """Starts from the games of a compact `batch`, and then uses it as a workbench.

    `observation` and `action_mask` are for the seat to move, or for seat 0 once a game is `over`.
    """

    def __init__(self, batch: Batch) -> None:
        self._bench = batch
        self._sight = Sight()
        self._words = batch._words.copy()
        self.observation = batch.observation.copy()
        self.action_mask = batch.action_mask.copy()
        self.to_move = batch.to_move.copy()
        self.over = np.zeros(batch.size, bool)
        self.truncated = np.zeros(batch.size, bool)
        self.rewards = np.zeros((batch.size, 2), np.float32)

    def game(self, row: int) -> Game:
        return Game._from_words(self._words[row], self._bench.cards)

    def seen_by(self, row: int, seat: int) -> np.ndarray:
        """Good until the next call."""
        self._sight.look(GAME.over(self._words[row]), self._bench.cards, seat)
        return self._sight.compact[0]

    def _stop(self, row: int) -> None:
        self.over[row], self.to_move[row], self.action_mask[row] = True, 0, 0
        self.observation[row] = self.seen_by(row, 0)

    def play(self, rows: np.ndarray, actions: np.ndarray) -> None:
        """The actions must be legal."""
        bench, count = self._bench, len(rows)
        np.take(self._words, rows, axis=0, out=bench._words[:count], mode="clip")
        batch_kernels.step_games(*bench._step_arrays, actions.astype(np.int64), False, 0, count)
        ended = bench.done[:count].nonzero()[0]
        last_positions = self._words[rows[ended]]
        self._words[rows] = bench._words[:count]
        self.observation[rows] = bench.observation[:count]
        self.action_mask[rows] = bench.action_mask[:count]
        self.to_move[rows] = bench.to_move[:count]
        self.truncated[rows] = bench.truncated[:count]
        self.rewards[rows] = bench.rewards[:count]
        self.over[rows] = False
        # The batch has dealt over each finished game, so its last move is made again.
        self._words[rows[ended]] = last_positions
        for row, action in zip(rows[ended].tolist(), actions[ended].tolist(), strict=True):
            kernels.advance(GAME.over(self._words[row]), bench.cards.table, action, 0)
            self._stop(row)

    def restart(self, rows: np.ndarray) -> None:
        self.play(rows, np.full(len(rows), batch_kernels.RESTART))

    def forfeit(self, rows: np.ndarray) -> None:
        """The seat to move loses."""
        for row in rows:
            self.rewards[row] = (1, -1) if self.to_move[row] else (-1, 1)
            self._stop(row)
