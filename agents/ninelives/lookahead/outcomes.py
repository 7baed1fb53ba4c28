"""What each move leads to, by the engine, and what the network makes of that."""

import math
import threading
from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.move_sets import count_moves, holds, nth_move
from ninecommon.engine.records import Field, Record
from ninelives_agents.ninelives.lookahead.inputs import list_position, list_turn, lives_left
from ninelives_agents.ninelives.lookahead.network import (
    NARROW,
    WIDE,
    Network,
    aligned,
    evaluation,
    preference,
    promise,
)
from ninelives_agents.ninelives.lookahead.rows import BAGS, INPUTS, MOST_DAMAGE, REST, put
from ninelives_agents.ninelives.lookahead.taste import liking
from ninelives_agents.ninelives.planning.answers import MOST_QUESTIONS, next_answer, start_walk
from ninelives_agents.ninelives.planning.beam import cards_left, guessed_cards, know_hand, may_plan
from ninelives_agents.ninelives.planning.engine_call import THREAT
from ninelives_agents.ninelives.planning.workspace import Work, has_won, play
from ninelives_agents.policy.vectors import store, zeros_like
from ninelives_env.engine.actions import (
    ACTIONS,
    AIMS,
    BELL,
    CHOOSE_GROUP,
    DIG_GROUP,
    GROUP_OF,
    ITEM_GROUP,
    POWER_GROUP,
)
from ninelives_env.engine.bell import end_passing_effects_and_move_light
from ninelives_env.engine.constants import MAX_PURR
from ninelives_env.engine.legal import list_moves
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.move_sets import MOVE_SET
from ninelives_env.engine.state import GAME, State
from ninelives_env.engine.tables import NO_CARD, Pool
from ninelives_env.engine.vocabulary import Phase

WON = 30.0  # in log-odds, above any evaluation
MOST_OUTCOMES = 1024
_MOST_ANSWERS = 48  # tried for one move
_MOST_GAIN = 3.0
_REST_KEPT = 0.75  # as cards get in each other's way
_REST_STEPS = 8  # rows of the network for 1 in log-odds
_LEAST_GAIN = 0.01  # for a move to tempt a bot with a taste
_SOONER = 0.5  # for a win that needs no more moves

OUTCOME = Record(
    Field("turn", "the network's latest layer", of=NARROW),
    Field("kind", "equal for moves that leave the same cards", of=np.int64),
    Field("ring", "the mover's log-odds of winning if it then rings", of=np.float32),
    Field("value", "the same if it plays on as it likes", of=np.float32),
    Field("score", "the value and the policy's preference", of=np.float32),
    Field("rest", "what its other cards would add, as `_rest_of_turn` has it", of=np.float32),
    Field("goes_on", "1 if the mover has more than the bell left"),
    Field("ends", "1 if the match ends by the bell, so that the network was not asked"),
    Field("guessed", "cards in hand that only the redeal has shown, counting an open dig"),
    Field("purr", "left"),
    Field("length", "of the actions"),
    Field("actions", "the move and its answers", 1 + MOST_QUESTIONS),
    Field("inputs", "of the network", of=INPUTS),
)
OUTLOOK = Record(
    Field("bag", "the network's scratch", of=WIDE),
    Field("outcomes", "of the position last looked at", MOST_OUTCOMES, OUTCOME),
    Field("count", "of those", of=np.int64),
    Field("evaluations", "made so far", of=np.int64),
    Field("redeals", "that the plans in the race have met", of=np.int64),
    Field("fewest_lives", "that an outcome has left the enemy", of=np.int64),
    Field("by_move", "the best plan that starts with each", ACTIONS, np.float32),
    Field("gains", "by group of moves: the most that one adds", CHOOSE_GROUP, np.float32),
    Field("costs", "of that move", CHOOSE_GROUP, np.int32),
    Field("by_purr", "the most that a sum of purr can add", MAX_PURR + 1, np.float32),
    Field("moves", "legal in that position", of=MOVE_SET),
    Field("start", "the position as its mover knows it", of=GAME),
    Field("moved", "after a move", of=GAME),
    Field("answered", "after its answers", of=GAME),
    Field("rung", "after the bell", of=GAME),
    Field("struck", "after the enemy's Threat", of=GAME),
)
Outcome = Annotated[Any, numba.from_dtype(OUTCOME.dtype)]
Outlook = Annotated[Any, numba.from_dtype(OUTLOOK.dtype)]
Outlooks = Annotated[np.ndarray, numba.from_dtype(OUTLOOK.dtype)[::1]]
_per_thread = threading.local()


