"""Making a legal move: paying for it, asking what it asks, and putting its effects on the stack."""

import numpy as np

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, close_up

from .actions import (
    AIM_MINE,
    AIM_NONE,
    BELL_GROUP,
    CHOOSE_GROUP,
    DIG_GROUP,
    GROUP_OF,
    GROUP_START,
    ITEM_GROUP,
    MULLIGAN_GROUP,
    POWER_GROUP,
)
from .bell import ring_bell
from .board import buff, come_out, give_keyword, is_gathering
from .choices import actor, aimed_at, answers
from .constants import GRANT_SLOTS, HAND_SIZE, NOWHERE, OWNER, TURN_MEMORY
from .counting import hand_cost, power_cost
from .digs import take_option
from .events import announce
from .frames import extra_runs, push
from .grammar import CHOSEN, SECOND, SELF, Event, FrameKind, Question
from .memory import bounded, is_extended
from .opening import advance_opening, mulligan
from .state import State
from .tables import NO_CARD, Pool
from .traits import ENDED, drop_ended_grants
from .vocabulary import COUNTS_CHANGED, ECHO, EXTRA_PURRCRY, CardType, Keyword, Phase
from .zones import remove_from_hand, set_trap, show

_KEYWORDS = len(Keyword)
_GROUP_OF = GROUP_OF.astype(np.int8)  # small enough to stay in the nearest cache
_MEMBER_OF = (np.arange(len(GROUP_OF)) - GROUP_START[GROUP_OF]).astype(np.int8)


@rule
def note_played(g: State, pool: Pool, card: int, played: int, chosen: int) -> None:
    """Once a card has resolved. The list keeps a trap secret, as no card."""
    announce(g, Event.PLAYED.value, played, chosen, 0)
    extras = g.extras[g.active]
    if is_extended(g) and extras.played_count < TURN_MEMORY:
        is_secret = pool.cards[card].type == CardType.TRAP
        extras.played[extras.played_count] = NO_CARD if is_secret else card
        extras.played_count += 1


@inline_rule
def drop_choice(g: State) -> None:
    clear_record(g.asked)
    g.choosing = NO_CARD


@rule
def _begin(g: State, pool: Pool, card: int, lane: int, second: int) -> None:
    """Start the card's steps, with the answers in `g.asked`."""
    seat, printed, asked = g.active, pool.cards[card], g.asked
    frame = push(g, pool, FrameKind.PLAIN.value, seat, card, actor(g, card, lane))
    frame.option = asked.option
    if asked.aim | second:
        frame.anchors[CHOSEN] = aimed_at(g, pool, printed.choices[2 * asked.option], asked.aim)
        frame.anchors[SECOND] = aimed_at(g, pool, printed.choices[2 * asked.option + 1], second)
    side = g.sides[seat]
    frame.gathered = is_gathering(side) if lane == NOWHERE else side.lanes[lane].gathered != 0
    if printed.type == CardType.MINION:
        frame.kind = FrameKind.MINION.value
        frame.replays = extra_runs(g, seat, EXTRA_PURRCRY)
    elif printed.type <= CardType.TRAP:  # setting a trap is a spell of no steps
        frame.kind = FrameKind.SPELL.value
        frame.charge = asked.charge
        frame.follow_up = printed.keywords[ECHO] != 0 and asked.twin == 0
    elif printed.type == CardType.POWER:
        frame.kind = FrameKind.POWER.value
    if printed.type <= CardType.TRAP:
        announce(g, Event.CAST.value, frame.anchors[SELF], frame.anchors[CHOSEN], 0)
    drop_choice(g)
    g.choosing_lane = 0


@inline_rule
def _ask(g: State, pool: Pool, card: int, lane: int, question: int) -> None:
    if pool.cards[card].asks and question <= Question.SECOND:
        g.choosing = card
        g.choosing_lane = lane
        g.asked.question = question
    else:
        _begin(g, pool, card, lane, AIM_NONE)


@rule
def skip_idle_question(g: State, pool: Pool) -> bool:
    """True if the question had no answer. That is judged last, once the auras are in force."""
    if answers(g, pool, g.choosing, g.choosing_lane, g.asked.question):
        return False
    _ask(g, pool, g.choosing, g.choosing_lane, g.asked.question + 1)
    return True


