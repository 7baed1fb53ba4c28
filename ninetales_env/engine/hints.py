"""Sums and pairings that save a bot some arithmetic. They are made from the observation alone."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record

from .constants import CAMP_SLOTS, NO_CARD, THEM
from .fight import blow, can_block, damage_to_player, slays
from .state import Observation, Slot, SlotHint


@rule
def _pair(creature: Slot, foe: Slot, hint: SlotHint) -> None:
    hint.engaged = 1
    hint.foe_attack, hint.foe_health = blow(foe), foe.health
    hint.dies, hint.kills = slays(foe, creature), slays(creature, foe)


@inline_rule
def _sum_up(seen: Observation, enemy: int) -> None:
    side = seen.theirs if enemy else seen.mine
    other = seen.mine if enemy else seen.theirs
    sums, damage = seen.hints[enemy], 0
    for slot in range(CAMP_SLOTS):
        creature, hint = side.camp[slot], sums.slots[slot]
        if creature.card == NO_CARD:
            sums.face_down += creature.face_down
            hint.card = NO_CARD if enemy else seen.own.camp[slot]
            continue
        hint.card = creature.card
        hint.attacking = creature.attacking | (0 if enemy else seen.own.attacks[slot])
        hint.engaged |= creature.blocked | creature.blocking
        foe = creature.foe | (0 if enemy else seen.own.blocks[slot])
        if foe and not enemy:
            _pair(creature, other.camp[foe - 1], hint)
            _pair(other.camp[foe - 1], creature, seen.hints[1].slots[foe - 1])
        if hint.attacking:
            damage += damage_to_player(creature, hint.engaged != 0, hint.foe_health)
        sums.creatures += 1
        sums.at_home += can_block(creature) and hint.attacking + hint.engaged == 0
        sums.total_attack += blow(creature)
        sums.best_attack = max(sums.best_attack, blow(creature))
        sums.best_health = max(sums.best_health, creature.health)
    seen.hints[1 - enemy].damage_due = damage
    seen.hints[1 - enemy].health_after = max(0, other.health - damage)


@rule
def add_hints(seen: Observation) -> None:
    clear_record(seen.hints[0])
    clear_record(seen.hints[1])
    for enemy in range(2):
        _sum_up(seen, enemy)
    cascade = seen.cascade
    top = max(cascade.length - 1, 0)
    seen.newest_spell = cascade.cards[top]
    caster, aim = cascade.seats[top], cascade.aims[top] - 1
    if 0 <= aim < THEM:
        seen.hints[caster ^ aim // CAMP_SLOTS].slots[aim % CAMP_SLOTS].aimed_at = 1
    elif aim == THEM:
        seen.hints[1 - caster].aimed_at = 1
