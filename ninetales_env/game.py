"""One game, played by hand."""

from typing import Any

from ninecommon.direct_calls import direct
from ninecommon.game import BaseGame

from .cards.card_pool import CardPool
from .core import CORE
from .engine import kernels
from .moves import MOVE_LIST, illegal_move
from .positions.writer import write_view


class Game(BaseGame):
    """A match of 9Tales. It makes no move by itself, even a forced one.

    `decks` names one for each seat: a starter deck, a race or `race+race` (a random legal deck
    with it), a file, None (any races) or a list of those to draw from. `first` is the seat with
    the initiative on turn 1. `yard_rules` must be empty.
    """

    core = CORE
    cards: CardPool

    def _apply(self, action: int) -> None:
        if refusal := direct(kernels.advance)(self._state, self.cards.table, action):
            raise illegal_move(action, refusal, self.legal_moves())

    def view(self, seat: int) -> dict[str, Any]:
        """What the seat may know, as JSON data."""
        sight = self._look(seat)
        view = write_view(sight.record, int(seat), self.cards)
        return view | {"legal_moves": MOVE_LIST.moves_in(sight.mask)}
