"""Upgrading and checking raw records from outside, which the engine trusts."""

from typing import Any

import numpy as np

from ninecommon.state_check import ObservationCheck, check_ranges

from .cards.card_pool import CardPool
from .engine import constants
from .engine.state import GAME, OBSERVATION
from .engine.tables import CLASSES
from .engine.vocabulary import DigSource, Phase, Result

# The fields that are used as an index or a count, with their least and greatest values.
_RANGES = {
    "phase": (0, Phase.PLAY),
    "hero": (1, CLASSES),
    "hand_size": (0, constants.HAND_SIZE),
    "trap_count": (0, constants.TRAP_SLOTS),
    "item_count": (0, constants.PLANK_SIZE),
    "shown_count": (0, constants.SHOWN_MEMORY),
    "dig_size": (0, constants.DIG_OPTIONS),
    "waiting_count": (0, constants.WAITING_DIGS),
    "death_start": (0, constants.WAITING_DEATHS - 1),
    **dict.fromkeys(("first", "active"), (0, 1)),
    **dict.fromkeys(("light", "choosing_lane"), (0, constants.LANES - 1)),
    **dict.fromkeys(("deck_size", "fallen_count"), (0, constants.PILE_SIZE)),
    **dict.fromkeys(("result", "depth", "death_count", "preview"), (0, 0)),
    **dict.fromkeys(("dig_source", "waiting_digs"), (0, max(DigSource))),
    **dict.fromkeys(("known", "twin"), (0, 1)),
}
check_observations = ObservationCheck(
    OBSERVATION, _RANGES | {"result": (0, max(Result))}, ("phase", "lit", "choosing_lane")
)


_FORMAT_1_WORDS = 1136
_FORMAT_1_LASTING = GAME.offset("standing")


def upgraded_games(words: Any) -> Any:
    """Records of format 1 as they are today: their cards left no marks. Others stay as given."""
    if not isinstance(words, np.ndarray) or words.shape[1:] != (_FORMAT_1_WORDS,):
        return words
    return np.pad(words[:, :_FORMAT_1_LASTING], ((0, 0), (0, GAME.words - _FORMAT_1_LASTING)))


def check_games(words: np.ndarray, pool: CardPool) -> None:
    check_ranges(GAME, words, pool, _RANGES, stop_at="volley")
