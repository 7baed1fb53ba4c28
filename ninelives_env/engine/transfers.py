"""Moving cards between zones and sides, and making new ones."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import count_bits

from .alterations import change_sides
from .board import held_lanes, lanes_in_use, leave, summon
from .constants import NOBODY, NOWHERE, TRAP_SLOTS
from .events import announce
from .grammar import SELF, Event, Preview
from .places import (
    BOARD,
    CARD,
    DECK,
    FALLEN,
    HAND,
    LANE,
    TRAPS,
    card_at,
    index_in,
    is_minion,
    last_place,
    name_it,
    place_of,
    refer_to_card,
    zone_of,
)
from .state import Frame, State
from .tables import NO_CARD, Pool, Step
from .vocabulary import HAND_TYPES, CardType, Into
from .zones import (
    add_to_deck,
    add_to_fallen,
    add_to_hand,
    remove_from_fallen,
    remove_from_hand,
    remove_trap,
    set_trap,
    show,
    shuffle_in,
    take_from_deck,
)


@rule
def deliver(
    g: State, pool: Pool, frame: Frame, seat: int, card: int, into: int, lane: int, known: bool
) -> None:
    """Give a player a card, as printed. The frame's later steps call it `it`."""
    card_type, side = pool.cards[card].type, g.sides[seat]
    if card == NO_CARD or card_type > HAND_TYPES:
        return
    place = place_of(CARD, seat, card)
    if into == Into.HAND:
        place = add_to_hand(g, pool, seat, card, known, False)
    elif into == Into.DECK:
        shuffle_in(g, seat, card)
    elif into == Into.DECK_TOP:
        add_to_deck(g, seat, card, side.deck_size)
    elif into == Into.FALLEN:
        if card_type == CardType.MINION:
            add_to_fallen(side, card)
    elif card_type == CardType.MINION:
        lane = summon(g, pool, seat, card, lane)
        place = 0 if lane == NOWHERE else place_of(BOARD, seat, lane)
    elif card_type == CardType.TRAP and side.trap_count < TRAP_SLOTS:
        set_trap(g, pool, seat, card)
    if place and pool.extended:
        name_it(g, frame, place)


@rule
def is_public(g: State, place: int) -> bool:
    """Whether both seats know which card is there."""
    zone = zone_of(place)
    if zone == HAND:
        return g.secrets[place & 1].hand[index_in(place)].known != 0
    return zone != DECK and zone != TRAPS


@rule
def _lift(g: State, slot: int, count: int) -> int:
    """Take one of `g.reached` out of its zone. The others there move up."""
    place = g.reached[slot] + 0
    zone, seat, index, card = zone_of(place), place & 1, index_in(place), card_at(g, place)
    if zone == BOARD:
        leave(g, seat, index)
        return card
    if zone == HAND:
        remove_from_hand(g, seat, index)
    elif zone == TRAPS:
        remove_trap(g, seat, index)
    elif zone == DECK:
        take_from_deck(g, seat, index)
    else:
        remove_from_fallen(g.sides[seat], index)
    for later in range(slot + 1, count):
        other = g.reached[later]
        if zone_of(other) == zone and other & 1 == seat and other > place:
            g.reached[later] -= 2
    return card


@rule
def _can_move(g: State, place: int) -> bool:
    """A preview moves no hidden card, as what it is could show in the result."""
    zone = zone_of(place)
    if zone == BOARD:
        return is_minion(place)
    return zone == FALLEN or (LANE < zone < FALLEN and g.preview == Preview.OFF)


@rule
def discard(g: State, frame: Frame, count: int) -> None:
    """The cards in `g.reached` are shown, and gone."""
    for slot in range(count):
        place = g.reached[slot] + 0
        if _can_move(g, place) and zone_of(place) != BOARD:
            card = _lift(g, slot, count)
            if zone_of(place) != FALLEN:
                show(g.sides[place & 1], card)
            name_it(g, frame, place_of(CARD, place & 1, card))
            if zone_of(place) == HAND:
                announce(g, Event.DISCARDED.value, refer_to_card(place & 1, card), NOBODY, 0)


@rule
def transfer(g: State, pool: Pool, frame: Frame, step: Step, count: int) -> None:
    """Move the things in `g.reached`. With no `into`, each goes to its like on the other side."""
    seat = frame.seat ^ step.for_enemy
    lanes = count_bits(lanes_in_use(pool) & ~held_lanes(g.sides[seat]))
    traps = TRAP_SLOTS - g.sides[seat].trap_count
    moving = 0
    for slot in range(count):  # all are lifted first, as an arrival could shift the others
        place = g.reached[slot] + 0
        zone, card_type = zone_of(place), pool.cards[card_at(g, place)].type
        if not _can_move(g, place) or (step.into == 0 and place & 1 == seat):
            continue
        if zone == BOARD and (step.into == 0 or step.into == Into.BOARD):
            if place & 1 != seat:
                name_it(g, frame, place)
                change_sides(g, pool, place & 1, index_in(place))
            continue
        in_play = step.into == Into.BOARD or (step.into == 0 and zone == TRAPS)
        if in_play and card_type == CardType.MINION and lanes > 0:
            lanes -= 1
        elif in_play and card_type == CardType.TRAP and traps > 0:
            traps -= 1
        elif in_play:
            continue
        # Its old holder knows which card has left, so a card that changes sides is no secret.
        known = is_public(g, place) or place & 1 != seat
        g.reached[moving] = _lift(g, slot, count) * 2 + known
        g.reached[moving] *= -1 if in_play else 1
        moving += 1
    post = last_place(frame.anchors[SELF])
    lane = index_in(post) if is_minion(post) else NOWHERE  # a minion's own lane comes first
    for slot in range(moving):
        lifted = g.reached[slot]
        into = Into.BOARD.value if lifted < 0 else step.into if step.into else Into.HAND.value
        deliver(g, pool, frame, seat, abs(lifted) >> 1, into, lane, lifted & 1 != 0)
