"""A redeal with a better guess at the enemy's hidden cards, from what it has shown and held."""

from ninecommon.engine.jit import rule
from ninelives_env.engine.chance import below
from ninelives_env.engine.opening import copies_in_deck
from ninelives_env.engine.redeal import redeal
from ninelives_env.engine.state import Observation, State
from ninelives_env.engine.tables import Pool
from ninelives_env.engine.vocabulary import CHARGE, CardType, DigSource
from ninelives_env.engine.zones import add_to_deck, take_from_deck

_ENEMY = 1
_SECOND_COPY_ODDS = 4  # one shown card in this many gains a hidden copy
_SWAPS = 3


@rule
def _has_copies_left(g: State, pool: Pool, card: int) -> bool:
    side, starts = g.sides[_ENEMY], pool.class_start
    if not (starts[0] <= card < starts[1] or starts[side.hero] <= card < starts[side.hero + 1]):
        return False
    copies = copies_in_deck(g, _ENEMY, card)
    for index in range(side.hand_size):
        copies += g.secrets[_ENEMY].hand[index].card == card
    for index in range(side.shown_count):
        copies += side.shown[index] == card
    return copies < pool.max_copies


@rule
def _swap_into_deck(g: State, card: int) -> int:
    """Gives the random card whose place it takes."""
    place = below(g, g.sides[_ENEMY].deck_size)
    taken = take_from_deck(g, _ENEMY, place)
    add_to_deck(g, _ENEMY, card, place)
    return taken


@rule
def _is_odd_to_hold(g: State, pool: Pool, card: int, held: int) -> bool:
    """A minion that the enemy could afford is the less likely, the longer it has sat in hand."""
    printed = pool.cards[card]
    if printed.type != CardType.MINION or printed.keywords[CHARGE]:
        return False
    chances_to_play = min(held, g.sides[_ENEMY].max_purr - printed.cost + 1)
    return chances_to_play > 0 and below(g, chances_to_play + 2) >= 2


@rule
def guess_world(g: State, pool: Pool, seen: Observation) -> None:
    """Overwrite `g`, drawing on its random state, so that seat 0 observes `seen`."""
    redeal(g, pool, seen, 0)
    side = g.sides[_ENEMY]
    if side.deck_size == 0 or seen.mine.dig_source == DigSource.ENEMY_DECK:
        return  # an open dig shows cards that must stay in that deck
    for index in range(side.shown_count):  # people build decks from pairs
        if below(g, _SECOND_COPY_ODDS) == 0 and _has_copies_left(g, pool, side.shown[index]):
            _swap_into_deck(g, side.shown[index])
    for index in range(side.hand_size):
        entry = g.secrets[_ENEMY].hand[index]
        if entry.known:
            continue
        for _ in range(_SWAPS):
            entry.card = _swap_into_deck(g, entry.card)
            if not _is_odd_to_hold(g, pool, entry.card, entry.held):
                break
        entry.charge = entry.held * pool.cards[entry.card].keywords[CHARGE]
