"""A beam search over the orders of one turn, which merges orders that come to the same."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import copy_record
from ninecommon.engine.move_sets import count_moves, nth_move
from ninelives_agents.ninelives.planning.answers import MOST_QUESTIONS, next_answer, start_walk
from ninelives_agents.ninelives.planning.evaluation import UNIT, Judge, score_bell
from ninelives_agents.ninelives.planning.workspace import (
    LINE_MOVES,
    Beam,
    Line,
    Shortlist,
    Work,
    disarm_traps,
    fingerprint,
    is_marked,
    mark,
    play,
)
from ninelives_env.engine.actions import BELL, DIG_GROUP, GROUP_OF, ITEM_GROUP
from ninelives_env.engine.constants import HAND_SIZE
from ninelives_env.engine.counting import hand_cost, power_cost
from ninelives_env.engine.legal import list_moves
from ninelives_env.engine.memory import copy_game, is_extended
from ninelives_env.engine.state import State
from ninelives_env.engine.tables import NO_CARD, Pool
from ninelives_env.engine.vocabulary import Phase

_PURR_WORTH = UNIT // 6  # what a purr that can still be spent promises
_EARLY_DRAW = UNIT // 100  # for each purr left to spend on a card just drawn
NO_SLOT = -1


@rule
def know_hand(g: State, seat: int) -> None:
    """In a search, `known` tells the cards that the planner has seen from those it only guesses."""
    for index in range(g.sides[seat].hand_size):
        g.secrets[seat].hand[index].known = 1


@rule
def guessed_cards(g: State, seat: int) -> int:
    """Cards drawn or dug since `know_hand`, counting an open dig."""
    count = int(g.sides[seat].dig_size > 0)
    for index in range(g.sides[seat].hand_size):
        count += not g.secrets[seat].hand[index].known
    return count


@rule
def _spendable_purr(g: State, pool: Pool) -> int:
    side = g.sides[g.active]
    power = power_cost(g, pool, g.active)
    total = power * (power <= side.purr and not side.power_used)
    for index in range(side.hand_size):
        cost = hand_cost(g, pool, g.active, index)
        total += cost * (cost <= side.purr) * g.secrets[g.active].hand[index].known
    return min(total, side.purr)


@rule
def cards_left(g: State, seat: int) -> int:
    """A hash, which is the `kind` of a line."""
    side = g.sides[seat]
    kind = side.power_used + 2 * side.item_count
    for index in range(side.hand_size):
        kind = kind * 1_000_003 + g.secrets[seat].hand[index].card
    return kind


@rule
def offer(best: Shortlist, line: Line) -> int:
    """Keep the line if it is among the best, and give its slot.

    One kind of line gets a third of the slots at most, or the lanes for one card would fill them.
    """
    worst, worst_alike, alike = 0, NO_SLOT, 0
    for index in range(best.count):
        other = best.lines[index]
        if other.score < best.lines[worst].score:
            worst = index
        if other.kind == line.kind:
            alike += 1
            if worst_alike == NO_SLOT or other.score < best.lines[worst_alike].score:
                worst_alike = index
    slot = worst_alike if 3 * alike >= best.capacity else worst
    if 3 * alike < best.capacity and best.count < best.capacity:
        slot = best.count
        best.count += 1
    elif line.score <= best.lines[slot].score:
        return NO_SLOT
    copy_record(best.lines[slot], line)
    return slot


@rule
def _consider(work: Work, judge: Judge, pool: Pool, g: State, seat: int, beam: Beam) -> None:
    """`work.line` leads to `g`. Offer it as a plan, and to be extended."""
    line = work.line
    key = fingerprint(g, line.bonus)
    if is_marked(work, key):
        return
    mark(work, key)
    line.kind = cards_left(g, seat)
    line.score = score_bell(work, judge, g, pool, seat) + line.bonus - line.length
    offer(work.plans, line)
    questions = MOST_QUESTIONS if is_extended(g) else 1
    if g.phase == Phase.OVER or line.length + 1 + questions > LINE_MOVES:
        return
    promise = _PURR_WORTH * _spendable_purr(g, pool)
    if beam.best.capacity == 1 and line.score + promise < work.plans.lines[0].score:
        return  # a rollout has no time for moves that lead downhill
    line.score += promise
    slot = offer(beam.best, line)
    if slot != NO_SLOT:
        copy_game(beam.games[slot], g)


@rule
def may_plan(work: Work, pool: Pool, g: State, is_first: bool, action: int) -> bool:
    """A plan uses no guessed card or dig option, and answers an open dig first."""
    side, group = g.sides[g.active], GROUP_OF[action]
    if action == BELL:
        return False
    if not is_first:
        guessed = group < ITEM_GROUP and not g.secrets[g.active].hand[group].known
        return group != DIG_GROUP and not guessed
    must_dig = side.dig_size > 0 and side.hand_size < pool.hand_size and g.choosing == NO_CARD
    return work.allowed[action] != 0 and (group == DIG_GROUP or not must_dig)


@rule
def _extend(work: Work, judge: Judge, pool: Pool, g: State, parent: Line, beam: Beam) -> None:
    """Try each move after `parent`, which led to `g`. Its answers go with a move."""
    seat, line = g.active + 0, work.line
    moves, moved, chosen, walk = work.path[0].moves, work.path[1], work.path[2].game, work.walk
    guessed = guessed_cards(g, seat)
    list_moves(g, pool, moves)
    for index in range(count_moves(moves)):
        action = nth_move(moves, index)
        if not may_plan(work, pool, g, parent.length == 0, action):
            continue
        copy_record(line, parent)
        line.actions[line.length] = action
        line.length += 1
        copy_game(moved.game, g)
        play(work, moved.game, pool, action)
        if GROUP_OF[action] == DIG_GROUP and g.choosing == NO_CARD:
            know_hand(moved.game, seat)
        elif guessed_cards(moved.game, seat) > guessed:
            line.bonus += _EARLY_DRAW * min(moved.game.sides[seat].purr, HAND_SIZE)
        if moved.game.choosing == NO_CARD:
            _consider(work, judge, pool, moved.game, seat, beam)
            continue
        start_walk(walk, chosen, moved.game)
        while next_answer(walk, pool, chosen):
            play(work, chosen, pool, walk.answer)
            line.length = parent.length + 1 + walk.length
            line.actions[line.length - 1] = walk.answer
            if chosen.choosing == NO_CARD:
                _consider(work, judge, pool, chosen, seat, beam)


@rule
def plan_turn(work: Work, judge: Judge, pool: Pool, game: State, width: int, plans: int) -> None:
    """Fill `work.plans` with the mover's best ways to finish the turn, blind to enemy traps."""
    seat, first = game.active + 0, work.beams[0]
    g, start = first.games[0], first.best.lines[0]
    copy_game(g, game)
    know_hand(g, seat)
    disarm_traps(g, 1 - seat)
    work.search += 1
    work.plans.count = 0
    work.plans.capacity = plans
    first.best.count = 1
    start.length = 0
    start.bonus = 0
    if g.choosing == NO_CARD and work.allowed[BELL]:
        start.kind = cards_left(g, seat)
        start.score = score_bell(work, judge, g, pool, seat)
        offer(work.plans, start)
    for step in range(LINE_MOVES):
        beam, following = work.beams[step % 2], work.beams[1 - step % 2]
        following.best.count = 0
        following.best.capacity = width
        for index in range(beam.best.count):
            _extend(work, judge, pool, beam.games[index], beam.best.lines[index], following)
        if following.best.count == 0:
            break
