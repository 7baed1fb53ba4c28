"""Which moves are legal, and why the others are not."""

from enum import IntEnum

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, count_bits, nth_bit
from ninecommon.engine.move_sets import add_moves

from .actions import (
    AIM_NONE,
    AIMS,
    BELL_GROUP,
    CHOOSE_GROUP,
    DIG_GROUP,
    GROUP_OF,
    GROUP_START,
    ITEM_GROUP,
    MULLIGAN_CARDS,
    MULLIGAN_GROUP,
    POWER_GROUP,
)
from .board import is_gathering
from .choices import aims, answers, held_aims, options, unfiltered_aims, warded_aims
from .constants import HAND_SIZE, MOVES_PER_TURN, NOWHERE, TRAP_SLOTS
from .counting import hand_cost, holds, power_cost, spare_frame
from .grammar import Question
from .memory import is_extended
from .move_sets import MoveSet, add_group
from .places import CARD, HAND, place_of, refer_to
from .state import State
from .stats import cost_with_marks
from .tables import NO_CARD, YARN_BALL, Pool
from .vocabulary import CardType, Phase


class Refusal(IntEnum):
    """Negative, so that one integer can hold either a set of moves or the reason there is none."""

    GAME_OVER = -1
    ITEM_FIRST = -2
    MULLIGAN_FIRST = -3
    CHOOSE_FIRST = -4
    OUT_OF_MOVES = -5
    NO_SUCH_CARD = -6
    NO_SUCH_ITEM = -7
    POWER_USED = -8
    TOO_DEAR = -9
    TRAPS_FULL = -10
    NO_SPELL_YET = -11
    NO_TARGET = -12
    NOTHING_TO_CHOOSE = -13
    NO_DIG = -14
    MULLIGAN_OVER = -15
    WRONG_MEMBER = -16
    NEEDS_UNMET = -17
    OPTION_FIRST = -18


@rule
def _bar(g: State, pool: Pool, card: int, group: int) -> int:
    """The Refusal for a card whose own needs are not met, or 0."""
    seat, printed = g.active, pool.cards[card]
    if printed.needs_spell and g.sides[seat].last_spell == NO_CARD:
        return Refusal.NO_SPELL_YET.value
    place = place_of(HAND, seat, group) if group < ITEM_GROUP else place_of(CARD, seat, card)
    frame = spare_frame(g, seat, card, refer_to(g, place))
    frame.gathered = is_gathering(g.sides[seat])
    if not holds(g, pool, frame, printed.needs):
        return Refusal.NEEDS_UNMET.value
    if printed.options and not options(g, pool, card):
        return Refusal.NO_TARGET.value
    return 0


@inline_rule
def _playable(g: State, pool: Pool, card: int, group: int, cost: int, held: int) -> int:
    side, printed = g.sides[g.active], pool.cards[card]
    if cost > side.purr:
        return Refusal.TOO_DEAR.value
    if printed.type == CardType.TRAP and side.trap_count == TRAP_SLOTS:
        return Refusal.TRAPS_FULL.value
    refusal = _bar(g, pool, card, group) if printed.special else 0
    if refusal:
        return refusal
    legal = aims(g, pool, card, printed.aim, held, NOWHERE, AIM_NONE)
    return legal if legal else Refusal.NO_TARGET.value


@inline_rule
def _turn_moves(g: State, pool: Pool, group: int, held: int) -> int:
    """A group's moves in an ordinary turn, or a Refusal."""
    side = g.sides[g.active]
    cost = 0
    if group < ITEM_GROUP:
        if group >= side.hand_size:
            return Refusal.NO_SUCH_CARD.value
        card = g.secrets[g.active].hand[group].card
        cost = hand_cost(g, pool, g.active, group)
    elif group < POWER_GROUP:
        if group - ITEM_GROUP >= side.item_count:
            return Refusal.NO_SUCH_ITEM.value
        card = side.items[group - ITEM_GROUP]
    elif group == POWER_GROUP:
        if side.power_used:
            return Refusal.POWER_USED.value
        card = side.hero
        cost = power_cost(g, pool, g.active)
    elif group == DIG_GROUP:
        return (1 << side.dig_size) - 1 if side.dig_size else Refusal.NO_DIG.value
    elif group == BELL_GROUP:
        return 1
    elif group == CHOOSE_GROUP:
        return Refusal.NOTHING_TO_CHOOSE.value
    else:
        return Refusal.MULLIGAN_OVER.value
    return _playable(g, pool, card, group, cost, held)


