"""A search that its caller can stop, and one that rates several moves in place of picking one."""

from ninecommon.engine.arrays import Streams
from ninecommon.engine.jit import Kernel, rule
from ninecommon.engine.memory import copy_record
from ninelives_agents.ninelives.lookahead.network import Network, Networks
from ninelives_agents.ninelives.lookahead.outcomes import WON, Outlook, Outlooks, list_outcomes
from ninelives_agents.ninelives.lookahead.plans import UNIT, plan_turn, see_as_mover
from ninelives_agents.ninelives.lookahead.playouts import Efforts, race, start_race
from ninelives_agents.ninelives.planning.beam import offer
from ninelives_agents.ninelives.planning.wins import take_view
from ninelives_agents.ninelives.planning.workspace import Legal, Work, Works
from ninelives_env.engine.actions import ACTIONS
from ninelives_env.engine.state import Observations
from ninelives_env.engine.tables import Pool, Pools
from ninelives_env.engine.vocabulary import Phase

MOST_RANKED = 8


@rule
def _pick_moves(work: Work, look: Outlook, net: Network, pool: Pool) -> None:
    """Make the best moves, by the policy or by `look.by_move`, the candidates."""
    best, line, index = work.candidates, work.line, 0
    best.count, best.capacity = 0, MOST_RANKED
    see_as_mover(look, work.world)
    list_outcomes(work, look, net, pool, look.start, True, 0.0)
    while index < look.count:
        action = look.outcomes[index].actions[0]
        score = look.by_move[action] if work.world.phase == Phase.PLAY else -WON
        while index < look.count and look.outcomes[index].actions[0] == action:
            score = max(score, look.outcomes[index].score)
            index += 1
        line.actions[0], line.length, line.bonus = action, 1, 0
        line.kind, line.score = action, int(score * UNIT)
        offer(best, line)


@Kernel
def line_up(
    works: Works,
    looks: Outlooks,
    nets: Networks,
    pools: Pools,
    efforts: Efforts,
    seen: Observations,
    legal: Legal,
    streams: Streams,
) -> bool:
    """Start a race among the best plans of the first row's best moves. False in the opening,
    where there is nothing to play out.
    """
    work, look, net, pool, best = works[0], looks[0], nets[0], pools[0], works[0].candidates
    take_view(work, pool, seen, legal, streams, 0)
    in_play = work.world.phase == Phase.PLAY
    if in_play:
        plan_turn(work, look, net, pool, work.world, efforts[0].width, 1)
    _pick_moves(work, look, net, pool)
    for index in range(best.count * in_play):
        for action in range(ACTIONS):
            work.allowed[action] = action == best.lines[index].actions[0]
        plan_turn(work, look, net, pool, work.world, efforts[0].width, 1)
        copy_record(best.lines[index], work.plans.lines[0])
    copy_record(work.plans, best)
    if best.count > 0:
        start_race(work, look, efforts[0])
    return in_play


@Kernel
def race_on(
    works: Works,
    looks: Outlooks,
    nets: Networks,
    pools: Pools,
    efforts: Efforts,
    seen: Observations,
) -> int:
    """Go on with the race that `choose` or `line_up` began for that one row."""
    return race(works[0], looks[0], nets[0], pools[0], efforts[0], seen[0])
