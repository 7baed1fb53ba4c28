"""The first part of a legal move. `resolve` then runs whatever it set off."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import close_up

from .actions import ATTACK, BLOCK, CAST_CAMP, CAST_HAND, LEVEL, MULLIGAN, PASS, PLAY, TARGET
from .camp import free_slot, prepare
from .choices import confirm
from .constants import CAMP_SLOTS, NO_CARD, OPENING_CARDS
from .legal import could_answer, is_secret
from .state import State
from .tables import Pool
from .vocabulary import CardType


@rule
def _pay_for(g: State, pool: Pool, index: int) -> int:
    """Take a card from the mover's hand."""
    side, hand = g.sides[g.active], g.secrets[g.active].hand
    card = hand[index]
    close_up(hand, index, side.hand_size)
    side.hand_size -= 1
    side.points -= pool.play_cost
    side.played += 1
    return card


@rule
def _play(g: State, pool: Pool, card: int) -> None:
    """Even a quick spell gives the move away here, or keeping it would show the card's type."""
    seat = g.active
    side, slot = g.sides[seat], free_slot(g.sides[seat], pool)
    side.camp[slot].face_down, side.camp[slot].since = 1, g.turn
    g.secrets[seat].camp[slot] = card
    g.secrets[seat].preparation[slot] = pool.cards[card].preparation
    prepare(g, pool, seat, slot, side.level)
    g.active, g.passes = 1 - seat, 0


@rule
def _offer_answer(g: State, pool: Pool) -> None:
    """The newest spell is complete: ask the other seat, or close the cascade."""
    cascade, other = g.cascade, 1 - g.active
    if pool.cards[cascade.cards[cascade.length - 1]].type == CardType.SLOW_SPELL:
        g.active, g.resolving = other, 1
    elif cascade.length < pool.cascade_limit and could_answer(g, pool, other):
        g.active = other
    else:
        g.active, g.resolving = cascade.seats[0], 1


@rule
def _cast(g: State, pool: Pool, card: int) -> None:
    cascade = g.cascade
    cascade.cards[cascade.length], cascade.seats[cascade.length] = card, g.active
    cascade.length += 1
    g.sides[g.active].races[pool.cards[card].race] = 1
    g.passes = 0
    if pool.cards[card].choice:
        cascade.choosing = 1
    else:
        _offer_answer(g, pool)


@rule
def begin_move(g: State, pool: Pool, action: int) -> None:
    side, secrets, cascade = g.sides[g.active], g.secrets[g.active], g.cascade
    if action < PLAY:
        for index in range(OPENING_CARDS):
            secrets.swapped[index] = (action - MULLIGAN) >> index & 1
        confirm(g, pool)
    elif action < CAST_HAND:
        _play(g, pool, _pay_for(g, pool, action - PLAY))
    elif action < CAST_CAMP:
        _cast(g, pool, _pay_for(g, pool, action - CAST_HAND))
    elif action < TARGET:
        place, card = side.camp[action - CAST_CAMP], secrets.camp[action - CAST_CAMP]
        place.face_down = place.since = place.progress = 0
        secrets.camp[action - CAST_CAMP] = NO_CARD
        _cast(g, pool, card)
    elif action < ATTACK:
        cascade.aims[cascade.length - 1], cascade.choosing = 1 + action - TARGET, 0
        _offer_answer(g, pool)
    elif action < BLOCK:
        secrets.attacks[action - ATTACK] = 1
    elif action < LEVEL:
        secrets.blocks[(action - BLOCK) // CAMP_SLOTS] = 1 + (action - BLOCK) % CAMP_SLOTS
    elif action == LEVEL and is_secret(g.phase):
        secrets.levels += 1
    elif action == LEVEL:
        side.level += 1
        side.points -= pool.level_cost
    elif action == PASS and cascade.length > 0:
        g.active, g.resolving = cascade.seats[0], 1
    elif action == PASS:
        g.active = 1 - g.active
        g.passes += 1
    else:
        confirm(g, pool)
