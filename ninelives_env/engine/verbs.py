"""The verbs of card steps. A new one is a member of `Verb` and a branch below, and no more."""

from enum import IntEnum
from typing import Self

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import count_bits, nth_bit

from .alterations import become_copy, silence, summon_copy, swap_stats, transform
from .board import (
    buff,
    exchange_lanes,
    hurt_minion,
    leave,
    raise_ghost,
    raise_wake,
    summon,
)
from .constants import FULL_LIVES, LANES, NOBODY, NOWHERE, OWNER, SEAT_SPOTS
from .counting import applies, number
from .digs import gain_dig
from .memory import bounded, bounded_change
from .state import Frame, State
from .tables import NO_CARD, Pool, Step
from .targets import (
    EMPTY_LANES,
    HANDS,
    LANE_TARGET_BITS,
    MINIONS,
    ONE_MINION,
    OWNERS,
    lane_toward,
    spots_reached,
)
from .vocabulary import LANTERN, LASTING, MARKED, PASSING, RUSH, Into, Target, Toward
from .zones import add_to_hand, draw, hurt_owner


class Verb(IntEnum):
    """Each member gives its number, its rules text, the fields that a step needs, the fields that
    it may have, and its targets. The card schema, the text and the card table follow from these.
    """

    sentence: str
    needed: set[str]
    optional: set[str]
    targets: tuple[Target, ...]

    def __new__(
        cls,
        number: int,
        sentence: str = "",
        needed: str = "",
        optional: str = "",
        targets: tuple[Target, ...] = (),
    ) -> Self:
        verb = int.__new__(cls, number)
        verb._value_ = number
        verb.sentence, verb.targets = sentence, targets
        verb.needed, verb.optional = set(needed.split()), set(optional.split())
        return verb

    DAMAGE = 1, "deal {amount} damage to {target}", "amount to", "lit_bonus", MINIONS + OWNERS
    HEAL = 2, "heal {target} for {amount}", "amount to", "", MINIONS + OWNERS
    BUFF = 3, "give {target} {stats}", "to", "attack health until", MINIONS
    GIVE = 4, "give {target} {keyword}", "keyword to", "until", MINIONS
    DESTROY = 5, "destroy {target}", "to", "", MINIONS
    RETURN_TO_HAND = 6, "return {target} to hand", "to", "", MINIONS
    SPARE_PART = (
        7, "leave a {stats} Spare Part in {target}",
        "to", "attack health", (*EMPTY_LANES, Target.ALL_EMPTY_LANES),
    )  # fmt: skip
    MOVE_LIGHT = 8, "move the light to {target}", "to", "", (Target.CHOSEN_LANE, Target.THIS_LANE)
    SUMMON = 9, "summon {amount} {card}", "card", "amount to", EMPTY_LANES
    DRAW = 10, "draw {amount}", "", "amount"
    GAIN_PURR = 11, "gain {amount} purr this turn", "", "amount"
    ADD_WAKE = 12, "gain {amount} Wake", "", "amount"
    DIG = 13, "dig in {source}", "source"
    CANCEL = 14, "cancel the spell"
    HOLD_LIGHT = 15, "the light stays after your next bell"
    RECALL_SPELL = 16, "return your last spell to hand"
    MOVE_SELF = 17, "move a friendly minion to {target}"  # Magnet only
    CHANGE_COST = 18, "{only} in {target} cost {change}", "amount to", "only", HANDS
    SILENCE = 19, "silence {target}", "to", "", MINIONS
    SLEEP = 20, "put {target} to sleep", "to", "", MINIONS
    MOVE = 21, "move {target} to {toward}", "to toward", "", MINIONS
    SWAP = 22, "swap {target} with the minion in {toward}", "to toward", "", ONE_MINION
    SWAP_STATS = 23, "swap the attack and health of {target}", "to", "", MINIONS
    COPY = 24, "copy {target} {into}", "to into", "", MINIONS
    TRANSFORM = 25, "transform {target} into {card}", "to card", "", MINIONS


