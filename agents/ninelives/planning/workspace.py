"""The scratch memory of a search, as compiled rules cannot allocate, and its way to the engine."""

import threading
from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.records import Field, Record
from ninelives_agents.ninelives.planning.answers import WALK
from ninelives_agents.ninelives.planning.engine_call import call_at, engine_address
from ninelives_env.engine.actions import ACTIONS
from ninelives_env.engine.memory import is_extended
from ninelives_env.engine.move_sets import MOVE_SET
from ninelives_env.engine.state import BASIC_WORDS, GAME, LASTING_WORDS, State
from ninelives_env.engine.tables import NO_CARD, Pool
from ninelives_env.engine.vocabulary import Result

WIN_DEPTH = 4  # moves before the bell
LINE_MOVES = 16
MAX_LINES = 64
MAX_ROLLOUTS = 1_000_000
_TABLE_BITS = 16

LINE = Record(
    Field("score", "higher is better for the mover", of=np.int64),
    Field("bonus", "the part of the score that rewards drawing early", of=np.int64),
    Field("kind", "equal for lines that spend the same cards", of=np.int64),
    Field("total", "chances of winning, summed over rollouts", of=np.float64),
    Field("length", "moves before the bell"),
    Field("actions", "the moves", LINE_MOVES),
)
SHORTLIST = Record(
    Field("count", "lines held"),
    Field("capacity", "the most to hold"),
    Field("lines", "in no order", MAX_LINES, LINE),
)
BEAM = Record(
    Field("best", "the lines to extend", of=SHORTLIST),
    Field("games", "where each leads", MAX_LINES, GAME),
)
NODE = Record(
    Field("game", "after the moves so far", of=GAME),
    Field("moves", "its legal moves", of=MOVE_SET),
    Field("key", "its fingerprint with the moves left", of=np.int64),
    Field("tried", "how many of its moves"),
    Field("hopeful", "1 if a line through it wins in some redeal"),
)
WORK = Record(
    Field("engine", "the address of the function that makes a move", of=np.int64),
    Field("search", "counts searches, so that the table needs no clearing", of=np.int64),
    Field("effort", "moves made so far", of=np.int64),
    Field("table", "keys of positions already dealt with", 1 << _TABLE_BITS, np.int64),
    Field("allowed", "1 for each action that a line may start with", ACTIONS),
    Field("line", "the line in hand", of=LINE),
    Field("path", "of the search for a win", WIN_DEPTH + 2, NODE),
    Field("walk", "over the answers that a move asks for", of=WALK),
    Field("beams", "this step's and the next's", 2, BEAM),
    Field("plans", "whole turns that the beam found", of=SHORTLIST),
    Field("candidates", "whole turns that rollouts compare", of=SHORTLIST),
    Field("world", "a redeal", of=GAME),
    Field("spoiler", "the redeal that last refuted a win", of=GAME),
    Field("trial", "a game to play on", of=GAME),
    Field("scored", "a game to ring the bell on", of=GAME),
)

Line = Annotated[Any, numba.from_dtype(LINE.dtype)]
Shortlist = Annotated[Any, numba.from_dtype(SHORTLIST.dtype)]
Beam = Annotated[Any, numba.from_dtype(BEAM.dtype)]
Work = Annotated[Any, numba.from_dtype(WORK.dtype)]
Works = Annotated[np.ndarray, numba.from_dtype(WORK.dtype)[::1]]
Legal = Annotated[np.ndarray, numba.boolean[:, ::1]]


def _telling_words() -> np.ndarray:
    """Leaves out what only records the order of moves, and piles that the rest implies."""
    game = GAME.zeros()
    game["ids"] = game["last_id"] = game["death_start"] = game["moves"] = -1
    game["sides"]["shown"] = game["sides"]["fallen"] = -1
    game["secrets"]["deck_list"] = game["decks"]["cards"] = -1
    game["words"][:, GAME.offset("heard") : GAME.offset("phase")] = -1
    return np.flatnonzero(game["words"][0, :BASIC_WORDS] == 0).astype(np.uint16)


_TELLING_WORDS = _telling_words()
_FACTORS = np.random.default_rng(0).integers(2**63, size=len(_TELLING_WORDS) + 1)
_EXTRA_FACTORS = np.random.default_rng(1).integers(2**63, size=LASTING_WORDS)
_per_thread = threading.local()


def workspace() -> np.ndarray:
    """The calling thread's. No result depends on what an earlier search left in it."""
    if not hasattr(_per_thread, "work"):
        work = WORK.zeros()
        work["engine"] = engine_address()
        _per_thread.work = work
    return _per_thread.work


@inline_rule
def play(work: Work, g: State, pool: Pool, action: int) -> None:
    work.effort += 1
    call_at(work.engine, g, pool, action)


@inline_rule
def has_won(g: State, seat: int) -> bool:
    return g.result == Result.SEAT_0_WON.value + seat


@inline_rule
def disarm_traps(g: State, seat: int) -> None:
    """A redeal's traps are guesses. These still count as set, and never fire."""
    for index in range(g.sides[seat].trap_count):
        g.secrets[seat].traps[index] = NO_CARD


@rule
def fingerprint(g: State, extra: int) -> int:
    """Equal for games that differ only in the order of the moves that led to them."""
    key = extra * _FACTORS[len(_TELLING_WORDS)]
    for index in range(len(_TELLING_WORDS)):
        key += g.words[_TELLING_WORDS[index]] * _FACTORS[index]
    for index in range(len(g.asked.words)):
        key += g.asked.words[index] * _EXTRA_FACTORS[index]
    for index in range(BASIC_WORDS, LASTING_WORDS * is_extended(g)):
        key += g.words[index] * _EXTRA_FACTORS[index]
    return key


@inline_rule
def is_marked(work: Work, key: int) -> bool:
    return work.table[(key >> 32) & (len(work.table) - 1)] == key + work.search


@inline_rule
def mark(work: Work, key: int) -> None:
    """May push out an older mark, which only costs time."""
    work.table[(key >> 32) & (len(work.table) - 1)] = key + work.search
