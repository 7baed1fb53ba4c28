"""What each verb does. A new one is a member of `Verb` and a branch here."""

from ninecommon.engine.instructions import rarely
from ninecommon.engine.jit import inline_rule, rule

from .alterations import (
    become_copy,
    set_attack,
    set_health,
    silence,
    summon_copy,
    swap_stats,
    transform,
)
from .board import buff, exchange, give_keyword, lane_toward, leave, raise_ghost, raise_wake
from .chance import below
from .constants import LANES, MAX_REPEATS, NOBODY, NOWHERE, OWNER, PILE_SIZE
from .counting import holds, number
from .digs import gain_dig
from .events import announce
from .grammar import (
    IT,
    NAMES_MADE,
    NAMES_RESULTS,
    NAMES_TARGETS,
    SELF,
    Event,
    FrameKind,
    Pick,
    Preview,
    Stat,
)
from .harm import heal, hurt_minion, hurt_owner
from .memory import bounded, bounded_change, is_extended
from .places import (
    BOARD,
    HAND,
    LANE,
    card_at,
    index_in,
    is_minion,
    last_place,
    name_it,
    refer_to,
    refer_to_spot,
    zone_of,
)
from .selectors import select
from .state import Frame, State
from .stats import cost_with_marks, plain_sum, stat_at
from .tables import NO_CARD, Pool, Step
from .traits import add_grant, bells_until
from .transfers import deliver, discard, is_public, transfer
from .verbs import Verb
from .vocabulary import (
    DOUBLE_SPELLS,
    FROM_AURA,
    HEALING_HARMS,
    LANTERN,
    MARKED,
    MINION_KEYWORDS,
    POWER_DAMAGE,
    SPELL_DAMAGE,
    CardType,
    Into,
    Toward,
)
from .zones import add_to_hand, draw, remove_trap, show

_MOST_DOUBLINGS = 14


@rule
def _boosted(g: State, frame: Frame, amount: int, harms: bool) -> int:
    """Damage or healing, with what the player's modifiers add to a spell or a power."""
    if not is_extended(g) or not FrameKind.SPELL <= frame.kind <= FrameKind.POWER:
        return amount
    modifiers = g.extras[frame.seat].modifiers
    amount += harms * modifiers[SPELL_DAMAGE if frame.kind == FrameKind.SPELL else POWER_DAMAGE]
    return bounded(amount) << max(0, min(modifiers[DOUBLE_SPELLS], _MOST_DOUBLINGS))


@rule
def _hurt(g: State, pool: Pool, seat: int, holder: int, damage: int, source: int) -> None:
    if holder == OWNER:
        hurt_owner(g, pool, seat, damage, source, False)
    else:
        hurt_minion(g, pool, seat, holder, damage, source)


@rule
def _hurt_or_heal(
    g: State, pool: Pool, frame: Frame, step: Step, seat: int, holder: int, amount: int
) -> None:
    harms = step.verb == Verb.DAMAGE
    if harms:
        amount += frame.charge + step.lit_bonus * (holder == g.light)
    elif is_extended(g):
        harms = g.extras[frame.seat].modifiers[HEALING_HARMS] > 0
    amount = _boosted(g, frame, amount, harms)
    if harms:
        _hurt(g, pool, seat, holder, amount, frame.anchors[SELF])
    else:
        heal(g, pool, seat, holder, amount, frame.anchors[SELF])


@rule
def _split(g: State, pool: Pool, frame: Frame, amount: int, count: int) -> None:
    """One point of it. The step runs again for the next, once this one's deaths are over."""
    if frame.hits == 0:
        frame.hits = min(_boosted(g, frame, max(0, amount) + frame.charge, True), MAX_REPEATS)
    frame.hits = max(0, frame.hits) * (count > 0)
    if frame.hits > 0:
        place = g.reached[0]
        if zone_of(place) == BOARD:
            _hurt(g, pool, place & 1, index_in(place), 1, frame.anchors[SELF])
        frame.hits -= 1
        frame.step -= frame.hits > 0


@rule
def _strike_with(g: State, pool: Pool, frame: Frame, step: Step, place: int, start: int) -> None:
    """Each striker deals its attack, as its own damage."""
    for slot in range(start, select(g, pool, frame, step.origin, start, place)):
        striker = g.reached[slot] + 0
        if is_minion(striker) and zone_of(place) == BOARD and striker != place:
            g.doer = refer_to(g, striker)
            attack = stat_at(g, pool, frame, striker, Stat.ATTACK.value)
            _hurt(g, pool, place & 1, index_in(place), attack, g.doer)


