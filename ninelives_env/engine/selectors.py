"""What a selector reaches: gather a zone, filter it, and pick from what is left."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import nth_bit

from .board import held_lanes, lanes_in_use
from .chance import below
from .constants import ALL_LANES, HAND_SIZE, OWNER, PILE_SIZE, SEAT_SPOTS
from .grammar import IT, NO_ANCHOR, REMEMBERED, SELF, Near, OfClass, Pick, Preview, Zone
from .places import (
    BOARD,
    CARD,
    HAND,
    HAND_BITS,
    LANE,
    anchored,
    card_at,
    last_place,
    locate,
    place_of,
    spot_bit,
    zone_of,
)
from .state import Frame, State
from .stats import compares, plain_sum, stat_at
from .tables import CLASSES, FIRST_ITEM, Pool, Selector
from .vocabulary import CardClass

_SIDE = (1 << SEAT_SPOTS) - 1
_BOTH = 1 | 1 << SEAT_SPOTS  # times one side's spots, gives them on both sides
_LANES, _OWNERS = ALL_LANES * _BOTH, _BOTH << OWNER


@inline_rule
def _mirrored(spots: int) -> int:
    return spots >> SEAT_SPOTS | (spots & _SIDE) << SEAT_SPOTS


@inline_rule
def card_fits(g: State, pool: Pool, selector: Selector, seat: int, card: int) -> bool:
    """The part of a filter that the printed card decides."""
    if selector.rows and not (pool.row_sets[selector.rows + (card >> 5)] >> (card & 31)) & 1:
        return False
    if selector.of_class == OfClass.ANY:
        return True
    card_class = pool.cards[card].card_class
    if selector.of_class == OfClass.OTHER_CLASS:
        return card_class != CardClass.NEUTRAL and card_class != g.sides[seat].hero
    hero = g.sides[seat ^ (selector.of_class == OfClass.ENEMY_CLASS)].hero
    return card_class == hero


@rule
def _passes_now(
    g: State, pool: Pool, frame: Frame, selector: Selector, place: int, own: int
) -> bool:
    without = selector.without + 0
    while without:
        anchor = nth_bit(without, 0)
        without &= without - 1
        in_it = anchor == IT and zone_of(place) == BOARD and frame.it & spot_bit(place) != 0
        if in_it or (zone_of(place) <= HAND and place == anchored(g, frame, anchor)):
            return False
    for index in range(selector.first_filter, selector.end_filter):
        test = pool.filters[index]
        number = plain_sum(g, pool, frame, test.number, 0)
        number += plain_sum(g, pool, frame, test.number, own) if own else 0
        if not compares(stat_at(g, pool, frame, place, test.stat), test.outcomes, number):
            return False
    return True


@inline_rule
def _passes(g: State, pool: Pool, frame: Frame, selector: Selector, place: int, own: int) -> bool:
    if not card_fits(g, pool, selector, frame.seat, card_at(g, place)):
        return False
    is_printed = selector.without == 0 and selector.first_filter == selector.end_filter
    return is_printed or _passes_now(g, pool, frame, selector, place, own)


@inline_rule
def _area(g: State, frame: Frame, selector: Selector) -> int:
    """The spots that it looks at. An anchor that has left counts where it last stood."""
    spots = _mirrored(selector.spots) if frame.seat else selector.spots + 0
    if selector.anchor == NO_ANCHOR:
        return spots
    around = frame.it & 0xFFFF if selector.anchor == IT else 0
    if around == 0 and selector.anchor < REMEMBERED:
        around = spot_bit(last_place(frame.anchors[selector.anchor]))
    if selector.near == Near.BESIDE or selector.near == Near.AROUND:
        beside = (around & _LANES) << 1 & _LANES | (around & _LANES) >> 1
        around = beside | around * (selector.near == Near.AROUND)
    elif selector.near == Near.OPPOSITE:
        around = _mirrored(around & _LANES)
    elif selector.near == Near.OWNER:
        around = ((around & _SIDE != 0) | (around > _SIDE) << SEAT_SPOTS) << OWNER
    return spots & around


@rule
def fits(g: State, pool: Pool, frame: Frame, index: int, ref: int) -> bool:
    """Whether a party to an event is one that the selector describes. Selector 0 takes any."""
    if index == 0:
        return True
    selector, place = pool.selectors[index], locate(g, ref)
    spots = spot_bit(last_place(ref))
    if zone_of(last_place(ref)) > LANE:  # a card has its side, and no lane
        spots = (selector.anchor == NO_ANCHOR) * ALL_LANES << (place & 1) * SEAT_SPOTS
    if place == 0 or spots & _area(g, frame, selector) == 0:
        return False
    return selector.filtered == 0 or _passes(g, pool, frame, selector, place, 0)


@inline_rule
def _list_spots(g: State, first_seat: int, zone: int, spots: int, end: int) -> int:
    for order in range(2):
        seat = first_seat ^ order
        lanes = spots >> seat * SEAT_SPOTS & _SIDE
        while lanes:
            g.reached[end] = place_of(zone, seat, nth_bit(lanes, 0))
            end += 1
            lanes &= lanes - 1
    return end


@inline_rule
def _gather_anchor(g: State, frame: Frame, anchor: int, end: int) -> int:
    if anchor == IT and frame.it:
        end = _list_spots(g, frame.seat, BOARD, frame.it & 0xFFFF, end)
        return _list_spots(g, frame.seat, HAND, frame.it >> HAND_BITS & 0xFFFF, end)
    g.reached[end] = anchored(g, frame, anchor)
    return end + (g.reached[end] != 0)


@rule
def _gather_pile(g: State, zone: int, seat: int, end: int) -> int:
    side, extras = g.sides[seat], g.extras[seat]
    if zone <= Zone.FALLEN:
        if zone == Zone.FALLEN:
            size = side.fallen_count + 0
        elif g.preview != Preview.OFF:
            size = 0
        elif zone == Zone.HAND:
            size = min(side.hand_size, HAND_SIZE)
        else:
            size = side.trap_count if zone == Zone.TRAPS else side.deck_size
        for index in range(size):
            g.reached[end + index] = place_of(zone, seat, index)
        return end + size
    cards, size = extras.died, extras.died_count + 0
    if zone == Zone.PLAYED:
        cards, size = extras.played, extras.played_count + 0
    elif zone == Zone.PLAYED_BEFORE:
        cards, size = extras.played_before, extras.played_before_count + 0
    for index in range(size):
        g.reached[end + index] = place_of(CARD, seat, cards[index])
    return end + size


@rule
def _gather_rows(
    g: State, pool: Pool, frame: Frame, selector: Selector, start: int, own: int
) -> int:
    """The pool may be too large to list, so this keeps a fair sample of what passes."""
    first, end = FIRST_ITEM + 0, pool.class_start[CLASSES + 1] + 0
    if selector.zone == Zone.DUMP:
        first = pool.class_start[0] + 0
    elif selector.zone == Zone.TOKENS:
        end = pool.class_start[0] + 0
    is_random = selector.pick == Pick.RANDOM
    if is_random and g.preview != Preview.OFF:
        return start
    room, found = selector.count if is_random else PILE_SIZE, 0
    for row in range(first, end):
        place = place_of(CARD, frame.seat, row)
        if card_fits(g, pool, selector, frame.seat, row) and (
            selector.first_filter == selector.end_filter
            or _passes_now(g, pool, frame, selector, place, own)
        ):
            slot = found if found < room or not is_random else below(g, found + 1)
            if slot < room:
                g.reached[start + slot] = place
            found += 1
    return start + min(found, room)


@rule
def _pick(g: State, pool: Pool, frame: Frame, selector: Selector, start: int, end: int) -> int:
    """Moves the picks to the front. Ties go to the first."""
    if selector.pick == Pick.RANDOM and g.preview != Preview.OFF:
        return start
    picks_end = min(end, start + selector.count)
    for slot in range(start, picks_end):
        picked = slot
        if selector.pick == Pick.RANDOM:
            picked = below(g, end - slot)
            for index in range(slot, end * frame.seat):  # a roll counts seat 0's things first
                picked += g.reached[index] & 1
            picked = slot + picked % (end - slot)
        elif selector.pick == Pick.LAST:
            picked = end - 1
        elif selector.pick != Pick.FIRST:
            sign, best = 1 if selector.pick == Pick.HIGHEST else -1, 0
            for index in range(slot, end):
                number = sign * stat_at(g, pool, frame, g.reached[index], selector.by)
                if index == slot or number > best:
                    picked, best = index, number
        place = g.reached[picked]
        for index in range(picked, slot, -1):
            g.reached[index] = g.reached[index - 1]
        g.reached[slot] = place
    return picks_end


@rule
def select(g: State, pool: Pool, frame: Frame, index: int, start: int, own: int) -> int:
    """Writes the places to `g.reached` from `start`, friends first, and gives their end.

    `own` is the target that the filters' numbers may read, or 0.
    """
    selector, end = pool.selectors[index], start
    zone, is_sifted = selector.zone, selector.filtered != 0
    if selector.anchor != NO_ANCHOR and selector.near == Near.ITSELF:
        end = _gather_anchor(g, frame, selector.anchor, end)
    elif zone <= Zone.LANES or zone == Zone.EMPTY_LANES:
        held = held_lanes(g.sides[0]) | held_lanes(g.sides[1]) << SEAT_SPOTS
        there = lanes_in_use(pool) * _BOTH & ~(held * (zone == Zone.EMPTY_LANES))
        spots = _area(g, frame, selector) & (held | _OWNERS if zone == Zone.BOARD else there)
        if selector.without == 1 << SELF and zone == Zone.BOARD:  # the common `other`, at once
            place = anchored(g, frame, SELF)
            spots &= ~spot_bit(place) if zone_of(place) == BOARD else -1
            filters = selector.end_filter - selector.first_filter
            is_sifted = selector.rows + selector.of_class + filters > 0
        end = _list_spots(g, frame.seat, min(zone, LANE), spots, end)
    elif Zone.CARD <= zone <= Zone.TOKENS:
        end = _gather_rows(g, pool, frame, selector, start, own)
        return end if selector.pick <= Pick.RANDOM else _pick(g, pool, frame, selector, start, end)
    else:
        for order in range(2):
            if selector.spots >> order * SEAT_SPOTS & _SIDE:
                end = _gather_pile(g, zone, frame.seat ^ order, end)
    if is_sifted:
        gathered, end = end, start
        for slot in range(start, gathered):
            place = g.reached[end] = g.reached[slot]
            end += _passes(g, pool, frame, selector, place, own)
    return end if selector.pick == Pick.ALL else _pick(g, pool, frame, selector, start, end)
