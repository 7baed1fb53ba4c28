"""The observations of many games, each for either seat."""

from ninecommon.engine.arrays import Integers
from ninecommon.engine.instructions import as_record, scratch_record
from ninecommon.engine.jit import Kernel
from ninecommon.engine.spelling import Words

from .engine.observe import observe
from .engine.state import Observations, States


@Kernel
def observe_games(
    games: Words, like: States, seats: Integers, rows: Integers, seen: Observations,
    first: int, end: int,
) -> None:  # fmt: skip
    """`like` is any array of games, for its type."""
    g = scratch_record(like)
    for i in range(first, end):
        observe(as_record(games[rows[i]], g), seats[rows[i]], seen[i])
