"""Hearing events, and starting the traps and triggers that they call for."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import index_of, swap_records

from .constants import CHAIN_DEPTH, GRANT_SLOTS, LANES, NOBODY, WAITING_TRIGGERS
from .counting import holds, spare_frame
from .events import announce, granted, note_listeners
from .frames import push
from .grammar import SELF, SOURCE, VICTIM, Event, FrameKind, Preview
from .places import (
    BOARD,
    index_in,
    is_minion,
    last_place,
    locate,
    refer_to_card,
    refer_to_spot,
    zone_of,
)
from .selectors import fits
from .state import Frame, Happening, State
from .tables import NO_CARD, Pool
from .traits import ENDED, drop_ended_grants
from .vocabulary import COUNTS_CHANGED, GRANTED
from .zones import remove_trap, show


@rule
def _falls_due(
    g: State, pool: Pool, event: Happening, index: int, holder: int, gathered: int
) -> bool:
    """If the ability answers the event, this puts it among the triggers that are due."""
    ability = pool.abilities[index]
    if ability.event != event.kind or g.due_count == WAITING_TRIGGERS:
        return False
    place = last_place(holder)
    is_own_arrival = (
        event.kind <= Event.SUMMONED and is_minion(place) and event.source >> 32 == holder >> 32
    )
    if is_own_arrival and pool.selectors[ability.source].anchor != SELF:
        return False
    frame = spare_frame(g, place & 1, ability.card, holder)
    frame.anchors[SOURCE] = event.source
    frame.anchors[VICTIM] = event.victim
    frame.given[0] = event.amount
    frame.gathered = gathered
    if not (
        fits(g, pool, frame, ability.source, event.source)
        and fits(g, pool, frame, ability.victim, event.victim)
        and holds(g, pool, frame, ability.condition)
    ):
        return False
    due = g.due[g.due_count]
    g.due_count += 1
    due.holder = holder
    due.source = event.source
    due.victim = event.victim
    due.ability = index
    due.amount = event.amount
    due.depth = g.depth
    due.last_words = is_minion(place) and g.sides[place & 1].lanes[index_in(place)].health == 0
    return True


@rule
def _hear_traps(g: State, pool: Pool, event: Happening, taken: int) -> int:
    """The waiting player's oldest trap answers, unless its bit is in `taken`. Gives that bit."""
    seat = 1 - g.active
    for index in range(g.sides[seat].trap_count):
        card = g.secrets[seat].traps[index]
        if (pool.cards[card].heard >> event.kind) & ~(taken >> index) & 1 and _falls_due(
            g, pool, event, pool.cards[card].first_ability,
            refer_to_card(seat, card), g.sides[seat].trap_gathered[index],
        ):  # fmt: skip
            return 1 << index
    return 0


@rule
def _hear_printed(g: State, pool: Pool, event: Happening, seat: int, lane: int) -> None:
    minion, traits = g.sides[seat].lanes[lane], g.extras[seat].traits[lane]
    first, holder = pool.cards[minion.card].first_ability, refer_to_spot(g, seat, lane)
    for slot in range(pool.cards[minion.card].first_granted - first):
        once = pool.abilities[first + slot].once_a_turn != 0
        is_spent = once and (traits.spent >> slot) & 1 != 0
        if (
            not is_spent
            and _falls_due(g, pool, event, first + slot, holder, minion.gathered)
            and once
        ):
            traits.spent |= 1 << slot


@rule
def _hear_granted(g: State, pool: Pool, event: Happening, seat: int, holder: int) -> None:
    ref = refer_to_spot(g, seat, holder)
    gathered = g.sides[seat].lanes[holder].gathered if holder < LANES else 0
    for slot in range(GRANT_SLOTS):
        grant = g.extras[seat].traits[holder].grants[slot]
        index = granted(pool, grant)
        if (
            grant.card != NO_CARD
            and not grant.spent
            and _falls_due(g, pool, event, index, ref, gathered)
        ):
            grant.spent = pool.abilities[index].once_a_turn
            if pool.abilities[index].once:
                grant.bells = ENDED
    drop_ended_grants(g, seat, holder)


