"""Who may fight, and what damage does."""

from ninecommon.engine.jit import inline_rule, rule

from .camp import bury_the_dead
from .constants import CAMP_SLOTS, NO_CARD
from .state import Slot, State
from .tables import Pool
from .vocabulary import DRAIN, ROOTED, SHIELD, SMASH, SOAR, VENOM


@inline_rule
def can_attack(creature: Slot) -> bool:
    return creature.card != NO_CARD and creature.stunned + creature.keywords[ROOTED] == 0


@inline_rule
def can_block(creature: Slot) -> bool:
    return creature.card != NO_CARD and creature.stunned + creature.attacking == 0


@inline_rule
def can_reach(blocker: Slot, attacker: Slot) -> bool:
    return blocker.keywords[SOAR] >= attacker.keywords[SOAR]


@inline_rule
def blow(creature: Slot) -> int:
    """The damage that it deals in a fight."""
    return 0 if creature.stunned else creature.attack


@inline_rule
def slays(creature: Slot, foe: Slot) -> bool:
    if blow(creature) == 0 or foe.keywords[SHIELD]:
        return False
    return blow(creature) >= foe.health or creature.keywords[VENOM] != 0


@inline_rule
def damage_to_player(attacker: Slot, blocked: bool, blocker_health: int) -> int:
    if not blocked:
        return blow(attacker)
    return max(0, blow(attacker) - blocker_health) if attacker.keywords[SMASH] else 0


@rule
def hurt(creature: Slot, amount: int) -> None:
    if amount > 0 and creature.keywords[SHIELD]:
        creature.keywords[SHIELD] = 0
    else:
        creature.health = max(0, creature.health - amount)


@rule
def change_health(g: State, pool: Pool, seat: int, change: int) -> None:
    side = g.sides[seat]
    side.health = max(0, min(side.health + change, max(side.health, pool.start_health)))
    if side.health == 0:
        g.beaten |= 1 << seat


@rule
def deal_fight_damage(g: State, pool: Pool) -> None:
    """All at once: the players' share is summed before any creature is hurt."""
    change_0, change_1 = 0, 0
    for seat in range(2):
        dealt, drained = 0, 0
        for slot in range(CAMP_SLOTS):
            creature = g.sides[seat].camp[slot]
            through = 0
            if creature.attacking:
                in_the_way = g.sides[1 - seat].camp[creature.foe - 1].health if creature.foe else 0
                through = damage_to_player(creature, creature.blocked != 0, in_the_way)
            dealt += through
            if creature.keywords[DRAIN]:
                drained += blow(creature) if creature.foe else through
        change_0 += -dealt if seat else drained
        change_1 += drained if seat else -dealt
    change_health(g, pool, 0, change_0)
    change_health(g, pool, 1, change_1)
    for seat in range(2):
        for slot in range(CAMP_SLOTS):
            creature = g.sides[seat].camp[slot]
            if creature.foe:
                foe = g.sides[1 - seat].camp[creature.foe - 1]
                hurt(foe, foe.health if slays(creature, foe) else blow(creature))
    bury_the_dead(g, pool)
