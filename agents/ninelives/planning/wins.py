"""The exhaustive search for a win this turn that does not hang on anything hidden.

A line that wins whatever is hidden wins in any one redeal, so the search walks one and misses
nothing. Each line that wins there is then replayed on many others, and must win in them all.
"""

import numpy as np

from ninecommon.engine.arrays import Integers, Streams
from ninecommon.engine.jit import Kernel, rule
from ninecommon.engine.move_sets import count_moves, nth_move
from ninelives_agents.ninelives.planning.rows import records_of
from ninelives_agents.ninelives.planning.workspace import (
    WIN_DEPTH,
    Legal,
    Work,
    Works,
    fingerprint,
    has_won,
    is_marked,
    mark,
    play,
    workspace,
)
from ninelives_env import CardPool
from ninelives_env.engine.actions import (
    ACTIONS,
    AIMS,
    BELL,
    DIG_GROUP,
    GROUP_OF,
    GROUP_START,
    ITEM_GROUP,
)
from ninelives_env.engine.constants import DIG_OPTIONS, HAND_SIZE
from ninelives_env.engine.legal import list_moves, refusal_for
from ninelives_env.engine.memory import copy_game
from ninelives_env.engine.redeal import redeal
from ninelives_env.engine.state import Observation, Observations, State
from ninelives_env.engine.tables import NO_CARD, Pool, Pools
from ninelives_env.engine.vocabulary import Phase, Result

NO_WIN = -1
_REDEALS = 256  # a line that fails one time in 30 gets through once in 6,000
_REDEAL_EFFORT = 10  # a redeal takes about as long as this many moves


@rule
def _card_of(g: State, action: int) -> int:
    """The hand card that an action plays or the option that it digs, if either."""
    group, own = GROUP_OF[action], g.secrets[0]
    if group == DIG_GROUP and g.choosing == NO_CARD:
        return own.dig[action - GROUP_START[DIG_GROUP]]
    return own.hand[group].card if group < ITEM_GROUP else NO_CARD


@rule
def _same_move(g: State, action: int, card: int) -> int:
    """A draw or dig that is sure to bring a card may still bring it to another place."""
    if card == NO_CARD or _card_of(g, action) == card:
        return action
    digging = GROUP_OF[action] == DIG_GROUP
    for place in range(DIG_OPTIONS if digging else HAND_SIZE):
        other = GROUP_START[DIG_GROUP] + place if digging else GROUP_START[place] + action % AIMS
        if _card_of(g, other) == card:
            return other
    return action


@rule
def _wins_in(work: Work, pool: Pool, world: State, length: int) -> bool:
    """Replays the start of `work.line`, and leaves the outcome in `work.trial`."""
    g = work.trial
    copy_game(g, world)
    for index in range(length):
        if g.phase == Phase.OVER:
            break
        action = work.line.actions[index] + 0
        action = _same_move(g, action, _card_of(work.path[index].game, action))
        if refusal_for(g, pool, action):
            g.phase = Phase.OVER.value
            g.result = Result.CUT_OFF.value
            break
        play(work, g, pool, action)
    return has_won(g, 0)


@rule
def _always_wins(work: Work, pool: Pool, seen: Observation, length: int) -> bool:
    """If not, `work.trial` is where the line led in a redeal that refutes it."""
    for _ in range(_REDEALS):
        if not _wins_in(work, pool, work.spoiler, length):
            return False
        redeal(work.spoiler, pool, seen, 0)
        work.effort += _REDEAL_EFFORT
    return True


@rule
def _search(work: Work, pool: Pool, seen: Observation, moves: int, effort: int) -> bool:
    """Depth first, over lines of so many moves and then the bell."""
    depth, root = 0, work.path[0]
    root.tried = 0
    while depth >= 0 and work.effort < effort:
        node, child = work.path[depth], work.path[depth + 1]
        count = count_moves(node.moves) if depth < moves else int(node.game.choosing == NO_CARD)
        if node.tried == count:
            if depth > 0 and node.hopeful:  # another order of the same moves may be safer
                work.path[depth - 1].hopeful = 1
            elif depth > 0:
                mark(work, node.key)
            depth -= 1
            continue
        action = nth_move(node.moves, node.tried) if depth < moves else BELL
        node.tried += 1
        if (action == BELL and depth < moves) or (depth == 0 and not work.allowed[action]):
            continue
        work.line.actions[depth] = action
        copy_game(child.game, node.game)
        play(work, child.game, pool, action)
        if has_won(child.game, 0):
            if _always_wins(work, pool, seen, depth + 1):
                return True
            node.hopeful = 1
            copy_game(child.game, work.trial)  # more moves may yet win there too
        if action == BELL or child.game.phase == Phase.OVER:
            continue
        child.key = fingerprint(child.game, moves - depth)
        if not is_marked(work, child.key):
            depth += 1
            child.tried = 0
            child.hopeful = 0
            if depth < moves:
                list_moves(child.game, pool, child.moves)
    return False


@rule
def take_view(
    work: Work, pool: Pool, seen: Observations, legal: Legal, streams: Streams, i: int
) -> None:
    """Make `work.world` a redeal of one row, with the observer as seat 0."""
    for action in range(ACTIONS):
        work.allowed[action] = legal[i, action]
    work.world.random[0] = streams[i]
    redeal(work.world, pool, seen[i], 0)


@rule
def find_win(work: Work, pool: Pool, seen: Observation, effort: int) -> int:
    """The first action of a shortest win, or NO_WIN. Gives up after making `effort` moves.

    Call `take_view` first.
    """
    root = work.path[0]
    if work.world.phase != Phase.PLAY or work.world.active != 0:
        return NO_WIN
    copy_game(root.game, work.world)
    copy_game(work.spoiler, work.world)
    list_moves(root.game, pool, root.moves)
    work.search += 1
    work.effort = 0
    for moves in range(WIN_DEPTH + 1):
        if _search(work, pool, seen, moves, effort):
            work.line.length = moves
            return work.line.actions[0]
    return NO_WIN


@Kernel
def find_wins(
    works: Works,
    pools: Pools,
    seen: Observations,
    legal: Legal,
    streams: Streams,
    effort: int,
    actions: Integers,
    lengths: Integers,
) -> None:
    for i in range(len(seen)):
        take_view(works[0], pools[0], seen, legal, streams, i)
        actions[i] = find_win(works[0], pools[0], seen[i], effort)
        lengths[i] = works[0].line.length


def sure_wins(
    cards: CardPool, observations: np.ndarray, legal: np.ndarray, streams: np.ndarray, effort: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the first action of a sure win or NO_WIN, and its moves before the bell."""
    actions, lengths = np.empty((2, len(legal)), np.int64)
    seen = records_of(observations, cards, legal)
    find_wins(workspace(), cards.table, seen, legal, streams, effort, actions, lengths)
    return actions, lengths
