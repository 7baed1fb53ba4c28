"""Numbers that the engine works out when it needs them, and so are in no view."""

import numpy as np

from ninecommon.engine.jit import Kernel, rule

from ..cards.card_pool import CardPool
from ..engine.bell import START_TURN, end_passing_effects_and_move_light, wake_minions
from ..engine.board import print_minion, striking_attack
from ..engine.constants import NOWHERE
from ..engine.grammar import FrameKind
from ..engine.state import GAME, State, States
from ..engine.tables import Pool, Pools


@rule
def _hand_over(g: State, pool: Pool) -> None:
    end_passing_effects_and_move_light(g, pool)
    g.active = 1 - g.active
    wake_minions(g)


@Kernel
def _pass_turn(game: States, pool: Pools) -> None:
    _hand_over(game[0], pool[0])


@Kernel
def _wait_to_strike(game: States, pool: Pools, seat: int, lane: int) -> None:
    g, bell = game[0], game[0].stack[0]
    if g.depth > 0 and bell.kind == FrameKind.BELL and bell.stage == START_TURN:
        wake_minions(g)  # the turn has changed hands, and is about to start
    while g.active != seat or g.sides[seat].lanes[lane].asleep:
        _hand_over(g, pool[0])


@Kernel
def _striking_attack(game: States, pool: Pools, seat: int, lane: int, light: int) -> int:
    lit = game[0].light
    game[0].light = light
    attack = striking_attack(game[0], pool[0], seat, lane)
    game[0].light = lit
    return attack


@Kernel
def _print_minion(game: States, pool: Pools, row: int, charge: int) -> None:
    print_minion(game[0].sides[0].lanes[0], pool[0], row, charge)


def next_light(state: np.ndarray, pool: CardPool) -> int:
    """The lit lane once the mover has rung."""
    later = GAME.over(state["words"].copy())
    _pass_turn(later, pool.table)
    return int(later[0]["light"])


def attack_parts(state: np.ndarray, pool: CardPool, seat: int, lane: int) -> dict[str, int]:
    """A minion's attack at the next bell that finds it awake, and what that is made of.

    By then the light may have moved, and buffs that last a turn may have ended.
    """
    later = GAME.over(state["words"].copy())
    _wait_to_strike(later, pool.table, seat, lane)
    own = int(later[0]["sides"][seat]["lanes"][lane]["attack"])
    unlit = _striking_attack(later, pool.table, seat, lane, NOWHERE)
    strike = _striking_attack(later, pool.table, seat, lane, int(later[0]["light"]))
    return {"strike": strike, "from_neighbours": unlit - own, "from_light": strike - unlit}


def charged_stats(pool: CardPool, row: int, charge: int) -> dict[str, int]:
    """What a minion in hand would come out as."""
    state = GAME.zeros()
    _print_minion(state, pool.table, row, charge)
    minion = state[0]["sides"][0]["lanes"][0]
    return {"attack": int(minion["attack"]), "health": int(minion["health"])}
