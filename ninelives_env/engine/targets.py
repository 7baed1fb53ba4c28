"""Whom a step reaches."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import count_bits, nth_bit

from .board import held_lanes, spot_of
from .chance import below
from .constants import ALL_LANES, NOWHERE, OWNER, SEAT_SPOTS
from .state import Frame, State
from .vocabulary import Target, Toward
from .zones import Preview

# The groups of targets that a verb can take.
ONE_MINION = (
    Target.SELF,
    Target.OPPOSITE,
    Target.RANDOM_ENEMY,
    Target.RANDOM_FRIEND,
    Target.RANDOM_MINION,
    Target.THAT_MINION,
    Target.CHOSEN_ANY,
    Target.CHOSEN_MINION,
    Target.CHOSEN_FRIEND,
    Target.CHOSEN_ENEMY,
)
MINIONS = (
    *ONE_MINION,
    Target.ALL_FRIENDS,
    Target.OTHER_FRIENDS,
    Target.ADJACENT_FRIENDS,
    Target.ALL_ENEMIES,
    Target.ALL_MINIONS,
    Target.LIT_MINIONS,
)
OWNERS = (Target.MY_OWNER, Target.ENEMY_OWNER, Target.RANDOM_FOE)
HANDS = (Target.MY_HAND, Target.ENEMY_HAND)
EMPTY_LANES = (Target.CHOSEN_EMPTY_LANE, Target.THIS_LANE, Target.RANDOM_EMPTY_LANE)

_LANES = (*EMPTY_LANES, Target.ALL_EMPTY_LANES, Target.CHOSEN_LANE, Target.CHOSEN_DARK_LANE)
LANE_TARGET_BITS = sum(1 << target for target in _LANES)


@rule
def _one_of(g: State, spots: int) -> int:
    if spots == 0 or g.preview != Preview.OFF:
        return 0
    return 1 << nth_bit(spots, below(g, count_bits(spots)))


@rule
def _chosen(g: State, frame: Frame, target: int) -> int:
    if frame.aim == NOWHERE:
        return 0
    if (LANE_TARGET_BITS >> target) & 1 or frame.aim % SEAT_SPOTS == OWNER:
        return 1 << frame.aim
    return spot_of(g, frame.aim_id)


@rule
def spots_reached(g: State, frame: Frame, target: int) -> int:
    """A bit for each spot, as the step starts. A hand has the spot of its owner."""
    if target >= Target.CHOSEN_ANY:
        return _chosen(g, frame, target)
    near, far = frame.seat * SEAT_SPOTS, (1 - frame.seat) * SEAT_SPOTS
    friends = held_lanes(g.sides[frame.seat]) << near
    enemies = held_lanes(g.sides[1 - frame.seat]) << far
    lane = 0 if frame.lane == NOWHERE else 1 << frame.lane
    if target == Target.SELF:
        return spot_of(g, frame.self_id)
    if target == Target.THAT_MINION:
        return spot_of(g, frame.cause_id)
    if target == Target.OPPOSITE:
        return enemies & (lane << far)
    if (target == Target.MY_OWNER) | (target == Target.MY_HAND):
        return 1 << (near + OWNER)
    if (target == Target.ENEMY_OWNER) | (target == Target.ENEMY_HAND):
        return 1 << (far + OWNER)
    if target == Target.ALL_FRIENDS:
        return friends
    if target == Target.ALL_ENEMIES:
        return enemies
    if target == Target.ALL_MINIONS:
        return friends | enemies
    if target == Target.ADJACENT_FRIENDS:
        return friends & ((lane << 1 | lane >> 1) << near)
    if target == Target.RANDOM_ENEMY:
        return _one_of(g, enemies)
    if target == Target.RANDOM_FRIEND:
        return _one_of(g, friends)
    if target == Target.THIS_LANE:
        return lane << near
    if target == Target.ALL_EMPTY_LANES:
        return (ALL_LANES << near) & ~friends
    if target == Target.OTHER_FRIENDS:
        return friends & ~spot_of(g, frame.self_id)
    if target == Target.LIT_MINIONS:
        return (friends | enemies) & ((1 << near | 1 << far) << g.light)
    if target == Target.RANDOM_MINION:
        return _one_of(g, friends | enemies)
    if target == Target.RANDOM_FOE:
        return _one_of(g, enemies | 1 << (far + OWNER))
    if target == Target.RANDOM_EMPTY_LANE:
        return _one_of(g, (ALL_LANES << near) & ~friends)
    return 0


@rule
def lane_toward(g: State, seat: int, lane: int, toward: int, swapping: bool) -> int:
    """Where a minion moves or swaps to, or NOWHERE."""
    held, here = held_lanes(g.sides[seat]), 1 << lane
    if toward == Toward.LEFT:
        there = here >> 1
    elif toward == Toward.RIGHT:
        there = here << 1
    elif toward == Toward.LIGHT:
        there = 1 << g.light
    else:
        there = _one_of(g, held & ~here if swapping else ALL_LANES & ~held)
    there &= ALL_LANES & ~(here if swapping else held)
    return nth_bit(there, 0) if there else NOWHERE
