"""Cards moving between decks, hands and cemeteries."""

from ninecommon.engine.jit import rule
from ninecommon.engine.memory import close_up, index_of

from .constants import NO_CARD, PILE_SIZE
from .state import State
from .tables import Pool
from .vocabulary import CardType


@rule
def to_cemetery(g: State, pool: Pool, seat: int, card: int) -> None:
    side = g.sides[seat]
    if not pool.cards[card].token and side.cemetery_size < PILE_SIZE:
        side.cemetery[side.cemetery_size] = card
        side.cemetery_size += 1
        side.races[pool.cards[card].race] = 1


@rule
def to_hand(g: State, pool: Pool, seat: int, card: int) -> None:
    side = g.sides[seat]
    if side.hand_size < pool.hand_limit and not pool.cards[card].token:
        g.secrets[seat].hand[side.hand_size] = card
        side.hand_size += 1
    else:
        to_cemetery(g, pool, seat, card)


@rule
def take_top_card(g: State, seat: int) -> int:
    size, listed = g.sides[seat].deck_size, g.secrets[seat].deck_list
    card = g.decks[seat].cards[size - 1]
    g.decks[seat].cards[size - 1] = NO_CARD
    close_up(listed, index_of(listed, size, card), size)
    g.sides[seat].deck_size -= 1
    return card


@rule
def put_in_deck(g: State, seat: int, card: int, place: int) -> None:
    """The card takes `place`, whose card moves to the top. Random places keep a deck shuffled."""
    size, cards, listed = g.sides[seat].deck_size, g.decks[seat].cards, g.secrets[seat].deck_list
    cards[size] = cards[place]
    cards[place] = card
    g.sides[seat].deck_size += 1
    while size > 0 and listed[size - 1] > card:
        listed[size] = listed[size - 1]
        size -= 1
    listed[size] = card


@rule
def draw(g: State, pool: Pool, seat: int, count: int) -> None:
    if count > g.sides[seat].deck_size:
        g.beaten |= 1 << seat
    for _ in range(min(count, g.sides[seat].deck_size)):
        to_hand(g, pool, seat, take_top_card(g, seat))


@rule
def recall(g: State, pool: Pool, seat: int, count: int) -> None:
    """The newest creatures of the cemetery go to the hand, while it has room."""
    side = g.sides[seat]
    for index in range(side.cemetery_size - 1, -1, -1):
        card = side.cemetery[index]
        is_creature = pool.cards[card].type == CardType.CREATURE
        if count > 0 and is_creature and side.hand_size < pool.hand_limit:
            close_up(side.cemetery, index, side.cemetery_size)
            side.cemetery_size -= 1
            to_hand(g, pool, seat, card)
            count -= 1


@rule
def take_newest_spell(g: State, pool: Pool) -> None:
    """Move the top of the cascade to its caster's cemetery."""
    cascade = g.cascade
    top = cascade.length - 1
    to_cemetery(g, pool, cascade.seats[top], cascade.cards[top])
    cascade.cards[top] = cascade.seats[top] = cascade.aims[top] = 0
    cascade.length = top