@rule
def hear_events(g: State, pool: Pool) -> None:
    """Each goes to the traps, then the active player's lanes and owner, then the other's."""
    first, taken, has_grants = g.due_count + 0, 0, (g.standing >> GRANTED) & 1
    for index in range(g.event_count):
        event = g.events[index]
        if g.preview == Preview.OFF:
            taken |= _hear_traps(g, pool, event, taken)
        for order in range(2):
            seat = g.active ^ order
            for holder in range(LANES + 1):
                card = g.sides[seat].lanes[holder].card if holder < LANES else NO_CARD
                if (pool.cards[card].heard >> event.kind) & 1 and not g.marks[seat].lanes[
                    holder
                ].silenced:
                    _hear_printed(g, pool, event, seat, holder)
                if has_grants and g.extras[seat].traits[holder].grants[0].card != NO_CARD:
                    _hear_granted(g, pool, event, seat, holder)
    g.event_count = 0
    for offset in range((g.due_count - first) // 2):  # the last in the list starts first
        swap_records(g.due[first + offset], g.due[g.due_count - 1 - offset])


@rule
def _push_ability(g: State, pool: Pool, index: int, holder: int, source: int) -> Frame:
    ability = pool.abilities[index]
    dying = g.depth > 0 and g.stack[g.depth - 1].dying != 0
    frame = push(g, pool, FrameKind.PLAIN.value, last_place(holder) & 1, ability.card, holder)
    frame.dying = dying
    frame.step = ability.first_step
    frame.end = ability.end
    frame.anchors[SOURCE] = source
    return frame


@rule
def _spring(g: State, pool: Pool, seat: int, index: int, source: int) -> Frame:
    card = g.secrets[seat].traps[index]
    trap = refer_to_card(seat, card)
    frame = _push_ability(g, pool, pool.cards[card].first_ability, trap, source)
    frame.gathered = g.sides[seat].trap_gathered[index]
    remove_trap(g, seat, index)
    g.stale |= COUNTS_CHANGED
    show(g.sides[seat], card)
    note_listeners(g, pool)
    announce(g, Event.SPRUNG.value, trap, NOBODY, 0)
    return frame


@rule
def answer_owner_hit(g: State, pool: Pool, frame: Frame) -> None:
    """Spring the waiting player's oldest `owner_hit` trap, for one of the frame's hits."""
    striker, seat = NOBODY, 1 - g.active
    if frame.strike_hits > 0:
        frame.strike_hits -= 1
        striker = frame.striker
    else:
        frame.other_hits -= 1
    for index in range(g.sides[seat].trap_count * (g.preview == Preview.OFF)):
        if (pool.cards[g.secrets[seat].traps[index]].heard >> Event.OWNER_HIT.value) & 1:
            _spring(g, pool, seat, index, striker)
            return


@rule
def _ability_now(g: State, pool: Pool, holder: int, place: int, index: int) -> int:
    """-1 once the minion has left, changed sides or lost it. A changed one may have its like."""
    if zone_of(place) != BOARD or (place ^ last_place(holder)) & 1:
        return -1
    due, seat, lane = pool.abilities[index], place & 1, index_in(place)
    if index >= pool.cards[due.card].first_granted:
        return index
    if g.marks[seat].lanes[lane].silenced:
        return -1
    card = g.sides[seat].lanes[lane].card
    for other in range(pool.cards[card].first_ability, pool.cards[card].first_granted):
        like = pool.abilities[other]
        is_like = (
            like.event == due.event and like.source == due.source and like.victim == due.victim
        )
        if other == index or (card != due.card and is_like):
            return other
    return -1


@rule
def start_trigger(g: State, pool: Pool) -> None:
    g.due_count -= 1
    due = g.due[g.due_count]
    if g.depth >= CHAIN_DEPTH:
        return
    ability, place = pool.abilities[due.ability], locate(g, due.holder)
    seat = place & 1
    now = -1 if ability.is_trap else _ability_now(g, pool, due.holder, place, due.ability)
    if ability.is_trap:
        index = index_of(g.secrets[seat].traps, g.sides[seat].trap_count, ability.card)
        if index < 0:
            return
        frame = _spring(g, pool, seat, index, due.source)
    elif now >= 0:
        lane = index_in(place)
        frame = _push_ability(g, pool, now, refer_to_spot(g, seat, lane), due.source)
        frame.gathered = g.sides[seat].lanes[lane].gathered if lane < LANES else 0
    elif due.last_words:
        frame = _push_ability(g, pool, due.ability, due.holder, due.source)
    else:
        return
    frame.anchors[VICTIM] = due.victim
    frame.given[0] = due.amount
