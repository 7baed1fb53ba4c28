"""Naming a row of the card table that may be a card, an item or a power."""

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..engine.tables import FIRST_CARD, FIRST_ITEM, NO_CARD
from ..engine.vocabulary import CardClass
from .schema import Origin


def origin_row(origin: Origin, pool: CardPool) -> int:
    if [origin.card, origin.item, origin.power].count(None) < 2:
        raise ValueError("give only one of card, item and power")
    if origin.card is not None:
        return pool.row(origin.card)
    return pool.item_row(origin.item) if origin.item is not None else int(origin.power or NO_CARD)


def write_origin(row: int, names: list[str]) -> dict[str, str]:
    if row < FIRST_ITEM:
        return {"power": spelled(CardClass(row))}
    return {"item" if row < FIRST_CARD else "card": names[row]}
