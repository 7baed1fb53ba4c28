"""Whom a step reaches."""

from .board import held_lanes, spot_of
from .chance import below
from .constants import ALL_LANES, NOWHERE, OWNER, SEAT_SPOTS
from .jit import rule
from .memory import count_bits, nth_bit
from .state import Frame, State
from .vocabulary import Target
from .zones import Preview


@rule
def _one_of(g: State, spots: int) -> int:
    if spots == 0 or g.preview != Preview.OFF:
        return 0
    return 1 << nth_bit(spots, below(g, count_bits(spots)))


@rule
def _chosen(g: State, frame: Frame, target: int) -> int:
    if frame.aim == NOWHERE:
        return 0
    is_lane = Target.CHOSEN_EMPTY_LANE <= target <= Target.CHOSEN_DARK_LANE
    if is_lane or frame.aim % SEAT_SPOTS == OWNER:
        return 1 << frame.aim
    return spot_of(g, frame.aim_id)


@rule
def spots_reached(g: State, frame: Frame, target: int) -> int:
    """A bit for each spot, as the step starts."""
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
    if target == Target.MY_OWNER:
        return 1 << (near + OWNER)
    if target == Target.ENEMY_OWNER:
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
    return 0
