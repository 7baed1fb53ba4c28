"""Working out the optional keys that another engine left out, where their defaults cannot hold."""

from collections.abc import Iterator

from ninelives_env import CardPool
from ninelives_env.cards.kit import LITTLE_MIRROR, MAGNET
from ninelives_env.engine.tables import YARN_BALL
from ninelives_env.engine.vocabulary import Phase
from ninelives_env.positions.schema import Choice, LastSpell, Position
from ninelives_env.validation import name_key


def with_opening(view: Position) -> Position:
    """Turn 0 is the item offer while there is one, and the starter was dealt the smaller hand."""
    if view.turn != 0:
        return view
    mover, waiter = view.players[view.active], view.players[1 - view.active]
    implied = {
        "phase": Phase.ITEMS if mover.dig else Phase.MULLIGAN,
        "first": view.active ^ (len(mover.hand) > len(waiter.hand)),
    }
    missing = implied.keys() - view.model_fields_set
    return view.model_copy(update={key: implied[key] for key in missing})


def with_last_spell(view: Position, moves: list[str], pool: CardPool) -> Position:
    """A usable Little Mirror shows that a spell was cast. The least of them stands in."""
    mover = view.players[view.active]
    if mover.last_spell or not any(
        name_key(item) == name_key(LITTLE_MIRROR.name) and f"item {index}" in moves
        for index, item in enumerate(mover.items)
    ):
        return view
    players = list(view.players)
    stand_in = LastSpell(card=pool.names[YARN_BALL])
    players[view.active] = mover.model_copy(update={"last_spell": stand_in})
    return view.model_copy(update={"players": tuple(players)})


def with_each_choice(view: Position) -> Iterator[Position]:
    """Whatever a `choose` could be for, likeliest first: a new minion is usually asleep."""
    minions = {
        lane: minion for lane, minion in enumerate(view.players[view.active].lanes) if minion
    }
    for item in (None, MAGNET.name):
        for lane in sorted(minions, key=lambda lane: not minions[lane].asleep):
            yield view.model_copy(update={"choice": Choice(lane=lane, item=item)})
