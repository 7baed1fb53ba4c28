"""Making a legal move: paying for it and putting its effects on the stack."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import close_up

from .actions import (
    AIM_ME,
    AIM_MINE,
    AIM_NONE,
    AIM_THEIRS,
    CHOOSE_GROUP,
    DIG_GROUP,
    GROUP_OF,
    GROUP_START,
    ITEM_GROUP,
    MULLIGAN_GROUP,
    POWER_GROUP,
)
from .bell import ring_bell
from .board import come_out, is_gathering
from .constants import NOBODY, OWNER, SEAT_SPOTS
from .counting import hand_cost
from .digs import take_option
from .frames import push, spring_trap
from .legal import choices
from .opening import advance_opening, mulligan
from .state import Frame, State
from .tables import NO_CARD, Pool
from .vocabulary import ECHO, CardType, Phase, Target, TrapEvent
from .zones import FrameKind, remove_from_hand, show


@rule
def _push_aimed(g: State, pool: Pool, kind: int, card: int, aim: int) -> Frame:
    seat = g.active
    frame = push(g, pool, kind, seat, card)
    if aim != AIM_NONE:
        if aim >= AIM_ME:
            frame.aim = (seat ^ (aim - AIM_ME)) * SEAT_SPOTS + OWNER
        elif aim >= AIM_THEIRS:
            frame.aim = (1 - seat) * SEAT_SPOTS + aim - AIM_THEIRS
        else:
            frame.aim = seat * SEAT_SPOTS + aim - AIM_MINE
        frame.aim_id = g.ids[frame.aim]
    return frame


@rule
def _push_for_minion(g: State, pool: Pool, card: int, lane: int, aim: int) -> None:
    """Start a Purrcry, or an item that acts through one of the player's minions."""
    kind = FrameKind.MINION if pool.cards[card].type == CardType.MINION else FrameKind.PLAIN
    frame = _push_aimed(g, pool, kind.value, card, aim)
    frame.lane = lane
    frame.self_id = g.ids[g.active * SEAT_SPOTS + lane]
    frame.gathered = g.sides[g.active].lanes[lane].gathered


@rule
def _ask_or_push(g: State, pool: Pool, card: int, lane: int) -> None:
    if choices(g, pool, card, lane):
        g.choosing = card
        g.choosing_lane = lane
    else:
        _push_for_minion(g, pool, card, lane, AIM_NONE)


@inline_rule
def _play_card(g: State, pool: Pool, index: int, aim: int) -> None:
    seat = g.active
    side, entry = g.sides[seat], g.secrets[seat].hand[index]
    card, charge, twin = entry.card, entry.charge, entry.twin
    printed = pool.cards[card]
    side.purr -= hand_cost(g, pool, seat, index)
    if printed.type != CardType.TRAP and not entry.known:
        show(side, card)
    remove_from_hand(g, seat, index)
    if printed.type == CardType.MINION:
        come_out(g, pool, seat, aim - AIM_MINE, card, charge)
        _ask_or_push(g, pool, card, aim - AIM_MINE)
    elif printed.type == CardType.TRAP:
        g.secrets[seat].traps[side.trap_count] = card
        side.trap_gathered[side.trap_count] = is_gathering(side)
        side.trap_count += 1
    else:
        side.last_spell = card
        side.last_twin = twin
        frame = _push_aimed(g, pool, FrameKind.SPELL.value, card, aim)
        frame.gathered = is_gathering(side)
        frame.charge = charge
        frame.follow_up = printed.keywords[ECHO] != 0 and twin == 0
        spring_trap(g, pool, TrapEvent.SPELL_CAST.value, NOBODY)


@inline_rule
def _use_item(g: State, pool: Pool, index: int, aim: int) -> None:
    side = g.sides[g.active]
    item = side.items[index]
    close_up(side.items, index, side.item_count)
    side.item_count -= 1
    if pool.cards[item].choice == Target.NONE:
        _push_aimed(g, pool, FrameKind.PLAIN.value, item, aim)
    else:
        _ask_or_push(g, pool, item, aim - AIM_MINE)


@rule
def begin_move(g: State, pool: Pool, action: int) -> None:
    """The caller checks that the action is legal, and calls `resolve` afterwards."""
    side, group = g.sides[g.active], GROUP_OF[action]
    member = action - GROUP_START[group]
    in_opening = g.phase != Phase.PLAY
    g.moves += not in_opening
    if group < ITEM_GROUP:
        _play_card(g, pool, group, member)
    elif group < POWER_GROUP:
        _use_item(g, pool, group - ITEM_GROUP, member)
    elif group == POWER_GROUP:
        side.purr -= pool.cards[side.hero].cost
        side.power_used = 1
        frame = _push_aimed(g, pool, FrameKind.PLAIN.value, side.hero, member)
        frame.gathered = is_gathering(side)
    elif group == CHOOSE_GROUP:
        _push_for_minion(g, pool, g.choosing, g.choosing_lane, member + 1)
        g.choosing = NO_CARD
        g.choosing_lane = 0
    elif group == DIG_GROUP:
        take_option(g, pool, g.active, member)
    elif group == MULLIGAN_GROUP:
        mulligan(g, member)
    else:
        ring_bell(g, pool)
    if in_opening:
        advance_opening(g, pool)
