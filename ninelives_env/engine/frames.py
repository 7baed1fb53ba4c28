"""The stack of effects in progress, the deaths that wait for it, and the end of a match."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record, nth_bit

from .board import leave, raise_wake
from .constants import LANES, MAX_REPEATS, NOBODY, SEAT_SPOTS, TURN_MEMORY, WAITING_DEATHS
from .events import announce
from .grammar import SELF, Event, FrameKind
from .memory import is_extended
from .places import BOARD, DEPARTED, place_of, refer_to_spot, reference
from .state import NO_GIFT, Frame, State
from .tables import NO_CARD, Pool
from .vocabulary import BOARD_CHANGED, COUNTS_CHANGED, DUMPSTER, EXTRA_FAREWELL, Phase, Result
from .zones import add_to_deck, add_to_fallen, is_token


@inline_rule
def push(g: State, pool: Pool, kind: int, seat: int, card: int, holder: int) -> Frame:
    """Start a card's Purrcry or cast. `holder` refers to what its steps call `self`."""
    frame = g.stack[g.depth]
    g.depth += 1
    clear_record(frame)
    frame.kind = kind
    frame.seat = seat
    frame.card = card
    frame.step = pool.cards[card].first_step
    frame.end = pool.cards[card].first_farewell
    frame.anchors[SELF] = holder
    return frame


@inline_rule
def extra_runs(g: State, seat: int, modifier: int) -> int:
    return max(0, min(g.extras[seat].modifiers[modifier], MAX_REPEATS)) if is_extended(g) else 0


@rule
def end_match(g: State, result: int) -> None:
    g.phase = Phase.OVER.value
    g.result = result
    g.depth = 0
    g.death_count = 0
    g.event_count = 0
    g.due_count = 0
    g.between_turns = 0


@inline_rule
def _dying(g: State) -> int:
    """A bit for each minion that is out of health, the active player's first. It has no branch."""
    dying = 0
    for order in range(2):
        for lane in range(LANES):
            minion = g.sides[g.active ^ order].lanes[lane]
            dying |= ((minion.card != NO_CARD) & (minion.health == 0)) << order * SEAT_SPOTS + lane
    return dying


@inline_rule
def has_losses(g: State) -> bool:
    """True if an owner is out of lives, or a minion out of health. Either sets a sign bit."""
    signs = g.sides[0].lives - 1 | g.sides[1].lives - 1
    for seat in range(2):
        for lane in range(LANES):
            minion = g.sides[seat].lanes[lane]
            signs |= minion.health - 1 & -minion.card
    return signs < 0


@rule
def announce_dying(g: State) -> None:
    dying = _dying(g)
    while dying:
        spot = nth_bit(dying, 0) ^ g.active * SEAT_SPOTS
        dying &= dying - 1
        victim = refer_to_spot(g, spot // SEAT_SPOTS, spot % SEAT_SPOTS)
        announce(g, Event.DYING.value, g.doer, victim, 0)


@rule
def _queue_deaths(g: State, dying: int) -> None:
    g.stale |= BOARD_CHANGED
    while dying:
        if g.death_count == WAITING_DEATHS:
            end_match(g, Result.CUT_OFF.value)
            return
        spot = nth_bit(dying, 0) ^ g.active * SEAT_SPOTS
        dying &= dying - 1
        seat, lane = spot // SEAT_SPOTS, spot % SEAT_SPOTS
        minion = g.sides[seat].lanes[lane]
        death = g.deaths[(g.death_start + g.death_count) % WAITING_DEATHS]
        death.card = minion.card
        death.spot = spot
        silenced = g.standing != 0 and g.marks[seat].lanes[lane].silenced != 0
        death.gathered = NO_GIFT if silenced else minion.gathered
        g.death_count += 1
        leave(g, seat, lane)


@inline_rule
def settle(g: State) -> None:
    """After a step or a strike: end the match, or take the dead off the board together."""
    g.unsettled = 0
    if not has_losses(g):
        return
    seat_0_lost, seat_1_lost = g.sides[0].lives == 0, g.sides[1].lives == 0
    if seat_0_lost or seat_1_lost:
        result = Result.SEAT_1_WON if seat_0_lost else Result.SEAT_0_WON
        end_match(g, Result.DRAW.value if seat_0_lost and seat_1_lost else result.value)
        return
    _queue_deaths(g, _dying(g))


@rule
def begin_death(g: State, pool: Pool) -> None:
    death = g.deaths[g.death_start]
    g.death_start = (g.death_start + 1) % WAITING_DEATHS
    g.death_count -= 1
    seat, card = death.spot // SEAT_SPOTS, death.card
    dead = reference(DEPARTED, place_of(BOARD, seat, death.spot % SEAT_SPOTS), card)
    frame = push(g, pool, FrameKind.DEATH.value, seat, card, dead)
    frame.dying = 1
    g.stale |= COUNTS_CHANGED
    frame.step = pool.cards[card].first_farewell
    frame.end = frame.step if death.gathered == NO_GIFT else pool.cards[card].end
    frame.replays = extra_runs(g, seat, EXTRA_FAREWELL)
    frame.gathered = death.gathered
    frame.follow_up = raise_wake(g.sides[seat], 1)
    announce(g, Event.DIED.value, NOBODY, dead, 0)
    if is_extended(g) and g.extras[seat].died_count < TURN_MEMORY:
        g.extras[seat].died[g.extras[seat].died_count] = card
        g.extras[seat].died_count += 1
    if not g.yard_rules[DUMPSTER]:
        if not is_token(pool, card):
            add_to_fallen(g.sides[seat], card)
    elif pool.dumpster_takes_tokens or not is_token(pool, card):
        add_to_deck(g, seat, card, 0)
