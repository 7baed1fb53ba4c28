"""Which Nine Lives moves are absurd, found by playing them out on a redeal.

A move is pointless if it gains its player nothing that throwing the card or item away would not.
Any gain counts, however small and whatever it costs: a poor trade is weak play, and is allowed.
"""

from enum import IntEnum

import numpy as np

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import close_up
from ninecommon.engine.move_sets import count_moves, holds, nth_move
from ninelives_agents.ninelives.judging.scratch import Scratch, play_on_copy
from ninelives_agents.ninelives.planning.engine_call import call_at
from ninelives_env.engine.actions import (
    AIM_ME,
    AIM_THEM,
    BELL,
    CHOOSE_GROUP,
    GROUP_OF,
    GROUP_SIZE,
    GROUP_START,
    ITEM_GROUP,
    POWER_GROUP,
)
from ninelives_env.engine.bell import end_passing_effects_and_move_light
from ninelives_env.engine.board import held_lanes
from ninelives_env.engine.constants import GRANT_SLOTS, HAND_SIZE, LANES
from ninelives_env.engine.legal import list_moves, refusal_for
from ninelives_env.engine.memory import copy_game, is_extended
from ninelives_env.engine.move_sets import MoveSet
from ninelives_env.engine.moves import drop_choice
from ninelives_env.engine.state import GAME, State
from ninelives_env.engine.tables import NO_CARD, Pool
from ninelives_env.engine.vocabulary import DOCILE, ECHO, CardClass, CardType, Phase, Result
from ninelives_env.engine.zones import remove_from_hand

_BELLS_AHEAD = 3  # the mover's volley, the enemy's, and the mover's next


class Absurdity(IntEnum):
    SELF_HARM = 1  # pointless, and it hurts the mover's side or helps the enemy's
    IDLE_BELL = 2  # ringing with an empty board and a playable minion
    WASTED_ITEM = 3
    WASTED_CARD = 4  # or class power


def _goods() -> tuple[np.ndarray, np.ndarray]:
    """The words of a game that a player wants more or less of, and which of the two for seat 0."""
    game = GAME.zeros()
    sides, wanted = game["sides"][0], np.array([1, -1])
    for name in ("lives", "max_purr", "hand_size", "trap_count", "item_count"):
        sides[name] = wanted
    for name in ("part_attack", "part_health"):
        sides[name] = wanted[:, None]
    for name in ("attack", "health"):
        sides["lanes"][name] = wanted[:, None]
    sides["lanes"]["keywords"] = wanted[:, None, None]
    sides["lanes"]["asleep"][1] = 1
    game["marks"]["lanes"]["silenced"][0] = -wanted[:, None]
    game["marks"]["cost_change"][0] = -wanted[:, None]
    game["extras"]["armour"][0] = wanted
    for name in ("attack", "health", "keywords"):
        game["extras"]["hand_buffs"][name][0] = wanted[:, None]
    words = np.flatnonzero(game["words"][0])
    return words, game["words"][0, words]


_GOODS, _SIGNS = _goods()


@rule
def _gains_traits(g: State, other: State, seat: int, holder: int) -> bool:
    """A granted ability may be good or bad, so any change in them counts."""
    ours, theirs = g.extras[seat].traits[holder], other.extras[seat].traits[holder]
    for slot in range(GRANT_SLOTS):
        if ours.grants[slot].card != theirs.grants[slot].card and ours.grants[slot].card != NO_CARD:
            return True
    unwanted = (1 << DOCILE) ^ -seat  # of an enemy, all but Docile
    return (ours.keywords ^ unwanted) & ~(theirs.keywords ^ unwanted) != 0


@rule
def _gains_by_wider_grammar(g: State, other: State) -> bool:
    """A card that joins or leaves a deck may be good or bad too."""
    found = False
    for seat in range(2):
        found |= g.sides[seat].deck_size != other.sides[seat].deck_size
        for holder in range(LANES + 1):
            found |= _gains_traits(g, other, seat, holder)
    for index in range(HAND_SIZE):
        found |= g.secrets[1].hand[index].known > other.secrets[1].hand[index].known
    return found


@rule
def _gains(g: State, other: State) -> bool:
    """Whether seat 0 is better off in `g` in any one way."""
    for index in range(len(_GOODS)):
        if _SIGNS[index] * (g.words[_GOODS[index]] - other.words[_GOODS[index]]) > 0:
            return True
    if is_extended(g) and _gains_by_wider_grammar(g, other):
        return True
    return g.sides[0].hero == CardClass.BASEMENT and g.sides[0].wake > other.sides[0].wake


@rule
def _gains_at_once(scratch: Scratch, pool: Pool, g: State, other: State) -> bool:
    """Leaves out what ends with the turn."""
    copy_game(scratch.rung[0], g)
    copy_game(scratch.rung[1], other)
    for index in range(2):
        end_passing_effects_and_move_light(scratch.rung[index], pool)
    return _gains(scratch.rung[0], scratch.rung[1])


@rule
def _gains_by_ringing(scratch: Scratch, pool: Pool, g: State, other: State, bells: int) -> bool:
    ours, theirs = scratch.rung[0], scratch.rung[1]
    copy_game(ours, g)
    copy_game(theirs, other)
    for _ in range(bells):
        for index in range(2):
            if scratch.rung[index].phase == Phase.PLAY:
                call_at(scratch.engine, scratch.rung[index], pool, BELL)
        if ours.result == Result.SEAT_1_WON and theirs.result != Result.SEAT_1_WON:
            return False
        if _gains(ours, theirs):
            return True
    return False


