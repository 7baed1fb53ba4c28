"""Nine Lives' events: the engine's own loop, stopped after each thing that a move does.

Moves, strikes and sprung traps are told here. All else is a change in the seat's observation.
"""

from enum import IntEnum, auto

from ninecommon.engine.arrays import LOOK, RESTART, Integers
from ninecommon.engine.instructions import as_record, scratch_record
from ninecommon.engine.jit import Kernel, rule
from ninecommon.engine.memory import copy_record
from ninecommon.engine.move_sets import count_moves, nth_move
from ninecommon.engine.spelling import Words
from ninecommon.event_kernels import (
    Counts,
    GameRings,
    Kind,
    Rings,
    Role,
    Scribe,
    Scribes,
    note,
    take_as_seen,
    tell_changes,
    tell_start,
)

from .engine.actions import (
    AIM_ME,
    AIM_MINE,
    AIM_NONE,
    AIM_THEIRS,
    BELL,
    CHOOSE_GROUP,
    DIG_GROUP,
    GROUP_OF,
    GROUP_START,
    ITEM_GROUP,
    MULLIGAN_GROUP,
    POWER_GROUP,
)
from .engine.auras import refresh_auras
from .engine.constants import LANES
from .engine.legal import list_moves
from .engine.memory import copy_game
from .engine.move_sets import MoveSets
from .engine.moves import begin_move
from .engine.observe import observe
from .engine.resolve import Progress, proceed
from .engine.state import OBSERVATION, Observation, Observations, State, States
from .engine.tables import NO_CARD, Pool, Pools
from .engine.vocabulary import AURA, CardType, Phase


class Deed(IntEnum):
    PLAY = len(Kind) + 1
    ITEM = auto()
    POWER = auto()
    CHOOSE = auto()
    OPTION = auto()
    DIG = auto()
    MULLIGAN = auto()
    BELL = auto()
    STRIKE = auto()
    SPRING = auto()


_PLAY, _ITEM, _POWER, _CHOOSE, _OPTION, _DIG, _MULLIGAN, _BELL, _STRIKE, _SPRING = map(int, Deed)
_SEEN_WORDS = OBSERVATION.words


@rule
def _look(s: Scribe, g: State, seen: Observation) -> None:
    for seat in range(2):
        observe(g, seat, seen)
        for column in range(_SEEN_WORDS):
            s.now[seat].columns[column] = seen.words[column]


@rule
def _seen_as(aim: int, is_enemy: bool) -> int:
    """The mover's aim, for a seat."""
    if aim == AIM_NONE or not is_enemy:
        return aim
    if aim >= AIM_ME:
        return AIM_ME + (aim == AIM_ME)
    return aim + LANES if aim < AIM_THEIRS else aim - LANES


@rule
def _tell_move(s: Scribe, rings: Rings, g: State, pool: Pool, action: int) -> None:
    """Before it is made. The enemy learns no place in the hand, no trap and no option dug."""
    mover, group = g.active, GROUP_OF[action]
    side, member = g.sides[mover], action - GROUP_START[group]
    kind, card, aim, option = _BELL, NO_CARD + 0, AIM_NONE + 0, 0
    is_secret = False
    if group < ITEM_GROUP:
        entry = g.secrets[mover].hand[group]
        kind, card, aim = _PLAY, entry.card, member
        s.told = s.zones_of[Role.HAND.value] | s.zones_of[Role.SHOWN.value]
        is_secret = pool.cards[card].type == CardType.TRAP and not entry.known
    elif group < POWER_GROUP:
        kind, card, aim = _ITEM, side.items[group - ITEM_GROUP], member
        s.told = s.zones_of[Role.ITEMS.value]
    elif group == POWER_GROUP:
        kind, card, aim = _POWER, side.hero, member
    elif group == CHOOSE_GROUP:
        kind, card, aim = _CHOOSE, g.choosing, member + 1
    elif group == DIG_GROUP and g.choosing != NO_CARD:
        kind, card, option = _OPTION, g.choosing, member
    elif group == DIG_GROUP:
        kind, card, is_secret = _DIG, g.secrets[mover].dig[member], True
    elif group == MULLIGAN_GROUP:
        kind = _MULLIGAN
    for seat in range(2):
        is_enemy = seat != mover
        event = note(s, rings, seat, kind, is_enemy, NO_CARD if is_enemy and is_secret else card)
        event.target, event.amount = _seen_as(aim, is_enemy), option
        event.move = 0 if is_enemy else 1 + action
        if AIM_MINE <= aim < AIM_ME:
            lanes = g.sides[mover ^ (aim >= AIM_THEIRS)].lanes
            event.target_card = lanes[(aim - AIM_MINE) % LANES].card