@rule
def _affect_minion(
    g: State, pool: Pool, frame: Frame, step: Step, seat: int, lane: int,
    amount: int, attack: int, health: int,
) -> None:  # fmt: skip
    minion = g.sides[seat].lanes[lane]
    if step.verb == Verb.BUFF:
        buff(g, seat, lane, attack, health, step.until != 0)
    elif step.verb == Verb.DESTROY:
        minion.health = 0
    elif step.verb == Verb.RETURN_TO_HAND:
        deliver(g, pool, frame, seat, minion.card, Into.HAND.value, NOWHERE, True)
        leave(g, seat, lane)
    elif step.verb == Verb.SILENCE:
        silence(g, pool, seat, lane)
    elif step.verb == Verb.SLEEP:
        minion.asleep = max(minion.asleep, 1 if seat == g.active else 2)
    elif step.verb == Verb.WAKE_UP:
        minion.asleep = 0
    elif step.verb == Verb.MOVE or step.verb == Verb.SWAP:
        new_lane = lane_toward(g, pool, seat, lane, step.detail, step.verb == Verb.SWAP)
        if new_lane != NOWHERE:
            exchange(g, pool, seat, lane, seat, new_lane)
    elif step.verb == Verb.SWAP_STATS:
        swap_stats(g, seat, lane)
    elif step.verb == Verb.SET_ATTACK:
        set_attack(g, seat, lane, bounded(amount))
    elif step.verb == Verb.SET_HEALTH:
        set_health(g, seat, lane, bounded(amount))
    elif step.verb == Verb.WOUND:
        minion.health = min(bounded(amount), minion.full_health)
    elif step.verb == Verb.COPY:
        if step.into == Into.SELF:
            become_copy(g, pool, frame, seat, lane)
        elif step.into != Into.BOARD:
            deliver(g, pool, frame, frame.seat, minion.card, step.into, NOWHERE, True)
        else:
            place = summon_copy(g, pool, frame.seat, seat, lane)
            if place:
                name_it(g, frame, place)


@rule
def _cancel(g: State) -> None:
    """A spell comes to nothing, a trap is lost, and a minion goes without its Purrcry."""
    side, cast = g.sides[g.active], g.stack[0]
    if cast.kind != FrameKind.SPELL and cast.kind != FrameKind.MINION:
        return
    cast.step = cast.end
    cast.follow_up = cast.replays = 0
    if cast.kind == FrameKind.SPELL and cast.anchors[SELF] != NOBODY:
        cast.anchors[SELF] = NOBODY  # so that no trigger hears it as played
        newest = side.trap_count - 1
        if newest >= 0 and g.secrets[g.active].traps[newest] == cast.card:
            remove_trap(g, g.active, newest)
            show(side, cast.card)


@rule
def _affect_player(g: State, pool: Pool, frame: Frame, step: Step, seat: int, amount: int) -> None:
    side, extras = g.sides[seat], g.extras[seat]
    if step.verb == Verb.DRAW:
        for _ in range(amount):
            place = draw(g, pool, seat)
            if place and pool.extended and g.preview == Preview.OFF:
                name_it(g, frame, place)
    elif step.verb == Verb.GAIN_PURR:
        side.purr = bounded(side.purr + amount)
    elif step.verb == Verb.GAIN_MAX_PURR:
        side.max_purr = min(bounded(side.max_purr + amount), max(pool.max_purr, side.max_purr))
    elif step.verb == Verb.GAIN_ARMOUR:
        extras.armour = bounded(extras.armour + amount)
        if amount > 0:
            announce(g, Event.ARMOURED.value, refer_to_spot(g, seat, OWNER), NOBODY, amount)
    elif step.verb == Verb.SET_HEALTH:
        if g.preview != Preview.THREAT or seat == g.active:
            side.lives = bounded(amount)
    elif step.verb == Verb.READY_POWER:
        side.power_used = 0
    elif step.verb == Verb.ADD_WAKE:
        for _ in range(min(raise_wake(side, bounded(amount)), LANES)):
            raise_ghost(g, pool, seat, NOWHERE)
    elif step.verb == Verb.DIG:  # its amount is 0, or 1 more than the ability with its filter
        gain_dig(g, pool, seat, step.detail, frame.card if amount else NO_CARD, amount - 1)
    elif step.verb == Verb.HOLD_LIGHT:
        side.light_held = 1
    elif step.verb == Verb.RECALL_SPELL:
        if side.last_spell != NO_CARD:
            add_to_hand(g, pool, seat, side.last_spell, True, side.last_twin != 0)
    elif step.verb == Verb.CANCEL:
        _cancel(g)


