"""Choosing among whole turns by playing each out on the same redeals, halving the field."""

import math

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import copy_record
from ninelives_agents.ninelives.planning.beam import guessed_cards, know_hand, plan_turn
from ninelives_agents.ninelives.planning.evaluation import UNIT, Judge, score_bell
from ninelives_agents.ninelives.planning.guess import guess_world
from ninelives_agents.ninelives.planning.workspace import Line, Shortlist, Work, has_won, play
from ninelives_env.engine.actions import ACTIONS, BELL
from ninelives_env.engine.legal import refusal_for
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.moves import drop_choice
from ninelives_env.engine.state import Observation, State
from ninelives_env.engine.tables import NO_CARD, Pool
from ninelives_env.engine.vocabulary import Phase

_MOST_PLANS_A_TURN = 3
_REACH = 0.1  # a plan this far behind, over the root of the redeals played, is dropped
_TEMPERATURE = 1.5 * UNIT  # keeps a few lopsided redeals from deciding alone


@rule
def _follow(work: Work, pool: Pool, g: State, line: Line) -> bool:
    """Make the line's moves. Gives whether a new card, a trap or chance calls for a new plan."""
    seat = g.active + 0
    traps, digging = g.sides[1 - seat].trap_count, g.sides[seat].dig_size > 0
    know_hand(g, seat)
    for index in range(line.length):
        if refusal_for(g, pool, line.actions[index]):
            return g.phase != Phase.OVER
        play(work, g, pool, line.actions[index])
        if digging and g.sides[seat].dig_size == 0:
            know_hand(g, seat)
            digging = False
    if g.phase == Phase.OVER or line.length == 0:
        return False
    sprung = g.sides[1 - seat].trap_count < traps
    return sprung or g.choosing != NO_CARD or guessed_cards(g, seat) > 0


@rule
def _finish_turn(work: Work, judge: Judge, pool: Pool, g: State, needs_plan: bool) -> None:
    for _ in range(_MOST_PLANS_A_TURN):
        if needs_plan:
            plan_turn(work, judge, pool, g, 1, 1)
            needs_plan = work.plans.count > 0 and _follow(work, pool, g, work.plans.lines[0])
    if g.phase != Phase.OVER:
        drop_choice(g)
        play(work, g, pool, BELL)


@rule
def _rollout(work: Work, judge: Judge, pool: Pool, line: Line, turns: int) -> float:
    """Seat 0's chance of winning, averaged over the bells of this turn and `turns` more."""
    g = work.trial
    copy_game(g, work.world)
    needs_plan = _follow(work, pool, g, line)
    total, weights = 0.0, 0.0
    for turn in range(turns + 1):
        seat = turn % 2
        if g.phase != Phase.OVER:
            _finish_turn(work, judge, pool, g, needs_plan or turn > 0)
        if g.phase == Phase.OVER:
            chance = (1 + int(has_won(g, 0)) - int(has_won(g, 1))) / 2
        else:
            score = score_bell(work, judge, g, pool, seat) * (1 - 2 * seat) + line.bonus
            chance = 1 / (1 + math.exp(-score / _TEMPERATURE))
        weight = 1.0 + 2 * turn  # a later bell knows more
        total += weight * chance
        weights += weight
    return total / weights


@rule
def first_action(line: Line) -> int:
    return line.actions[0] if line.length > 0 else BELL


@rule
def sort_lines(best: Shortlist, spare: Line) -> None:
    """By rollouts, and then by the beam's score."""
    for index in range(1, best.count):
        copy_record(spare, best.lines[index])
        place = index
        while place > 0:
            above = best.lines[place - 1]
            if (above.total, above.score) >= (spare.total, spare.score):
                break
            copy_record(best.lines[place], above)
            place -= 1
        copy_record(best.lines[place], spare)


@rule
def is_settled(best: Shortlist) -> bool:
    same = 0
    for index in range(best.count):
        same += first_action(best.lines[index]) == first_action(best.lines[0])
    return same == best.count


@rule
def best_plan(
    work: Work, judge: Judge, pool: Pool, seen: Observation, rollouts: int, turns: int
) -> int:
    """The first action of the best of `work.plans`, within a budget of rollouts."""
    best = work.candidates
    copy_record(best, work.plans)
    for action in range(ACTIONS):
        work.allowed[action] = 1
    for index in range(best.count):
        best.lines[index].total = 0
    sort_lines(best, work.line)
    a_round = rollouts // max(1, int(math.log2(best.capacity)))
    places, played = max(1, min(best.capacity, a_round)), 0
    best.count = min(best.count, places)
    while not is_settled(best) and rollouts >= a_round:
        for _ in range(a_round // places):
            guess_world(work.world, pool, seen)
            played += 1
            for index in range(best.count):
                best.lines[index].total += _rollout(work, judge, pool, best.lines[index], turns)
        sort_lines(best, work.line)
        rollouts -= a_round
        places = (places + 1) // 2
        best.count = min(best.count, places)
        out_of_reach = best.lines[0].total - _REACH * math.sqrt(played)
        while best.lines[best.count - 1].total < out_of_reach:
            best.count -= 1
    return first_action(best.lines[0])
