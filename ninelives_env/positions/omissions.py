"""Working out the optional keys that another engine left out, where their defaults cannot hold."""

from collections.abc import Iterator, Mapping
from functools import cache

from ninecommon.validation import name_key

from ..cards.card_pool import CardPool
from ..cards.kit import LITTLE_MIRROR, MAGNET
from ..engine.tables import YARN_BALL
from ..engine.verbs import Verb
from ..engine.vocabulary import Phase
from .schema import Choice, LastSpell, Position

_COST_VERBS = (Verb.CHANGE_COST, Verb.SET_COST)


def _with_mover(view: Position, **keys: object) -> Position:
    players = list(view.players)
    players[view.active] = players[view.active].model_copy(update=keys)
    return view.model_copy(update={"players": tuple(players)})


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
    return _with_mover(view, last_spell=LastSpell(card=pool.names[YARN_BALL]))


@cache
def can_change_costs(pool: CardPool) -> bool:
    cards = map(pool.at, range(1, len(pool.names)))
    return any(step.do in _COST_VERBS for card in cards for _, step in card.placed_steps())


def with_discounts(view: Position, costs: Mapping[int, int]) -> Position:
    """`costs` are of the hand cards offered as playable. One that is too dear was made cheaper."""
    mover = view.players[view.active]
    hand = list(mover.hand)
    for index, cost in costs.items():
        card = hand[index]
        if card and cost > mover.purr and "cost_change" not in card.model_fields_set:
            hand[index] = card.model_copy(update={"cost_change": mover.purr - cost})
    return _with_mover(view, hand=tuple(hand))


def with_each_choice(view: Position) -> Iterator[Position]:
    """Whatever a `choose` could be for, likeliest first: a new minion is usually asleep."""
    minions = {
        lane: minion for lane, minion in enumerate(view.players[view.active].lanes) if minion
    }
    for item in (None, MAGNET.name):
        for lane in sorted(minions, key=lambda lane: not minions[lane].asleep):
            choice = Choice.model_validate({"lane": lane, "item": item})
            yield view.model_copy(update={"choice": choice})
