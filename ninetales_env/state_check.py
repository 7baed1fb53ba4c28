"""Checking raw game records and observations from outside, which the engine trusts."""

import numpy as np

from ninecommon.state_check import ObservationCheck, check_ranges

from .cards.card_pool import CardPool
from .engine import constants
from .engine.state import GAME, OBSERVATION
from .engine.vocabulary import Phase, Result

# The fields that are used as an index or a count, with their least and greatest values.
_RANGES = {
    "phase": (0, Phase.DEFENCE_WINDOW),
    "hand_size": (0, constants.HAND_SIZE),
    "length": (0, constants.CASCADE_SIZE),
    "aims": (0, 1 + constants.THEM),
    "level": (1, constants.MAX_NUMBER),
    **dict.fromkeys(("points", "levels", "health", "attack"), (0, constants.MAX_NUMBER)),
    **dict.fromkeys(("initiative", "active", "passes", "seats", "choosing"), (0, 1)),
    **dict.fromkeys(("swapped", "attacks", "attacking", "face_down", "races"), (0, 1)),
    **dict.fromkeys(("foe", "blocks"), (0, constants.CAMP_SLOTS)),
    **dict.fromkeys(("deck_size", "cemetery_size"), (0, constants.PILE_SIZE)),
    **dict.fromkeys(("result", "beaten", "resolving", "turn_due"), (0, 0)),
    **dict.fromkeys(("chain_next", "chain_end"), (0, 0)),
}
check_observations = ObservationCheck(
    OBSERVATION,
    # A `face_down` among the hints is a count.
    _RANGES | {"result": (0, max(Result)), "face_down": (0, constants.CAMP_SLOTS)},
    ("phase",),
)


def check_games(words: np.ndarray, pool: CardPool) -> None:
    check_ranges(GAME, words, pool, _RANGES, stop_at="chain")
    games = GAME.over(np.ascontiguousarray(words))
    cascade, sides, secrets = games["cascade"], games["sides"], games["secrets"]
    settled = cascade["length"] - cascade["choosing"]
    if settled.min() < 0 or settled.max() >= pool.settings.cascade_limit:
        raise ValueError("state: games: cascade.length does not suit cascade.choosing")
    if (secrets["swapped"].sum(-1) > sides["deck_size"]).any():
        raise ValueError("state: games: secrets.swapped holds more cards than the deck")
    if (np.sort(games["decks"]["cards"]) != np.sort(secrets["deck_list"])).any():
        raise ValueError("state: games: secrets.deck_list does not match the deck")
