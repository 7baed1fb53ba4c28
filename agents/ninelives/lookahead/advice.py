"""A score for every legal move, for an ONNX policy to learn from."""

from ninecommon.engine.arrays import Streams
from ninecommon.engine.jit import Kernel
from ninelives_agents.ninelives.lookahead.network import Networks
from ninelives_agents.ninelives.lookahead.outcomes import WON, Outlooks, first_copy, list_outcomes
from ninelives_agents.ninelives.lookahead.plans import plan_turn, see_as_mover
from ninelives_agents.ninelives.lookahead.playouts import Efforts
from ninelives_agents.ninelives.planning.advice import Scores
from ninelives_agents.ninelives.planning.wins import take_view
from ninelives_agents.ninelives.planning.workspace import Legal, Works
from ninelives_env.engine.actions import ACTIONS
from ninelives_env.engine.state import Observations
from ninelives_env.engine.tables import Pools
from ninelives_env.engine.vocabulary import Phase

_UNPROVED = 0.03  # in log-odds: how far a promise stays behind the best plan that was found
_UNTRIED = 0.5  # the same for a move that no plan starts with, as it leaves a dig open


@Kernel
def score_moves(
    works: Works,
    looks: Outlooks,
    nets: Networks,
    pools: Pools,
    efforts: Efforts,
    seen: Observations,
    legal: Legal,
    streams: Streams,
    scores: Scores,
) -> None:
    """Each move's best plan or, where the beam passed it over, its promise. In log-odds."""
    work, look, net, pool = works[0], looks[0], nets[0], pools[0]
    for row in range(len(seen)):
        take_view(work, pool, seen, legal, streams, row)
        plans, best = work.world.phase == Phase.PLAY and efforts[0].width > 0, -WON
        if plans:
            plan_turn(work, look, net, pool, work.world, efforts[0].width, 1)
        see_as_mover(look, work.world)
        list_outcomes(work, look, net, pool, look.start, True, 0.0)
        for index in range(look.count):
            outcome = look.outcomes[index]
            best = max(best, look.by_move[outcome.actions[0]] if plans else outcome.score)
        for action in range(ACTIONS):
            scores[row, action] = (best - _UNTRIED) * legal[row, action]
        for index in range(look.count):
            scores[row, look.outcomes[index].actions[0]] = -WON
        for index in range(look.count):
            outcome = look.outcomes[index]
            action, score = outcome.actions[0], outcome.score
            if plans:
                score = max(look.by_move[action], min(score, best - _UNPROVED))
            scores[row, action] = max(scores[row, action], score)
        for action in range(ACTIONS):
            if legal[row, action]:
                scores[row, action] = scores[row, first_copy(work, look, look.start, action)]
