"""A beam search over one turn. The policy picks what to extend, and the evaluation what to keep."""

import numpy as np

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import copy_record
from ninelives_agents.ninelives.lookahead.network import Network
from ninelives_agents.ninelives.lookahead.outcomes import (
    WON,
    Outcome,
    Outlook,
    list_outcomes,
    make_move,
)
from ninelives_agents.ninelives.planning.answers import MOST_QUESTIONS
from ninelives_agents.ninelives.planning.beam import guessed_cards, know_hand, offer
from ninelives_agents.ninelives.planning.workspace import (
    LINE_MOVES,
    Line,
    Shortlist,
    Work,
    disarm_traps,
    is_marked,
    mark,
)
from ninelives_env.engine.actions import ACTIONS, BELL
from ninelives_env.engine.constants import MAX_PURR
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.state import State
from ninelives_env.engine.tables import Pool

UNIT = 1 << 30  # a line's score of this much is 1 in log-odds
_EARLY_DRAW = UNIT // 200  # for each purr left to spend on a card just drawn
_A_MOVE = UNIT // 100_000  # so that of two equal lines the shorter wins
_MIX = np.random.default_rng(2).integers(2**62, size=4) | 1


@inline_rule
def _is_new(work: Work, outcome: Outcome, line: Line, order_matters: bool) -> bool:
    """Two orders of the same moves get the very same number from the network."""
    key = int(outcome.ring * UNIT) * _MIX[0] + outcome.purr * _MIX[1]
    key += line.bonus * _MIX[2] + line.actions[0] * order_matters * _MIX[3]
    was_seen = is_marked(work, key)
    mark(work, key)
    return not was_seen


@rule
def _extend(
    work: Work, look: Outlook, net: Network, pool: Pool, parent: Line, following: Shortlist
) -> None:
    """Offer each move after `parent` as the end of a plan, and as a line to extend."""
    g, line = work.trial, work.line
    copy_game(g, look.start)
    for index in range(parent.length):
        make_move(work, pool, g, parent.actions[index])
    guessed, has_traps = guessed_cards(g, g.active), g.sides[1 - g.active].trap_count > 0
    list_outcomes(work, look, net, pool, g, parent.length == 0, parent.total)
    for index in range(look.count):
        outcome = look.outcomes[index]
        copy_record(line, parent)
        for place in range(outcome.length * (outcome.actions[0] != BELL)):
            line.actions[line.length] = outcome.actions[place]
            line.length += 1
        if outcome.guessed > guessed:
            line.bonus += 1 + _EARLY_DRAW * min(outcome.purr, MAX_PURR)
        line.kind, extra = outcome.kind, line.bonus - _A_MOVE * line.length
        # What a new card will allow is beyond any line, so the network's promise stands for it.
        worth = max(outcome.ring, outcome.value) if outcome.guessed else outcome.ring
        line.score = int(worth * UNIT) + extra
        line.total = outcome.ring  # for the moves after it, until a race has its own use for this
        look.by_move[line.actions[0]] = max(look.by_move[line.actions[0]], line.score / UNIT)
        if not _is_new(work, outcome, line, has_traps or outcome.ends != 0):
            continue
        offer(work.plans, line)
        if outcome.goes_on and line.length + 1 + MOST_QUESTIONS <= LINE_MOVES:
            line.score = int(outcome.score * UNIT) + extra
            offer(following, line)


@rule
def see_as_mover(look: Outlook, g: State) -> None:
    """Put a redeal in `look.start`, with nothing that its mover could lean on unfairly."""
    copy_game(look.start, g)
    look.start.random[0] = ~g.random[0]
    know_hand(look.start, g.active)
    disarm_traps(look.start, 1 - g.active)


@rule
def plan_turn(
    work: Work, look: Outlook, net: Network, pool: Pool, g: State, width: int, plans: int
) -> None:
    """Fill `work.plans` with the mover's best ways to finish the turn, blind to enemy traps."""
    see_as_mover(look, g)
    work.search += 1
    for action in range(ACTIONS):
        look.by_move[action] = -WON
    work.plans.count, work.plans.capacity = 0, plans
    first = work.beams[0].best
    first.count = 1
    first.lines[0].length = first.lines[0].bonus = first.lines[0].total = 0
    first.lines[0].actions[0] = BELL
    for step in range(LINE_MOVES):
        beam, following = work.beams[step % 2].best, work.beams[1 - step % 2].best
        following.count, following.capacity = 0, width
        for index in range(beam.count):
            _extend(work, look, net, pool, beam.lines[index], following)
        if following.count == 0:
            break
