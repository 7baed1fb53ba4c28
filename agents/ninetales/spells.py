"""What a 9Tales spell is worth to `greedy` right now, in rough points of attack and health."""

from ninecommon.engine.jit import rule
from ninetales_env.engine.constants import CAMP_SLOTS, NO_CARD, NOWHERE, THEM
from ninetales_env.engine.state import Observation, Slot
from ninetales_env.engine.tables import Pool, Step
from ninetales_env.engine.verbs import amount_of
from ninetales_env.engine.vocabulary import KEYWORDS, ROOTED, SHIELD, Target, Trigger, Verb

WIN = 100.0
_CARD, _POINT, _HEALTH = 3.0, 1.0, 0.6


@rule
def worth(creature: Slot) -> float:
    keywords = 0
    for keyword in range(KEYWORDS):
        keywords += creature.keywords[keyword] * (keyword != ROOTED)
    return 1.0 + creature.attack + 0.7 * creature.health + keywords


@rule
def _help_to(seen: Observation, step: Step, amount: int, aim: int) -> float:
    """How much a step helps a creature. Harm is negative."""
    enemy, slot = aim // CAMP_SLOTS, aim % CAMP_SLOTS
    creature = (seen.theirs if enemy else seen.mine).camp[slot]
    hint = seen.hints[enemy].slots[slot]
    fights = hint.attacking + hint.engaged > 0
    if step.verb == Verb.DAMAGE:
        is_fatal = amount >= creature.health and not creature.keywords[SHIELD]
        return -worth(creature) if is_fatal else -0.3 * amount
    if step.verb == Verb.DESTROY or creature.health + step.health <= 0:
        return -worth(creature)
    if step.verb == Verb.RETURN_TO_HAND:
        return -0.5 * worth(creature)
    if step.verb == Verb.STUN:
        return -(1.0 if fights else 0.5) * creature.attack
    if step.verb == Verb.HEAL:
        return 0.7 * min(amount, creature.full_health - creature.health)
    if step.verb == Verb.GIVE:
        gain = (1 - creature.keywords[step.detail]) * (1 + 0.3 * creature.attack)
        return -gain if step.detail == ROOTED else gain
    attack = max(step.attack, -creature.attack) * (fights or not step.passing)
    is_saved = hint.dies and creature.health + step.health > hint.foe_attack
    return attack + 0.7 * step.health + is_saved * worth(creature)


@rule
def _on_player(seen: Observation, step: Step, amount: int, is_enemy: bool) -> float:
    if step.verb == Verb.HEAL:
        gain = _HEALTH * amount * (0.5 if seen.hints[int(is_enemy)].health_after > 12 else 1.0)
    else:
        gain = -WIN if amount >= (seen.theirs if is_enemy else seen.mine).health else -0.5 * amount
    return -gain if is_enemy else gain


@rule
def _on_group(seen: Observation, step: Step, amount: int) -> float:
    target = step.target
    is_friendly = target in (Target.ALL_FRIENDS, Target.ATTACKING_FRIENDS, Target.RANDOM_FRIEND)
    needs_attack = target in (Target.ATTACKING_FRIENDS, Target.ATTACKING_ENEMIES)
    total, count = 0.0, 0
    for aim in range(THEM):
        enemy = aim // CAMP_SLOTS
        creature = (seen.theirs if enemy else seen.mine).camp[aim % CAMP_SLOTS]
        is_reached = target == Target.ALL_CREATURES or is_friendly != enemy
        if is_reached and creature.card != NO_CARD and creature.attacking >= needs_attack:
            total += (1 - 2 * enemy) * _help_to(seen, step, amount, aim)
            count += 1
    return total / max(count, 1) if target >= Target.RANDOM_FRIEND else total


@rule
def _on_own_side(seen: Observation, pool: Pool, step: Step, amount: int) -> float:
    mine, sums = seen.mine, seen.hints[0]
    if step.verb == Verb.DRAW:
        return _CARD * amount if amount < mine.deck_size else -WIN
    if step.verb == Verb.GAIN_POINTS:
        return _POINT * amount
    if step.verb == Verb.GAIN_LEVELS:
        return _POINT * amount * pool.level_cost
    if step.verb == Verb.HASTEN:
        return 0.5 * amount * sums.face_down
    if step.verb == Verb.RECALL:
        return _CARD * min(amount, mine.cemetery_size // 2)
    if step.verb == Verb.BURY:
        return WIN if amount >= seen.theirs.deck_size else 0.0
    if step.verb == Verb.SUMMON:
        token, room = pool.cards[step.detail], pool.camp_size - sums.creatures - sums.face_down
        return (token.attack + 0.7 * token.health) * min(amount, room)
    return _CARD


@rule
def spell_worth(seen: Observation, pool: Pool, card: int, aim: int) -> float:
    """`aim` is its target, if it has one."""
    total, bounds = 0.0, pool.cards[card].steps
    for index in range(bounds[Trigger.CAST.value], bounds[Trigger.CAST.value + 1]):
        step = pool.steps[index]
        amount = amount_of(seen.mine, pool, step)
        if step.target == Target.NONE:
            total += _on_own_side(seen, pool, step, amount)
        elif step.target <= Target.THEM:
            total += _on_player(seen, step, amount, step.target == Target.THEM)
        elif step.target < Target.CHOSEN_ANY:
            total += _on_group(seen, step, amount)
        elif aim == THEM:
            total += _on_player(seen, step, amount, True)
        else:
            total += (1 if aim < CAMP_SLOTS else -1) * _help_to(seen, step, amount, aim)
    return total


@rule
def best_spell_worth(seen: Observation, pool: Pool, card: int) -> float:
    choice = pool.cards[card].choice
    if not choice:
        return spell_worth(seen, pool, card, NOWHERE)
    best = spell_worth(seen, pool, card, THEM) if choice == Target.CHOSEN_ANY else -WIN
    for aim in range(THEM):
        is_enemy = aim >= CAMP_SLOTS
        is_barred = choice == (Target.CHOSEN_FRIEND if is_enemy else Target.CHOSEN_ENEMY)
        if not is_barred and (seen.theirs if is_enemy else seen.mine).camp[aim % CAMP_SLOTS].card:
            best = max(best, spell_worth(seen, pool, card, aim))
    return best