@rule
def _affect_minion(
    g: State, pool: Pool, frame: Frame, step: Step, seat: int, lane: int,
    amount: int, attack: int, health: int,
) -> None:  # fmt: skip
    minion = g.sides[seat].lanes[lane]
    if step.verb == Verb.DAMAGE:
        hurt_minion(minion, amount + frame.charge + step.lit_bonus * (lane == g.light))
    elif step.verb == Verb.HEAL:
        minion.health = min(minion.health + amount, minion.full_health)
    elif step.verb == Verb.BUFF:
        buff(g, seat, lane, attack, health, step.passing != 0)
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
    elif step.verb == Verb.SILENCE:
        silence(g, pool, seat, lane)
    elif step.verb == Verb.SLEEP:
        minion.asleep = max(minion.asleep, 1 if seat == g.active else 2)
    elif step.verb == Verb.MOVE or step.verb == Verb.SWAP:
        new_lane = lane_toward(g, seat, lane, step.detail, step.verb == Verb.SWAP)
        if new_lane != NOWHERE:
            exchange_lanes(g, seat, lane, new_lane)
    elif step.verb == Verb.SWAP_STATS:
        swap_stats(g, seat, lane)
    elif step.verb == Verb.COPY:
        if step.detail == Into.HAND:
            add_to_hand(g, frame.seat, minion.card, True, False)
        elif step.detail == Into.BOARD:
            summon_copy(g, pool, frame.seat, seat, lane)
        else:
            become_copy(g, frame, seat, lane)
    elif step.verb == Verb.TRANSFORM:
        transform(g, pool, seat, lane, step.detail)


@rule
def _affect_owner(g: State, pool: Pool, frame: Frame, step: Step, seat: int, amount: int) -> None:
    """For the targets that are an owner or a hand."""
    side = g.sides[seat]
    if step.verb == Verb.DAMAGE:
        hurt_owner(g, seat, amount + frame.charge, NOBODY)
    elif step.verb == Verb.HEAL:
        side.lives = max(side.lives, min(side.lives + amount, FULL_LIVES))
    elif step.verb == Verb.CHANGE_COST:
        g.standing |= 1 << MARKED
        changes = g.marks[seat].cost_change
        for index in range(side.hand_size):
            card_type = pool.cards[g.secrets[seat].hand[index].card].type
            if (step.detail == 0) | (step.detail == card_type):
                changes[index] = bounded_change(changes[index] + amount)


@rule
def _affect_lane(
    g: State, pool: Pool, frame: Frame, step: Step, lane: int,
    amount: int, attack: int, health: int,
) -> None:  # fmt: skip
    side = g.sides[frame.seat]
    if step.verb == Verb.MOVE_LIGHT:
        if not g.yard_rules[LANTERN]:
            g.light = lane
    elif side.lanes[lane].card != NO_CARD:
        return
    elif step.verb == Verb.SPARE_PART:
        side.part_attack[lane] = bounded(side.part_attack[lane] + attack)
        side.part_health[lane] = bounded(side.part_health[lane] + health)
    elif step.verb == Verb.SUMMON:
        for _ in range(min(amount, LANES)):
            summon(g, pool, frame.seat, step.detail, lane)
    elif step.verb == Verb.MOVE_SELF:
        exchange_lanes(g, frame.seat, frame.lane, lane)


@rule
def _affect_player(g: State, pool: Pool, seat: int, step: Step, amount: int) -> None:
    """For the steps with no target."""
    side = g.sides[seat]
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
    """Targets are taken friends first and from the left, but a row moves right from the right."""
    if not applies(g, frame, step):
        return
    amount = number(g, pool, frame, step, step.amount)
    if step.target == Target.NONE:
        _affect_player(g, pool, frame.seat, step, amount)
        return
    attack = number(g, pool, frame, step, step.attack)
    health = number(g, pool, frame, step, step.health)
    from_right = step.verb == Verb.MOVE and step.detail == Toward.RIGHT
    friendly = ((1 << SEAT_SPOTS) - 1) << frame.seat * SEAT_SPOTS
    spots = spots_reached(g, frame, step.target)
    while spots:
        first = spots & friendly if spots & friendly else spots
        spot = nth_bit(first, count_bits(first) - 1 if from_right else 0)
        spots ^= 1 << spot
        seat, lane = spot // SEAT_SPOTS, spot % SEAT_SPOTS
        if lane == OWNER:
            _affect_owner(g, pool, frame, step, seat, amount)
        elif (LANE_TARGET_BITS >> step.target) & 1:
            _affect_lane(g, pool, frame, step, lane, amount, attack, health)
        else:
            _affect_minion(g, pool, frame, step, seat, lane, amount, attack, health)
