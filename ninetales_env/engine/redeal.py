"""A whole game made from one seat's observation, with all that it cannot see dealt afresh."""

from ninecommon.engine.arrays import result_for
from ninecommon.engine.chance import stream_below
from ninecommon.engine.jit import rule
from ninecommon.engine.memory import clear_record, copy_record, count_bits

from .constants import CAMP_SLOTS, MAX_NUMBER, NO_CARD, NOWHERE, OPENING_CARDS
from .dealing import clear_game, deal_card, note_dealt, shuffle_in
from .fight import can_attack
from .legal import block_refusal, is_secret, mulligan_refusal
from .state import Observation, State
from .tables import Pool
from .vocabulary import CardType, Phase

_ATTEMPTS = 64  # at a legal deck; a position need not have one


@rule
def _note_shown_cards(g: State, pool: Pool, seat: int) -> None:
    side = g.sides[seat]
    g.dealt_count = 0
    for index in range(side.cemetery_size):
        note_dealt(g, side.cemetery[index])
    for slot in range(CAMP_SLOTS):
        if side.camp[slot].card != NO_CARD and not pool.cards[side.camp[slot].card].token:
            note_dealt(g, side.camp[slot].card)
    for index in range(g.cascade.length):
        if g.cascade.seats[index] == seat:
            note_dealt(g, g.cascade.cards[index])


@rule
def _guess_races(g: State, pool: Pool, seat: int) -> int:
    races = 0
    for race in range(pool.race_count):
        races |= g.sides[seat].races[race] << race
    while count_bits(races) < min(pool.max_races, pool.race_count):
        races |= 1 << stream_below(g.random, 0, pool.race_count)
    return races


@rule
def _guess_card(g: State, pool: Pool, races: int, progress: int) -> int:
    """If the limits allow no card, minus one that breaks them."""
    card = deal_card(g, pool, races, progress)
    if card != NO_CARD:
        return card
    first, end = pool.race_start[0], pool.race_start[pool.race_count]
    return -(first + stream_below(g.random, 0, end - first))


@rule
def _guess_cards(g: State, pool: Pool, seat: int, deck_size: int) -> bool:
    """Fill the seat's face-down slots, hand and deck. True if they keep to the deck limits."""
    side, secrets = g.sides[seat], g.secrets[seat]
    clear_record(secrets)
    side.deck_size = 0
    _note_shown_cards(g, pool, seat)
    races, legal = _guess_races(g, pool, seat), True
    for _ in range(CAMP_SLOTS):
        slot, progress = NOWHERE, NOWHERE
        for other in range(CAMP_SLOTS):  # the longest wait first, as the fewest cards fit it
            place = side.camp[other]
            if place.face_down and secrets.camp[other] == NO_CARD and place.progress > progress:
                slot, progress = other, place.progress
        if slot != NOWHERE:
            card = _guess_card(g, pool, races, progress)
            printed = pool.cards[abs(card)]
            least = int(printed.type == CardType.CREATURE)
            secrets.camp[slot] = abs(card)
            secrets.preparation[slot] = max(printed.preparation - progress, least)
            legal &= card > 0
    for index in range(side.hand_size + deck_size):
        card = _guess_card(g, pool, races, NOWHERE)
        if index < side.hand_size:
            secrets.hand[index] = abs(card)
        else:
            shuffle_in(g, seat, abs(card))
        legal &= card > 0
    return legal


@rule
def _guess_choice(g: State, pool: Pool, seat: int) -> None:
    """A legal secret choice for a seat that has confirmed one."""
    side, secrets = g.sides[seat], g.secrets[seat]
    affordable = min(side.points // pool.level_cost, MAX_NUMBER - side.level)
    secrets.levels = stream_below(g.random, 0, affordable + 1)
    if g.phase == Phase.MULLIGAN:
        swapped = stream_below(g.random, 0, 1 << min(side.hand_size, OPENING_CARDS))
        while mulligan_refusal(g, pool, seat, swapped):
            swapped &= ~(1 << stream_below(g.random, 0, OPENING_CARDS))
        for index in range(OPENING_CARDS):
            secrets.swapped[index] = swapped >> index & 1
    for slot in range(CAMP_SLOTS):
        if g.phase == Phase.ATTACKERS and can_attack(side.camp[slot]):
            secrets.attacks[slot] = stream_below(g.random, 0, 2)
        options = 1  # not blocking is one
        for attacker in range(CAMP_SLOTS if g.phase == Phase.DEFENDERS else 0):
            chosen, secrets.blocks[slot] = secrets.blocks[slot], 0
            if block_refusal(g, seat, slot, attacker) == 0:
                options += 1
                chosen = 1 + attacker if stream_below(g.random, 0, options) == 0 else chosen
            secrets.blocks[slot] = chosen


@rule
def redeal(g: State, pool: Pool, seen: Observation, seat: int) -> None:
    clear_game(g)
    enemy = 1 - seat
    for index in range(len(seen.phase)):
        g.phase += index * seen.phase[index]
    g.result, g.turn, g.passes = result_for(seen.result, seat), seen.turn, seen.passes
    g.initiative = seat if seen.initiative else enemy
    g.active = seat if seen.active else enemy
    copy_record(g.sides[seat], seen.mine)
    copy_record(g.sides[enemy], seen.theirs)
    copy_record(g.secrets[seat], seen.own)
    copy_record(g.cascade, seen.cascade)
    for index in range(g.cascade.length):
        g.cascade.seats[index] ^= seat
    g.sides[seat].deck_size = 0
    for index in range(seen.mine.deck_size):
        shuffle_in(g, seat, seen.own.deck_list[index])
    for _ in range(_ATTEMPTS):
        if _guess_cards(g, pool, enemy, seen.theirs.deck_size):
            break
    if is_secret(g.phase) and g.initiative == enemy and g.active == seat:
        _guess_choice(g, pool, enemy)
