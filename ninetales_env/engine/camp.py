"""Cards entering and leaving a camp, and the effects that this sets off."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import clear_record

from .constants import CAMP_SLOTS, CHAIN_LENGTH, GONE, MAX_NUMBER, NO_CARD, NOWHERE
from .piles import to_cemetery
from .state import Side, State
from .tables import Pool
from .vocabulary import KEYWORDS, CardType, Trigger


@inline_rule
def bounded(number: int) -> int:
    return max(0, min(number, MAX_NUMBER))


@rule
def free_slot(side: Side, pool: Pool) -> int:
    for slot in range(pool.camp_size):
        if side.camp[slot].card == NO_CARD and not side.camp[slot].face_down:
            return slot
    return NOWHERE


@inline_rule
def creatures(side: Side) -> int:
    """A bit for each slot that holds a ready creature."""
    found = 0
    for slot in range(CAMP_SLOTS):
        found |= (side.camp[slot].card != NO_CARD) << slot
    return found


@rule
def set_off(g: State, pool: Pool, card: int, trigger: int, seat: int, aim: int) -> None:
    """Add an effect to the chain, if the card has one for this trigger."""
    steps = pool.cards[card].steps
    if steps[trigger] < steps[trigger + 1] and g.chain_end < CHAIN_LENGTH:
        effect = g.chain[g.chain_end]
        effect.card, effect.trigger, effect.seat, effect.aim = card, trigger, seat, aim
        g.chain_end += 1


@rule
def set_off_camp(g: State, pool: Pool, trigger: int, seat: int) -> None:
    for slot in range(CAMP_SLOTS):
        creature = g.sides[seat].camp[slot]
        if creature.health > 0:
            set_off(g, pool, creature.card, trigger, seat, slot)


@rule
def place_creature(g: State, pool: Pool, seat: int, slot: int, card: int) -> None:
    creature, printed = g.sides[seat].camp[slot], pool.cards[card]
    creature.card = card
    creature.face_down = creature.progress = 0
    creature.attack = printed.attack
    creature.health = creature.full_health = printed.health
    for keyword in range(KEYWORDS):
        creature.keywords[keyword] = printed.keywords[keyword]
    if not printed.token:
        g.sides[seat].races[printed.race] = 1


@rule
def prepare(g: State, pool: Pool, seat: int, slot: int, amount: int) -> None:
    """Count a face-down card down. A creature is revealed at 0, and a spell waits unseen."""
    place, secrets = g.sides[seat].camp[slot], g.secrets[seat]
    card = secrets.camp[slot]
    place.progress = bounded(place.progress + amount)
    secrets.preparation[slot] = max(0, secrets.preparation[slot] - amount)
    if secrets.preparation[slot] == 0 and pool.cards[card].type == CardType.CREATURE:
        secrets.camp[slot] = NO_CARD
        place_creature(g, pool, seat, slot, card)
        set_off(g, pool, card, Trigger.WHEN_PLAYED, seat, slot)


@rule
def prepare_camp(g: State, pool: Pool, seat: int, amount: int) -> None:
    for slot in range(CAMP_SLOTS):
        if g.sides[seat].camp[slot].face_down:
            prepare(g, pool, seat, slot, amount)


@rule
def leave_camp(g: State, seat: int, slot: int) -> None:
    """Empty a creature's slot. Whatever pointed at it must not find the next card there."""
    foe = g.sides[seat].camp[slot].foe
    if foe:
        g.sides[1 - seat].camp[foe - 1].foe = 0
    clear_record(g.sides[seat].camp[slot])
    for index in range(g.cascade.length):
        if g.cascade.aims[index] == 1 + slot + CAMP_SLOTS * (g.cascade.seats[index] != seat):
            g.cascade.aims[index] = 1 + GONE
    for index in range(max(g.chain_next - 1, 0), g.chain_end):  # with the one that is running
        effect = g.chain[index]
        if effect.aim == slot + CAMP_SLOTS * (effect.seat != seat):
            effect.aim = GONE


@rule
def bury_the_dead(g: State, pool: Pool) -> None:
    for order in range(2):
        seat = g.initiative ^ order
        for slot in range(CAMP_SLOTS):
            card = g.sides[seat].camp[slot].card
            if card != NO_CARD and g.sides[seat].camp[slot].health == 0:
                leave_camp(g, seat, slot)
                to_cemetery(g, pool, seat, card)
                set_off(g, pool, card, Trigger.ON_DEATH, seat, GONE)
                set_off_camp(g, pool, Trigger.AFTER_FRIEND_DIES, seat)
