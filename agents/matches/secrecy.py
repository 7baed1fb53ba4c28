"""How well a bot's secret choices can be foreseen: each is drawn twice, and the two compared."""

import numpy as np

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninelives_agents.bots.base import Bot
from ninelives_agents.core.games import describe, game_package
from ninelives_agents.matches.match import LocalPlayer, play_games


def _openings(
    player: LocalPlayer, batch: BaseBatch, verbs: dict[str, np.ndarray]
) -> dict[str, list[np.ndarray]]:
    """The records of the bot's games against itself, wherever a seat starts on a choice."""
    found: dict[str, list[np.ndarray]] = {verb: [] for verb in verbs}
    choosers = {verb: np.full(len(batch), -1) for verb in verbs}  # at the last move, if any

    def note(games: np.ndarray, _: np.ndarray) -> None:
        records, seats = batch.get_state()["games"][games], batch.to_move[games]
        for verb, actions in verbs.items():
            is_open = batch.action_mask[games][:, actions].any(axis=1)
            found[verb] += [*records[is_open & (choosers[verb][games] != seats)]]
            choosers[verb][games] = np.where(is_open, seats, -1)

    play_games(batch, (player, player), watch=note)
    return found


def _choices(player: LocalPlayer, batch: BaseBatch, actions: np.ndarray) -> np.ndarray:
    """For each game, which of `actions` the mover makes before its choice closes."""
    made, seats = np.zeros(batch.action_mask.shape, bool), batch.to_move.copy()

    def note(games: np.ndarray, taken: np.ndarray) -> None:
        made[games, taken[games]] = True

    def is_choosing(games: np.ndarray) -> np.ndarray:
        is_open = batch.action_mask[games][:, actions].any(axis=1)
        return is_open & (batch.to_move[games] == seats[games])

    play_games(batch, (player, player), watch=note, goes_on=is_choosing)
    return made[:, actions]


def secret_repeats(bot: Bot, game: str, cards: BasePool, games: int, seed: int) -> dict[str, int]:
    """By secret move: the choices met in that many games, and those that came out the same twice.

    A choice is the whole set of such moves, in any order. A bot with no chance repeats them all.
    """
    package, player, counts = game_package(game), LocalPlayer(bot), dict[str, int]()
    first_words = np.array([move.split()[0] for move in package.LAYOUT.moves])
    verbs = {verb: first_words == verb for verb in describe(game).secret_moves}
    met = _openings(player, package.Batch(games, seed, cards=cards), verbs)
    for verb, records in met.items():
        repeats = 0
        if records:
            twins = package.Batch(2 * len(records), seed, cards=cards)
            twins.set_state(twins.get_state() | {"games": np.repeat(records, 2, axis=0)})
            made = _choices(player, twins, verbs[verb])
            repeats = int((made[::2] == made[1::2]).all(axis=1).sum())
        counts |= {f"{verb}_choices": len(records), f"{verb}_repeats": repeats}
    return counts
