"""Listing what holds in a position, for a seat that knows only its own hand."""

from ninecommon.engine.jit import inline_rule, rule
from ninecommon.engine.memory import count_bits, nth_bit
from ninelives_agents.ninelives.lookahead import rows
from ninelives_agents.ninelives.lookahead.rows import (
    GAME_BAG,
    MOST_COUNT,
    MOST_DAMAGE,
    MOST_HITS,
    MOST_LIVES,
    MOST_STAT,
    TURN_BAG,
    Inputs,
    Role,
    put,
    put_amount,
    put_card,
)
from ninelives_env.engine.board import held_lanes, lanes_in_use, striking_attack
from ninelives_env.engine.constants import FULL_LIVES, LANES, OWNER, SEAT_SPOTS, WAKE_PER_GHOST
from ninelives_env.engine.counting import hand_cost, power_cost
from ninelives_env.engine.memory import is_extended
from ninelives_env.engine.state import State
from ninelives_env.engine.tables import NO_CARD, Pool
from ninelives_env.engine.traits import has_trait
from ninelives_env.engine.vocabulary import (
    CLAWS,
    DOCILE,
    DOUBLE_STRIKE,
    LANTERN,
    NEIGHBOURS,
    NINE_LIVES,
    POISON,
    SHIELD,
    CardClass,
    CardType,
    Phase,
)

_EXACT_LIVES = 12  # above this, lives count as a share of the pool's starting lives
_SHORT_DECK = 6


@inline_rule
def _list_minion(inputs: Inputs, n: int, g: State, seat: int, lane: int, who: int) -> int:
    side = g.sides[seat]
    minion = side.lanes[lane]
    if minion.card == NO_CARD:
        n = put_amount(inputs, n, rows.PART_ATTACK[who], side.part_attack[lane], MOST_STAT)
        return put_amount(inputs, n, rows.PART_HEALTH[who], side.part_health[lane], MOST_STAT)
    silenced = g.marks[seat].lanes[lane].silenced != 0
    n = put_card(inputs, n, minion.card, Role.MY_MINION.value + who, not silenced)
    n = put(inputs, n, rows.SILENCED[who], silenced)
    n = put(inputs, n, rows.ATTACK[who] + max(0, min(minion.attack, MOST_STAT)), True)
    n = put_amount(inputs, n, rows.HEALTH[who], minion.health, MOST_STAT)
    n = put(inputs, n, rows.SLEEPS[who], minion.asleep > 1 - who)
    for keyword in range(CLAWS, NEIGHBOURS + 1):
        n = put(inputs, n, rows.KEYWORD[who] + keyword, minion.keywords[keyword] != 0)
    if is_extended(g):
        traits = g.extras[seat].traits[lane]
        n = put(inputs, n, rows.GRANTED[who], traits.grants[0].card != NO_CARD)
        held = (traits.keywords | traits.aura_keywords) & (1 << DOCILE + 1) - (1 << DOUBLE_STRIKE)
        while held:
            n = put(inputs, n, rows.KEYWORD[who] + nth_bit(held, 0), True)
            held &= held - 1
    return n


@inline_rule
def _next_strike(g: State, pool: Pool, seat: int, lane: int) -> int:
    if g.sides[seat].lanes[lane].asleep > 1 or has_trait(g, seat, lane, DOCILE):
        return 0
    return striking_attack(g, pool, seat, lane) << has_trait(g, seat, lane, DOUBLE_STRIKE)


@inline_rule
def _hits_to_kill(g: State, seat: int, lane: int, attack: int) -> int:
    """0 if it never would."""
    victim = g.sides[1 - seat].lanes[lane]
    hits = 1 + (attack < victim.health) + (2 * attack < victim.health)
    hits += 3 * attack < victim.health
    hits = 1 if has_trait(g, seat, lane, POISON) else hits
    hits += (victim.keywords[NINE_LIVES] != 0) + has_trait(g, 1 - seat, lane, SHIELD)
    return min(hits, MOST_HITS) * (attack > 0)


