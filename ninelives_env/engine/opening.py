"""Before the first turn: decks, the toss, the deal, the item offer and the mulligan."""

import numpy as np

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import count_bits

from .actions import MULLIGAN_CARDS
from .bell import START_TURN, push_bell, start_turn
from .chance import below
from .constants import DIG_OPTIONS, PILE_SIZE, STARTER_HAND
from .digs import open_dig
from .memory import clear_game
from .state import State
from .tables import NO_CARD, YARN_BALL, Pool, Recipe, Recipes, Setup
from .vocabulary import EXTENDED, DigSource, Phase
from .zones import add_to_hand, draw, remove_from_hand, shuffle_in

RANDOM_YARD_RULE_ODDS = 6  # each is in force in one random match out of this many
_TALLIES = 2 * PILE_SIZE


@inline_rule
def random_deck_card(g: State, pool: Pool, hero: int) -> int:
    """A card of the class or a neutral one, at even odds. The pool must have one or the other."""
    starts = pool.class_start
    has_own, has_neutral = starts[hero + 1] > starts[hero], starts[1] > starts[0]
    group = hero * (below(g, 2) if has_own and has_neutral else has_own)
    return starts[group] + below(g, starts[group + 1] - starts[group])


@inline_rule
def copies_in_deck(g: State, seat: int, card: int) -> int:
    copies, deck = np.int16(0), g.decks[seat].cards
    for place in range(PILE_SIZE):
        copies = np.int16(copies + (deck[place] == np.int16(card)))  # narrow, to vectorise well
    return int(copies)


@rule
def _build_deck(g: State, pool: Pool, seat: int, recipe: Recipe) -> None:
    side = g.sides[seat]
    side.hero = recipe.hero
    side.lives = pool.lives
    side.deck_size = pool.deck_size
    deck, listed = g.decks[seat].cards, g.secrets[seat].deck_list
    tallies = g.reached  # of the cards that share a remainder, which spare most exact counts
    for index in range(_TALLIES):
        tallies[index] = 0
    for size in range(pool.deck_size):
        card = recipe.cards[size]
        while card == NO_CARD:
            card = random_deck_card(g, pool, recipe.hero)
            if tallies[card % _TALLIES] >= pool.max_copies:
                card *= copies_in_deck(g, seat, card) < pool.max_copies
        tallies[card % _TALLIES] += 1
        place = below(g, size + 1)  # Fisher-Yates, inside out
        deck[size] = deck[place]
        deck[place] = card
    for size in range(pool.deck_size):  # sorting by rank vectorises, and insertion does not
        rank = np.int16(pool.deck_size - PILE_SIZE)
        for place in range(PILE_SIZE):
            rank = np.int16(rank + (deck[place] < deck[size]))
        listed[rank] = deck[size]
    card = NO_CARD
    for place in range(pool.deck_size):  # copies share a rank, and leave gaps after it
        card = listed[place] = max(card, listed[place])


@rule
def start_match(g: State, pool: Pool, setup: Setup, recipes: Recipes) -> None:
    clear_game(g)
    g.standing = pool.extended << EXTENDED
    toss = below(g, 2)
    g.first = toss if setup.first < 0 else setup.first
    g.active = g.first
    g.light = pool.start_light
    for index in range(len(g.yard_rules)):
        drawn = below(g, RANDOM_YARD_RULE_ODDS) == 0
        g.yard_rules[index] = drawn if setup.random_yard_rules else setup.yard_rules[index]
    for seat in range(2):
        first, end = setup.recipe_start[seat], setup.recipe_start[seat + 1]
        _build_deck(g, pool, seat, recipes[first + below(g, end - first)])
        for _ in range(STARTER_HAND + (seat != g.first)):
            draw(g, pool, seat)
        if pool.item_offer:
            open_dig(g, pool, seat, DigSource.ITEMS.value, DIG_OPTIONS, 0)
    add_to_hand(g, pool, 1 - g.first, YARN_BALL, True, False)
    if not pool.item_offer:
        g.phase = Phase.MULLIGAN.value if pool.mulligan else Phase.PLAY.value
    if g.phase == Phase.PLAY:  # the board is empty, so nothing can need resolving
        start_turn(g, pool)
        draw(g, pool, g.active)
        g.unsettled = 0


@rule
def mulligan(g: State, pool: Pool, swapped: int) -> None:
    """Swap the hand cards whose bits are set."""
    seat = g.active
    returned = 0  # up to four rows of 16 bits, as rule functions cannot allocate
    for index in range(MULLIGAN_CARDS - 1, -1, -1):
        if (swapped >> index) & 1:
            returned = returned << 16 | g.secrets[seat].hand[index].card
            remove_from_hand(g, seat, index)
            if not pool.mulligan_returns_first:
                draw(g, pool, seat)
    while returned:
        shuffle_in(g, seat, returned & 0xFFFF)
        returned >>= 16
    for _ in range(count_bits(swapped) * pool.mulligan_returns_first):
        draw(g, pool, seat)


@rule
def advance_opening(g: State, pool: Pool) -> None:
    """The starter chooses first, so the Yarn Ball's place never shows a mulligan too soon."""
    g.active = 1 - g.active
    if g.active == g.first:
        g.phase += 1 + (g.phase == Phase.ITEMS and not pool.mulligan)
        if g.phase == Phase.PLAY:
            push_bell(g, pool, START_TURN)