@rule
def _has_group(moves: MoveSet, group: int) -> bool:
    found = False
    for member in range(GROUP_SIZE[group]):
        found |= holds(moves, GROUP_START[group] + member)
    return found


@rule
def _frees_a_card(pool: Pool, g: State, other: State, ours: MoveSet, theirs: MoveSet) -> bool:
    """Whether a card or the power can be played only in `g`. Lists each game's moves."""
    list_moves(g, pool, ours)
    list_moves(other, pool, theirs)
    found = False
    for group in range(POWER_GROUP + 1):
        found |= _has_group(ours, group) and not _has_group(theirs, group)
    return found


@rule
def _prepares_a_move(scratch: Scratch, pool: Pool) -> bool:
    """Whether some next move is possible, or does more, only because this one was made."""
    moves, ours, theirs = scratch.moves, scratch.further[0], scratch.further[1]
    if _frees_a_card(pool, scratch.moved, scratch.binned, moves[0], moves[1]):
        return True
    for index in range(count_moves(moves[0])):
        action = nth_move(moves[0], index)
        if action == BELL or not holds(moves[1], action):
            continue
        play_on_copy(scratch, pool, ours, scratch.moved, action)
        play_on_copy(scratch, pool, theirs, scratch.binned, action)
        while ours.choosing != NO_CARD and theirs.choosing != NO_CARD:
            list_moves(ours, pool, moves[2])
            list_moves(theirs, pool, moves[3])
            call_at(scratch.engine, ours, pool, nth_move(moves[2], 0))
            call_at(scratch.engine, theirs, pool, nth_move(moves[3], 0))
        if ours.choosing != theirs.choosing:
            return True
        if _gains_by_ringing(scratch, pool, ours, theirs, 1):
            return True
        if ours.sides[0].purr > theirs.sides[0].purr and _frees_a_card(
            pool, ours, theirs, moves[2], moves[3]
        ):
            return True
    return False


@rule
def _drop_false_gains(root: State, pool: Pool, g: State, group: int) -> None:
    """An Echo twin is no gain, nor is taking back a minion that was well where it stood."""
    last = g.sides[0].hand_size - 1
    if last < 0:
        return
    newest = g.secrets[0].hand[last]
    if group < ITEM_GROUP:
        spent = root.secrets[0].hand[group]
        if pool.cards[spent.card].keywords[ECHO] and not spent.twin and newest.twin:
            remove_from_hand(g, 0, last)
            return
    printed = pool.cards[newest.card]
    if printed.first_step < printed.first_farewell or printed.cost <= g.sides[0].purr:
        return
    for lane in range(LANES):
        minion = root.sides[0].lanes[lane]
        left = minion.card == newest.card and g.sides[0].lanes[lane].card == NO_CARD
        safe = minion.health == minion.full_health and root.sides[1].lanes[lane].card == NO_CARD
        if left and safe and newest.known:
            remove_from_hand(g, 0, last)
            return


@rule
def _throw_away(g: State, group: int) -> None:
    side = g.sides[0]
    if group < ITEM_GROUP:
        remove_from_hand(g, 0, group)
    elif group < POWER_GROUP:
        close_up(side.items, group - ITEM_GROUP, side.item_count)
        side.item_count -= 1
    elif group == POWER_GROUP:
        side.power_used = 1
    else:
        drop_choice(g)


@rule
def _bell_is_idle(g: State, pool: Pool, legal: MoveSet) -> bool:
    found = False
    for index in range(g.sides[0].hand_size * (held_lanes(g.sides[0]) == 0)):
        is_minion = pool.cards[g.secrets[0].hand[index].card].type == CardType.MINION
        found |= is_minion and _has_group(legal, index)
    return found


@rule
def absurdity(scratch: Scratch, pool: Pool, action: int) -> int:
    """An Absurdity or 0, for a move in `scratch.root`."""
    root, moved, binned, group = scratch.root, scratch.moved, scratch.binned, GROUP_OF[action]
    list_moves(root, pool, scratch.moves[0])
    if action == BELL:
        return Absurdity.IDLE_BELL.value * _bell_is_idle(root, pool, scratch.moves[0])
    if group > CHOOSE_GROUP:
        return 0
    play_on_copy(scratch, pool, moved, root, action)
    if moved.result == Result.SEAT_1_WON:
        return Absurdity.SELF_HARM.value
    if moved.choosing != NO_CARD:  # judged when the choice is made
        return 0
    at_enemy = action + AIM_THEM - AIM_ME
    aims_at_me = action - GROUP_START[group] + (group == CHOOSE_GROUP) == AIM_ME
    hurts_me = aims_at_me and moved.sides[0].lives < root.sides[0].lives
    if hurts_me and not refusal_for(root, pool, at_enemy):
        play_on_copy(scratch, pool, binned, root, at_enemy)  # which has all the same side effects
        drop_choice(binned)
    else:
        copy_game(binned, root)
        _throw_away(binned, group)
        _drop_false_gains(root, pool, moved, group)
    is_item = ITEM_GROUP <= group < POWER_GROUP  # its gain must outlast the volley
    if not is_item and _gains_at_once(scratch, pool, moved, binned):
        return 0
    if _gains_by_ringing(scratch, pool, moved, binned, _BELLS_AHEAD):
        return 0
    if _gains(binned, moved):
        return Absurdity.SELF_HARM.value
    if group == CHOOSE_GROUP or _prepares_a_move(scratch, pool):  # a choice spends nothing
        return 0
    return Absurdity.WASTED_ITEM.value if is_item else Absurdity.WASTED_CARD.value