@inline_rule
def _list_lanes(
    inputs: Inputs, rung: State, struck: State, pool: Pool, me: int
) -> tuple[int, int, int]:
    """Gives the count of rows, and each side's damage through open lanes at its next volley."""
    n, mine, theirs = 0, 0, 0
    for lane in range(LANES):
        inputs.starts[lane] = n
        if lane >= pool.lanes:
            continue
        place = (rung.yard_rules[LANTERN] * LANES + lane) * LANES + rung.light
        n = put(inputs, n, rows.PLACE + place, True)
        for who in range(2):
            seat = me ^ who
            n = _list_minion(inputs, n, rung, seat, lane, who)
            minion, spot = struck.sides[seat].lanes[lane], seat * SEAT_SPOTS + lane
            is_gone = (minion.card == NO_CARD) | (struck.ids[spot] != rung.ids[spot])
            stood = rung.sides[seat].lanes[lane].card != NO_CARD
            n = put(inputs, n, rows.LOST[who], stood & is_gone)
            if minion.card == NO_CARD:
                continue
            n = put_amount(inputs, n, rows.HEALTH_LEFT, minion.health * (1 - who), MOST_STAT)
            attack = _next_strike(struck, pool, seat, lane)
            open_lanes = ~held_lanes(struck.sides[1 - seat]) & lanes_in_use(pool)
            reached = 7 << lane >> 1 if minion.keywords[CLAWS] else 1 << lane
            damage = attack * count_bits(open_lanes & reached)
            mine, theirs = mine + damage * (1 - who), theirs + damage * who
            n = put_amount(inputs, n, rows.UNBLOCKED[who], damage, MOST_STAT)
            hits = _hits_to_kill(struck, seat, lane, attack)
            n = put(inputs, n, rows.HITS_TO_KILL[who] + hits, (open_lanes >> lane) & 1 == 0)
    return n, mine, theirs


@inline_rule
def _list_owner(
    inputs: Inputs, n: int, g: State, pool: Pool, seat: int, who: int, lives: int, damage: int
) -> int:
    """`damage` is what the other side's next volley would do to those `lives`."""
    side, role = g.sides[seat], Role.MINE.value + who
    counted = lives
    if pool.lives > FULL_LIVES and lives > _EXACT_LIVES:
        share = (lives - _EXACT_LIVES) * (FULL_LIVES - _EXACT_LIVES)
        counted = _EXACT_LIVES + share // (pool.lives - _EXACT_LIVES)
    n = put(inputs, n, rows.LIVES[who] + min(counted, MOST_LIVES), True)
    n = put(inputs, n, rows.MARGIN[who] + max(0, min(lives - damage, MOST_DAMAGE)), True)
    n = put_amount(inputs, n, rows.OPEN_DAMAGE[who], damage, MOST_DAMAGE)
    n = put(inputs, n, rows.HERO[who] + side.hero - 1, True)
    n = put_card(inputs, n, side.hero, role, True)
    n = put_amount(inputs, n, rows.MINIONS[who], count_bits(held_lanes(side)), LANES)
    n = put_amount(inputs, n, rows.HAND[who], side.hand_size, MOST_COUNT)
    n = put_amount(inputs, n, rows.TRAPS[who], side.trap_count, MOST_COUNT)
    short = _SHORT_DECK - side.deck_size + side.fatigue
    n = put_amount(inputs, n, rows.DECK_SHORT[who], short, MOST_COUNT)
    if side.hero == CardClass.BASEMENT:
        n = put_amount(inputs, n, rows.WAKE[who], side.wake, MOST_STAT)
        n = put(inputs, n, rows.GHOST_STEP[who] + side.wake % WAKE_PER_GHOST, True)
    if is_extended(g):
        has_grant = g.extras[seat].traits[OWNER].grants[0].card != NO_CARD
        n = put(inputs, n, rows.OWNER_GRANTS[who], has_grant)
    return n


@inline_rule
def _list_my_cards(inputs: Inputs, n: int, g: State, pool: Pool, me: int) -> int:
    side, own = g.sides[me], g.secrets[me]
    purr, spendable = min(side.max_purr + 1, pool.max_purr), 0
    for index in range(side.hand_size):
        entry = own.hand[index]
        if not entry.known:
            n = put(inputs, n, rows.UNSEEN_CARD, True)
            continue
        cost, gained = hand_cost(g, pool, me, index), entry.charge + 0
        if is_extended(g):
            buff = g.extras[me].hand_buffs[index]
            gained += (buff.attack + buff.health + 1) // 2
        n = put_card(inputs, n, entry.card, Role.MINE.value, True)
        n = put_amount(inputs, n, rows.TOO_DEAR, cost - purr, MOST_COUNT)
        n = put_amount(inputs, n, rows.DISCOUNT, pool.cards[entry.card].cost - cost, MOST_COUNT)
        n = put_amount(inputs, n, rows.CHARGE, gained, MOST_COUNT)
        n = put(inputs, n, rows.TWIN, entry.twin != 0)
        spendable += cost * (cost <= purr)
    n = put_amount(inputs, n, rows.NEXT_PURR, purr, MOST_COUNT)
    n = put_amount(inputs, n, rows.SPENDABLE_NEXT, min(spendable, purr), MOST_COUNT)
    for index in range(side.trap_count):
        n = put_card(inputs, n, own.traps[index], Role.MINE.value, own.traps[index] != NO_CARD)
    for index in range(side.item_count):
        n = put_card(inputs, n, side.items[index], Role.MINE.value, True)
    return n


