"""Digs: offering options, taking one, and the queue of digs that wait."""

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, close_up, copy_record, index_of

from .chance import below
from .constants import DIG_OPTIONS, NOBODY, OWNER, PLANK_SIZE, WAITING_DIGS
from .events import announce
from .grammar import Event, Preview
from .memory import is_extended
from .places import refer_to_spot
from .selectors import card_fits
from .state import Pile, State
from .tables import CLASSES, NO_CARD, Pool
from .vocabulary import COUNTS_CHANGED, DigSource
from .zones import add_to_hand, is_token, remove_from_fallen, shuffle_in, take_from_deck


@inline_rule
def _is_offered(g: State, seat: int, card: int) -> bool:
    found, size = False, g.sides[seat].dig_size
    for index in range(DIG_OPTIONS):  # a fixed length needs no branch
        found |= (index < size) & (g.secrets[seat].dig[index] == card)
    return found


@rule
def add_option(g: State, seat: int, card: int) -> None:
    g.secrets[seat].dig[g.sides[seat].dig_size] = card
    g.sides[seat].dig_size += 1


@inline_rule
def _may_offer(g: State, pool: Pool, seat: int, card: int, selector: int) -> bool:
    if is_token(pool, card) or _is_offered(g, seat, card):
        return False
    return selector == 0 or card_fits(g, pool, pool.selectors[selector], seat, card)


@rule
def _offer_any(g: State, pool: Pool, seat: int, source: int, wanted: int) -> None:
    """From the items, or from the whole dump."""
    first = pool.class_start[0]
    count = pool.item_count if source == DigSource.ITEMS else pool.class_start[CLASSES + 1] - first
    while g.sides[seat].dig_size < min(wanted, count):
        index = below(g, count)
        card = pool.items[index] if source == DigSource.ITEMS else first + index
        if not _is_offered(g, seat, card):
            add_option(g, seat, card)


@rule
def _offer_fitting(g: State, pool: Pool, seat: int, selector: int, wanted: int) -> None:
    """A fair sample of the dump's cards that fit, in one pass and in random order."""
    options, found = g.secrets[seat].dig, 0
    for card in range(pool.class_start[0], pool.class_start[CLASSES + 1]):
        if card_fits(g, pool, pool.selectors[selector], seat, card):
            slot = below(g, found + 1)
            if found < wanted:
                options[found] = options[slot]
            if slot < wanted:
                options[slot] = card
            found += 1
    g.sides[seat].dig_size = min(found, wanted)


@rule
def _offer_from(g: State, pool: Pool, seat: int, pile: Pile, size: int, selector: int) -> int:
    """Offer one more card of a pile. Gives its place there, or -1 if none is left to offer."""
    eligible = 0  # a bit for each place
    count = 0
    for place in range(size):
        if _may_offer(g, pool, seat, pile[place], selector):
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
def open_dig(g: State, pool: Pool, seat: int, source: int, wanted: int, selector: int) -> None:
    """Draw up to `wanted` options. With none to show, the dig does not open."""
    side = g.sides[seat]
    if source == DigSource.DUMP and selector:
        _offer_fitting(g, pool, seat, selector, wanted)
    elif source == DigSource.DUMP or source == DigSource.ITEMS:
        if source == DigSource.DUMP or side.item_count < PLANK_SIZE:
            _offer_any(g, pool, seat, source, wanted)
    else:
        holder = 1 - seat if source == DigSource.ENEMY_DECK else seat
        from_fallen = source == DigSource.FALLEN
        pile = side.fallen if from_fallen else g.decks[holder].cards
        for _ in range(wanted):
            size = side.fallen_count if from_fallen else g.sides[holder].deck_size
            place = _offer_from(g, pool, seat, pile, size, selector)
            if place >= 0 and source == DigSource.DECK:
                take_from_deck(g, seat, place)
    side.dig_source = source if side.dig_size > 0 else 0


@rule
def _next_filter(g: State, pool: Pool, seat: int) -> int:
    filters = g.extras[seat].dig_filters
    card, ability = filters[0].card, filters[0].ability
    for index in range(WAITING_DIGS - 1):
        copy_record(filters[index], filters[index + 1])
    clear_record(filters[WAITING_DIGS - 1])
    return 0 if card == NO_CARD else pool.abilities[pool.cards[card].first_granted + ability].source


@inline_rule
def _is_blind(g: State) -> bool:
    """In a preview, the wider grammar could tell which card was dug, or whether a dig opened."""
    return g.preview != Preview.OFF and is_extended(g)


@rule
def _open_waiting_dig(g: State, pool: Pool, seat: int) -> None:
    side = g.sides[seat]
    while side.dig_size == 0 and side.waiting_count > 0 and not _is_blind(g):
        source = side.waiting_digs[0]
        close_up(side.waiting_digs, 0, side.waiting_count)
        side.waiting_count -= 1
        selector = _next_filter(g, pool, seat) if is_extended(g) else 0
        open_dig(g, pool, seat, source, DIG_OPTIONS, selector)


@inline_rule
def open_waiting_dig(g: State, pool: Pool, seat: int) -> None:
    if rarely(g.sides[seat].waiting_count):
        _open_waiting_dig(g, pool, seat)


@rule
def gain_dig(g: State, pool: Pool, seat: int, source: int, card: int, ability: int) -> None:
    """Its filter is in that granted ability of `card`, unless that is no card."""
    side = g.sides[seat]
    if side.waiting_count < WAITING_DIGS:
        if card != NO_CARD:
            g.extras[seat].dig_filters[side.waiting_count].card = card
            g.extras[seat].dig_filters[side.waiting_count].ability = ability
        side.waiting_digs[side.waiting_count] = source
        side.waiting_count += 1
    if seat == g.active and not g.between_turns:
        open_waiting_dig(g, pool, seat)


@rule
def take_option(g: State, pool: Pool, seat: int, option: int) -> None:
    side, options = g.sides[seat], g.secrets[seat].dig
    card = options[option]
    g.stale |= COUNTS_CHANGED
    if side.dig_source != DigSource.ITEMS:
        add_to_hand(g, pool, seat, card, False, False)
        announce(g, Event.DUG.value, refer_to_spot(g, seat, OWNER), NOBODY, 0)
    elif side.item_count < PLANK_SIZE:
        side.items[side.item_count] = card
        side.item_count += 1
    if side.dig_source == DigSource.FALLEN:
        oldest = index_of(side.fallen, side.fallen_count, card)
        oldest = side.fallen_count - 1 if _is_blind(g) else oldest
        if oldest >= 0:
            remove_from_fallen(side, oldest)
    for other in range(side.dig_size):
        if side.dig_source == DigSource.DECK and other != option:
            shuffle_in(g, seat, options[other])
        options[other] = 0
    side.dig_size = 0
    side.dig_source = 0
    open_waiting_dig(g, pool, seat)
