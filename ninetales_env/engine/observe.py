"""What a seat may know. Views, observations and redeals all start from this one function."""

from ninecommon.engine.arrays import result_for
from ninecommon.engine.jit import rule
from ninecommon.engine.memory import copy_record

from .hints import add_hints
from .state import Observation, State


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
