"""What is legal. The masks and the reasons for a refusal come from the same functions."""

from enum import IntEnum

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, count_bits
from ninecommon.engine.move_sets import add_moves

from .actions import (
    ATTACK,
    BLOCK,
    CAST_CAMP,
    CAST_HAND,
    CONFIRM,
    LEVEL,
    MULLIGAN,
    PASS,
    PLAY,
    TARGET,
)
from .camp import free_slot
from .constants import CAMP_SLOTS, MAX_NUMBER, NOWHERE, OPENING_CARDS
from .fight import can_attack, can_block, can_reach
from .state import MoveSet, State
from .tables import Pool
from .targets import candidates
from .vocabulary import CardType, Phase


class Refusal(IntEnum):
    GAME_OVER = 1
    TARGET_FIRST = 2
    WRONG_MOMENT = 3
    NO_SUCH_CARD = 4
    TOO_MANY_SWAPS = 5
    TOO_FEW_POINTS = 6
    CAMP_FULL = 7
    OUT_OF_PLAYS = 8
    NOT_A_SPELL = 9
    NOT_READY = 10
    TOO_SLOW = 11
    NOTHING_TO_CANCEL = 12
    NO_TARGET = 13
    BAD_TARGET = 14
    CANNOT_ATTACK = 15
    CANNOT_BLOCK = 16
    ALREADY_CHOSEN = 17
    NO_ATTACKER = 18
    ALREADY_BLOCKED = 19
    OUT_OF_REACH = 20
    TOP_LEVEL = 21


@inline_rule
def is_secret(phase: int) -> bool:
    return phase in (Phase.MULLIGAN, Phase.ATTACKERS, Phase.DEFENDERS)


@inline_rule
def _is_free_to_act(g: State) -> bool:
    return g.phase == Phase.ACTIONS and g.cascade.length == 0


@rule
def _entry_refusal(g: State, pool: Pool, seat: int) -> int:
    """Why no card at all can go from this seat's hand to its camp. It rests on public facts."""
    side = g.sides[seat]
    if side.points < pool.play_cost:
        return Refusal.TOO_FEW_POINTS.value
    if side.played >= pool.plays_per_turn:
        return Refusal.OUT_OF_PLAYS.value
    return Refusal.CAMP_FULL.value if free_slot(side, pool) == NOWHERE else 0


@rule
def could_answer(g: State, pool: Pool, seat: int) -> bool:
    """Whether, for all the other seat knows, this one holds a quick spell that it can cast."""
    side = g.sides[seat]
    for slot in range(CAMP_SLOTS):
        if side.camp[slot].face_down:
            return True
    return side.hand_size > 0 and _entry_refusal(g, pool, seat) == 0


@rule
def _cast_refusal(g: State, pool: Pool, card: int, preparation: int) -> int:
    spell = pool.cards[card]
    if spell.type < CardType.SLOW_SPELL:
        return Refusal.NOT_A_SPELL.value
    if preparation > 0:
        return Refusal.NOT_READY.value
    if spell.type == CardType.SLOW_SPELL and not _is_free_to_act(g):
        return Refusal.TOO_SLOW.value
    if spell.cancels and g.cascade.length == 0:
        return Refusal.NOTHING_TO_CANCEL.value
    if spell.choice and candidates(g, g.active, spell.choice) == 0:
        return Refusal.NO_TARGET.value
    return 0


@inline_rule
def _hand_cast_refusal(g: State, pool: Pool, index: int) -> int:
    card = g.secrets[g.active].hand[index]
    return _cast_refusal(g, pool, card, pool.cards[card].preparation - g.sides[g.active].level)


@inline_rule
def _camp_cast_refusal(g: State, pool: Pool, slot: int) -> int:
    secrets = g.secrets[g.active]
    return _cast_refusal(g, pool, secrets.camp[slot], secrets.preparation[slot])


@inline_rule
def _level_refusal(g: State, pool: Pool) -> int:
    side, wanted = g.sides[g.active], g.secrets[g.active].levels + 1
    if side.points < wanted * pool.level_cost:
        return Refusal.TOO_FEW_POINTS.value
    return Refusal.TOP_LEVEL.value if side.level + wanted > MAX_NUMBER else 0


@rule
def mulligan_refusal(g: State, pool: Pool, seat: int, swapped: int) -> int:
    if swapped >> g.sides[seat].hand_size:
        return Refusal.NO_SUCH_CARD.value
    limit = min(pool.mulligan_cards, g.sides[seat].deck_size)
    return Refusal.TOO_MANY_SWAPS.value if count_bits(swapped) > limit else 0


@inline_rule
def _attack_refusal(g: State, slot: int) -> int:
    if not can_attack(g.sides[g.active].camp[slot]):
        return Refusal.CANNOT_ATTACK.value
    return Refusal.ALREADY_CHOSEN.value if g.secrets[g.active].attacks[slot] else 0


