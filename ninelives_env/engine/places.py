"""Naming things. A place is where something is now, and a reference finds it again later.

A place packs a zone, a seat and an index into 16 bits, and 0 is no place. A reference packs a
minion's id, its last place and its card into 64.
"""

from ninecommon.engine.jit import inline_rule, rule

from .constants import LANES, NOBODY, OWNER, SEAT_SPOTS
from .grammar import IT, REMEMBERED, Anchor, Zone
from .state import Frame, State
from .tables import NO_CARD

BOARD, LANE, HAND, TRAPS, DECK, FALLEN, CARD = range(Zone.BOARD, Zone.CARD + 1)
_ZONE_BITS = 7
DEPARTED = -1  # the id in a reference to a minion that has left
HAND_BITS = 2 * SEAT_SPOTS  # where the hands start in a frame's `it`


@inline_rule
def place_of(zone: int, seat: int, index: int) -> int:
    """The index is a lane, OWNER, a position in a pile or, in the zone CARD, a row."""
    return (zone << _ZONE_BITS) + 2 * index + seat


@inline_rule
def zone_of(place: int) -> int:
    return min(place >> _ZONE_BITS, CARD)


@inline_rule
def index_in(place: int) -> int:
    return (place - (zone_of(place) << _ZONE_BITS)) >> 1


@inline_rule
def is_minion(place: int) -> bool:
    return place >> _ZONE_BITS == BOARD and (place >> 1) & 63 < LANES


@inline_rule
def spot_bit(place: int) -> int:
    """What is not on the table has the spot of its owner."""
    lane = (place >> 1) & 63 if place >> _ZONE_BITS <= LANE else OWNER
    return (place != 0) << ((place & 1) * SEAT_SPOTS + lane)


@rule
def card_at(g: State, place: int) -> int:
    zone, seat, index = zone_of(place), place & 1, index_in(place)
    if zone == BOARD:
        return g.sides[seat].lanes[index].card if index < LANES else NO_CARD
    if zone == HAND:
        return g.secrets[seat].hand[index].card
    if zone == TRAPS:
        return g.secrets[seat].traps[index]
    if zone == DECK:
        return g.decks[seat].cards[index]
    if zone == FALLEN:
        return g.sides[seat].fallen[index]
    return index if zone == CARD else NO_CARD


@inline_rule
def reference(minion_id: int, place: int, card: int) -> int:
    return minion_id << 32 | place << 16 | card


@inline_rule
def last_place(ref: int) -> int:
    return (ref >> 16) & 0xFFFF


@inline_rule
def refer_to_spot(g: State, seat: int, lane: int) -> int:
    """A minion, or an owner."""
    card = g.sides[seat].lanes[lane].card if lane < LANES else NO_CARD
    return reference(g.ids[seat * SEAT_SPOTS + lane], place_of(BOARD, seat, lane), card)


@inline_rule
def refer_to_card(seat: int, card: int) -> int:
    return reference(NOBODY, place_of(CARD, seat, card), card)


@rule
def refer_to(g: State, place: int) -> int:
    zone, seat = zone_of(place), place & 1
    if zone == BOARD:
        return refer_to_spot(g, seat, index_in(place))
    if zone <= HAND:
        return reference(NOBODY, place, card_at(g, place))
    return refer_to_card(seat, card_at(g, place))


@rule
def locate(g: State, ref: int) -> int:
    """Where it is now. What has left its lane or its hand is only a card."""
    minion_id, place, card = ref >> 32, last_place(ref), ref & 0xFFFF
    if minion_id != NOBODY:
        if g.ids[(place & 1) * SEAT_SPOTS + (place >> 1 & SEAT_SPOTS - 1)] == minion_id:
            return place
        for spot in range(2 * SEAT_SPOTS):
            if g.ids[spot] == minion_id:
                return place_of(BOARD, spot // SEAT_SPOTS, spot % SEAT_SPOTS)
    elif zone_of(place) != HAND or card_at(g, place) == card:
        return place
    return place_of(CARD, place & 1, card)


@rule
def anchored(g: State, frame: Frame, anchor: int) -> int:
    if anchor < REMEMBERED:
        return locate(g, frame.anchors[anchor])
    return place_of(BOARD, frame.seat ^ (anchor == Anchor.ENEMY_OWNER), OWNER)


@rule
def name_it(g: State, frame: Frame, place: int) -> None:
    """Add to what the frame's later steps call `it`."""
    frame.anchors[IT] = refer_to(g, place)
    if zone_of(place) == BOARD:
        frame.it |= spot_bit(place)
    elif zone_of(place) == HAND:
        frame.it |= 1 << (HAND_BITS + (place & 1) * SEAT_SPOTS + index_in(place))


@rule
def follow_minions(g: State, spot: int, other: int) -> None:
    """Two spots have exchanged their minions, so the effects in progress must look there."""
    both = 1 << spot | 1 << other
    for level in range(g.depth):
        frame = g.stack[level]
        if (frame.it >> spot ^ frame.it >> other) & 1:
            frame.it ^= both
        for anchor in range(REMEMBERED):
            place = locate(g, frame.anchors[anchor])
            if is_minion(place):
                frame.anchors[anchor] = refer_to(g, place)


@rule
def forget_spot(g: State, spot: int) -> None:
    for level in range(g.depth):
        g.stack[level].it &= ~(1 << spot)


@rule
def forget_hand_card(g: State, seat: int, index: int) -> None:
    """The cards after it move up."""
    start = HAND_BITS + seat * SEAT_SPOTS
    later = (0xFF << index & 0xFF) << start
    for level in range(g.depth):
        frame = g.stack[level]
        frame.it = frame.it & ~later | (frame.it & later) >> 1 & later