@rule
def _affect_holder(
    g: State, pool: Pool, frame: Frame, step: Step, seat: int, holder: int,
    amount: int, attack: int, health: int,
) -> None:  # fmt: skip
    """A minion or an owner."""
    if step.verb == Verb.DAMAGE or step.verb == Verb.HEAL:
        _hurt_or_heal(g, pool, frame, step, seat, holder, max(0, amount))
    elif step.verb == Verb.GIVE:
        give_keyword(g, seat, holder, step.detail, step.until != 0)
    elif step.verb == Verb.REMOVE:
        g.extras[seat].traits[holder].keywords &= ~(1 << step.detail)
        if holder != OWNER and step.detail < MINION_KEYWORDS:
            g.sides[seat].lanes[holder].keywords[step.detail] &= FROM_AURA
    elif step.verb == Verb.GRANT:
        bells = bells_until(g, frame.seat, step.until)
        add_grant(g, pool, seat, holder, frame.card, step.detail, bells, attack, health)
    elif holder == OWNER:
        _affect_player(g, pool, frame, step, seat, amount)
    else:
        _affect_minion(g, pool, frame, step, seat, holder, amount, attack, health)


@rule
def _affect_hand_card(
    g: State, pool: Pool, frame: Frame, step: Step, place: int,
    amount: int, attack: int, health: int,
) -> None:  # fmt: skip
    seat, index = place & 1, index_in(place)
    entry, gained = g.secrets[seat].hand[index], g.extras[seat].hand_buffs[index]
    if step.verb == Verb.CHANGE_COST or step.verb == Verb.SET_COST:
        if step.verb == Verb.SET_COST:
            amount -= cost_with_marks(g, pool, seat, index, False)
        g.standing |= 1 << MARKED
        changes = g.marks[seat].cost_change
        changes[index] = bounded_change(changes[index] + amount)
    elif step.verb == Verb.REVEAL:
        entry.known = 1
    elif pool.cards[entry.card].type != CardType.MINION or not is_extended(g):
        return
    elif step.verb == Verb.BUFF and step.until == 0:
        gained.attack = bounded_change(gained.attack + attack)
        gained.health = bounded_change(gained.health + health)
    elif step.verb == Verb.GIVE and step.until == 0:
        gained.keywords |= 1 << step.detail
    elif step.verb == Verb.SET_ATTACK:
        change = amount - stat_at(g, pool, frame, place, Stat.ATTACK.value)
        gained.attack = bounded_change(gained.attack + change)
    elif step.verb == Verb.SET_HEALTH:
        change = amount - stat_at(g, pool, frame, place, Stat.HEALTH.value)
        gained.health = bounded_change(gained.health + change)


@rule
def _affect_lane(
    g: State, pool: Pool, frame: Frame, step: Step, seat: int, lane: int, attack: int, health: int
) -> None:
    side = g.sides[seat]
    if step.verb == Verb.MOVE_LIGHT:
        if not g.yard_rules[LANTERN]:
            g.light = lane
    elif side.lanes[lane].card != NO_CARD:
        return
    elif step.verb == Verb.SPARE_PART:
        side.part_attack[lane] = bounded(side.part_attack[lane] + attack)
        side.part_health[lane] = bounded(side.part_health[lane] + health)
    elif step.verb == Verb.MOVE_SELF:
        exchange(g, pool, seat, index_in(last_place(frame.anchors[SELF])), seat, lane)