@inline_rule
def _list_their_cards(inputs: Inputs, n: int, g: State, enemy: int) -> int:
    """Nothing that a redeal has only guessed."""
    side, fresh = g.sides[enemy], 0
    for index in range(side.hand_size):
        entry = g.secrets[enemy].hand[index]
        n = put_card(inputs, n, entry.card, Role.THEIRS.value, entry.known != 0)
        fresh += entry.held <= 1
    for index in range(side.item_count):
        n = put_card(inputs, n, side.items[index], Role.THEIRS.value, True)
    return put_amount(inputs, n, rows.FRESH_CARDS, fresh, MOST_COUNT)


@inline_rule
def lives_left(g: State, seat: int, threat: int) -> int:
    lives = g.sides[seat].lives - threat
    return lives + g.extras[seat].armour if lives > 0 else 0


@rule
def list_position(
    inputs: Inputs, rung: State, struck: State, pool: Pool, me: int, phase: int
) -> None:
    """`rung` is the game after the seat's bell, and `struck` is that after the enemy's Threat.

    In the opening, `phase` is that of the move just made, and both are the game after it.
    """
    n, my_damage, their_damage = _list_lanes(inputs, rung, struck, pool, me)
    inputs.starts[GAME_BAG] = n
    n = put(inputs, n, rows.STAGE + 2 * phase + (rung.first == me), True)
    n = put_amount(inputs, n, rows.TURN, rung.turn, MOST_LIVES)
    for index in range(len(rung.yard_rules)):
        n = put(inputs, n, rows.YARD_RULE + index, rung.yard_rules[index] != 0)
    n = put_amount(inputs, n, rows.THREAT, struck.threat, MOST_DAMAGE)
    n = _list_owner(
        inputs, n, struck, pool, me, 0, lives_left(struck, me, struck.threat), their_damage
    )
    n = _list_owner(inputs, n, struck, pool, 1 - me, 1, lives_left(struck, 1 - me, 0), my_damage)
    n = _list_my_cards(inputs, n, rung, pool, me)
    if phase == Phase.PLAY:
        n = _list_their_cards(inputs, n, rung, 1 - me)
    inputs.starts[TURN_BAG] = n
    inputs.starts[TURN_BAG + 1] = put(inputs, n, rows.RINGING, True)


@rule
def list_turn(inputs: Inputs, g: State, rung: State, pool: Pool) -> bool:
    """After `list_position`, for a mover who need not ring. Gives whether it has a move left."""
    me, first = g.active, inputs.starts[TURN_BAG] + 0
    side, n = g.sides[me], first
    purr, free = min(side.purr, MOST_COUNT), pool.lanes - count_bits(held_lanes(side))
    cost = power_cost(g, pool, me)
    has_power = cost <= side.purr and not side.power_used
    spendable = cost * has_power
    n = put_card(inputs, n, side.hero, Role.PLAYABLE.value, has_power)
    for index in range(side.hand_size):
        entry = g.secrets[me].hand[index]
        if not entry.known:
            n = put_amount(inputs, n, rows.JUST_DRAWN, purr, MOST_COUNT)
            continue
        cost, has_room = hand_cost(g, pool, me, index), free > 0
        playable = (cost <= side.purr) & (
            has_room | (pool.cards[entry.card].type != CardType.MINION)
        )
        n = put_card(inputs, n, entry.card, Role.PLAYABLE.value, playable)
        spendable += cost * playable
    for index in range(side.item_count):
        n = put_card(inputs, n, side.items[index], Role.PLAYABLE.value, True)
    n = put(inputs, n, rows.DIGGING + purr, side.dig_size > 0)
    has_moves = n > first
    n = put(inputs, n, rows.PURR + purr, True)
    n = put_amount(inputs, n, rows.SPENDABLE, min(spendable, purr), MOST_COUNT)
    n = put_amount(inputs, n, rows.FREE_LANES, free, LANES)
    n = put_amount(inputs, n, rows.LIVES_AFTER_BELL, lives_left(rung, 1 - me, 0), MOST_STAT)
    inputs.starts[TURN_BAG + 1] = n
    return has_moves
