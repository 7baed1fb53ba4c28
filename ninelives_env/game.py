"""One game, played by hand."""

from typing import Any, Self, SupportsIndex

import numpy as np

from ninecommon.engine.chance import seed_streams
from ninecommon.validation import one_of

from .cards.card_pool import CardPool
from .cards.deck_choice import Decks
from .cards.loader import Cards, as_pool
from .engine import kernels
from .engine.actions import BELL
from .engine.state import GAME
from .engine.vocabulary import Phase, Result
from .match_setup import MatchSetup, YardRules
from .moves import MOVES, checked_action, illegal_move, move_to_action, moves_in
from .positions.reader import read_position
from .positions.writer import write_position, write_strikes, write_view
from .sight import Sight

_ACTIVE, _RESULT, _TURN = map(GAME.offset, ("active", "result", "turn"))
_WINNERS: dict[int, int] = {Result.SEAT_0_WON: 0, Result.SEAT_1_WON: 1}
_TURN_SECONDS = (30, 30, 45, 60, 75)  # by the mover's own count of turns


class Game:
    """A match of Nine Lives. It makes no move by itself, even a forced one.

    `decks` names one for each seat: a starter deck, a class (a random legal deck of it), a file,
    None (any class) or a list of those to draw from. `yard_rules=None` draws them at random.
    """

    def __init__(
        self,
        decks: Decks = None,
        yard_rules: YardRules = (),
        cards: Cards = None,
        seed: int | None = None,
        first: int | None = None,
    ) -> None:
        pool = as_pool(cards)
        setup = MatchSetup.of(decks, yard_rules, first, pool)
        self._adopt(setup.deal(pool, seed_streams(seed, 1)[0]), pool)

    def _adopt(self, words: np.ndarray, pool: CardPool) -> None:
        self.cards = pool
        self._words = np.array(words, np.int16).reshape(-1)
        self._state = GAME.over(self._words)
        self._sight = Sight()
        self._start = self._words.tobytes()
        self._actions = bytearray()

    @classmethod
    def _from_words(cls, words: np.ndarray, pool: CardPool) -> Self:
        game = cls.__new__(cls)
        game._adopt(words, pool)
        return game

    @classmethod
    def from_position(
        cls, position: dict[str, Any], cards: Cards = None, seed: int | None = None
    ) -> Self:
        """`seed` serves if the position has no `random_state`."""
        pool = as_pool(cards)
        state = read_position(position, pool, seed_streams(seed, 1)[0])
        return cls._from_words(state["words"], pool)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        game = self._from_words(self._words, self.cards)
        game._start, game._actions = self._start, self._actions.copy()
        return game

    __copy__ = __deepcopy__

    def __reduce__(self) -> tuple[Any, ...]:
        # A position, unlike the record's bytes, opens in later releases.
        return self.from_position, (self.position(), self.cards), self.history()

    def __setstate__(self, history: tuple[dict[str, Any], list[str]]) -> None:
        self._start = self.from_position(history[0], self.cards)._start
        self._actions = bytearray(map(move_to_action, history[1]))

    @property
    def to_move(self) -> int:
        return self._words.item(_ACTIVE)

    @property
    def turn(self) -> int:
        """Counted over both players; 0 in the opening."""
        return self._words.item(_TURN)

    @property
    def over(self) -> bool:
        return self._words.item(_RESULT) != 0

    @property
    def truncated(self) -> bool:
        """Whether the match was cut off with no winner."""
        return self._words.item(_RESULT) == Result.CUT_OFF

    @property
    def winner(self) -> int | None:
        return _WINNERS.get(self._words.item(_RESULT))

    def _look(self, seat: int) -> Sight:
        one_of("seat", seat, (0, 1))
        self._sight.look(self._state, self.cards, seat)
        return self._sight

    def legal_moves(self) -> list[str]:
        return moves_in(self._look(self.to_move).mask)

    def play(self, move: str | SupportsIndex) -> None:
        """Make a move, given as text or as an action index."""
        action = move_to_action(move) if isinstance(move, str) else checked_action(move)
        refusal = kernels.advance(self._state, self.cards.table, action, 0)
        if refusal:
            raise illegal_move(action, refusal, self._look(self.to_move).mask)
        self._actions.append(action)

    def history(self) -> tuple[dict[str, Any], list[str]]:
        """The position that this game began from, and the moves made since."""
        start = GAME.over(np.frombuffer(self._start, np.int16))
        return write_position(start, self.cards), [MOVES[action] for action in self._actions]

    def position(self) -> dict[str, Any]:
        """Everything, as JSON data."""
        return write_position(self._state, self.cards)

    def observe(self, seat: int, encoding: str = "features") -> dict[str, np.ndarray]:
        """`observation` and `action_mask`, as the env gives them."""
        return self._look(seat).encoded(self.cards, encoding)

    def _preview(self, kind: int, seat: int) -> np.ndarray:
        state = GAME.over(self._words.copy())
        kernels.advance(state, self.cards.table, kind, seat)
        return state

    def view(self, seat: int) -> dict[str, Any]:
        """What the seat may know, as JSON data."""
        sight = self._look(seat)
        own_turns = max(self.turn + 1, 2) // 2
        view = write_view(self._state, sight.record, int(seat), self.cards) | {
            "legal_moves": moves_in(sight.mask),
            "hand_costs": [
                kernels.cost_in_hand(self._state, self.cards.table, seat, index)
                for index in range(sight.record[0]["mine"]["hand_size"])
            ],
            "threat": 0,
            "threat_strikes": [],
            "winning_blow": False,
            "volley": [],
            "turn_seconds": _TURN_SECONDS[min(own_turns, len(_TURN_SECONDS)) - 1],
        }
        if self._state[0]["phase"] == Phase.PLAY:
            after = self._preview(kernels.PREVIEW_THREAT, seat)
            view["threat"] = int(after[0]["threat"])
            view["threat_strikes"] = write_strikes(after, victim_is_viewer=True)
        if sight.mask[BELL]:
            after = self._preview(kernels.PREVIEW_VOLLEY, seat)
            view["winning_blow"] = bool(_WINNERS.get(after[0]["result"]) == seat)
            view["volley"] = write_strikes(after, victim_is_viewer=False)
        return view

    def redeal(self, seat: int, seed: int | None = None) -> Self:
        """A new game that the seat cannot tell from this one, built from its observation alone."""
        state = GAME.zeros()
        state["random"] = seed_streams(seed, 1)
        kernels.deal_from(state, self.cards.table, self._look(seat).record, seat)
        return self._from_words(state["words"], self.cards)
