"""One decision, from the seat's observation to its action."""

from ninecommon.engine.arrays import Integers, Streams
from ninecommon.engine.jit import Kernel, rule
from ninelives_agents.ninelives.lookahead.network import Network, Networks
from ninelives_agents.ninelives.lookahead.outcomes import (
    Outlook,
    Outlooks,
    best_outcome,
    list_outcomes,
)
from ninelives_agents.ninelives.lookahead.plans import plan_turn, see_as_mover
from ninelives_agents.ninelives.lookahead.playouts import Effort, Efforts, race, start_race
from ninelives_agents.ninelives.planning.rollouts import first_action
from ninelives_agents.ninelives.planning.wins import NO_WIN, find_win, take_view
from ninelives_agents.ninelives.planning.workspace import Legal, Work, Works
from ninelives_env.engine.actions import ACTIONS
from ninelives_env.engine.constants import MAX_NUMBER
from ninelives_env.engine.state import Observation, Observations
from ninelives_env.engine.tables import Pool, Pools
from ninelives_env.engine.vocabulary import Phase

_NO_ACTION = -1


@rule
def _decide(
    work: Work, look: Outlook, net: Network, pool: Pool, effort: Effort, seen: Observation
) -> int:
    g = work.world
    if g.active != 0 or g.phase == Phase.OVER:
        return _NO_ACTION
    if g.phase != Phase.PLAY or effort.width == 0:
        see_as_mover(look, g)
        list_outcomes(work, look, net, pool, look.start, True, 0.0)
        return look.outcomes[best_outcome(look)].actions[0] if look.count else _NO_ACTION
    look.fewest_lives = MAX_NUMBER
    plan_turn(work, look, net, pool, g, effort.width, effort.plans)
    if look.fewest_lives <= effort.win_reach:
        win = find_win(work, pool, seen, effort.win_moves)
        if win != NO_WIN:
            return win
    if work.plans.count == 0:
        return _NO_ACTION
    start_race(work, look, effort)
    race(work, look, net, pool, effort, seen)
    return first_action(work.candidates.lines[0])


@Kernel
def choose(
    works: Works,
    looks: Outlooks,
    nets: Networks,
    pools: Pools,
    efforts: Efforts,
    seen: Observations,
    legal: Legal,
    streams: Streams,
    actions: Integers,
) -> None:
    """A legal action for each row, which depends on that row and its random stream alone."""
    work, look, pool = works[0], looks[0], pools[0]
    for i in range(len(seen)):
        count = work.candidates.count = 0
        for action in range(ACTIONS - 1, -1, -1):
            if legal[i, action]:
                actions[i], count = action, count + 1
        if count > 1:
            take_view(work, pool, seen, legal, streams, i)
            action = _decide(work, look, nets[0], pool, efforts[0], seen[i])
            # Another engine's view may list moves that ours would not, or leave some out.
            if action != _NO_ACTION and legal[i, action]:
                actions[i] = action
