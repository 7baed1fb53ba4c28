"""9Tales' events: the engine's own loop, stopped after each thing that a move does.

Moves, attackers and blockers are told here. All else is a change in the seat's observation.
"""

from enum import IntEnum, auto

from ninecommon.engine.arrays import LOOK, RESTART, Integers
from ninecommon.engine.instructions import as_record
from ninecommon.engine.jit import Kernel, rule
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

from .engine.actions import ATTACK, BLOCK, CAST_CAMP, CAST_HAND, CONFIRM, LEVEL, PLAY, TARGET
from .engine.camp import free_slot
from .engine.constants import CAMP_SLOTS, ME, NO_CARD, NOWHERE, THEM
from .engine.legal import is_secret, list_moves
from .engine.moves import begin_move
from .engine.observe import observe
from .engine.resolve import proceed
from .engine.state import (
    OBSERVATION,
    MoveSets,
    Observation,
    Observations,
    State,
    States,
)
from .engine.tables import Pool, Pools
from .engine.vocabulary import Phase


class Deed(IntEnum):
    PLAY = len(Kind) + 1
    CAST = auto()
    AIM = auto()
    LEVEL_UP = auto()
    PASS = auto()
    CHOOSE = auto()
    ATTACKS = auto()
    BLOCKS = auto()


_PLAY, _CAST, _AIM, _LEVEL_UP, _PASS, _CHOOSE, _ATTACKS, _BLOCKS = map(int, Deed)
_SEEN_WORDS = OBSERVATION.words


@rule
def _look(s: Scribe, g: State, seen: Observation) -> None:
    for seat in range(2):
        observe(g, seat, seen)
        for column in range(_SEEN_WORDS):
            s.now[seat].columns[column] = seen.words[column]


@rule
def _place_of(aim: int, is_enemy: bool) -> int:
    """Of one seat's aim, for itself or for its enemy. NOWHERE gives 0."""
    if aim == NOWHERE or not is_enemy:
        return 1 + aim
    return 1 + (THEM + ME - aim if aim >= THEM else (aim + CAMP_SLOTS) % THEM)


@rule
def _tell_deed(
    s: Scribe, rings: Rings, g: State, seat: int, doer: int,
    kind: int, card: int, slot: int, aim: int, move: int,
) -> None:  # fmt: skip
    event = note(s, rings, seat, kind, seat != doer, card)
    event.place, event.target = _place_of(slot, seat != doer), _place_of(aim, seat != doer)
    event.move = move * (seat == doer)
    if 0 <= aim < THEM:
        event.target_card = g.sides[doer ^ aim // CAMP_SLOTS].camp[aim % CAMP_SLOTS].card


@rule
def _tell_move(s: Scribe, rings: Rings, g: State, pool: Pool, action: int) -> None:
    """Before it is made. The enemy learns no card that is played, and nothing of a secret move."""
    mover, secrets = g.active, g.secrets[g.active]
    kind, card, slot, aim = _PASS, NO_CARD + 0, NOWHERE + 0, NOWHERE + 0
    if is_secret(g.phase):
        kind = _CHOOSE
        if ATTACK <= action < BLOCK:
            slot = action - ATTACK
        elif BLOCK <= action < LEVEL:
            slot, aim = (action - BLOCK) // CAMP_SLOTS, CAMP_SLOTS + (action - BLOCK) % CAMP_SLOTS
        card = NO_CARD if slot == NOWHERE else g.sides[mover].camp[slot].card
    elif action < CAST_HAND:
        kind, card, aim = _PLAY, secrets.hand[action - PLAY], free_slot(g.sides[mover], pool)
        s.told = s.zones_of[Role.HAND.value]
    elif action < CAST_CAMP:
        kind, card, s.told = _CAST, secrets.hand[action - CAST_HAND], s.zones_of[Role.HAND.value]
    elif action < TARGET:
        slot = action - CAST_CAMP
        kind, card, s.told = _CAST, secrets.camp[slot], s.zones_of[Role.FACE_DOWN.value]
    elif action < ATTACK:
        kind, card, aim = _AIM, g.cascade.cards[g.cascade.length - 1], action - TARGET
    elif action == LEVEL:
        kind = _LEVEL_UP
    _tell_deed(s, rings, g, mover, mover, kind, card, slot, aim, 1 + action)
    if kind != _CHOOSE:
        _tell_deed(s, rings, g, 1 - mover, mover, kind, card * (kind != _PLAY), slot, aim, 0)


@rule
def _tell_fighters(s: Scribe, rings: Rings, g: State) -> None:
    """Once both seats have confirmed. In the order of the slots, and not that of the choices."""
    is_attack = g.phase == Phase.ATTACK_WINDOW
    for order in range(2):
        doer = g.initiative ^ order
        for slot in range(CAMP_SLOTS):
            creature = g.sides[doer].camp[slot]
            kind, aim = (_ATTACKS, THEM) if is_attack else (_BLOCKS, CAMP_SLOTS + creature.foe - 1)
            for seat in range(2 * (creature.attacking if is_attack else creature.blocking)):
                _tell_deed(s, rings, g, seat, doer, kind, creature.card, slot, aim, 0)


@Kernel
def record_events(
    games: Words, pools: Pools, actions: Integers, skip_forced: bool,
    rings: GameRings, counts: Counts, scribe: Scribes,
    like: States, sight: Observations, moves: MoveSets,
) -> None:  # fmt: skip
    pool, s, seen = pools[0], scribe[0], sight[0]
    for i in range(len(games)):
        g, action = as_record(games[i], like[0]), actions[i]
        if action == LOOK:
            continue
        s.counts[0], s.counts[1] = counts[i, 0], counts[i, 1]
        _look(s, g, seen)
        take_as_seen(s)
        if action == RESTART:
            tell_start(s, rings[i])
        while action >= 0:
            _tell_move(s, rings[i], g, pool, action)
            begin_move(g, pool, action)
            if action == CONFIRM and not is_secret(g.phase):
                _tell_fighters(s, rings[i], g)
            _look(s, g, seen)
            tell_changes(s, rings[i])
            goes_on = True
            while goes_on:
                if g.chain_next < g.chain_end and not g.beaten:
                    s.source = g.chain[g.chain_next].card  # a creature in sight, or a spell cast
                goes_on = proceed(g, pool)
                _look(s, g, seen)
                tell_changes(s, rings[i])
            action = LOOK
            if skip_forced:
                list_moves(g, pool, moves[0])
                action = nth_move(moves[0], 0) if count_moves(moves[0]) == 1 else LOOK
        counts[i, 0], counts[i, 1] = s.counts[0], s.counts[1]
