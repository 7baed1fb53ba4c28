"""How well a bot's secret choices can be foreseen: each is drawn twice, and the two compared."""

from typing import Any

import numpy as np

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninelives_agents.bots.base import Bot
from ninelives_agents.core.game_parts import GamePackage
from ninelives_agents.core.games import describe, game_package
from ninelives_agents.matches.match import next_actions


def _openings(
    bot: Bot, batch: BaseBatch, package: GamePackage, verbs: dict[str, np.ndarray]
) -> dict[str, list[np.ndarray]]:
    """The records of the bot's games against itself, wherever a seat starts on a choice."""
    found: dict[str, list[np.ndarray]] = {verb: [] for verb in verbs}
    live, last_seat = np.ones(len(batch), bool), np.full(len(batch), -1)
    was_open: dict[str, Any] = {verb: np.zeros(len(batch), bool) for verb in verbs}
    while live.any():
        records, same_seat = batch.get_state()["games"], batch.to_move == last_seat
        for verb, actions in verbs.items():
            is_open = batch.action_mask[:, actions].any(axis=1)
            found[verb] += [*records[live & is_open & ~(was_open[verb] & same_seat)]]
            was_open[verb] = is_open
        last_seat = batch.to_move.copy()
        batch.step(next_actions((bot, bot), batch, live, package))
        live &= ~batch.done
    return found


def _choices(bot: Bot, batch: BaseBatch, package: GamePackage, actions: np.ndarray) -> np.ndarray:
    """For each game, which of `actions` the mover makes before its choice closes."""
    made, seats = np.zeros(batch.action_mask.shape, bool), batch.to_move.copy()
    choosing = np.ones(len(batch), bool)
    while choosing.any():
        taken = next_actions((bot, bot), batch, choosing, package)
        made[choosing, taken[choosing]] = True
        batch.step(taken)
        choosing &= (batch.to_move == seats) & batch.action_mask[:, actions].any(axis=1)
    return made[:, actions]


def secret_repeats(bot: Bot, game: str, cards: BasePool, games: int, seed: int) -> dict[str, int]:
    """By secret move: the choices met in that many games, and those that came out the same twice.

    A choice is the whole set of such moves, in any order. A bot with no chance repeats them all.
    """
    package, counts = game_package(game), dict[str, int]()
    first_words = np.array([move.split()[0] for move in package.LAYOUT.moves])
    verbs = {verb: first_words == verb for verb in describe(game).secret_moves}
    met = _openings(bot, package.Batch(games, seed, cards=cards), package, verbs)
    for verb, records in met.items():
        repeats = 0
        if records:
            twins = package.Batch(2 * len(records), seed, cards=cards)
            twins.set_state(twins.get_state() | {"games": np.repeat(records, 2, axis=0)})
            made = _choices(bot, twins, package, verbs[verb])
            repeats = int((made[::2] == made[1::2]).all(axis=1).sum())
        counts |= {f"{verb}_choices": len(records), f"{verb}_repeats": repeats}
    return counts
