"""What a seat may know. Views, observations and redeals all start from `observe`."""

from typing import Any

from ninecommon.engine.arrays import result_for
from ninecommon.engine.instructions import copy_words_if, rarely
from ninecommon.engine.jit import generic, rule
from ninecommon.engine.memory import clear_record, copy_record

from .constants import HAND_SIZE, LANES, NOWHERE, PLANK_SIZE
from .state import HAND_CARD, Observation, State
from .tables import NO_CARD
from .vocabulary import Phase

_HIDDEN_WORDS = HAND_CARD.offset("held")


@generic
def observe_basics(g: State, seat: int, seen: Any) -> None:
    """Fills a BASIC_OBSERVATION, or as much of an OBSERVATION."""
    # Read once: the compiler cannot tell that writing `seen` leaves `g` alone.
    phase, light = g.phase, g.light
    choosing_lane = NOWHERE if g.choosing == NO_CARD else g.choosing_lane
    for index in range(len(seen.phase)):
        seen.phase[index] = phase == index
    seen.result = result_for(g.result, seat)
    seen.first = g.first == seat
    seen.active = g.active == seat
    seen.turn = g.turn
    seen.moves = g.moves
    seen.choosing = g.choosing
    for lane in range(LANES):
        seen.lit[lane] = light == lane
        seen.choosing_lane[lane] = choosing_lane == lane
    for index in range(len(seen.yard_rules)):
        seen.yard_rules[index] = g.yard_rules[index]
    copy_record(seen.mine, g.sides[seat])
    copy_record(seen.theirs, g.sides[1 - seat])
    copy_record(seen.own, g.secrets[seat])
    their_hand = g.secrets[1 - seat].hand
    for index in range(HAND_SIZE):
        entry, visible = their_hand[index], seen.their_hand[index]
        copy_words_if(visible, entry, _HIDDEN_WORDS, entry.known)
        visible.held = entry.held
    if rarely(g.standing):
        copy_record(seen.my_marks, g.marks[seat])
        copy_record(seen.their_marks, g.marks[1 - seat])
        for index in range(HAND_SIZE):
            seen.their_marks.cost_change[index] *= seen.their_hand[index].known
    else:
        clear_record(seen.my_marks)
        clear_record(seen.their_marks)
    if phase < Phase.PLAY:  # the opening's choices are simultaneous
        seen.theirs.item_count = 0
        for index in range(PLANK_SIZE):
            seen.theirs.items[index] = NO_CARD


@rule
def observe(g: State, seat: int, seen: Observation) -> None:
    observe_basics(g, seat, seen)
    copy_record(seen.asked, g.asked)
    copy_record(seen.my_extras, g.extras[seat])
    copy_record(seen.their_extras, g.extras[1 - seat])
    for index in range(HAND_SIZE):
        if not seen.their_hand[index].known:
            clear_record(seen.their_extras.hand_buffs[index])
