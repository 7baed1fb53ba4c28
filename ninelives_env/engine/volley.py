"""One minion's strike."""

from ninecommon.engine.jit import inline_rule, rule

from .board import striking_attack
from .constants import LANES, OWNER
from .events import announce
from .grammar import Event
from .harm import hurt_minion, hurt_owner
from .memory import is_extended
from .places import refer_to_spot
from .state import State
from .tables import NO_CARD, Pool
from .traits import has_trait
from .vocabulary import CLAWS, DOCILE, HEALTH_CHANGED, PIERCE, STEALTH


@inline_rule
def strike_damage(g: State, pool: Pool, lane: int) -> int:
    """Of the active player's minion, or 0 if none there would strike."""
    minion = g.sides[g.active].lanes[lane]
    if (minion.card == NO_CARD) | (minion.asleep != 0) or has_trait(g, g.active, lane, DOCILE):
        return 0
    return striking_attack(g, pool, g.active, lane)


@inline_rule
def _reach(g: State, lane: int) -> int:
    return 1 if g.sides[g.active].lanes[lane].keywords[CLAWS] else 0


@rule
def announce_strike(g: State, pool: Pool, lane: int) -> None:
    enemy, reach = 1 - g.active, _reach(g, lane)
    striker = refer_to_spot(g, g.active, lane)
    for hit_lane in range(max(0, lane - reach), min(pool.lanes, lane + reach + 1)):
        is_open = g.sides[enemy].lanes[hit_lane].card == NO_CARD
        victim = refer_to_spot(g, enemy, OWNER if is_open else hit_lane)
        if hit_lane == lane:
            announce(g, Event.STRIKES.value, striker, victim, 0)
        announce(g, Event.STRUCK.value, striker, victim, 0)


@rule
def strike(g: State, pool: Pool, lane: int, damage: int, is_second: bool) -> None:
    seat, enemy, reach = g.active, 1 - g.active, _reach(g, lane)
    record = g.volley[lane + LANES * is_second]
    record.damage = damage
    g.doer = striker = refer_to_spot(g, seat, lane)
    for hit_lane in range(max(0, lane - reach), min(pool.lanes, lane + reach + 1)):
        victim = g.sides[enemy].lanes[hit_lane]
        if victim.card == NO_CARD:
            record.owner_lanes |= 1 << hit_lane
            hurt_owner(g, pool, enemy, damage, striker, True)
        else:
            record.minion_lanes |= 1 << hit_lane
            beyond = damage - victim.health
            hurt_minion(g, pool, enemy, hit_lane, damage, striker)
            if victim.health == 0 and has_trait(g, seat, lane, PIERCE):
                hurt_owner(g, pool, enemy, beyond, striker, True)
    if is_extended(g):
        g.extras[seat].traits[lane].keywords &= ~(1 << STEALTH)
    g.unsettled = 1
    g.stale |= HEALTH_CHANGED
