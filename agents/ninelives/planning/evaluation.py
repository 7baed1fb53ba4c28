"""How good a finished turn is: a weighted sum of counts, which gives the log-odds of winning.

The counts are taken once the enemy's Threat has been played out, and know a card only by its
numbers, so they carry over to other pools. `tools/fit_evaluation.py` fits the weights.
"""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.jit import Kernel, rule
from ninecommon.engine.memory import clear_record
from ninecommon.engine.records import Field, Record
from ninelives_agents.ninelives.planning.engine_call import THREAT
from ninelives_agents.ninelives.planning.workspace import Work, Works, has_won, play, workspace
from ninelives_env import CardPool
from ninelives_env.engine.actions import BELL
from ninelives_env.engine.bell import end_passing_effects_and_move_light
from ninelives_env.engine.board import striking_attack
from ninelives_env.engine.constants import LANES, MAX_PURR, WAKE_PER_GHOST
from ninelives_env.engine.counting import hand_cost
from ninelives_env.engine.memory import copy_game, is_extended
from ninelives_env.engine.state import State, States
from ninelives_env.engine.tables import CLASSES, FIRST_ITEM, ITEMS, NO_CARD, YARN_BALL, Pool, Pools
from ninelives_env.engine.traits import has_trait
from ninelives_env.engine.vocabulary import (
    CLAWS,
    DOCILE,
    DOUBLE_STRIKE,
    NEIGHBOURS,
    NINE_LIVES,
    POISON,
    SHIELD,
    CardClass,
    CardType,
    Phase,
)

UNIT = 10_000  # a score of this much is 1 in log-odds
WIN = 10_000 * UNIT
_LARGEST = 30  # a number counts up to here, which keeps the sums in int16

_COUNTS = """
    lives lives_to_4 lives_to_8 lives_to_14 doomed threat fatigue max_purr ghost_wake ghost_step
    minions_before attack_before health_before
    minions attack attack_to_3 health health_to_2 health_to_5 attack_by_health cost walls inner
    full_board claws nine_lives nine_lives_attack neighbours abilities part_attack part_health
    unblocked unblocked_attack blocked_damage kills killed_attack pressure lethal
    cards cards_to_2 cards_to_4 minion_cards card_cost too_dear spendable twins charge charging
    yarn_ball traps trap_cost
"""
SIDE_TERMS = Record(
    *(Field(name, "") for name in _COUNTS.split()),
    Field("hero", "one-hot", CLASSES),
    Field("items", "by kind", ITEMS),
)
TERMS = Record(
    Field("rang", "the side that has just rung the bell", of=SIDE_TERMS),
    Field("next", "the side to move", of=SIDE_TERMS),
)
JUDGE = Record(
    Field("weights", "of each term, in UNITs", TERMS.words, np.int32),
    Field("terms", "of the game last scored", of=TERMS),
)
SideTerms = Annotated[Any, numba.from_dtype(SIDE_TERMS.dtype)]
Terms = Annotated[Any, numba.from_dtype(TERMS.dtype)]
TermRows = Annotated[np.ndarray, numba.from_dtype(TERMS.dtype)[::1]]
Judge = Annotated[Any, numba.from_dtype(JUDGE.dtype)]
Judges = Annotated[np.ndarray, numba.from_dtype(JUDGE.dtype)[::1]]


@rule
def _count_owner(g: State, pool: Pool, seat: int, threat: int, terms: SideTerms) -> None:
    side = g.sides[seat]
    lives = max(0, side.lives - threat)
    lives += g.extras[seat].armour * (lives > 0)  # what Threat has left of it
    terms.lives = lives
    terms.lives_to_4 = min(lives, 4)
    terms.lives_to_8 = min(lives, 8)
    terms.lives_to_14 = min(lives, 14)
    terms.doomed = lives == 0
    terms.threat = min(threat, _LARGEST)
    terms.fatigue = max(0, 3 - side.deck_size) + min(side.fatigue, _LARGEST)
    terms.max_purr = min(side.max_purr, MAX_PURR)
    terms.hero[side.hero - 1] = 1
    if side.hero == CardClass.BASEMENT:
        terms.ghost_wake = min(side.wake, _LARGEST)
        terms.ghost_step = side.wake % WAKE_PER_GHOST
    for index in range(side.item_count):
        terms.items[side.items[index] - FIRST_ITEM] += 1
    terms.traps = side.trap_count
    for index in range(side.trap_count):
        terms.trap_cost += min(pool.cards[g.secrets[seat].traps[index]].cost, _LARGEST)


@rule
def _count_hand(g: State, pool: Pool, seat: int, terms: SideTerms) -> None:
    purr = min(g.sides[seat].max_purr + (seat != g.active), pool.max_purr)
    for index in range(g.sides[seat].hand_size):
        entry = g.secrets[seat].hand[index]
        printed = pool.cards[entry.card]
        if entry.card == YARN_BALL:
            terms.yarn_ball += 1
            continue
        cost = min(hand_cost(g, pool, seat, index), _LARGEST)
        terms.cards += 1
        terms.minion_cards += printed.type == CardType.MINION
        terms.card_cost += min(cost, MAX_PURR)
        terms.too_dear += min(max(0, cost - purr), MAX_PURR)
        terms.spendable = min(terms.spendable + cost * (cost <= purr), purr)
        terms.twins += entry.twin
        gained = g.extras[seat].hand_buffs[index]
        terms.charge += max(0, min(entry.charge + gained.attack + gained.health, _LARGEST))
        terms.charging += entry.charge > 0
    terms.cards_to_2 = min(terms.cards, 2)
    terms.cards_to_4 = min(terms.cards, 4)


