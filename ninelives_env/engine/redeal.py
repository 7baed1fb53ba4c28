"""Building a whole game from one observation, with a guess for all that is hidden."""

from ninecommon.engine.arrays import result_for
from ninecommon.engine.jit import rule
from ninecommon.engine.memory import copy_record, index_of

from .auras import restore_standing_effects
from .board import number_minions
from .chance import below
from .constants import HAND_SIZE, LANES, PILE_SIZE
from .digs import add_option, open_dig
from .memory import clear_game
from .opening import copies_in_deck, random_deck_card
from .state import Observation, State
from .tables import CLASSES, FIRST_CARD, NO_CARD, Pool
from .vocabulary import CHARGE, CardType, DigSource, Phase
from .zones import shuffle_in

_TRIES = 16  # a loaded position may hold more cards than any legal deck


@rule
def _copies_accounted(g: State, seat: int, card: int) -> int:
    copies = copies_in_deck(g, seat, card)
    for index in range(HAND_SIZE):
        copies += g.secrets[seat].hand[index].card == card
    for index in range(g.sides[seat].shown_count):
        copies += g.sides[seat].shown[index] == card
    return copies


@rule
def _guess_card(g: State, pool: Pool, seat: int) -> int:
    """A card that the seat's deck could still hold."""
    hero, starts = g.sides[seat].hero, pool.class_start
    if starts[1] == starts[0] and starts[hero + 1] == starts[hero]:
        return FIRST_CARD + below(g, starts[CLASSES + 1] - FIRST_CARD)
    card = NO_CARD
    for _ in range(_TRIES):
        card = random_deck_card(g, pool, hero)
        if _copies_accounted(g, seat, card) < pool.max_copies:
            break
    return card


@rule
def _guess_trap(g: State, pool: Pool, hero: int) -> int:
    """A trap that the class can put in a deck or, failing that, any trap."""
    starts = pool.class_start
    trap, candidates = NO_CARD, 0
    for card in range(FIRST_CARD, starts[CLASSES + 1]):
        if pool.cards[card].type != CardType.TRAP:
            continue
        if starts[0] <= card < starts[1] or starts[hero] <= card < starts[hero + 1]:
            candidates += 1
            if below(g, candidates) == 0:
                trap = card
        elif candidates == 0:
            trap = card
    return trap


@rule
def _guess_dig(g: State, pool: Pool, seat: int, size: int, source: int) -> None:
    side = g.sides[seat]
    if source != DigSource.DECK:
        open_dig(g, pool, seat, source, size, 0)
    while side.dig_size < size:
        from_items = source == DigSource.ITEMS
        card = pool.items[below(g, pool.item_count)] if from_items else _guess_card(g, pool, seat)
        for _ in range(_TRIES):
            if not from_items and index_of(g.secrets[seat].dig, side.dig_size, card) >= 0:
                card = _guess_card(g, pool, seat)
        add_option(g, seat, card)
    side.dig_source = source


@rule
def _guess_enemy(g: State, pool: Pool, seen: Observation, enemy: int) -> None:
    side, secrets = g.sides[enemy], g.secrets[enemy]
    side.deck_size = 0
    side.dig_size = 0
    if seen.mine.dig_source == DigSource.ENEMY_DECK:
        for option in range(min(seen.mine.dig_size, seen.theirs.deck_size)):
            shuffle_in(g, enemy, seen.own.dig[option])
    for index in range(side.hand_size):
        entry = secrets.hand[index]
        copy_record(entry, seen.their_hand[index])
        if not entry.known:
            entry.card = _guess_card(g, pool, enemy)
            entry.charge = entry.held * pool.cards[entry.card].keywords[CHARGE]
    while side.deck_size < min(seen.theirs.deck_size, PILE_SIZE):
        shuffle_in(g, enemy, _guess_card(g, pool, enemy))
    for index in range(side.trap_count):
        secrets.traps[index] = _guess_trap(g, pool, side.hero)
    if seen.theirs.dig_size > 0:
        _guess_dig(g, pool, enemy, seen.theirs.dig_size, seen.theirs.dig_source)
    elif g.phase < Phase.PLAY and pool.item_offer:
        side.items[0] = pool.items[below(g, pool.item_count)]
        side.item_count = 1


@rule
def redeal(g: State, pool: Pool, seen: Observation, seat: int) -> None:
    """Overwrite `g`, drawing on its random state, so that `seat` observes `seen`."""
    clear_game(g)
    for phase in range(len(seen.phase)):
        g.phase += phase * seen.phase[phase]
    g.result = result_for(seen.result, seat)
    g.first = seat if seen.first else 1 - seat
    g.active = seat if seen.active else 1 - seat
    g.turn = seen.turn
    g.moves = seen.moves
    g.choosing = seen.choosing
    for lane in range(LANES):
        g.light += lane * seen.lit[lane]
        g.choosing_lane += (lane + 1) * seen.choosing_lane[lane]
    g.choosing_lane = max(g.choosing_lane - 1, -(g.choosing != NO_CARD))
    for index in range(len(g.yard_rules)):
        g.yard_rules[index] = seen.yard_rules[index]
    copy_record(g.sides[seat], seen.mine)
    copy_record(g.sides[1 - seat], seen.theirs)
    copy_record(g.secrets[seat], seen.own)
    copy_record(g.marks[seat], seen.my_marks)
    copy_record(g.marks[1 - seat], seen.their_marks)
    copy_record(g.asked, seen.asked)
    copy_record(g.extras[seat], seen.my_extras)
    copy_record(g.extras[1 - seat], seen.their_extras)
    number_minions(g)
    g.sides[seat].deck_size = 0
    for place in range(seen.mine.deck_size):
        shuffle_in(g, seat, seen.own.deck_list[place])
    _guess_enemy(g, pool, seen, 1 - seat)
    restore_standing_effects(g, pool)
