"""Which bots enter a ladder, and which of its entrants may be loaded."""

import os
from collections.abc import Collection, Iterator

from ninecommon.card_pool import BasePool
from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.ladder.ratings import Entrant
from ninelives_agents.bots.registry import DIAL, SEARCH_PREFIX, bot_names, load_bot, split_options
from ninelives_agents.core.games import describe

_QUICK_BASELINES = ("random", "greedy")


def usual_bots(game: str) -> list[str]:
    """Those that play thousands of moves a second."""
    shipped = bot_names(game)
    return [name for name in (*_QUICK_BASELINES, *describe(game).tiers) if name in shipped]


def _policy_in(source: str) -> str:
    return split_options(source)[0].removeprefix(SEARCH_PREFIX)


def anchored(source: str, game: str) -> str:
    """With any folder made absolute, so that it is the same bot from wherever it is called."""
    policy = _policy_in(source)
    if policy in (*bot_names(game), DIAL) or not os.path.isdir(policy):
        return source
    prefix = SEARCH_PREFIX if source.startswith(SEARCH_PREFIX) else ""
    return prefix + os.path.abspath(policy) + source.removeprefix(prefix + policy)


def _runs_no_code(source: str, game: str) -> bool:
    """Known forms only, since a file may hold any text. No module's name is an absolute path."""
    bare, policy = split_options(source)[0], _policy_in(source)
    is_search = policy != bare and policy in describe(game).tiers and policy in bot_names(game)
    return bare in (*bot_names(game), DIAL) or is_search or os.path.isabs(policy)


def _why_absent(entrant: Entrant, game: str, pool: BasePool, named: Collection[str]) -> str | None:
    if entrant.source in named:
        return None
    try:
        if not _runs_no_code(entrant.source, game):
            return f"it is code, which runs only when you give --bot {entrant.source}"
        load_bot(entrant.source, 0, pool, game)
    except (ValueError, TypeError) as error:
        return str(error)
    return None


def roll_call(
    ladder: Ladder, pool: BasePool, named: Collection[str]
) -> Iterator[tuple[Entrant, str | None]]:
    """Each bot, with the reason if it cannot play. `named` are sources from the command line."""
    for entrant in ladder.standings():
        if entrant.source:
            yield entrant, _why_absent(entrant, ladder.game, pool, named)


def can_play(entrant: Entrant, ladder: Ladder, pool: BasePool, named: Collection[str]) -> bool:
    return bool(entrant.source) and not _why_absent(entrant, ladder.game, pool, named)


def playable(ladder: Ladder, pool: BasePool, named: Collection[str]) -> list[Entrant]:
    return [entrant for entrant in ladder.standings() if can_play(entrant, ladder, pool, named)]
