"""What a seat may know. Views, observations and redeals all start from this one function."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import copy_record

from .hints import add_hints
from .state import Observation, State
from .vocabulary import Result


@inline_rule
def result_for(result: int, seat: int) -> int:
    """Swap the winner's seat between the game's numbering and an observer's."""
    if seat == 1 and Result.SEAT_0_WON <= result <= Result.SEAT_1_WON:
        return Result.SEAT_0_WON.value + Result.SEAT_1_WON.value - result
    return result


@rule
def observe(g: State, seat: int, seen: Observation) -> None:
    phase = g.phase
    for index in range(len(seen.phase)):
        seen.phase[index] = phase == index
    seen.result = result_for(g.result, seat)
    seen.initiative, seen.active = g.initiative == seat, g.active == seat
    seen.turn, seen.passes = g.turn, g.passes
    copy_record(seen.mine, g.sides[seat])
    copy_record(seen.theirs, g.sides[1 - seat])
    copy_record(seen.own, g.secrets[seat])
    copy_record(seen.cascade, g.cascade)
    for index in range(g.cascade.length):
        seen.cascade.seats[index] ^= seat
    add_hints(seen)
