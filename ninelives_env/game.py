"""One game, played by hand."""

from typing import Any

import numpy as np

from ninecommon.direct_calls import direct
from ninecommon.game import WINNERS, BaseGame

from .cards.card_pool import CardPool
from .core import CORE
from .engine import kernels
from .engine.actions import BELL
from .engine.state import GAME
from .engine.vocabulary import Phase
from .moves import illegal_move, moves_in
from .positions.writer import write_strikes, write_view

TURN_SECONDS = (30, 30, 45, 60, 75)  # by turn, as the setting `timer_counts` has it


class Game(BaseGame):
    """A match of Nine Lives. It makes no move by itself, even a forced one.

    `decks` names one for each seat: a starter deck, a class (a random legal deck of it), a file,
    None (any class) or a list of those to draw from. `yard_rules=None` draws them at random.
    `turn` counts over both players.
    """

    core = CORE
    cards: CardPool

    def _apply(self, action: int) -> None:
        refusal = direct(kernels.advance)(self._state, self.cards.table, action, 0)
        if refusal:
            raise illegal_move(action, refusal, self._look(self.to_move).mask)

    def _preview(self, kind: int, seat: int) -> np.ndarray:
        state = GAME.over(self._words.copy())
        kernels.advance(state, self.cards.table, kind, seat)
        return state

    def view(self, seat: int) -> dict[str, Any]:
        """What the seat may know, as JSON data."""
        sight = self._look(seat)
        own_turns = max(self.turn + 1, 2) // 2
        timed = own_turns if self.cards.settings.timer_counts == "own_turns" else max(self.turn, 1)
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
            "turn_seconds": TURN_SECONDS[min(timed, len(TURN_SECONDS)) - 1],
        }
        if self._state[0]["phase"] == Phase.PLAY:
            after = self._preview(kernels.PREVIEW_THREAT, seat)
            view["threat"] = int(after[0]["threat"])
            view["threat_strikes"] = write_strikes(after, victim_is_viewer=True)
        if sight.mask[BELL]:
            after = self._preview(kernels.PREVIEW_VOLLEY, seat)
            view["winning_blow"] = bool(WINNERS.get(after[0]["result"]) == seat)
            view["volley"] = write_strikes(after, victim_is_viewer=False)
        return view