def outlook() -> np.ndarray:
    """The calling thread's. No result depends on what an earlier search left in it."""
    if not hasattr(_per_thread, "look"):
        _per_thread.look = aligned(OUTLOOK)
    return _per_thread.look


@inline_rule
def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


@rule
def appraise(
    work: Work, look: Outlook, net: Network, pool: Pool,
    g: State, seat: int, phase: int, may_go_on: bool, outcome: Outcome,
) -> None:  # fmt: skip
    """Score `g` for a seat that has just moved in that phase, or rung."""
    rung, struck = look.rung, look.struck
    copy_game(rung, g)
    if phase == Phase.PLAY and g.phase != Phase.OVER and g.active == seat:
        play(work, rung, pool, BELL)
    outcome.ends = rung.phase == Phase.OVER
    outcome.goes_on = 0
    look.fewest_lives = min(look.fewest_lives, rung.sides[1 - seat].lives)
    if outcome.ends:
        lead = int(has_won(rung, seat)) - int(has_won(rung, 1 - seat))
        worth = lead * (WON - _SOONER * (may_go_on and g.phase != Phase.OVER))
        outcome.ring = outcome.value = outcome.score = worth
        store(outcome.turn, zeros_like(outcome.turn))
        return
    copy_game(struck, rung)
    struck.threat = 0
    if phase == Phase.PLAY:
        play(work, struck, pool, THREAT)
        end_passing_effects_and_move_light(struck, pool)  # to where the seat's volley will find it
    list_position(outcome.inputs, rung, struck, pool, seat, phase)
    if may_go_on and phase == Phase.PLAY:
        outcome.goes_on = list_turn(outcome.inputs, g, rung, pool)
    look.evaluations += 1
    outcome.ring = evaluation(net, outcome.inputs, look.bag, outcome.turn)
    if net.has_taste and phase == Phase.PLAY:
        bias = liking(net.taste, pool, rung) * (1 - 2 * seat)
        bias -= net.taste.danger * (lives_left(struck, seat, struck.threat) == 0)
        outcome.ring = (1 - net.taste.doubt) * outcome.ring + bias


@inline_rule
def _add(
    work: Work, look: Outlook, net: Network, pool: Pool, g: State, before: State, action: int
) -> Outcome:
    outcome, seat = look.outcomes[look.count], before.active
    look.count += 1
    appraise(work, look, net, pool, g, seat, before.phase, action != BELL, outcome)
    outcome.kind = cards_left(g, seat)
    outcome.guessed = guessed_cards(g, seat)
    outcome.purr = g.sides[seat].purr
    outcome.actions[0] = action
    outcome.length = 1
    return outcome


@inline_rule
def first_copy(work: Work, look: Outlook, g: State, action: int) -> int:
    """The same move with the first such card in hand, unless effects tell the copies apart."""
    index, hand = GROUP_OF[action], g.secrets[g.active].hand
    if index >= ITEM_GROUP or g.standing:
        return action
    for other in range(index):
        same = action + (other - index) * AIMS
        if hand[other].card == hand[index].card and hand[other].known:
            alike = hand[other].charge == hand[index].charge
            alike &= hand[other].twin == hand[index].twin
            if alike and holds(look.moves, same) and work.allowed[same]:
                return same
    return action


@rule
def make_move(work: Work, pool: Pool, g: State, action: int) -> None:
    """In a look-ahead, where a card that the mover digs is one that it has seen."""
    seat, digs = g.active + 0, GROUP_OF[action] == DIG_GROUP and g.choosing == NO_CARD
    play(work, g, pool, action)
    if digs:
        know_hand(g, seat)