@rule
def _make_cards(
    g: State, pool: Pool, frame: Frame, step: Step, place: int, amount: int, start: int
) -> None:
    """Summon, create or transform, for one target. A random card is picked anew each time."""
    seat, holder, lane = place & 1, index_in(place), NOWHERE
    if zone_of(place) == LANE:
        lane = holder
        if g.sides[seat].lanes[lane].card != NO_CARD:
            return
    if step.verb == Verb.TRANSFORM and not is_minion(place):
        return
    is_random = pool.selectors[step.origin].pick == Pick.RANDOM
    end = start + 1
    for made in range(min(amount, PILE_SIZE)):
        if step.origin and (is_random or made == 0):
            end = select(g, pool, frame, step.origin, start, place)
            for slot in range(start, end):  # as cards, since what it makes may shift their zone
                known = not is_random and is_public(g, g.reached[slot])
                g.reached[slot] = 2 * card_at(g, g.reached[slot]) + known
        elif not step.origin:
            g.reached[start] = 2 * step.detail + 1
        if made == 0 and step.names_it == NAMES_MADE:
            frame.it = frame.anchors[IT] = NOBODY
        for slot in range(start, end):
            card = g.reached[slot] >> 1
            if step.verb != Verb.TRANSFORM:
                deliver(g, pool, frame, seat, card, step.into, lane, g.reached[slot] & 1 != 0)
            elif pool.cards[card].type == CardType.MINION:
                transform(g, pool, seat, holder, card)


@rule
def _steer(g: State, frame: Frame, step: Step, amount: int) -> None:
    """For the verbs that decide which steps run. Each passes over `detail` of them."""
    if step.verb == Verb.RANDOM_ONE:
        frame.roll = below(g, amount) if g.preview == Preview.OFF else -1
    elif step.verb == Verb.REPEAT:
        frame.repeats = min(amount, MAX_REPEATS)
        frame.step += step.detail * (amount <= 0)
    elif step.verb == Verb.AGAIN:
        frame.repeats -= 1
        frame.step += step.detail * (frame.repeats > 0)
    elif step.verb == Verb.SKIP:
        frame.step += step.detail


@inline_rule
def next_step(g: State, pool: Pool, frame: Frame) -> bool:
    """Pass the frame's next step. True if it is one that acts, and its condition holds."""
    step = pool.steps[frame.step]
    frame.step += 1
    if frame.hits == 0 and not holds(g, pool, frame, step.condition):
        frame.step += step.skip
    elif step.verb >= Verb.GROUP:
        _steer(g, frame, step, number(g, pool, frame, step.amount))
    else:
        return True
    return False


@inline_rule
def for_target(g: State, pool: Pool, frame: Frame, written: int, shared: int, place: int) -> int:
    """A step's number, from the part that all its targets share."""
    return bounded_change(shared + plain_sum(g, pool, frame, written, place))


@rule
def run_step(g: State, pool: Pool, frame: Frame, step: Step) -> None:
    """Targets are taken friends first and from the left, but a row moves right from the right."""
    amount = number(g, pool, frame, step.amount)
    attack, health = number(g, pool, frame, step.attack), number(g, pool, frame, step.health)
    count = select(g, pool, frame, step.target, 0, 0)
    if step.names_it == NAMES_TARGETS or step.names_it == NAMES_RESULTS:
        frame.it = frame.anchors[IT] = NOBODY
    if step.verb == Verb.DISCARD:
        discard(g, frame, count)
        return
    if step.verb == Verb.SPLIT:
        _split(g, pool, frame, amount, count)
        return
    if Verb.FETCH <= step.verb <= Verb.STEAL:
        transfer(g, pool, frame, step, count)
        return
    makes = step.verb == Verb.SUMMON or step.verb == Verb.CREATE or step.verb == Verb.TRANSFORM
    from_right = step.verb == Verb.MOVE and step.detail == Toward.RIGHT
    for slot in range(count):
        place = g.reached[count - 1 - slot if from_right else slot] + 0
        zone, seat, index = zone_of(place), place & 1, index_in(place)
        if step.names_it == NAMES_TARGETS:
            name_it(g, frame, place)
        its_amount, its_attack, its_health = amount, attack, health
        if rarely(step.per_target):
            its_amount = for_target(g, pool, frame, step.amount, amount, place)
            its_attack = for_target(g, pool, frame, step.attack, attack, place)
            its_health = for_target(g, pool, frame, step.health, health, place)
        if makes:
            _make_cards(g, pool, frame, step, place, its_amount, count)
        elif step.verb == Verb.STRIKE:
            _strike_with(g, pool, frame, step, place, count)
        elif zone == BOARD:
            _affect_holder(g, pool, frame, step, seat, index, its_amount, its_attack, its_health)
        elif zone == HAND:
            _affect_hand_card(g, pool, frame, step, place, its_amount, its_attack, its_health)
        elif zone == LANE:
            _affect_lane(g, pool, frame, step, seat, index, its_attack, its_health)
