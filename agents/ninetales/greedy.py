"""9Tales' `greedy`: each legal move is scored by a rule of thumb, and doing nothing scores 0."""

from typing import Annotated

import numba
import numpy as np

from ninecommon.card_pool import Cards
from ninecommon.engine.arrays import Integers
from ninecommon.engine.jit import Kernel, rule
from ninelives_agents.bots.base import CompactBot
from ninelives_agents.ninetales.spells import WIN, best_spell_worth, spell_worth, worth
from ninetales_env.engine.actions import (
    ACTIONS,
    ATTACK,
    BLOCK,
    CAST_CAMP,
    CAST_HAND,
    LEVEL,
    MULLIGAN,
    PLAY,
    TARGET,
)
from ninetales_env.engine.constants import CAMP_SLOTS, OPENING_CARDS
from ninetales_env.engine.fight import blow, can_block, can_reach, damage_to_player, slays
from ninetales_env.engine.state import OBSERVATION, Observation, Observations
from ninetales_env.engine.tables import Pool, Pools
from ninetales_env.engine.vocabulary import CardType

Legal = Annotated[np.ndarray, numba.boolean[:, ::1]]
Noise = Annotated[np.ndarray, numba.float64[:, ::1]]

_NOISE = 0.8  # each way, on every card or creature in a secret choice
_WORTH_CASTING = 2.0
_SAVING_TURN = 3


@rule
def _is_saving(seen: Observation, pool: Pool) -> bool:
    """The first level-up doubles the camp's pace, so it is worth a turn of playing nothing."""
    is_affordable_soon = 2 * pool.points_per_turn >= pool.level_cost
    return seen.mine.level == 1 and seen.turn >= _SAVING_TURN and is_affordable_soon


@rule
def _swap_score(pool: Pool, card: int) -> float:
    printed = pool.cards[card]
    return printed.preparation - (4.5 if printed.type == CardType.CREATURE else 2.5)


@rule
def _play_score(seen: Observation, pool: Pool, card: int) -> float:
    """Creatures first, the soonest ready ahead. A spell waits in camp if there is room to spare."""
    printed, sums = pool.cards[card], seen.hints[0]
    wait = max(printed.preparation - 1, 0) // seen.mine.level
    if printed.type == CardType.CREATURE:
        return 3.0 + (printed.attack + printed.health) / (2.0 + wait)
    if sums.creatures + sums.face_down + 2 > pool.camp_size:
        return -1.0
    return 2.0 if wait else 0.2


@rule
def _cast_score(seen: Observation, pool: Pool, card: int) -> float:
    gain = best_spell_worth(seen, pool, card)
    return gain if gain >= _WORTH_CASTING else -1.0


@rule
def _level_score(seen: Observation, pool: Pool) -> float:
    """Before playing, if the whole hand can still be paid for. Otherwise with what is left over."""
    spare = seen.mine.points - pool.level_cost * (1 + seen.own.levels)
    return 20.0 if spare >= seen.mine.hand_size * pool.play_cost or _is_saving(seen, pool) else 0.5


@rule
def _attack_score(seen: Observation, slot: int) -> float:
    creature, mine, theirs = seen.mine.camp[slot], seen.hints[0], seen.hints[1]
    if blow(creature) == 0:
        return -WIN
    is_outmatched, can_trap = False, False
    for index in range(CAMP_SLOTS):
        enemy = seen.theirs.camp[index]
        if can_block(enemy):
            wins, loses = slays(creature, enemy), slays(enemy, creature)
            is_outmatched |= can_reach(enemy, creature) and loses and not wins
            can_trap |= can_reach(creature, enemy) and wins and not loses
    if mine.total_attack >= seen.theirs.health + theirs.creatures:
        return 2.0
    stopped = theirs.total_attack * (mine.at_home - 1) / max(theirs.creatures, 1)
    is_needed_at_home = theirs.total_attack - stopped >= seen.mine.health
    is_a_wall = creature.health >= 2 * creature.attack and theirs.total_attack > mine.total_attack
    return 1.0 - 1.0 * is_outmatched - 1.0 * can_trap - 1.0 * is_a_wall - 3.0 * is_needed_at_home


@rule
def _block_score(seen: Observation, slot: int, enemy_slot: int) -> float:
    blocker, attacker = seen.mine.camp[slot], seen.theirs.camp[enemy_slot]
    saved = blow(attacker) - damage_to_player(attacker, True, blocker.health)
    gain = saved * (0.5 if seen.hints[0].health_after > 0 else WIN)
    gain += worth(attacker) if slays(blocker, attacker) else 0.4 * blow(blocker)
    return gain - (worth(blocker) if slays(attacker, blocker) else 0.4 * blow(attacker))


@rule
def _score(seen: Observation, pool: Pool, action: int, noise: Noise, row: int) -> float:
    if action < PLAY:
        total = 0.0
        for index in range(OPENING_CARDS):
            if (action - MULLIGAN) >> index & 1:
                total += _swap_score(pool, seen.own.hand[index]) + noise[row, index]
        return total
    if action < CAST_HAND:
        card = seen.own.hand[action - PLAY]
        return -1.0 if _is_saving(seen, pool) else _play_score(seen, pool, card)
    if action < CAST_CAMP:
        gain = _cast_score(seen, pool, seen.own.hand[action - CAST_HAND])
        return -1.0 if _is_saving(seen, pool) and gain < WIN / 2 else gain
    if action < TARGET:
        return _cast_score(seen, pool, seen.own.camp[action - CAST_CAMP])
    if action < ATTACK:
        return spell_worth(seen, pool, seen.newest_spell, action - TARGET)
    if action < BLOCK:
        return _attack_score(seen, action - ATTACK) + noise[row, action - ATTACK]
    if action < LEVEL:
        slot = (action - BLOCK) // CAMP_SLOTS
        return _block_score(seen, slot, (action - BLOCK) % CAMP_SLOTS) + noise[row, slot]
    return _level_score(seen, pool) if action == LEVEL else 0.0


@Kernel
def _choose(seen: Observations, legal: Legal, pool: Pools, noise: Noise, chosen: Integers) -> None:
    for row in range(len(seen)):
        best = -np.inf
        for action in range(ACTIONS):
            if legal[row, action]:
                score = _score(seen[row], pool[0], action, noise, row)
                if score > best:
                    chosen[row], best = action, score


class GreedyBot(CompactBot):
    """Plays what it can, casts what pays at once, and weighs each attack and block alone."""

    def __init__(
        self, seed: int | None = None, cards: Cards = None, game: str = "ninetales"
    ) -> None:
        super().__init__(seed, cards, game)

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        noise = self.random.uniform(-_NOISE, _NOISE, (len(legal), max(CAMP_SLOTS, OPENING_CARDS)))
        chosen = np.zeros(len(legal), np.int64)
        seen = OBSERVATION.over(observations)
        _choose(seen, np.ascontiguousarray(legal), self.cards.table, noise, chosen)
        return chosen
