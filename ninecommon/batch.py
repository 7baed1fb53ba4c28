"""Many games stepped by one call."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, Generic, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .aligned import aligned_zeros
from .card_pool import BasePool, Cards
from .core import Core, check_game_name
from .direct_calls import direct
from .encodings import check_encoding
from .engine.arrays import LOOK, RESTART
from .engine.chance import seed_streams
from .events import EventLog, check_events
from .formats import check_format
from .game import BaseGame
from .match_setup import Decks, YardRules
from .moves import IllegalMove
from .threads import in_threads
from .validation import quote, whole_number

Game = TypeVar("Game", bound=BaseGame)

MAX_GAMES = 4_000_000
MAX_THREADS = 1024
_ACTION_STREAMS = 1
_THREADED_DRAWS = 16_384  # fewer random actions are not worth waking a thread for
_RANDOM_WORDS = 4  # a game's record starts with its random state
_SAVED_OUTPUTS = ("rewards", "done", "truncated")
_DERIVED = (
    *("_step_arrays", "_observe_arrays", "_basic", "_compact", "_moves"),
    *("action_mask", "to_move", "observation", "events"),
)


def _as_words(streams: np.ndarray) -> np.ndarray:
    return streams.view(np.int16).reshape(-1, _RANDOM_WORDS)


class BaseBatch(Generic[Game]):
    """`size` games, each of which restarts as it ends. `step` overwrites the arrays below.

    - `observation` (size, ...), `action_mask` (size, actions) and `to_move` (size,) are for the
      seat to move. Where `done`, they belong to the next game.
    - `rewards` (size, 2), `done` and `truncated` (size,) tell how the last step ended a game.
    - `events` (size, events, fields) holds the latest that the seat to move has seen, as tokens.
      It is None unless some were asked for.

    Game `i` depends on `seed` and `i` only. With `positions`, it starts and restarts from
    `positions[i % len(positions)]`, and with `redeal`, all that the seat to move cannot see is
    dealt afresh each time. With `skip_forced`, a step also makes any moves after it that are the
    only legal one. `version` is that of the observation.
    """

    core: ClassVar[Core]
    state_format: ClassVar[int] = 1
    game_type: type[Game]
    cards: BasePool

    # A batch pickled by an earlier release has none of these.
    version = 1
    redeal = False
    events: Any = None
    _log: EventLog | None = None

    def __init__(
        self,
        size: int,
        seed: int | None = None,
        threads: int = 1,
        decks: Decks = None,
        yard_rules: YardRules = (),
        cards: Cards = None,
        encoding: str = "compact",
        positions: Sequence[dict[str, Any]] | None = None,
        first: int | None = None,
        skip_forced: bool = False,
        *,
        device: object = "cpu",
        version: int = 1,
        redeal: bool = False,
        events: int = 0,
        variant: str | None = None,
    ) -> None:
        if str(device) != "cpu":
            raise ValueError(f"device: {self.core.name} runs on 'cpu' only, not {quote(device)}")
        self.size = whole_number("size", size, 1, MAX_GAMES)
        self.threads = whole_number("threads", threads, 1, MAX_THREADS)
        self.cards = self.core.as_pool(cards, variant)
        self.encoding = check_encoding(encoding)
        self.version = self.core.check_version(version)
        self._skip_forced, self.redeal = bool(skip_forced), bool(redeal)
        if redeal and positions is None:
            raise ValueError("redeal: there are no `positions` to deal afresh")
        self._action_streams = seed_streams(seed, size, _ACTION_STREAMS)
        self.rewards = np.zeros((size, 2), np.float32)
        self.done = np.zeros(size, bool)
        self.truncated = np.zeros(size, bool)
        streams = seed_streams(seed, size)
        if positions is None:
            self._setup = self.core.match_setup.of(decks, yard_rules, first, self.cards)
            self._position_words = np.zeros((1, self.core.game.words), np.int16)
        else:
            self._position_words = self._read_positions(positions, streams)
            self._setup = self.core.match_setup.from_positions(len(positions))
        self._words = np.zeros((size, self._kept_words()), np.int16)
        self._words[:, :_RANDOM_WORDS] = _as_words(streams)
        self._make_buffers()
        self._restart(np.arange(size))
        self.keep_events(events)

    def keep_events(self, events: int) -> None:
        """Give at least that many `events`. If that is more than before, they begin afresh."""
        if check_events(events) > (self._log.length if self._log else 0):
            self._log, self.events = EventLog(self.size, events), None
            self._begin_events(np.arange(self.size))

    def _begin_events(self, rows: np.ndarray) -> None:
        if self._log:
            self._log.begin(self.core.events, self._words, self.cards, rows)
            self._show_events(self._log)

    def _show_events(self, log: EventLog) -> None:
        self.events = log.tokens(np.arange(self.size), self.to_move, self.events)

    def _kept_words(self) -> int:
        """How much of each game's record the batch holds. The rest is all 0 between moves."""
        return self.core.game.words

    def _games(self) -> np.ndarray:
        """As `step_games` takes them."""
        return self.core.game.over(self._words)

    def _read_positions(
        self, positions: Sequence[dict[str, Any]], streams: np.ndarray
    ) -> np.ndarray:
        """Unless it is redealt, a position's own random state replaces its game's in `streams`."""
        if isinstance(positions, dict) or not positions:
            raise ValueError("positions: expected a list of one or more positions")
        words = np.zeros((len(positions), self.core.game.words), np.int16)
        for index, position in enumerate(positions):
            random_state = streams[index % self.size]
            try:
                check_game_name("position", position, self.core.name, unnamed=self.core.name)
                state = self.core.read_position(position, self.cards, random_state)
            except ValueError as error:
                raise ValueError(f"positions[{index}]: {error}") from None
            if state["result"]:
                raise ValueError(f"positions[{index}]: this game is over")
            words[index] = state["words"]
            if index < self.size and not self.redeal:
                streams[index] = state["random"].item()
        return words

    def _make_buffers(self) -> None:
        core, setup = self.core, self._setup
        words, self._words = self._words, aligned_zeros(self._words.shape, np.int16)
        self._words[:] = words
        self._compact = self._basic = aligned_zeros((self.size, core.words()), np.int16)
        self._moves = self.core.move_set.zeros(self.size)
        self.action_mask = np.zeros((self.size, len(self.core.moves)), np.int8)
        self.to_move = np.zeros(self.size, np.int64)
        self._observe_arrays: tuple[np.ndarray, ...] = ()
        if self.version > 1:
            self._compact = np.zeros((self.size, core.observation.words), np.int16)
            like, seen = core.game.over(self._position_words), core.observation.over(self._compact)
            self._observe_arrays = self._words, like, self.to_move, np.arange(self.size), seen
        self.observation = self._compact
        if self.encoding == "features":
            self.observation = np.zeros((self.size, core.features(self.version).count), np.float32)
        self._step_arrays = (
            *(self._games(), self.cards.table, setup.setup, setup.recipes),
            core.game.over(self._position_words),
            *(
                self._moves,
                core.features().record.over(self._basic),
                core.mask.over(self.action_mask),
            ),
            *(self.to_move, self.rewards, self.done, self.truncated),
        )

    def __len__(self) -> int:
        return self.size

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _DERIVED}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        self._make_buffers()
        self.set_state(self.get_state())

    def _run(self, actions: np.ndarray, only: int | None = None) -> None:
        step_games, features = direct(self.core.step_games), self.core.features(self.version)

        def work(first: int, end: int) -> None:
            if self._log:  # on a copy, as `step_games` is built for speed and stops for nothing
                words, moves = self._words[first:end].copy(), actions[first:end]
                self._log.play(self.core.events, words, self.cards, moves, self._skip_forced, first)
            step_games(*self._step_arrays, actions, self._skip_forced, first, end)
            if self._observe_arrays:
                self.core.observe_games(*self._observe_arrays, first, end)
            if self.encoding == "features":
                features.write(self._compact, self.cards, self.observation, first, end)

        if only is None:
            return in_threads(work, self.size, self.threads)
        self.done[:] = False
        work(only, only + 1)

    def _restart(self, rows: np.ndarray) -> None:
        """The other games keep what the last step said of their ends."""
        actions = np.full(self.size, LOOK)
        actions[rows] = RESTART
        before = {name: getattr(self, name).copy() for name in _SAVED_OUTPUTS}
        self._run(actions)
        for name, values in before.items():
            values[rows] = 0
            getattr(self, name)[:] = values
        if self.redeal:
            self._deal_afresh(rows)
        self._begin_events(rows)

    def _deal_afresh(self, rows: np.ndarray) -> None:
        """`Game.redeal` for the seat to move, whose observation and mask so stay as they are."""
        core, whole = self.core, self.core.game.padded(self._words[rows])
        compact = core.observe_rows(self._words, self.to_move, rows, core.latest)
        games, seen = core.game.over(whole), core.observation.over(compact)
        for n, seat in enumerate(self.to_move[rows].tolist()):
            core.deal_from(games[n : n + 1], self.cards.table, seen[n : n + 1], seat)
        self._words[rows] = whole[:, : self._words.shape[1]]

    def reset(self, seed: int | None = None, games: ArrayLike | None = None) -> None:
        """Start `games` again, given as indices or as a mask, or else all.

        With a `seed` they draw as a new batch's would. Without, each goes on with its own stream.
        """
        rows = np.arange(self.size)
        if games is not None:
            try:
                rows = np.unique(rows[np.asarray(games) if np.size(games) else []])
            except IndexError as error:
                raise ValueError(f"games: {error}") from None
        if seed is not None:
            self._words[rows, :_RANDOM_WORDS] = _as_words(seed_streams(seed, self.size)[rows])
            self._action_streams[rows] = seed_streams(seed, self.size, _ACTION_STREAMS)[rows]
        self._restart(rows)

    def step(self, actions: ArrayLike) -> None:
        """One action for each game. If any is illegal, raises IllegalMove and no game changes."""
        self._step(actions)

    def _step(self, actions: ArrayLike, only: int | None = None) -> None:
        """With `only`, the other games stand still."""
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            found = f"{given.dtype} of shape {given.shape}"
            raise IllegalMove(f"actions: expected {self.size} integers, not {found}")
        screened = given.astype(np.int64)
        direct(self.core.screen_actions)(self._moves, screened, 0, self.size)
        index = int(screened.argmin())
        if screened[index] < 0:
            try:
                self.game(index).play(given[index].item())
            except IllegalMove as error:
                raise IllegalMove(f"game {index}: {error}") from None
        self._run(screened, only)
        if self.redeal:
            self._deal_afresh(np.flatnonzero(self.done))
        self._begin_events(self.done)

    def random_actions(self) -> np.ndarray:
        """A uniform legal action for each game, from a random stream apart from the games' own."""
        actions = np.empty(self.size, np.int64)
        draw = partial(direct(self.core.sample_actions), self._moves, self._action_streams, actions)
        in_threads(draw, self.size, self.threads if self.size >= _THREADED_DRAWS else 1)
        return actions

    def compact(self, games: np.ndarray, version: int) -> np.ndarray:
        """A copy of those games' compact observations, whatever the batch's own version."""
        if self.core.check_version(version) <= self.version:
            return self._compact[games, : self.core.words(version)]
        return self.core.observe_rows(self._words, self.to_move, games, version)

    def state(self) -> np.ndarray:
        """For a critic: a row for each game with both seats' observations, seat 0 first."""
        core, rows = self.core, np.arange(self.size)
        seats = (np.full(self.size, seat) for seat in (0, 1))
        views = [core.observe_rows(self._words, seat, rows, self.version) for seat in seats]
        both = np.hstack(views).reshape(2 * self.size, -1)
        if self.encoding == "features":
            both = core.features_of(both, self.cards, self.version)
        return both.reshape(self.size, -1)

    def game(self, index: SupportsIndex) -> Game:
        """A copy of one game."""
        return self.game_type._from_words(self._words[index], self.cards)

    def get_state(self) -> dict[str, Any]:
        """A copy of all that changes, for `set_state` on a batch made with the same arguments."""
        return {
            "game": self.core.name,
            "version": self.state_format,
            "cards": self.cards.hash,
            "games": self.core.game.padded(self._words),
            "action_streams": self._action_streams.copy(),
            **{name: getattr(self, name).copy() for name in _SAVED_OUTPUTS},
            **({"events": self._log.both_seats()} if self._log else {}),
        }

    def set_state(self, state: dict[str, Any]) -> None:
        """If the state is refused, no game changes."""
        check_game_name("state", state, self.core.name)
        check_format(state.get("version"), self.state_format, "state: version")
        state, before = state | {"game": self.core.name}, self.get_state()
        for key, expected in before.items():
            found = state.get(key)
            if isinstance(expected, np.ndarray):
                found = getattr(found, "dtype", None), np.shape(found)  # type: ignore[arg-type]
                expected = expected.dtype, expected.shape
            if found != expected:
                raise ValueError(f"state: {key}: this batch has {expected}, and the state {found}")
        self.core.check_games(state["games"], self.cards)
        if self._log:
            self.core.events.check_tokens(state["events"], self.cards)
        self._adopt(state)
        stuck = np.flatnonzero(~self.action_mask.any(axis=1))
        if len(stuck):
            self._adopt(before)
            raise ValueError(f"state: games: game {stuck[0]} has no legal move")

    def _adopt(self, state: dict[str, Any]) -> None:
        self._words[:] = state["games"][:, : self._words.shape[1]]
        self._action_streams[:] = state["action_streams"]
        self._run(np.full(self.size, LOOK))
        for name in _SAVED_OUTPUTS:
            getattr(self, name)[:] = state[name]
        if self._log:
            self._log.restore(state["events"])
            self._show_events(self._log)
