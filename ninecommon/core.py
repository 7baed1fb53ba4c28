"""What the shared classes need of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .card_pool import BasePool
from .encodings import Features
from .engine.jit import Kernel
from .engine.records import Record
from .events import Events
from .match_setup import BaseMatchSetup
from .moves import MoveList
from .validation import quote, whole_number

UNNAMED_GAME = "ninelives"  # of a file that names none, as the first release's do not

Json = dict[str, Any]


@dataclass(frozen=True)
class Core:
    """One game's records, kernels and readers.

    `game` has the fields `random`, `active` (the seat to move), `turn` and `result` (a Result).

    `versions` holds the observation of each version, from 1. Each is the one before with more at
    its end. Users get version 1 unless they ask, and the rules and our bots work from the last.
    """

    name: str
    moves: MoveList
    versions: tuple[Features, ...]
    events: Events

    game: Record
    move_set: Record
    mask: Record

    look: Kernel  # (game, table, seat, observation, move set, mask)
    deal_from: Kernel  # (game, table, observation, seat)
    step_games: Kernel  # takes `BaseBatch._step_arrays`, then (actions, skip_forced, first, end)
    observe_games: Kernel  # (words, any games, seats, rows, latest observations, first, end)
    screen_actions: Kernel
    sample_actions: Kernel

    as_pool: Callable[..., BasePool]  # from `cards`, and any `variant`
    match_setup: type[BaseMatchSetup]
    read_position: Callable[[Json, Any, np.uint64], np.ndarray]
    write_position: Callable[[np.ndarray, Any], Json]
    read_view: Callable[[Json, Any], tuple[np.ndarray, int]]
    check_games: Callable[[np.ndarray, Any], None]  # raw records from outside
    check_observations: Callable[[np.ndarray, Any], None]  # compact rows from outside

    # Only with several versions.
    fill_in: Any = None  # (padded rows, pool, masks or None): guesses what version 1 left out

    @property
    def latest(self) -> int:
        return len(self.versions)

    @property
    def observation(self) -> Record:
        """The latest version's."""
        return self.versions[-1].record

    def check_version(self, version: object, name: str = "version") -> int:
        return whole_number(name, version, 1, self.latest)

    def features(self, version: int = 1) -> Features:
        return self.versions[version - 1]

    def words(self, version: int = 1) -> int:
        """The length of a compact observation."""
        return self.features(version).record.words

    def version_for(self, bot: object) -> int:
        """That of the rows which the bot's `act` is given."""
        asked = getattr(bot, "observation_version", 1)
        return self.check_version(asked, f"{type(bot).__name__}.observation_version")

    def as_version(
        self, rows: np.ndarray, version: int, pool: BasePool, masks: np.ndarray | None = None
    ) -> np.ndarray:
        """Checked compact rows of any version, cut or padded, as contiguous int16."""
        words = self.words(version)
        if rows.shape[1] >= words:
            return np.ascontiguousarray(rows[:, :words], np.int16)
        padded = np.zeros((len(rows), self.observation.words), np.int16)
        padded[:, : rows.shape[1]] = rows
        self.fill_in(padded, pool, masks)
        return np.ascontiguousarray(padded[:, :words])

    def observe_rows(
        self, games: np.ndarray, seats: np.ndarray, rows: np.ndarray, version: int
    ) -> np.ndarray:
        """The compact observations of some games' words, each for its entry of `seats`."""
        indices = np.arange(len(games))[rows]  # the kernel checks no bounds
        seen = np.empty((len(indices), self.observation.words), np.int16)
        records = self.observation.over(seen)
        self.observe_games(games, self.game.zeros(0), seats, indices, records, 0, len(indices))
        return np.ascontiguousarray(seen[:, : self.words(version)])

    def features_of(self, compact: ArrayLike, pool: BasePool, version: int) -> np.ndarray:
        """From rows of that version, or of a later one."""
        rows, features = np.asarray(compact), self.features(self.check_version(version))
        if rows.shape[1:] in [(later.record.words,) for later in self.versions[version:]]:
            rows = rows[:, : features.record.words]
        return features.of(rows, pool)


def check_game_name(kind: str, data: object, expected: str, unnamed: str = UNNAMED_GAME) -> None:
    """`unnamed` is the game of data that names none."""
    found = data.get("game", unnamed) if isinstance(data, dict) else expected
    if found != expected:
        raise ValueError(f"this {kind} is of the game {quote(found)}, not {expected!r}")