@inline_rule
def _aim_card(g: State, pool: Pool, card: int, aim: int) -> None:
    if pool.cards[card].in_lane:
        _ask(g, pool, card, aim - AIM_MINE, Question.OPTION.value)
    else:
        g.asked.aim = aim
        question = Question.OPTION if aim == AIM_NONE else Question.SECOND
        _ask(g, pool, card, NOWHERE, question.value)


@rule
def _use_up_discounts(g: State, index: int) -> None:
    uses = g.aura_costs[g.active * HAND_SIZE + index].uses
    for seat in range(2 * (uses != 0)):
        for slot in range(GRANT_SLOTS):
            if (uses >> (seat * GRANT_SLOTS + slot)) & 1:
                g.extras[seat].traits[OWNER].grants[slot].bells = ENDED
        drop_ended_grants(g, seat, OWNER)


@rule
def _take_hand_buff(g: State, index: int, lane: int) -> None:
    seat = g.active
    gained, minion = g.extras[seat].hand_buffs[index], g.sides[seat].lanes[lane]
    buff(g, seat, lane, gained.attack, max(gained.health, 1 - minion.health), False)
    for keyword in range(_KEYWORDS):
        if (gained.keywords >> keyword) & 1:
            give_keyword(g, seat, lane, keyword, False)


@inline_rule
def _play_card(g: State, pool: Pool, index: int, aim: int) -> None:
    seat = g.active
    side, entry = g.sides[seat], g.secrets[seat].hand[index]
    card, card_type = entry.card, pool.cards[entry.card].type
    side.purr -= hand_cost(g, pool, seat, index)
    if card_type != CardType.TRAP and not entry.known:
        show(side, card)
    if card_type == CardType.MINION:
        come_out(g, pool, seat, aim - AIM_MINE, card, entry.charge)
    elif card_type == CardType.SPELL:
        side.last_spell = card
        side.last_twin = g.asked.twin = entry.twin
        g.asked.charge = entry.charge
    if is_extended(g):
        _use_up_discounts(g, index)
        if card_type == CardType.MINION:
            _take_hand_buff(g, index, aim - AIM_MINE)
        extras = g.extras[seat]
        extras.spells_cast = bounded(extras.spells_cast + (card_type == CardType.SPELL))
    remove_from_hand(g, seat, index)
    if card_type == CardType.TRAP:
        set_trap(g, pool, seat, card)
    _aim_card(g, pool, card, aim)


@rule
def _answer(g: State, pool: Pool, member: int) -> None:
    asked = g.asked
    if asked.question == Question.SECOND:
        _begin(g, pool, g.choosing, g.choosing_lane, member + 1)
        return
    if asked.question == Question.OPTION:
        asked.option = member
    else:
        asked.aim = member + 1
    _ask(g, pool, g.choosing, g.choosing_lane, asked.question + 1)


@rule
def begin_move(g: State, pool: Pool, action: int) -> None:
    """The caller checks that the action is legal, and calls `resolve` afterwards."""
    side, group, member = g.sides[g.active], _GROUP_OF[action] + 0, _MEMBER_OF[action] + 0
    in_opening = g.phase != Phase.PLAY
    g.moves += not in_opening
    g.stale |= COUNTS_CHANGED * (group != BELL_GROUP)
    if group < ITEM_GROUP:
        _play_card(g, pool, group, member)
    elif group < POWER_GROUP:
        item = side.items[group - ITEM_GROUP]
        close_up(side.items, group - ITEM_GROUP, side.item_count)
        side.item_count -= 1
        _aim_card(g, pool, item, member)
    elif group == POWER_GROUP:
        side.purr -= power_cost(g, pool, g.active)
        side.power_used = 1
        _aim_card(g, pool, side.hero, member)
    elif group == CHOOSE_GROUP or (group == DIG_GROUP and g.choosing != NO_CARD):
        _answer(g, pool, member)
    elif group == DIG_GROUP:
        take_option(g, pool, g.active, member)
    elif group == MULLIGAN_GROUP:
        mulligan(g, pool, member)
    else:
        ring_bell(g, pool)
    if in_opening:
        advance_opening(g, pool)
