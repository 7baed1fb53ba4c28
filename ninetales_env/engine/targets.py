"""From a Target to a set of aims, as bits. Face-down cards are never among them."""

from ninecommon.engine.chance import stream_below
from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import count_bits, nth_bit

from .camp import creatures
from .constants import ALL_SLOTS, CAMP_SLOTS, GONE, ME, THEM
from .state import Effect, Slot, State
from .vocabulary import Target

_FRIENDS, _ENEMIES = ALL_SLOTS, ALL_SLOTS << CAMP_SLOTS


@inline_rule
def creature_at(g: State, seat: int, aim: int) -> Slot:
    return g.sides[seat ^ (aim // CAMP_SLOTS)].camp[aim % CAMP_SLOTS]


@rule
def candidates(g: State, seat: int, target: int) -> int:
    """The creatures on the side or sides that the Target speaks of, and the enemy for `any`."""
    both = creatures(g.sides[seat]) | creatures(g.sides[1 - seat]) << CAMP_SLOTS
    if target == Target.CHOSEN_ANY:
        return both | 1 << THEM
    if target in (Target.CHOSEN_CREATURE, Target.ALL_CREATURES):
        return both
    if target in (
        Target.ALL_FRIENDS,
        Target.ATTACKING_FRIENDS,
        Target.RANDOM_FRIEND,
        Target.CHOSEN_FRIEND,
    ):
        return both & _FRIENDS
    return both & _ENEMIES


@rule
def aims_of(g: State, effect: Effect, target: int) -> int:
    if target == Target.ME:
        return 1 << ME
    if target == Target.THEM:
        return 1 << THEM
    if target == Target.SELF or target >= Target.CHOSEN_ANY:
        return 0 if effect.aim == GONE else 1 << effect.aim
    if target == Target.FOE:
        foe = 0 if effect.aim == GONE else g.sides[effect.seat].camp[effect.aim].foe
        return 1 << (CAMP_SLOTS + foe - 1) if foe else 0
    found = candidates(g, effect.seat, target)
    if found == 0 or target <= Target.ALL_CREATURES:
        return found
    if target in (Target.RANDOM_FRIEND, Target.RANDOM_ENEMY):
        return 1 << nth_bit(found, stream_below(g.random, 0, count_bits(found)))
    kept, best = 0, 0
    for aim in range(THEM):
        if found >> aim & 1:
            creature = creature_at(g, effect.seat, aim)
            rank = creature.attack if target == Target.STRONGEST_ENEMY else -creature.health
            if target <= Target.ATTACKING_ENEMIES:
                kept |= creature.attacking << aim
            elif kept == 0 or rank > best:
                kept, best = 1 << aim, rank
    return kept
