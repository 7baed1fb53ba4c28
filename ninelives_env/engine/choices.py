"""What a card may be aimed at, and how the questions that follow it may be answered."""

from ninecommon.engine.jit import inline_rule, rule

from .actions import AIM_ME, AIM_MINE, AIM_NONE, AIM_THEIRS, AIM_THEM
from .board import held_lanes
from .constants import LANES, NOBODY, NOWHERE, OWNER
from .counting import spare_frame
from .grammar import CHOSEN, Question, Zone
from .memory import is_extended
from .places import BOARD, LANE, index_in, place_of, refer_to, refer_to_card, refer_to_spot
from .selectors import select
from .state import State
from .tables import Pool, Selector
from .vocabulary import ELUSIVE, STEALTH, CardType


@inline_rule
def held_aims(g: State) -> int:
    """A bit for each aim at which something stands, and for no aim at all."""
    mine, theirs = held_lanes(g.sides[g.active]), held_lanes(g.sides[1 - g.active])
    return 1 << AIM_NONE | mine << AIM_MINE | theirs << AIM_THEIRS | 1 << AIM_ME | 1 << AIM_THEM


@inline_rule
def _aim_at(g: State, seat: int, holder: int) -> int:
    is_enemy = seat != g.active
    return AIM_ME + is_enemy if holder == OWNER else AIM_MINE + LANES * is_enemy + holder


@inline_rule
def aimed_at(g: State, pool: Pool, selector: int, aim: int) -> int:
    """A reference to the minion, owner or lane."""
    if aim == AIM_NONE:
        return NOBODY
    if aim >= AIM_ME:
        return refer_to_spot(g, g.active ^ (aim - AIM_ME), OWNER)
    seat, lane = g.active ^ (aim >= AIM_THEIRS), (aim - AIM_MINE) % LANES
    zone = BOARD if pool.selectors[selector].zone == Zone.BOARD else LANE
    return refer_to(g, place_of(zone, seat, lane))


@inline_rule
def actor(g: State, card: int, lane: int) -> int:
    """A reference to the mover's minion in that lane or, with no lane, to the card."""
    return refer_to_card(g.active, card) if lane == NOWHERE else refer_to_spot(g, g.active, lane)


@rule
def _filtered_aims(g: State, pool: Pool, card: int, selector: int, lane: int, first: int) -> int:
    frame = spare_frame(g, g.active, card, actor(g, card, lane))
    frame.anchors[CHOSEN] = aimed_at(g, pool, pool.cards[card].choices[2 * g.asked.option], first)
    legal = 0
    for slot in range(select(g, pool, frame, selector, 0, 0)):
        legal |= 1 << _aim_at(g, g.reached[slot] & 1, index_in(g.reached[slot]))
    return legal


@rule
def warded_aims(g: State, card_type: int) -> int:
    """Stealth hides from the enemy, and Elusive from all spells and powers."""
    keywords = 0
    for seat in range(2):
        for holder in range(LANES + 1):
            traits = g.extras[seat].traits[holder]
            keywords |= traits.keywords | traits.aura_keywords
    if keywords & (1 << STEALTH | 1 << ELUSIVE) == 0:
        return 0
    warded = 0
    elusive = (card_type == CardType.SPELL or card_type == CardType.POWER) << ELUSIVE
    for seat in range(2):
        wards = elusive | (seat != g.active) << STEALTH
        for holder in range(LANES + 1):
            traits = g.extras[seat].traits[holder]
            if (traits.keywords | traits.aura_keywords) & wards:
                warded |= 1 << _aim_at(g, seat, holder)
    return warded


@inline_rule
def unfiltered_aims(choice: Selector, held: int) -> int:
    return choice.held_aims & held | choice.empty_aims & ~held


@inline_rule
def aims(g: State, pool: Pool, card: int, selector: int, held: int, lane: int, first: int) -> int:
    """The legal aims, as bits. `lane` is that of the card's minion, and `first` an earlier aim."""
    choice = pool.selectors[selector]
    legal = unfiltered_aims(choice, held)
    if choice.filtered and legal:
        legal &= _filtered_aims(g, pool, card, selector, lane, first)
    if is_extended(g) and choice.zone == Zone.BOARD:
        legal &= ~warded_aims(g, pool.cards[card].type)
    return legal


@rule
def options(g: State, pool: Pool, card: int) -> int:
    """A bit for each option of a choose-one. Only a Purrcry can do without its target."""
    printed, legal = pool.cards[card], 0
    for option in range(printed.options):
        aimed = aims(g, pool, card, printed.choices[2 * option], held_aims(g), NOWHERE, AIM_NONE)
        legal |= (aimed != 0 or printed.type == CardType.MINION) << option
    return legal


@rule
def answers(g: State, pool: Pool, card: int, lane: int, question: int) -> int:
    """The options or aims, as bits, that answer a Question. 0 if it is not asked."""
    if question == Question.OPTION:
        return options(g, pool, card)
    choices, first = pool.cards[card].choices, 2 * g.asked.option
    selector = choices[first + question]
    if selector == 0:
        return 0
    legal = aims(g, pool, card, selector, held_aims(g), lane, g.asked.aim)
    zone = pool.selectors[selector].zone
    if question == Question.SECOND and zone == pool.selectors[choices[first]].zone:
        legal &= ~(1 << g.asked.aim)
    return legal & ~(1 << (AIM_MINE + lane)) if zone == Zone.BOARD and lane != NOWHERE else legal
