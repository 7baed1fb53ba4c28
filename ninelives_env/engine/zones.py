"""Cards coming into and leaving a hand, a deck, the traps and the fallen."""

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, close_up, copy_record

from .board import is_gathering
from .chance import below
from .constants import HAND_SIZE, NOBODY, PILE_SIZE, SHOWN_MEMORY
from .events import announce
from .grammar import Event, Preview
from .harm import suffer_fatigue
from .memory import bounded, is_extended
from .places import HAND, forget_hand_card, place_of, refer_to
from .state import Side, State
from .tables import Pool


@inline_rule
def is_token(pool: Pool, card: int) -> bool:
    return card < pool.class_start[0]


@inline_rule
def show(side: Side, card: int) -> None:
    if rarely(side.shown_count == SHOWN_MEMORY):
        close_up(side.shown, 0, SHOWN_MEMORY)
        side.shown_count -= 1
    side.shown[side.shown_count] = card
    side.shown_count += 1


@inline_rule
def add_to_hand(g: State, pool: Pool, seat: int, card: int, known: bool, twin: bool) -> int:
    """Gives its place, or 0 if it burns."""
    side = g.sides[seat]
    if side.hand_size >= pool.hand_size:
        show(side, card)
        return 0
    entry = g.secrets[seat].hand[side.hand_size]
    entry.card = card
    entry.known = known
    entry.twin = twin
    side.hand_size += 1
    return place_of(HAND, seat, side.hand_size - 1)


@rule
def _remove_marks(g: State, seat: int, index: int) -> None:
    size = g.sides[seat].hand_size
    close_up(g.marks[seat].cost_change, index, size)
    if is_extended(g):
        buffs, first = g.extras[seat].hand_buffs, seat * HAND_SIZE
        for place in range(index, size - 1):
            copy_record(buffs[place], buffs[place + 1])
            copy_record(g.aura_costs[first + place], g.aura_costs[first + place + 1])
        clear_record(buffs[size - 1])
        clear_record(g.aura_costs[first + size - 1])
        forget_hand_card(g, seat, index)


@inline_rule
def remove_from_hand(g: State, seat: int, index: int) -> None:
    side, hand = g.sides[seat], g.secrets[seat].hand
    if rarely(g.standing):
        _remove_marks(g, seat, index)
    side.hand_size -= 1
    for place in range(index, side.hand_size):
        copy_record(hand[place], hand[place + 1])
    clear_record(hand[side.hand_size])


@rule
def add_to_deck(g: State, seat: int, card: int, place: int) -> None:
    """Put a card `place` cards from the bottom."""
    side, deck, listed = g.sides[seat], g.decks[seat].cards, g.secrets[seat].deck_list
    size = side.deck_size
    if size == PILE_SIZE:
        show(side, card)
        return
    for index in range(size, place, -1):
        deck[index] = deck[index - 1]
    deck[place] = card
    index = size
    while index > 0 and listed[index - 1] > card:
        listed[index] = listed[index - 1]
        index -= 1
    listed[index] = card
    side.deck_size += 1


@rule
def shuffle_in(g: State, seat: int, card: int) -> None:
    add_to_deck(g, seat, card, below(g, g.sides[seat].deck_size + 1))


@rule
def take_from_deck(g: State, seat: int, place: int) -> int:
    side, deck, listed = g.sides[seat], g.decks[seat].cards, g.secrets[seat].deck_list
    card = deck[place]
    close_up(deck, place, side.deck_size)
    for index in range(PILE_SIZE - 1):  # the list is sorted, and a fixed length vectorises
        here, after = listed[index], listed[index + 1]
        listed[index] = here if here < card else after
    listed[PILE_SIZE - 1] = 0
    side.deck_size -= 1
    return card


@rule
def draw(g: State, pool: Pool, seat: int) -> int:
    """Gives the card's place, or 0 if none reached the hand."""
    side = g.sides[seat]
    if side.deck_size == 0:
        suffer_fatigue(g, pool, seat)
        return 0
    place = add_to_hand(g, pool, seat, take_from_deck(g, seat, side.deck_size - 1), False, False)
    if is_extended(g) and place:
        g.extras[seat].cards_drawn = bounded(g.extras[seat].cards_drawn + 1)
        if g.preview == Preview.OFF:
            announce(g, Event.DRAWN.value, refer_to(g, place), NOBODY, 0)
    return place


@rule
def set_trap(g: State, pool: Pool, seat: int, card: int) -> None:
    """The caller has checked that there is room."""
    side = g.sides[seat]
    g.secrets[seat].traps[side.trap_count] = card
    side.trap_gathered[side.trap_count] = is_gathering(side)
    side.trap_count += 1
    g.heard |= pool.cards[card].heard


@rule
def remove_trap(g: State, seat: int, index: int) -> None:
    side = g.sides[seat]
    close_up(g.secrets[seat].traps, index, side.trap_count)
    close_up(side.trap_gathered, index, side.trap_count)
    side.trap_count -= 1


@rule
def add_to_fallen(side: Side, card: int) -> None:
    if side.fallen_count == PILE_SIZE:
        show(side, card)
    else:
        side.fallen[side.fallen_count] = card
        side.fallen_count += 1


@rule
def remove_from_fallen(side: Side, index: int) -> None:
    close_up(side.fallen, index, side.fallen_count)
    side.fallen_count -= 1
