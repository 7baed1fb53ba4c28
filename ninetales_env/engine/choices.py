"""The secret choices, which take effect together once both seats have confirmed."""

from ninecommon.engine.chance import stream_below
from ninecommon.engine.jit import rule

from .camp import set_off
from .constants import CAMP_SLOTS, OPENING_CARDS
from .piles import put_in_deck, take_top_card
from .state import State
from .tables import Pool
from .vocabulary import Phase, Trigger


@rule
def _swap_cards(g: State, seat: int) -> None:
    """New cards are drawn before the old ones are shuffled in."""
    secrets = g.secrets[seat]
    for index in range(OPENING_CARDS):
        if secrets.swapped[index]:
            secrets.swapped[index] = secrets.hand[index]
            secrets.hand[index] = take_top_card(g, seat)
    for index in range(OPENING_CARDS):
        # Drawn even for a kept card, so that one seat's choice cannot alter the other's luck.
        place = stream_below(g.random, 0, g.sides[seat].deck_size + 1)
        if secrets.swapped[index]:
            put_in_deck(g, seat, secrets.swapped[index], place)
            secrets.swapped[index] = 0


@rule
def _show_fighters(g: State, pool: Pool, seat: int) -> int:
    """Gives their number."""
    secrets, shown = g.secrets[seat], 0
    for slot in range(CAMP_SLOTS):
        creature = g.sides[seat].camp[slot]
        if secrets.attacks[slot]:
            creature.attacking = 1
            set_off(g, pool, creature.card, Trigger.WHEN_ATTACKING, seat, slot)
            shown += 1
        if secrets.blocks[slot]:
            attacker = g.sides[1 - seat].camp[secrets.blocks[slot] - 1]
            creature.blocking = attacker.blocked = 1
            creature.foe, attacker.foe = secrets.blocks[slot], 1 + slot
            set_off(g, pool, creature.card, Trigger.WHEN_BLOCKING, seat, slot)
            shown += 1
        secrets.attacks[slot] = secrets.blocks[slot] = 0
    return shown


@rule
def confirm(g: State, pool: Pool) -> None:
    g.active = 1 - g.active
    if g.active != g.initiative:
        return
    fighters = 0
    for order in range(2):
        seat = g.initiative ^ order
        side, secrets = g.sides[seat], g.secrets[seat]
        side.level += secrets.levels
        side.points -= secrets.levels * pool.level_cost
        secrets.levels = 0
        if g.phase == Phase.MULLIGAN:
            _swap_cards(g, seat)
        else:
            fighters += _show_fighters(g, pool, seat)
    if g.phase == Phase.DEFENDERS:
        g.phase = Phase.DEFENCE_WINDOW
    elif fighters:
        g.phase = Phase.ATTACK_WINDOW
    else:
        g.turn_due = 1
