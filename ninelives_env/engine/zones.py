"""Cards moving between deck, hand and the fallen, and the owner's lives."""

from enum import IntEnum

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, close_up, copy_record

from .chance import below
from .constants import HAND_SIZE, NOBODY, PILE_SIZE, SHOWN_MEMORY, TRAP_SLOTS
from .memory import bounded
from .state import Side, State
from .tables import Pool

_MAX_THREAT = 2**30


class FrameKind(IntEnum):
    PLAIN = 0  # an item, a power or a trap
    MINION = 1
    SPELL = 2
    DEATH = 3
    BELL = 4
    AURA = 5


class Preview(IntEnum):
    """A preview leaves out traps and random steps, and stops after the volley."""

    OFF = 0
    VOLLEY = 1
    THREAT = 2  # sums the waiting owner's damage and does not deal it


@inline_rule
def is_token(pool: Pool, card: int) -> bool:
    return card < pool.class_start[0]


@inline_rule
def show(side: Side, card: int) -> None:
    if side.shown_count == SHOWN_MEMORY:
        close_up(side.shown, 0, SHOWN_MEMORY)
        side.shown_count -= 1
    side.shown[side.shown_count] = card
    side.shown_count += 1


@rule
def hurt_owner(g: State, seat: int, damage: int, striker_id: int) -> None:
    if damage <= 0:
        return
    side = g.sides[seat]
    if seat != g.active and g.preview == Preview.THREAT:
        g.threat = min(g.threat + damage, _MAX_THREAT)
        return
    side.lives = max(0, side.lives - damage)
    if seat != g.active and side.trap_count > 0:
        # Traps wait for all deaths, so a Farewell Gift's hit belongs to the frame under it.
        top = g.depth - 1
        frame = g.stack[top - 1 if g.stack[top].kind == FrameKind.DEATH else top]
        if striker_id == NOBODY:
            frame.other_hits = min(frame.other_hits + 1, TRAP_SLOTS)
        else:
            frame.strike_hits += 1
            frame.striker_id = striker_id


@inline_rule
def add_to_hand(g: State, seat: int, card: int, known: bool, twin: bool) -> None:
    side = g.sides[seat]
    if side.hand_size == HAND_SIZE:
        show(side, card)
        return
    entry = g.secrets[seat].hand[side.hand_size]
    entry.card = card
    entry.known = known
    entry.twin = twin
    side.hand_size += 1


@inline_rule
def remove_from_hand(g: State, seat: int, index: int) -> None:
    side, hand = g.sides[seat], g.secrets[seat].hand
    if g.standing:
        close_up(g.marks[seat].cost_change, index, side.hand_size)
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
def draw(g: State, seat: int) -> None:
    side = g.sides[seat]
    if side.deck_size > 0:
        add_to_hand(g, seat, take_from_deck(g, seat, side.deck_size - 1), False, False)
    else:
        side.fatigue = bounded(side.fatigue + 1)
        hurt_owner(g, seat, side.fatigue, NOBODY)


@rule
def add_to_fallen(side: Side, card: int) -> None:
    if side.fallen_count == PILE_SIZE:
        show(side, card)
    else:
        side.fallen[side.fallen_count] = card
        side.fallen_count += 1
