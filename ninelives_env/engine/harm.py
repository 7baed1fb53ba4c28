"""Damage and healing, to minions and to owners."""

from ninecommon.engine.jit import inline_rule, rule

from .constants import NOBODY, OWNER, TRAP_SLOTS
from .events import announce
from .grammar import Event, Preview
from .memory import bounded, is_extended
from .places import locate, refer_to_spot
from .state import State
from .tables import Pool
from .traits import has_keyword, has_trait
from .vocabulary import IMMUNE, LIFESTEAL, NINE_LIVES, POISON, SHIELD

_MAX_THREAT = 2**30


@rule
def heal(g: State, pool: Pool, seat: int, holder: int, amount: int, source: int) -> None:
    side = g.sides[seat]
    if holder == OWNER:
        healed = max(0, min(amount, pool.lives - side.lives))
        side.lives += healed
    else:
        minion = side.lanes[holder]
        healed = max(0, min(amount, minion.full_health - minion.health))
        minion.health += healed
    if healed:
        announce(g, Event.HEALED.value, source, refer_to_spot(g, seat, holder), healed)


@rule
def _lands(g: State, pool: Pool, seat: int, holder: int, damage: int, source: int) -> bool:
    """False if it is warded off. Otherwise it is announced, and feeds Lifesteal."""
    traits = g.extras[seat].traits[holder]
    if has_trait(g, seat, holder, IMMUNE):
        return False
    if (traits.keywords >> SHIELD) & 1:
        traits.keywords &= ~(1 << SHIELD)
        return False
    announce(g, Event.DAMAGED.value, source, refer_to_spot(g, seat, holder), damage)
    place = locate(g, source)
    if has_keyword(g, pool, place, LIFESTEAL, True):
        heal(g, pool, place & 1, OWNER, damage, source)
    return True


@rule
def _damage_to_minion(g: State, pool: Pool, seat: int, lane: int, damage: int, source: int) -> int:
    if not _lands(g, pool, seat, lane, damage, source):
        return 0
    if has_keyword(g, pool, locate(g, source), POISON, True):
        return max(damage, g.sides[seat].lanes[lane].health)
    return damage


@inline_rule
def hurt_minion(g: State, pool: Pool, seat: int, lane: int, damage: int, source: int) -> None:
    if damage > 0 and is_extended(g):
        damage = _damage_to_minion(g, pool, seat, lane, damage, source)
    if damage <= 0:
        return
    minion = g.sides[seat].lanes[lane]
    if damage >= minion.health and minion.keywords[NINE_LIVES]:
        minion.health = 1
        minion.keywords[NINE_LIVES] = 0
    else:
        minion.health = max(0, minion.health - damage)


@rule
def hurt_owner(g: State, pool: Pool, seat: int, damage: int, source: int, is_strike: bool) -> None:
    if damage <= 0:
        return
    side = g.sides[seat]
    if is_extended(g):
        if not _lands(g, pool, seat, OWNER, damage, source):
            return
        extras = g.extras[seat]
        extras.damage_taken = bounded(extras.damage_taken + damage)
        absorbed = min(extras.armour, damage)
        extras.armour -= absorbed
        damage -= absorbed
    if seat != g.active and g.preview == Preview.THREAT:
        g.threat = min(g.threat + damage, _MAX_THREAT)
        return
    side.lives = max(0, side.lives - damage)
    if seat != g.active and side.trap_count > 0:
        level = g.depth - 1
        while level > 0 and g.stack[level].dying:  # owner-hit traps wait for all deaths
            level -= 1
        frame = g.stack[level]
        if is_strike:
            frame.strike_hits += 1
            frame.striker = source
        else:
            frame.other_hits = min(frame.other_hits + 1, TRAP_SLOTS)


@inline_rule
def suffer_fatigue(g: State, pool: Pool, seat: int) -> None:
    g.sides[seat].fatigue = bounded(g.sides[seat].fatigue + 1)
    hurt_owner(g, pool, seat, g.sides[seat].fatigue, NOBODY, False)
