"""What each step of an effect does."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import count_bits

from .camp import (
    bounded,
    bury_the_dead,
    creatures,
    free_slot,
    leave_camp,
    place_creature,
    prepare_camp,
)
from .constants import CAMP_SLOTS, ME, NOWHERE, THEM
from .fight import change_health, hurt
from .piles import draw, recall, take_newest_spell, take_top_card, to_cemetery, to_hand
from .state import Effect, Side, State
from .tables import Pool, Step
from .targets import aims_of
from .vocabulary import CardType, Tally, Target, Verb


@rule
def amount_of(side: Side, pool: Pool, step: Step) -> int:
    if step.tally == Tally.LEVEL:
        return side.level
    if step.tally == Tally.FRIENDS:
        return count_bits(creatures(side))
    if step.tally == Tally.FALLEN:
        fallen = 0
        for index in range(side.cemetery_size):
            fallen += pool.cards[side.cemetery[index]].type == CardType.CREATURE
        return fallen
    return step.amount


@rule
def _affect_creature(g: State, pool: Pool, step: Step, amount: int, seat: int, slot: int) -> None:
    creature = g.sides[seat].camp[slot]
    if step.verb == Verb.DAMAGE:
        hurt(creature, amount)
    elif step.verb == Verb.HEAL:
        creature.health = min(creature.health + amount, creature.full_health)
    elif step.verb == Verb.BUFF:
        lasting = creature.attack - creature.passing_attack
        lasting = lasting if step.passing else bounded(lasting + step.attack)
        creature.attack = bounded(creature.attack + step.attack)
        creature.passing_attack = creature.attack - lasting
        creature.health = bounded(creature.health + step.health)
        creature.full_health = bounded(creature.full_health + step.health)
    elif step.verb == Verb.GIVE:
        creature.keywords[step.detail] = 1
    elif step.verb == Verb.DESTROY:
        creature.health = 0
    elif step.verb == Verb.STUN:
        creature.stunned = 1
    else:
        to_hand(g, pool, seat, creature.card)
        leave_camp(g, seat, slot)


@rule
def _affect_side(g: State, pool: Pool, step: Step, amount: int, seat: int) -> None:
    side = g.sides[seat]
    if step.verb == Verb.DRAW:
        draw(g, pool, seat, amount)
    elif step.verb == Verb.GAIN_POINTS:
        side.points = bounded(side.points + amount)
    elif step.verb == Verb.GAIN_LEVELS:
        side.level = bounded(side.level + amount)
    elif step.verb == Verb.HASTEN:
        prepare_camp(g, pool, seat, amount)
    elif step.verb == Verb.RECALL:
        recall(g, pool, seat, amount)
    elif step.verb == Verb.BURY:
        for _ in range(min(amount, g.sides[1 - seat].deck_size)):
            to_cemetery(g, pool, 1 - seat, take_top_card(g, 1 - seat))
    elif step.verb == Verb.SUMMON:
        for _ in range(min(amount, CAMP_SLOTS)):
            slot = free_slot(side, pool)
            if slot != NOWHERE:
                side.camp[slot].since = g.turn
                place_creature(g, pool, seat, slot, step.detail)
    elif g.cascade.length > 0:
        take_newest_spell(g, pool)


@rule
def run_effect(g: State, pool: Pool, effect: Effect) -> None:
    seat, bounds = effect.seat, pool.cards[effect.card].steps
    for index in range(bounds[effect.trigger], bounds[effect.trigger + 1]):
        step = pool.steps[index]
        amount = amount_of(g.sides[seat], pool, step)
        if step.target == Target.NONE:
            _affect_side(g, pool, step, amount, seat)
            continue
        aims = aims_of(g, effect, step.target)
        for aim in range(ME + 1):
            if aims >> aim & 1 == 0:
                continue
            if aim < THEM:
                _affect_creature(g, pool, step, amount, seat ^ aim // CAMP_SLOTS, aim % CAMP_SLOTS)
            else:
                change = amount if step.verb == Verb.HEAL else -amount
                change_health(g, pool, seat ^ (aim == THEM), change)
        bury_the_dead(g, pool)
