"""Rounds between a ladder's bots, played by the evaluator."""

import random
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

from ninecommon.card_pool import BasePool
from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.ladder.ratings import Entrant, pairings
from ninelives_agents.matches.chunks import Chunk, Condition, play_chunk
from ninelives_agents.matches.players import Player, Rules, is_users_bot

ANY_DECKS = Condition("ladder", None, ())
_MOVE_SECONDS, _LOAD_SECONDS = 10, 60  # for a `module:Class`
_KEPT_PROCESSES = 8  # so many users' bots are not started anew for each meeting


class Meeting(NamedTuple):
    round: int
    one: Entrant
    other: Entrant
    scores: list[float]  # for `one`
    forfeits: dict[str, str]  # a cause, by the name of the entrant at fault


def rules_for(game: str, pool: BasePool) -> Rules:
    return Rules(game, pool, _MOVE_SECONDS, _LOAD_SECONDS)


def play_rounds(
    ladder: Ladder,
    bots: Sequence[Entrant],
    pool: BasePool,
    rounds: int,
    deals: int,
    seed: int | None,
) -> Iterator[Meeting]:
    """Each deal is played from both seats. A meeting is on the ladder before it is given."""
    rules, present = rules_for(ladder.game, pool), {bot.id for bot in bots}
    # A seed that is given twice must not count the same games twice.
    played = sum(bot.wins + bot.draws + bot.losses for bot in bots)
    chance = random.Random(None if seed is None else f"{seed} {played}")
    offset = chance.getrandbits(1)
    with ExitStack() as stack:
        kept = [bot.id for bot in bots if is_users_bot(bot.source)][:_KEPT_PROCESSES]
        shared = [stack.enter_context(closing(Player(rules))) for _ in range(2)]
        own = {key: stack.enter_context(closing(Player(rules))) for key in kept}
        for number in range(1, rounds + 1):
            entrants = [entrant for entrant in ladder.standings() if entrant.id in present]
            for pair in pairings(entrants, bool((number + offset) % 2), chance):
                sources = pair[0].source, pair[1].source
                chunk = Chunk(sources, ANY_DECKS, chance.getrandbits(31), deals)
                players = [own.get(bot.id, shared[side]) for side, bot in enumerate(pair)]
                games = play_chunk(chunk, players, rules)
                scores = [(reward + 1) / 2 for deal in games.pairs for reward in deal.rewards]
                ladder.record(*pair, scores)
                forfeits = {pair[forfeit.side].name: forfeit.cause for forfeit in games.forfeits}
                yield Meeting(number, *pair, scores, forfeits)
