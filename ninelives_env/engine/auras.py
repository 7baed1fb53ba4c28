"""Auras. Each refresh adds them all up afresh, and changes each minion by the difference."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, nth_bit

from .board import set_aura_share
from .constants import GRANT_SLOTS, HAND_SIZE, LANES, MAX_NUMBER, OWNER, SEAT_SPOTS
from .counting import number, spare_frame
from .events import granted, is_heard, note_listeners
from .grammar import Event, FrameKind
from .memory import bounded, bounded_change, is_extended
from .places import BOARD, HAND, index_in, refer_to_spot, zone_of
from .selectors import select
from .state import BASIC_WORDS, LASTING_WORDS, Frame, State
from .steps import for_target, next_step
from .tables import NO_CARD, Pool, Step
from .verbs import Verb
from .vocabulary import (
    AURA,
    EXTENDED,
    FROM_AURA,
    GRANTED,
    HAND_TYPES,
    HEALTH_CHANGED,
    MARKED,
    MINION_KEYWORDS,
    RESTLESS,
    RUSH,
    Modifier,
)

_MODIFIERS = len(Modifier)
_BASIC_KEYWORDS = (1 << MINION_KEYWORDS) - 1


@rule
def _add_step(g: State, pool: Pool, frame: Frame, step: Step, use: int) -> None:
    """`use` is the bit of a grant that ends when a card that it discounts is played."""
    shared = number(g, pool, frame, step.amount)
    attack, health = number(g, pool, frame, step.attack), number(g, pool, frame, step.health)
    for slot in range(select(g, pool, frame, step.target, 0, 0)):
        place = g.reached[slot] + 0
        seat, index = place & 1, index_in(place)
        amount, more_attack, more_health = shared, attack, health
        if step.per_target:
            amount = for_target(g, pool, frame, step.amount, shared, place)
            more_attack = for_target(g, pool, frame, step.attack, attack, place)
            more_health = for_target(g, pool, frame, step.health, health, place)
        if zone_of(place) == HAND and step.verb == Verb.CHANGE_COST:
            cost = g.aura_costs[seat * HAND_SIZE + index]
            cost.change = bounded_change(cost.change + amount)
            cost.uses |= use
        elif zone_of(place) != BOARD:
            continue
        elif step.verb == Verb.CHANGE_COST:  # of a whole hand, or one type in it: public facts
            costs = g.marks[seat].aura_cost
            for kind in range(HAND_TYPES * (index == OWNER)):
                if (step.detail == 0) | (step.detail == kind + 1):
                    costs[kind] = bounded_change(costs[kind] + amount)
        elif step.verb == Verb.BOOST:
            modifiers = g.extras[seat].modifiers
            modifiers[step.detail] = bounded_change(modifiers[step.detail] + amount)
        elif step.verb == Verb.GIVE:
            g.boosts.spots[seat * SEAT_SPOTS + index].keywords |= 1 << step.detail
        elif step.verb == Verb.BUFF:
            boost = g.boosts.spots[seat * SEAT_SPOTS + index]
            boost.attack = bounded_change(boost.attack + more_attack)
            boost.health = bounded(boost.health + more_health)


@rule
def _add_aura(g: State, pool: Pool, index: int, seat: int, holder: int, slot: int) -> None:
    """`slot` is that of its grant, or -1 if it is printed."""
    ability = pool.abilities[index]
    if ability.event != Event.AURA:
        return
    g.standing |= 1 << AURA | ability.reads >> 1 << RESTLESS
    frame = spare_frame(g, seat, ability.card, refer_to_spot(g, seat, holder))
    frame.kind = FrameKind.AURA.value
    frame.gathered = g.sides[seat].lanes[holder].gathered if holder < LANES else 0
    use = 0
    if slot >= 0:
        grant = g.extras[seat].traits[holder].grants[slot]
        frame.given[0], frame.given[1] = grant.attack, grant.health
        use = (ability.once != 0 and holder == OWNER) << (seat * GRANT_SLOTS + slot)
    frame.step = ability.first_step
    while frame.step < ability.end:
        if next_step(g, pool, frame):
            _add_step(g, pool, frame, pool.steps[frame.step - 1], use)


@rule
def _apply_boost(g: State, seat: int, lane: int) -> bool:
    """True if that changed its health."""
    minion, boost = g.sides[seat].lanes[lane], g.boosts.spots[seat * SEAT_SPOTS + lane]
    full_health = minion.full_health + 0
    set_aura_share(g, seat, lane, boost.attack, boost.health)
    for keyword in range(MINION_KEYWORDS):
        if not (boost.keywords >> keyword) & 1:
            minion.keywords[keyword] &= ~FROM_AURA
        elif minion.keywords[keyword] == 0:
            minion.keywords[keyword] = FROM_AURA
            if keyword == RUSH:
                minion.asleep = 0
    return minion.full_health != full_health


@inline_rule
def _is_up_to_date(g: State, seat: int, lane: int) -> bool:
    """The usual case: the auras give it what they gave it before."""
    minion, mark = g.sides[seat].lanes[lane], g.marks[seat].lanes[lane]
    boost = g.boosts.spots[seat * SEAT_SPOTS + lane]
    keywords = boost.keywords & _BASIC_KEYWORDS
    for keyword in range(MINION_KEYWORDS):
        keywords |= minion.keywords[keyword] & FROM_AURA
    if (boost.attack ^ mark.aura_attack) | (boost.health ^ mark.aura_health) | keywords:
        return False
    return 0 <= minion.attack - mark.aura_attack <= MAX_NUMBER and 0 <= minion.attack <= MAX_NUMBER


@inline_rule
def _clear_auras(g: State) -> None:
    clear_record(g.boosts)
    for seat in range(2):
        for kind in range(HAND_TYPES):
            g.marks[seat].aura_cost[kind] = 0
    if is_extended(g):
        for index in range(2 * HAND_SIZE):
            clear_record(g.aura_costs[index])
        for seat in range(2):
            for modifier in range(_MODIFIERS):
                g.extras[seat].modifiers[modifier] = 0
    g.standing &= (1 << RESTLESS) - 1 & ~(1 << AURA)


@rule
def _refresh(g: State, pool: Pool) -> bool:
    """True if that changed any health."""
    _clear_auras(g)
    for seat in range(2):
        sources = 0
        for lane in range(LANES):
            has_aura = pool.cards[g.sides[seat].lanes[lane].card].standing != 0
            sources |= (has_aura & (g.marks[seat].lanes[lane].silenced == 0)) << lane
        while sources:
            lane = nth_bit(sources, 0)
            sources &= sources - 1
            printed = pool.cards[g.sides[seat].lanes[lane].card]
            for index in range(printed.first_ability, printed.first_granted):
                _add_aura(g, pool, index, seat, lane, -1)
        for holder in range((LANES + 1) * ((g.standing >> GRANTED) & 1)):
            for slot in range(GRANT_SLOTS):
                grant = g.extras[seat].traits[holder].grants[slot]
                if grant.card == NO_CARD:
                    break
                _add_aura(g, pool, granted(pool, grant), seat, holder, slot)
    changed = False
    for seat in range(2):
        for lane in range(LANES):
            if g.sides[seat].lanes[lane].card != NO_CARD and not _is_up_to_date(g, seat, lane):
                changed |= _apply_boost(g, seat, lane)
        if is_extended(g):
            for holder in range(LANES + 1):
                keywords = g.boosts.spots[seat * SEAT_SPOTS + holder].keywords
                g.extras[seat].traits[holder].aura_keywords = keywords & ~_BASIC_KEYWORDS
    return changed


@rule
def refresh_auras(g: State, pool: Pool) -> None:
    """A second refresh changes nothing, so a saved position loads as it was.

    An aura may read health, though not to give health. So one more pass settles it.
    """
    if _refresh(g, pool) and is_extended(g) and (g.standing >> RESTLESS << 1) & HEALTH_CHANGED:
        _refresh(g, pool)


@rule
def restore_standing_effects(g: State, pool: Pool) -> None:
    """For a game that was written from outside, once its minions have ids."""
    marked = extras = 0
    for seat in range(2):
        for word in range(len(g.marks[seat].words)):
            marked |= g.marks[seat].words[word]
    for word in range(BASIC_WORDS, LASTING_WORDS):
        extras |= g.words[word]
    g.standing = (marked != 0) << MARKED | (pool.extended | extras != 0) << EXTENDED
    g.standing |= is_extended(g) << GRANTED
    note_listeners(g, pool)
    if g.standing or is_heard(g, Event.AURA.value):
        refresh_auras(g, pool)
