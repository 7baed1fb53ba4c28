"""One game, played by hand."""

from abc import ABC, abstractmethod
from operator import index
from typing import Any, ClassVar, Self, SupportsIndex

import numpy as np

from .card_pool import BasePool, Cards
from .core import Core, Json, check_game_name
from .engine.arrays import Result
from .engine.chance import seed_streams
from .events import FIELDS, Chronicle, check_events
from .match_setup import Decks, YardRules
from .sight import Sight
from .validation import one_of

WINNERS: dict[int, int] = {Result.SEAT_0_WON: 0, Result.SEAT_1_WON: 1}
_INTEGERS = (np.int64, int)  # the usual kinds of action


class BaseGame(ABC):
    """A subclass gives its `core`, makes a move in `_apply`, and writes a `view`."""

    core: ClassVar[Core]
    _active_word: ClassVar[int]
    _result_word: ClassVar[int]
    _turn_word: ClassVar[int]
    _action_count: ClassVar[int]
    cards: BasePool

    def __init_subclass__(cls) -> None:
        words = map(cls.core.game.offset, ("active", "result", "turn"))
        cls._active_word, cls._result_word, cls._turn_word = words
        cls._action_count = len(cls.core.moves)

    def __init__(
        self,
        decks: Decks = None,
        yard_rules: YardRules = (),
        cards: Cards = None,
        seed: int | None = None,
        first: int | None = None,
        *,
        variant: str | None = None,
    ) -> None:
        pool = self.core.as_pool(cards, variant)
        setup = self.core.match_setup.of(decks, yard_rules, first, pool)
        self._adopt(setup.deal(pool, seed_streams(seed, 1)[0]), pool)

    @abstractmethod
    def _apply(self, action: int) -> None:
        """Make the move on `_state`, or raise IllegalMove and change nothing."""

    @abstractmethod
    def view(self, seat: int) -> Json:
        """What the seat may know, as JSON data."""

    def _adopt(self, words: np.ndarray, pool: BasePool) -> None:
        self.cards = pool
        self._words = self.core.game.padded(words.ravel())
        self._state = np.frombuffer(self._words, self.core.game.dtype)
        self._numbers = self._words.data  # the quickest way to read one
        self._sight = Sight(self.core)
        self._seat_in_sight: int | None = None
        self._start = self._words.tobytes()
        self._actions: list[int] = []
        self._chronicle: Chronicle | None = None

    @classmethod
    def _from_words(cls, words: np.ndarray, pool: BasePool) -> Self:
        game = cls.__new__(cls)
        game._adopt(words, pool)
        return game

    @classmethod
    def from_position(cls, position: Json, cards: Cards = None, seed: int | None = None) -> Self:
        """`seed` serves if the position has no `random_state`."""
        check_game_name("position", position, cls.core.name, unnamed=cls.core.name)
        pool = cls.core.as_pool(cards)
        state = cls.core.read_position(position, pool, seed_streams(seed, 1)[0])
        return cls._from_words(state["words"], pool)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        game = self._from_words(self._words, self.cards)
        game._start, game._actions = self._start, self._actions.copy()
        return game

    __copy__ = __deepcopy__

    def __reduce__(self) -> tuple[Any, ...]:
        # A position, unlike the record's bytes, opens in later releases.
        return self.from_position, (self.position(), self.cards), self.history()

    def __setstate__(self, history: tuple[Json, list[str]]) -> None:
        self._start = self.from_position(history[0], self.cards)._start
        self._actions = list(map(self.core.moves.move_to_action, history[1]))

    @property
    def to_move(self) -> int:
        """The seat whose move it is."""
        return self._numbers[self._active_word]

    @property
    def turn(self) -> int:
        """0 in the opening."""
        return self._numbers[self._turn_word]

    @property
    def over(self) -> bool:
        """Whether the match has ended or was cut off."""
        return self._numbers[self._result_word] != 0

    @property
    def truncated(self) -> bool:
        """Whether the match was cut off with no winner."""
        return self._numbers[self._result_word] == Result.CUT_OFF

    @property
    def winner(self) -> int | None:
        """The seat that won, or None."""
        return WINNERS.get(self._numbers[self._result_word])

    def _look(self, seat: int) -> Sight:
        """Good until the next move or look, and not to be written to."""
        if seat != self._seat_in_sight or seat is None:
            if seat not in (0, 1):
                one_of("seat", seat, (0, 1))
            self._sight.look(self._state, self.cards, seat)
            self._seat_in_sight = seat
        return self._sight

    def legal_moves(self) -> list[str]:
        """The mover's, as text."""
        return self.core.moves.moves_in(self._look(self.to_move).mask)

    def play(self, move: str | SupportsIndex) -> None:
        """Make a move, given as text or as an action index."""
        moves = self.core.moves
        action = moves.move_to_action(move) if isinstance(move, str) else moves.checked_action(move)
        self._apply(action)
        self._seat_in_sight = None
        self._actions.append(action)

    def _play_and_look(self, move: Any) -> int | None:
        """`play`, then `_look` for the seat to move. Gives that seat, or None if the game is over.

        It is written out flat, as calls are much of what a step of the env costs.
        """
        action = index(move) if type(move) in _INTEGERS else -1
        if 0 <= action < self._action_count:
            self._apply(action)
            self._actions.append(action)
        else:
            self.play(move)
        sight, numbers = self._sight, self._numbers
        self._seat_in_sight = mover = numbers[self._active_word]
        sight.kernel(self._state, self.cards.table, mover, sight.record, sight.moves, sight.masks)
        return None if numbers[self._result_word] else mover

    def history(self) -> tuple[Json, list[str]]:
        """The position that this game began from, and the moves made since."""
        start = self.core.game.over(np.frombuffer(self._start, np.int16).copy())
        moves = [self.core.moves.texts[action] for action in self._actions]
        return self.core.write_position(start, self.cards), moves

    def _tokens(self, seat: int) -> np.ndarray:
        one_of("seat", seat, (0, 1))
        self._chronicle = self._chronicle or Chronicle(self._start)
        return self._chronicle.tokens(self.core.events, self.cards, self._actions, int(seat))

    def events(self, seat: int) -> list[Json]:
        """All that the seat has seen happen since the game began or was loaded, in order."""
        return self.core.events.as_json(self._tokens(seat), int(seat), self.cards)

    def position(self) -> Json:
        """Everything, as JSON data."""
        return self.core.write_position(self._state, self.cards)

    def observe(
        self, seat: int, encoding: str = "features", version: int = 1, events: int = 0
    ) -> dict[str, np.ndarray]:
        """`observation` and `action_mask`, as the env gives them, and any `events` as tokens."""
        seen = self._look(seat).encoded(self.cards, encoding, version)
        if events != 0:
            seen["events"] = np.zeros((check_events(events), len(FIELDS)), np.int16)
            latest = self._tokens(seat)[-events:]
            seen["events"][-len(latest) :] = latest
        return seen

    def redeal(self, seat: int, seed: int | None = None) -> Self:
        """A new game that the seat cannot tell from this one, built from its observation alone."""
        state = self.core.game.zeros()
        state["random"] = seed_streams(seed, 1)
        self.core.deal_from(state, self.cards.table, self._look(seat).record, seat)
        return self._from_words(state["words"], self.cards)