@inline_rule
def _rest_of_turn(look: Outlook, played: int) -> None:
    """Fill `look.by_purr` from the gains of the other groups, as a knapsack."""
    for purr in range(MAX_PURR + 1):
        look.by_purr[purr] = 0
    for group in range(CHOOSE_GROUP):
        if group != played and look.gains[group] > 0:
            for purr in range(MAX_PURR, look.costs[group] - 1, -1):
                with_it = look.by_purr[purr - look.costs[group]] + look.gains[group]
                look.by_purr[purr] = max(look.by_purr[purr], with_it)


@rule
def _score_outcomes(look: Outlook, net: Network, ring: float, purr: int) -> None:
    """Add the promise and the preference. What a card gains now hints at its gain after another."""
    for group in range(CHOOSE_GROUP):
        look.gains[group] = 0
    for index in range(look.count):
        outcome = look.outcomes[index]
        group, gain = GROUP_OF[outcome.actions[0]], min(outcome.ring - ring, _MOST_GAIN)
        if group < CHOOSE_GROUP and gain > look.gains[group]:
            look.gains[group], look.costs[group] = gain, max(0, purr - outcome.purr)
    packed = CHOOSE_GROUP
    for index in range(look.count):
        outcome = look.outcomes[index]
        group, inputs = GROUP_OF[outcome.actions[0]], outcome.inputs
        outcome.rest = 0
        if outcome.ends:
            continue
        if outcome.goes_on and group < CHOOSE_GROUP:
            if group != packed:
                _rest_of_turn(look, group)
                packed = group
            outcome.rest = _REST_KEPT * look.by_purr[min(outcome.purr, MAX_PURR)]
            row = REST + min(int(outcome.rest * _REST_STEPS), MOST_DAMAGE)
            inputs.starts[BAGS] = put(inputs, inputs.starts[BAGS], row, True)
        more = outcome.rest + promise(net, inputs, look.bag, outcome.turn)
        liked = preference(net, outcome.turn)
        if net.has_taste:
            more, liked = (1 - net.taste.doubt) * more, (1 - net.taste.doubt) * liked
            urge = net.taste.thrift * outcome.purr + net.taste.power_first * (group == POWER_GROUP)
            liked += urge * (group < CHOOSE_GROUP and outcome.ring > ring + _LEAST_GAIN)
        outcome.value = outcome.ring + more * outcome.goes_on
        outcome.score = outcome.value + liked


@rule
def list_outcomes(
    work: Work, look: Outlook, net: Network, pool: Pool, g: State, is_first: bool, ring: float
) -> None:
    """Of each move with each set of answers. Only a first move may be the bell or a dig.

    For a later move, `ring` is the evaluation of `g`.
    """
    walk, moved, answered = work.walk, look.moved, look.answered
    look.count = 0
    list_moves(g, pool, look.moves)
    if is_first and holds(look.moves, BELL) and work.allowed[BELL]:
        ring = _add(work, look, net, pool, g, g, BELL).ring
    for index in range(count_moves(look.moves)):
        action = nth_move(look.moves, index)
        if not may_plan(work, pool, g, is_first, action):
            continue
        if first_copy(work, look, g, action) != action:
            continue
        end = look.count + _MOST_ANSWERS
        if end > MOST_OUTCOMES:
            break
        copy_game(moved, g)
        make_move(work, pool, moved, action)
        if moved.choosing == NO_CARD or moved.phase == Phase.OVER:
            _add(work, look, net, pool, moved, g, action)
            continue
        start_walk(walk, answered, moved)
        while look.count < end and next_answer(walk, pool, answered):
            play(work, answered, pool, walk.answer)
            if answered.choosing == NO_CARD:
                outcome = _add(work, look, net, pool, answered, g, action)
                outcome.length += walk.length
                for place in range(walk.length):
                    outcome.actions[1 + place] = walk.actions[place]
    _score_outcomes(look, net, ring, g.sides[g.active].purr)


@rule
def best_outcome(look: Outlook) -> int:
    """The policy's likeliest."""
    best = 0
    for index in range(1, look.count):
        if look.outcomes[index].score > look.outcomes[best].score:
            best = index
    return best
