"""Digs: offering options, taking one, and the queue of digs that wait."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import close_up, index_of

from .chance import below
from .constants import DIG_OPTIONS, PLANK_SIZE, WAITING_DIGS
from .state import Pile, State
from .tables import CLASSES, FIRST_ITEM, ITEMS, Pool
from .vocabulary import DigSource
from .zones import add_to_hand, is_token, shuffle_in, take_from_deck


@rule
def _is_offered(g: State, seat: int, card: int) -> bool:
    return index_of(g.secrets[seat].dig, g.sides[seat].dig_size, card) >= 0


@rule
def add_option(g: State, seat: int, card: int) -> None:
    g.secrets[seat].dig[g.sides[seat].dig_size] = card
    g.sides[seat].dig_size += 1


@rule
def _offer_rows(g: State, seat: int, first: int, count: int, wanted: int) -> None:
    while g.sides[seat].dig_size < min(wanted, count):
        card = first + below(g, count)
        if not _is_offered(g, seat, card):
            add_option(g, seat, card)


@rule
def _offer_from(g: State, pool: Pool, seat: int, pile: Pile, size: int) -> int:
    """Offer one more card of a pile. Gives its place there, or -1 if none is left to offer."""
    eligible = 0  # a bit for each place
    count = 0
    for place in range(size):
        if not is_token(pool, pile[place]) and not _is_offered(g, seat, pile[place]):
            eligible |= 1 << place
            count += 1
    if count == 0:
        return -1
    for _ in range(below(g, count)):
        eligible &= eligible - 1
    place = 0
    while not (eligible >> place) & 1:
        place += 1
    add_option(g, seat, pile[place])
    return place


@rule
def open_dig(g: State, pool: Pool, seat: int, source: int, wanted: int) -> None:
    """Draw up to `wanted` options. With none to show, the dig does not open."""
    side = g.sides[seat]
    if source == DigSource.DUMP:
        first = pool.class_start[0]
        _offer_rows(g, seat, first, pool.class_start[CLASSES + 1] - first, wanted)
    elif source == DigSource.ITEMS:
        if side.item_count < PLANK_SIZE:
            _offer_rows(g, seat, FIRST_ITEM, ITEMS, wanted)
    else:
        holder = 1 - seat if source == DigSource.ENEMY_DECK else seat
        from_fallen = source == DigSource.FALLEN
        pile = side.fallen if from_fallen else g.decks[holder].cards
        for _ in range(wanted):
            size = side.fallen_count if from_fallen else g.sides[holder].deck_size
            place = _offer_from(g, pool, seat, pile, size)
            if place >= 0 and source == DigSource.DECK:
                take_from_deck(g, seat, place)
    side.dig_source = source if side.dig_size > 0 else 0


@rule
def open_waiting_dig(g: State, pool: Pool, seat: int) -> None:
    side = g.sides[seat]
    while side.dig_size == 0 and side.waiting_count > 0:
        source = side.waiting_digs[0]
        close_up(side.waiting_digs, 0, side.waiting_count)
        side.waiting_count -= 1
        open_dig(g, pool, seat, source, DIG_OPTIONS)


@rule
def gain_dig(g: State, pool: Pool, seat: int, source: int) -> None:
    side = g.sides[seat]
    if side.waiting_count < WAITING_DIGS:
        side.waiting_digs[side.waiting_count] = source
        side.waiting_count += 1
    if seat == g.active and not g.between_turns:
        open_waiting_dig(g, pool, seat)


@rule
def take_option(g: State, pool: Pool, seat: int, option: int) -> None:
    side, options = g.sides[seat], g.secrets[seat].dig
    card = options[option]
    if side.dig_source != DigSource.ITEMS:
        add_to_hand(g, seat, card, False, False)
    elif side.item_count < PLANK_SIZE:
        side.items[side.item_count] = card
        side.item_count += 1
    if side.dig_source == DigSource.FALLEN:
        oldest = index_of(side.fallen, side.fallen_count, card)
        if oldest >= 0:
            close_up(side.fallen, oldest, side.fallen_count)
            side.fallen_count -= 1
    for other in range(side.dig_size):
        if side.dig_source == DigSource.DECK and other != option:
            shuffle_in(g, seat, options[other])
        options[other] = 0
    side.dig_size = 0
    side.dig_source = 0
    open_waiting_dig(g, pool, seat)
