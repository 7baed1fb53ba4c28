"""The one loop that runs a game on to its next decision."""

from ninecommon.engine.jit import inline_rule, rule

from .camp import bounded, prepare_camp, set_off, set_off_camp
from .constants import CAMP_SLOTS, GONE
from .fight import deal_fight_damage
from .legal import could_answer
from .piles import draw, take_newest_spell
from .state import State
from .tables import Pool
from .verbs import run_effect
from .vocabulary import Phase, Result, Trigger


@rule
def _end_turn(g: State) -> None:
    g.turn_due = g.passes = 0
    for seat in range(2):
        g.sides[seat].played = 0
        for slot in range(CAMP_SLOTS):
            creature = g.sides[seat].camp[slot]
            creature.attack -= creature.passing_attack
            creature.passing_attack = creature.stunned = creature.foe = 0
            creature.attacking = creature.blocking = creature.blocked = 0


@rule
def _end_game(g: State, pool: Pool, result: int) -> None:
    _end_turn(g)
    while g.cascade.length > 0:
        take_newest_spell(g, pool)
    g.phase, g.result = Phase.OVER, result
    g.beaten = g.resolving = g.chain_next = g.chain_end = 0


@rule
def _start_turn(g: State, pool: Pool) -> None:
    _end_turn(g)
    g.initiative ^= g.turn > 0
    g.turn += 1
    g.phase, g.active = Phase.ACTIONS, g.initiative
    for order in range(2):
        seat = g.initiative ^ order
        draw(g, pool, seat, pool.draws_per_turn)
        g.sides[seat].points = bounded(g.sides[seat].points + pool.points_per_turn)
        set_off_camp(g, pool, Trigger.AT_TURN_START, seat)
    for order in range(2):
        seat = g.initiative ^ order
        prepare_camp(g, pool, seat, g.sides[seat].level)


@rule
def _resolve_newest_spell(g: State, pool: Pool) -> None:
    top = g.cascade.length - 1
    card, seat, aim = g.cascade.cards[top], g.cascade.seats[top], g.cascade.aims[top] - 1
    take_newest_spell(g, pool)
    if aim != GONE:
        set_off(g, pool, card, Trigger.CAST, seat, aim)
        set_off_camp(g, pool, Trigger.AFTER_SPELL, seat)


@rule
def _close_phase(g: State, pool: Pool) -> bool:
    """Go on if both seats have passed. In a window, one that could cast nothing is not asked."""
    if g.phase == Phase.ATTACK_WINDOW or g.phase == Phase.DEFENCE_WINDOW:
        while g.passes < 2 and not could_answer(g, pool, g.active):
            g.active = 1 - g.active
            g.passes += 1
    if g.passes < 2:
        return False
    g.active, g.passes = g.initiative, 0
    if g.phase == Phase.DEFENCE_WINDOW:
        deal_fight_damage(g, pool)
        g.turn_due = 1
        return True
    g.phase = Phase.ATTACKERS if g.phase == Phase.ACTIONS else Phase.DEFENDERS
    return False


@rule
def _final_result(g: State) -> int:
    if g.beaten == 0b11:
        return Result.DRAW.value
    if g.beaten:
        return Result.SEAT_1_WON.value if g.beaten == 0b01 else Result.SEAT_0_WON.value
    return Result.CUT_OFF.value


@inline_rule
def proceed(g: State, pool: Pool) -> bool:
    """Do the next thing. False once a decision is due, or the game is over."""
    if not g.beaten:
        if g.chain_next < g.chain_end:
            g.chain_next += 1
            run_effect(g, pool, g.chain[g.chain_next - 1])
            return True
        g.chain_next = g.chain_end = 0
        if g.cascade.length > 0:
            if not g.resolving:
                return False
            _resolve_newest_spell(g, pool)
            return True
        g.resolving = 0
        if not g.turn_due:
            return _close_phase(g, pool)
        if g.turn < pool.max_turns:
            _start_turn(g, pool)
            return True
    _end_game(g, pool, _final_result(g))
    return False


@rule
def resolve(g: State, pool: Pool) -> None:
    while proceed(g, pool):
        pass
