"""Finding a person an opponent."""

from collections.abc import Collection
from pathlib import Path

from ninecommon.card_pool import BasePool
from ninecommon.validation import name_key
from ninelives_agents.apps.ladder.bots import playable, usual_bots
from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.ladder.ratings import Entrant, nearest
from ninelives_agents.apps.ladder.rounds import play_rounds
from ninelives_agents.bots.registry import bot_names
from ninelives_agents.core.games import game_package

_PLACING_ROUNDS, _PLACING_DEALS = 6, 5


def ladder_for(path: Path, game: str, pool: BasePool) -> Ladder:
    is_builtin = pool.hash == game_package(game).load_cards().hash
    return Ladder(path, game, "" if is_builtin else pool.hash)


def bots_deck(ladder: Ladder) -> str:
    """Against a person, who may bring any deck. The user's own cards may not make the starters."""
    return "random" if ladder.cards else "starter"


def enter_person(ladder: Ladder, name: str) -> Entrant:
    if name_key(name) in bot_names(ladder.game):
        raise ValueError(f"the name {name!r} is kept for the bot; choose another")
    return ladder.enter(name)


def _place_usual_bots(ladder: Ladder, pool: BasePool) -> None:
    """A few rounds sort them roughly, so that the first opponent is not an arbitrary one."""
    new = [ladder.enter(name, name) for name in usual_bots(ladder.game) if not ladder.knows(name)]
    list(play_rounds(ladder, new, pool, _PLACING_ROUNDS, _PLACING_DEALS, None))


def matched(
    ladder: Ladder, name: str, pool: BasePool, named: Collection[str]
) -> tuple[Entrant, Entrant]:
    """The person, entered if new, and the bot nearest in rating."""
    ladder.check_cards()
    person = enter_person(ladder, name)
    bots = playable(ladder, pool, named)
    if not bots:
        _place_usual_bots(ladder, pool)
        bots = playable(ladder, pool, named)
    if not bots:
        raise ValueError("no bot on the ladder can play; add one with `ninelives ladder enter`")
    return person, nearest(person.rating, bots)
