"""Which moves are legal, and why the others are not."""

from enum import IntEnum

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, count_bits

from .actions import (
    AIM_ME,
    AIM_MINE,
    AIM_NONE,
    AIM_THEIRS,
    AIM_THEM,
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
from .board import held_lanes
from .constants import ALL_LANES, LANES, MOVES_PER_TURN, TRAP_SLOTS
from .counting import hand_cost
from .move_sets import MoveSet, add_group
from .state import State
from .tables import NO_CARD, YARN_BALL, Pool
from .vocabulary import LANTERN, NINE_LIVES, CardType, Phase, Target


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


@inline_rule
def aims(g: State, target: int, mine: int, theirs: int) -> int:
    """The legal aims for a Target, as bits, given the lanes that each side holds."""
    if target == Target.CHOSEN_EMPTY_LANE:
        return (ALL_LANES & ~mine) << AIM_MINE
    if target == Target.NONE:
        return 1 << AIM_NONE
    if target == Target.CHOSEN_ANY:
        return mine << AIM_MINE | theirs << AIM_THEIRS | 1 << AIM_ME | 1 << AIM_THEM
    if target == Target.CHOSEN_MINION:
        return mine << AIM_MINE | theirs << AIM_THEIRS
    if target == Target.CHOSEN_FRIEND:
        return mine << AIM_MINE
    if target == Target.CHOSEN_ENEMY:
        return theirs << AIM_THEIRS
    if target == Target.CHOSEN_LANE:
        return ALL_LANES << AIM_MINE
    if target == Target.CHOSEN_DARK_LANE:
        return 0 if g.yard_rules[LANTERN] else (ALL_LANES & ~(1 << g.light)) << AIM_MINE
    if target == Target.CHOSEN_MOVABLE_FRIEND:
        return 0 if mine == ALL_LANES else mine << AIM_MINE
    for lane in range(LANES):
        mine &= ~((g.sides[g.active].lanes[lane].keywords[NINE_LIVES] != 0) << lane)
    return mine << AIM_MINE


@rule
def choices(g: State, pool: Pool, card: int, lane: int) -> int:
    """The legal aims of the `choose` that follows a card, whose minion stands in `lane`."""
    target = pool.cards[card].choice
    if target == Target.NONE:
        return 0
    legal = aims(g, target, held_lanes(g.sides[g.active]), held_lanes(g.sides[1 - g.active]))
    return legal if target == Target.CHOSEN_LANE else legal & ~(1 << (AIM_MINE + lane))


@inline_rule
def _playable(g: State, pool: Pool, card: int, cost: int, mine: int, theirs: int) -> int:
    side, printed = g.sides[g.active], pool.cards[card]
    if cost > side.purr:
        return Refusal.TOO_DEAR.value
    if printed.type == CardType.TRAP and side.trap_count == TRAP_SLOTS:
        return Refusal.TRAPS_FULL.value
    if printed.needs_spell and side.last_spell == NO_CARD:
        return Refusal.NO_SPELL_YET.value
    legal = aims(g, printed.aim, mine, theirs)
    return legal if legal else Refusal.NO_TARGET.value


@inline_rule
def _turn_moves(g: State, pool: Pool, group: int, mine: int, theirs: int) -> int:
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
        cost = pool.cards[card].cost
    elif group == DIG_GROUP:
        return (1 << side.dig_size) - 1 if side.dig_size else Refusal.NO_DIG.value
    elif group == BELL_GROUP:
        return 1
    elif group == CHOOSE_GROUP:
        return Refusal.NOTHING_TO_CHOOSE.value
    else:
        return Refusal.MULLIGAN_OVER.value
    return _playable(g, pool, card, cost, mine, theirs)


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
        legal = choices(g, pool, g.choosing, g.choosing_lane)
        return CHOOSE_GROUP, legal >> 1, Refusal.CHOOSE_FIRST.value
    return BELL_GROUP, 1, Refusal.OUT_OF_MOVES.value if g.moves >= MOVES_PER_TURN else 0


@rule
def list_moves(g: State, pool: Pool, moves: MoveSet) -> None:
    clear_record(moves)
    only_group, legal, refusal = _obligation(g, pool)
    add_group(moves, only_group, legal)
    if refusal == 0:
        side = g.sides[g.active]
        mine, theirs = held_lanes(side), held_lanes(g.sides[1 - g.active])
        for group in range(side.hand_size):
            add_group(moves, group, max(0, _turn_moves(g, pool, group, mine, theirs)))
        for group in range(ITEM_GROUP, ITEM_GROUP + side.item_count):
            add_group(moves, group, max(0, _turn_moves(g, pool, group, mine, theirs)))
        add_group(moves, POWER_GROUP, max(0, _turn_moves(g, pool, POWER_GROUP, mine, theirs)))
        add_group(moves, DIG_GROUP, max(0, _turn_moves(g, pool, DIG_GROUP, mine, theirs)))


@rule
def refusal_for(g: State, pool: Pool, action: int) -> int:
    """0 if the action is legal."""
    group = GROUP_OF[action]
    only_group, legal, refusal = _obligation(g, pool)
    if refusal == 0:
        mine, theirs = held_lanes(g.sides[g.active]), held_lanes(g.sides[1 - g.active])
        legal = _turn_moves(g, pool, group, mine, theirs)
    elif group != only_group or legal == 0:
        return refusal
    if legal < 0:
        return legal
    return 0 if (legal >> (action - GROUP_START[group])) & 1 else Refusal.WRONG_MEMBER.value
