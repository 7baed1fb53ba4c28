"""The interpreter of card steps: what each verb does."""

from .board import buff, hurt_minion, leave, move_minion, raise_ghost, raise_wake, summon
from .constants import FULL_LIVES, LANES, NOBODY, NOWHERE, OWNER, SEAT_SPOTS
from .digs import gain_dig
from .jit import inline_rule, rule
from .memory import bounded, nth_bit
from .state import Frame, Side, State
from .tables import NO_CARD, Pool, Step
from .targets import spots_reached
from .vocabulary import BY_WAKE, LANTERN, LASTING, PASSING, RUSH, Condition, Target, Verb
from .zones import add_to_hand, draw, hurt_owner


@inline_rule
def _number(side: Side, written: int) -> int:
    return side.wake if written == BY_WAKE else written


@inline_rule
def _applies(g: State, frame: Frame, step: Step) -> bool:
    if step.condition == Condition.GATHERING:
        return frame.gathered != 0
    if step.condition == Condition.LIT:
        return frame.lane == g.light
    return g.sides[frame.seat].wake >= step.least_wake


@rule
def _affect_owner(g: State, frame: Frame, step: Step, seat: int) -> None:
    amount = _number(g.sides[frame.seat], step.amount)
    side = g.sides[seat]
    if step.verb == Verb.DAMAGE:
        hurt_owner(g, seat, amount + frame.charge, NOBODY)
    elif step.verb == Verb.HEAL:
        side.lives = max(side.lives, min(side.lives + amount, FULL_LIVES))


@rule
def _affect_minion(g: State, frame: Frame, step: Step, seat: int, lane: int) -> None:
    player, minion = g.sides[frame.seat], g.sides[seat].lanes[lane]
    amount = _number(player, step.amount)
    if step.verb == Verb.DAMAGE:
        hurt_minion(minion, amount + frame.charge + step.lit_bonus * (lane == g.light))
    elif step.verb == Verb.HEAL:
        minion.health = min(minion.health + amount, minion.full_health)
    elif step.verb == Verb.BUFF:
        buff(minion, _number(player, step.attack), _number(player, step.health), step.passing != 0)
    elif step.verb == Verb.GIVE:
        if minion.keywords[step.detail] != LASTING:
            minion.keywords[step.detail] = PASSING if step.passing else LASTING
        if step.detail == RUSH:
            minion.asleep = 0
    elif step.verb == Verb.DESTROY:
        minion.health = 0
    elif step.verb == Verb.RETURN_TO_HAND:
        add_to_hand(g, seat, minion.card, True, False)
        leave(g, seat, lane)


@rule
def _affect_lane(g: State, pool: Pool, frame: Frame, step: Step, lane: int) -> None:
    side = g.sides[frame.seat]
    if step.verb == Verb.MOVE_LIGHT:
        if not g.yard_rules[LANTERN]:
            g.light = lane
    elif side.lanes[lane].card != NO_CARD:
        return
    elif step.verb == Verb.SPARE_PART:
        side.part_attack[lane] = bounded(side.part_attack[lane] + _number(side, step.attack))
        side.part_health[lane] = bounded(side.part_health[lane] + _number(side, step.health))
    elif step.verb == Verb.SUMMON:
        for _ in range(min(_number(side, step.amount), LANES)):
            summon(g, pool, frame.seat, step.detail, lane)
    elif step.verb == Verb.MOVE_SELF:
        move_minion(g, frame.seat, frame.lane, lane)


@rule
def _affect_player(g: State, pool: Pool, seat: int, step: Step) -> None:
    side = g.sides[seat]
    amount = _number(side, step.amount)
    if step.verb == Verb.DRAW:
        for _ in range(amount):
            draw(g, seat)
    elif step.verb == Verb.SUMMON:
        for _ in range(min(amount, LANES)):
            summon(g, pool, seat, step.detail, NOWHERE)
    elif step.verb == Verb.GAIN_PURR:
        side.purr = bounded(side.purr + amount)
    elif step.verb == Verb.ADD_WAKE:
        for _ in range(min(raise_wake(side, amount), LANES)):
            raise_ghost(g, pool, seat, NOWHERE)
    elif step.verb == Verb.DIG:
        gain_dig(g, pool, seat, step.detail)
    elif step.verb == Verb.HOLD_LIGHT:
        side.light_held = 1
    elif step.verb == Verb.RECALL_SPELL:
        if side.last_spell != NO_CARD:
            add_to_hand(g, seat, side.last_spell, True, side.last_twin != 0)
    elif step.verb == Verb.CANCEL:
        spell = g.stack[0]
        spell.step = spell.end
        spell.follow_up = 0


@rule
def run_step(g: State, pool: Pool, frame: Frame, step: Step) -> None:
    if not _applies(g, frame, step):
        return
    if step.target == Target.NONE:
        _affect_player(g, pool, frame.seat, step)
        return
    spots = spots_reached(g, frame, step.target)
    while spots:
        spot = nth_bit(spots, 0)
        spots &= spots - 1
        seat, lane = spot // SEAT_SPOTS, spot % SEAT_SPOTS
        if lane == OWNER:
            _affect_owner(g, frame, step, seat)
        elif step.verb <= Verb.RETURN_TO_HAND:
            _affect_minion(g, frame, step, seat, lane)
        else:
            _affect_lane(g, pool, frame, step, lane)
