"""The deals of a variant, found by dealing it, so that no rule of the deal is written twice."""

import numpy as np

from ..batch import Batch
from ..cards.card_pool import CardPool
from ..engine.state import GAME
from ..engine.tables import YARN_BALL

_DEALT = 20_000  # enough to meet each of `mini`'s 800


def deck_order(deal: np.ndarray, seat: int) -> tuple[int, ...]:
    """The rows of a seat's cards as they were shuffled, from the top: held, burnt and left."""
    game = GAME.over(deal)[0]
    side, hand, deck = game["sides"][seat], game["secrets"][seat]["hand"], game["decks"][seat]
    rows = np.r_[hand["card"], side["shown"], deck["cards"][::-1]].tolist()
    return tuple(row for row in rows if row and row != YARN_BALL)


def all_deals(cards: CardPool) -> np.ndarray:
    """Games' words, by starter, seat 0's order and seat 1's. Every order of a deck is as likely."""
    dealt = Batch(_DEALT, seed=0, cards=cards).get_state()["games"]
    GAME.over(dealt)["random"] = 0

    def order(deal: np.ndarray) -> tuple[object, ...]:
        return deal[GAME.offset("first")], deck_order(deal, 0), deck_order(deal, 1)

    return np.stack(sorted({deal.tobytes(): deal for deal in dealt}.values(), key=order))