@rule
def _tell_strike(s: Scribe, rings: Rings, g: State, index: int) -> None:
    """One event for each lane that it hit. The dead have yet to leave."""
    strike, lane = g.volley[index], index % LANES
    striker = g.sides[g.active].lanes[lane].card
    for hit in range(LANES):
        on_owner = (strike.owner_lanes >> hit) & 1
        for seat in range(2 * (on_owner | (strike.minion_lanes >> hit) & 1)):
            is_enemy = seat != g.active
            event = note(s, rings, seat, _STRIKE, is_enemy, striker)
            event.place, event.amount = _seen_as(AIM_MINE + lane, is_enemy), strike.damage
            event.target = _seen_as(AIM_ME + 1 if on_owner else AIM_THEIRS + hit, is_enemy)
            event.target_card = g.sides[1 - g.active].lanes[hit].card
    s.source = striker


@rule
def _tell_spring(s: Scribe, rings: Rings, g: State) -> None:
    side = g.sides[1 - g.active]
    for seat in range(2):
        note(s, rings, seat, _SPRING, seat == g.active, side.shown[side.shown_count - 1])
    s.told = s.zones_of[Role.FACE_DOWN.value] | s.zones_of[Role.SHOWN.value]


@rule
def _tell_beat(
    s: Scribe, rings: Rings, g: State, pool: Pool, seen: Observation, spare: State
) -> None:
    _look(s, g, seen)
    tell_changes(s, rings)
    if (g.standing >> AURA) & 1 and not g.unsettled and g.phase != Phase.OVER:
        # The next turn of the loop starts with this, but its step has no part in it.
        copy_record(spare, g)
        refresh_auras(spare, pool)
        _look(s, spare, seen)
        tell_changes(s, rings)


@Kernel
def record_events(
    games: Words, pools: Pools, actions: Integers, skip_forced: bool,
    rings: GameRings, counts: Counts, scribe: Scribes,
    whole: States, sight: Observations, moves: MoveSets,
) -> None:  # fmt: skip
    g, spare, pool, s, seen = whole[0], scratch_record(whole), pools[0], scribe[0], sight[0]
    for i in range(len(games)):
        action = actions[i]
        if action == LOOK:
            continue
        copy_game(g, as_record(games[i], g))
        s.counts[0], s.counts[1] = counts[i, 0], counts[i, 1]
        _look(s, g, seen)
        take_as_seen(s)
        if action == RESTART:
            tell_start(s, rings[i])
        while action >= 0:
            _tell_move(s, rings[i], g, pool, action)
            begin_move(g, pool, action)
            struck = 0 if action == BELL else -1  # a bit for each entry of `volley` that is old
            progress = Progress.OTHER.value
            while progress != Progress.DONE:
                _tell_beat(s, rings[i], g, pool, seen, spare)
                waiting, traps = 1 - g.active, g.sides[1 - g.active].trap_count + 0
                progress = proceed(g, pool, True)
                if progress == Progress.RAN_STEP:
                    s.source = g.stack[g.depth - 1].card  # both seats have seen it by now
                elif g.sides[waiting].trap_count < traps:
                    _tell_spring(s, rings[i], g)
                for index in range(2 * LANES):
                    if not (struck >> index) & 1 and g.volley[index].damage:
                        struck |= 1 << index
                        _tell_strike(s, rings[i], g, index)
            _look(s, g, seen)
            tell_changes(s, rings[i])
            action = LOOK
            if skip_forced and g.phase != Phase.OVER:
                list_moves(g, pool, moves[0])
                action = nth_move(moves[0], 0) if count_moves(moves[0]) == 1 else LOOK
        counts[i, 0], counts[i, 1] = s.counts[0], s.counts[1]
        copy_game(as_record(games[i], g), g)
