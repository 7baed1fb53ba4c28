"""Starting a match, and making up decks within the limits."""

from ninecommon.engine.chance import stream_below
from ninecommon.engine.jit import rule

from .constants import NO_CARD, NOWHERE
from .piles import draw, put_in_deck
from .state import LASTING_WORDS, State
from .tables import Pool, Recipes, Setup
from .vocabulary import CardType


@rule
def clear_game(g: State) -> None:
    """Empty a game, keeping its random state."""
    random = g.random[0]
    for word in range(LASTING_WORDS):
        g.words[word] = 0
    g.random[0] = random


@rule
def shuffle_in(g: State, seat: int, card: int) -> None:
    put_in_deck(g, seat, card, stream_below(g.random, 0, g.sides[seat].deck_size + 1))


@rule
def note_dealt(g: State, card: int) -> None:
    g.dealt[g.dealt_count] = card
    g.dealt_count += 1


@rule
def _fits_deck(g: State, pool: Pool, card: int) -> bool:
    copies, legendaries = 0, 0
    for index in range(g.dealt_count):
        copies += g.dealt[index] == card
    if pool.cards[card].legendary:
        for index in range(g.dealt_count):
            legendaries += pool.cards[g.dealt[index]].legendary
        if legendaries >= pool.max_legendaries:
            return False
    return copies < pool.max_copies


@rule
def deal_card(g: State, pool: Pool, races: int, progress: int) -> int:
    """A random card of these races that may join `g.dealt`, or NO_CARD if there is none.

    Unless `progress` is NOWHERE, it is one that would still be face down after that much.
    """
    total = 0
    for race in range(pool.race_count):
        total += (races >> race & 1) * (pool.race_start[race + 1] - pool.race_start[race])
    index = 0
    for attempt in range(2 * total):  # at random, and then in order so that none is missed
        index = stream_below(g.random, 0, total) if attempt < total else (index + 1) % total
        card = index
        for race in range(pool.race_count):
            size = (races >> race & 1) * (pool.race_start[race + 1] - pool.race_start[race])
            if card < size:
                card += pool.race_start[race]
                break
            card -= size
        printed = pool.cards[card]
        stays_hidden = printed.type != CardType.CREATURE or printed.preparation > progress
        if stays_hidden and _fits_deck(g, pool, card):
            note_dealt(g, card)
            return card
    return NO_CARD


@rule
def start_match(g: State, pool: Pool, setup: Setup, recipes: Recipes) -> None:
    clear_game(g)
    toss = stream_below(g.random, 0, 2)
    g.active = g.initiative = toss if setup.first < 0 else setup.first
    for seat in range(2):
        start, end = setup.recipe_start[seat], setup.recipe_start[seat + 1]
        recipe = recipes[start + stream_below(g.random, 0, end - start)]
        g.dealt_count = 0
        for index in range(pool.deck_size):
            if recipe.races:
                shuffle_in(g, seat, deal_card(g, pool, recipe.races, NOWHERE))
            else:
                shuffle_in(g, seat, recipe.cards[index])
        g.sides[seat].health, g.sides[seat].level = pool.start_health, pool.start_level
        draw(g, pool, seat, pool.opening_hand)