@rule
def _count_traits(g: State, seat: int, lane: int, attack: int, terms: SideTerms) -> None:
    """The weights are fitted on the short names, so each of these counts as its nearest like."""
    shield = has_trait(g, seat, lane, SHIELD)
    terms.nine_lives += shield
    terms.nine_lives_attack += shield * attack
    terms.claws += has_trait(g, seat, lane, DOUBLE_STRIKE) * attack
    terms.abilities += has_trait(g, seat, lane, POISON)
    terms.abilities += g.extras[seat].traits[lane].grants[0].card != NO_CARD


@rule
def _count_board(g: State, pool: Pool, seat: int, terms: SideTerms) -> None:
    side = g.sides[seat]
    for lane in range(LANES):
        minion = side.lanes[lane]
        if minion.card == NO_CARD:
            terms.part_attack += min(side.part_attack[lane], _LARGEST)
            terms.part_health += min(side.part_health[lane], _LARGEST)
            continue
        printed = pool.cards[minion.card]
        attack, health = min(minion.attack, _LARGEST), min(minion.health, _LARGEST)
        inner = 0 < lane < pool.lanes - 1
        terms.minions += 1
        terms.attack += attack
        terms.attack_to_3 += min(attack, 3)
        terms.health += health
        terms.health_to_2 += min(health, 2)
        terms.health_to_5 += min(health, 5)
        terms.attack_by_health += min(attack, 6) * min(health, 6)
        terms.cost += min(printed.cost, MAX_PURR)
        terms.walls += attack == 0
        terms.inner += inner
        terms.claws += (minion.keywords[CLAWS] != 0) * attack * (1 + inner)
        terms.nine_lives += minion.keywords[NINE_LIVES] != 0
        terms.nine_lives_attack += (minion.keywords[NINE_LIVES] != 0) * attack
        terms.neighbours += (minion.keywords[NEIGHBOURS] != 0) * (1 + inner)
        has_ability = printed.end > printed.first_farewell or printed.heard != 0
        terms.abilities += has_ability and not g.marks[seat].lanes[lane].silenced
        if is_extended(g):
            _count_traits(g, seat, lane, attack, terms)
    terms.full_board = terms.minions == pool.lanes


@rule
def _count_strikes(g: State, pool: Pool, seat: int, enemy_lives: int, terms: SideTerms) -> None:
    """A rough sketch of the side's volley after the one that Threat has played."""
    lanes, facing = g.sides[seat].lanes, g.sides[1 - seat].lanes
    for lane in range(LANES):
        if (
            lanes[lane].card == NO_CARD
            or lanes[lane].asleep > 1
            or has_trait(g, seat, lane, DOCILE)
        ):
            continue
        attack = min(striking_attack(g, pool, seat, lane), _LARGEST)
        reach = 1 if lanes[lane].keywords[CLAWS] else 0
        for hit in range(max(0, lane - reach), min(pool.lanes, lane + reach + 1)):
            victim = facing[hit]
            if victim.card == NO_CARD:
                terms.unblocked += attack > 0
                terms.unblocked_attack += attack
            else:
                kills = attack >= victim.health and not victim.keywords[NINE_LIVES]
                terms.blocked_damage += min(attack, victim.health)
                terms.kills += kills
                terms.killed_attack += kills * min(victim.attack, _LARGEST)
    terms.pressure = min(16 * terms.unblocked_attack // max(enemy_lives, 1), 24)
    terms.lethal = terms.unblocked_attack >= enemy_lives


@rule
def _count_side(g: State, pool: Pool, seat: int, enemy_lives: int, terms: SideTerms) -> None:
    end_passing_effects_and_move_light(g, pool)  # to where the side's volley will find it
    _count_hand(g, pool, seat, terms)
    _count_board(g, pool, seat, terms)
    _count_strikes(g, pool, seat, enemy_lives, terms)


@rule
def count_terms(work: Work, g: State, pool: Pool, terms: Terms) -> None:
    """For a game at the start of a turn, which this spoils."""
    mover, rang = g.active + 0, 1 - g.active
    clear_record(terms)
    for lane in range(LANES):
        minion = g.sides[rang].lanes[lane]
        terms.rang.minions_before += minion.card != NO_CARD
        terms.rang.attack_before += min(minion.attack, _LARGEST)
        terms.rang.health_before += min(minion.health, _LARGEST)
    play(work, g, pool, THREAT)
    _count_owner(g, pool, rang, g.threat, terms.rang)
    _count_owner(g, pool, mover, 0, terms.next)
    _count_side(g, pool, rang, terms.next.lives, terms.rang)
    _count_side(g, pool, mover, terms.rang.lives, terms.next)


@rule
def score_bell(work: Work, judge: Judge, game: State, pool: Pool, seat: int) -> int:
    """The score for a seat that ends its turn here, or has just ended it."""
    g = work.scored
    copy_game(g, game)
    if g.phase != Phase.OVER and g.active == seat:
        play(work, g, pool, BELL)
    if g.phase == Phase.OVER:
        return WIN * (int(has_won(g, seat)) - int(has_won(g, 1 - seat)))
    count_terms(work, g, pool, judge.terms)
    score = 0
    for index in range(len(judge.weights)):
        score += judge.weights[index] * judge.terms.words[index]
    return score


@Kernel
def _count_each(works: Works, games: States, pools: Pools, terms: TermRows) -> None:
    for i in range(len(games)):
        count_terms(works[0], games[i], pools[0], terms[i])


def terms_of(games: np.ndarray, cards: CardPool) -> np.ndarray:
    """A row of terms for each game record, which stands at the start of a turn."""
    terms = TERMS.zeros(len(games))
    _count_each(workspace(), games.copy(), cards.table, terms)
    return terms["words"]