@rule
def block_refusal(g: State, seat: int, slot: int, enemy_slot: int) -> int:
    blocker, attacker = g.sides[seat].camp[slot], g.sides[1 - seat].camp[enemy_slot]
    blocks = g.secrets[seat].blocks
    if not can_block(blocker):
        return Refusal.CANNOT_BLOCK.value
    if blocks[slot]:
        return Refusal.ALREADY_CHOSEN.value
    if not attacker.attacking:
        return Refusal.NO_ATTACKER.value
    for other in range(CAMP_SLOTS):
        if blocks[other] == 1 + enemy_slot:
            return Refusal.ALREADY_BLOCKED.value
    return 0 if can_reach(blocker, attacker) else Refusal.OUT_OF_REACH.value


@inline_rule
def _choices(g: State, pool: Pool) -> int:
    return candidates(g, g.active, pool.cards[g.cascade.cards[g.cascade.length - 1]].choice)


@rule
def refusal_for(g: State, pool: Pool, action: int) -> int:
    """A Refusal, or 0 if the action is legal."""
    if g.phase == Phase.OVER:
        return Refusal.GAME_OVER.value
    if g.cascade.choosing:
        if not TARGET <= action < ATTACK:
            return Refusal.TARGET_FIRST.value
        return 0 if _choices(g, pool) >> (action - TARGET) & 1 else Refusal.BAD_TARGET.value
    if action == LEVEL:
        return _level_refusal(g, pool)
    if g.phase == Phase.MULLIGAN:
        if action < PLAY:
            return mulligan_refusal(g, pool, g.active, action - MULLIGAN)
    elif action == (CONFIRM if is_secret(g.phase) else PASS):
        return 0
    elif g.phase == Phase.ATTACKERS:
        if ATTACK <= action < BLOCK:
            return _attack_refusal(g, action - ATTACK)
    elif g.phase == Phase.DEFENDERS:
        if BLOCK <= action < LEVEL:
            pair = action - BLOCK
            return block_refusal(g, g.active, pair // CAMP_SLOTS, pair % CAMP_SLOTS)
    elif CAST_CAMP <= action < TARGET:
        return _camp_cast_refusal(g, pool, action - CAST_CAMP)
    elif (PLAY if _is_free_to_act(g) else CAST_HAND) <= action < CAST_CAMP:
        index = action - (PLAY if action < CAST_HAND else CAST_HAND)
        if index >= g.sides[g.active].hand_size:
            return Refusal.NO_SUCH_CARD.value
        refusal = _entry_refusal(g, pool, g.active)
        return refusal if refusal or action < CAST_HAND else _hand_cast_refusal(g, pool, index)
    return Refusal.WRONG_MOMENT.value


@rule
def list_moves(g: State, pool: Pool, moves: MoveSet) -> None:
    clear_record(moves)
    seat = g.active
    side = g.sides[seat]
    if g.phase == Phase.OVER:
        return
    if g.cascade.choosing:
        add_moves(moves, TARGET, _choices(g, pool))
        return
    add_moves(moves, LEVEL, int(_level_refusal(g, pool) == 0))
    if g.phase == Phase.MULLIGAN:
        for swapped in range(1 << min(side.hand_size, OPENING_CARDS)):
            add_moves(moves, MULLIGAN + swapped, int(mulligan_refusal(g, pool, seat, swapped) == 0))
    elif g.phase == Phase.ATTACKERS:
        add_moves(moves, CONFIRM, 1)
        for slot in range(CAMP_SLOTS):
            add_moves(moves, ATTACK + slot, int(_attack_refusal(g, slot) == 0))
    elif g.phase == Phase.DEFENDERS:
        add_moves(moves, CONFIRM, 1)
        for enemy_slot in range(CAMP_SLOTS):
            if g.sides[1 - seat].camp[enemy_slot].attacking:
                for slot in range(CAMP_SLOTS):
                    if block_refusal(g, seat, slot, enemy_slot) == 0:
                        add_moves(moves, BLOCK + slot * CAMP_SLOTS + enemy_slot, 1)
    else:
        add_moves(moves, PASS, 1)
        for slot in range(CAMP_SLOTS):
            if side.camp[slot].face_down and _camp_cast_refusal(g, pool, slot) == 0:
                add_moves(moves, CAST_CAMP + slot, 1)
        if side.hand_size > 0 and _entry_refusal(g, pool, seat) == 0:
            for index in range(side.hand_size):
                add_moves(moves, PLAY + index, int(_is_free_to_act(g)))
                add_moves(moves, CAST_HAND + index, int(_hand_cast_refusal(g, pool, index) == 0))