@rule
def _mulligans(g: State) -> int:
    swappable = 0
    for index in range(min(g.sides[g.active].hand_size, MULLIGAN_CARDS)):
        swappable |= (g.secrets[g.active].hand[index].card != YARN_BALL) << index
    legal = 0
    for swapped in range(1 << MULLIGAN_CARDS):
        if swapped & ~swappable == 0 and count_bits(swapped) <= g.sides[g.active].deck_size:
            legal |= 1 << swapped
    return legal


@inline_rule
def _obligation(g: State, pool: Pool) -> tuple[int, int, int]:
    """The one group that the mover is held to, its moves, and the Refusal for all others.

    The Refusal is 0 in an ordinary turn.
    """
    if g.phase == Phase.OVER:
        return BELL_GROUP, 0, Refusal.GAME_OVER.value
    if g.phase == Phase.ITEMS:
        return DIG_GROUP, (1 << g.sides[g.active].dig_size) - 1, Refusal.ITEM_FIRST.value
    if g.phase == Phase.MULLIGAN:
        return MULLIGAN_GROUP, _mulligans(g), Refusal.MULLIGAN_FIRST.value
    if g.choosing != NO_CARD:
        legal = answers(g, pool, g.choosing, g.choosing_lane, g.asked.question)
        if g.asked.question == Question.OPTION:
            return DIG_GROUP, legal, Refusal.OPTION_FIRST.value
        return CHOOSE_GROUP, legal >> 1, Refusal.CHOOSE_FIRST.value
    return BELL_GROUP, 1, Refusal.OUT_OF_MOVES.value if g.moves >= MOVES_PER_TURN else 0


@inline_rule
def _add_if_plain(
    pool: Pool, moves: MoveSet, group: int, card: int, is_open: bool, held: int
) -> int:
    """What `_playable` allows of a card that only its cost can bar. Gives any other's group bit.

    `is_open` says that it is held and can be paid for. A CPU cannot guess that, so nothing here
    branches on it.
    """
    printed = pool.cards[card]
    choice = pool.selectors[printed.aim]
    is_plain = printed.special | printed.cheaper_by | choice.filtered == 0
    add_moves(moves, group * AIMS, unfiltered_aims(choice, held) & -(is_open & is_plain))
    return (not is_plain) << group


@inline_rule
def _add_plain_cards(g: State, pool: Pool, moves: MoveSet, held: int, has_marks: bool) -> int:
    """Gives a bit for each group that is left to judge."""
    seat = g.active
    side, hand = g.sides[seat], g.secrets[seat].hand
    size, purr = side.hand_size, side.purr
    left = ((1 << side.item_count) - 1 & ~1) << ITEM_GROUP  # a second item is rare
    for index in range(HAND_SIZE):
        card = hand[index].card
        cost = pool.cards[card].cost + hand[index].twin
        cost = cost_with_marks(g, pool, seat, index, True) if has_marks else cost
        left |= _add_if_plain(pool, moves, index, card, (index < size) & (cost <= purr), held)
    left |= _add_if_plain(pool, moves, ITEM_GROUP, side.items[0], side.item_count > 0, held)
    is_open = (side.power_used == 0) & (power_cost(g, pool, seat) <= purr)
    return left | _add_if_plain(pool, moves, POWER_GROUP, side.hero, is_open, held)


@rule
def list_moves(g: State, pool: Pool, moves: MoveSet) -> None:
    clear_record(moves)
    only_group, legal, refusal = _obligation(g, pool)
    if refusal:
        add_group(moves, only_group, legal)
        return
    side, held = g.sides[g.active], held_aims(g)
    add_group(moves, BELL_GROUP, legal)
    add_group(moves, DIG_GROUP, (1 << side.dig_size) - 1)
    has_room = side.trap_count < TRAP_SLOTS
    if not rarely(g.standing != 0 or not has_room):
        left = _add_plain_cards(g, pool, moves, held, False)
    elif has_room and not (is_extended(g) and warded_aims(g, CardType.SPELL.value)):
        left = _add_plain_cards(g, pool, moves, held, True)
    else:
        left = (1 << CHOOSE_GROUP) - 1
    while rarely(left):
        group = nth_bit(left, 0)
        left &= left - 1
        add_group(moves, group, max(0, _turn_moves(g, pool, group, held)))


@rule
def refusal_for(g: State, pool: Pool, action: int) -> int:
    """0 if the action is legal."""
    group = GROUP_OF[action]
    only_group, legal, refusal = _obligation(g, pool)
    if refusal == 0:
        held = held_aims(g)
        legal = _turn_moves(g, pool, group, held)
    elif group != only_group or legal == 0:
        return refusal
    if legal < 0:
        return legal
    return 0 if (legal >> (action - GROUP_START[group])) & 1 else Refusal.WRONG_MEMBER.value
