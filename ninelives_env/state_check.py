"""Upgrading and checking raw records from outside, which the engine trusts."""

from typing import Any

import numpy as np

from ninecommon.state_check import ObservationCheck, check_ranges

from .cards.card_pool import CardPool
from .engine import constants
from .engine.actions import AIMS
from .engine.grammar import Event, Question
from .engine.state import BASIC_OBSERVATION, GAME, OBSERVATION
from .engine.tables import CLASSES
from .engine.vocabulary import AURA, MARKED, RESTLESS, DigSource, Phase, Result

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
    "light": (0, constants.LANES - 1),
    "choosing_lane": (constants.NOWHERE, constants.LANES - 1),
    "question": (min(Question), max(Question)),
    "option": (0, constants.MAX_OPTIONS - 1),
    "aim": (0, AIMS - 1),
    "ability": (0, constants.MAX_GRANTED - 1),
    **dict.fromkeys(
        ("played_count", "played_before_count", "died_count"), (0, constants.TURN_MEMORY)
    ),
    **dict.fromkeys(("event_count", "due_count", "steps", "unsettled", "stale"), (0, 0)),
    **dict.fromkeys(("deck_size", "fallen_count"), (0, constants.PILE_SIZE)),
    **dict.fromkeys(("result", "depth", "death_count", "preview"), (0, 0)),
    **dict.fromkeys(("dig_source", "waiting_digs"), (0, max(DigSource))),
    **dict.fromkeys(("known", "twin"), (0, 1)),
}
_check_rows = ObservationCheck(
    OBSERVATION, _RANGES | {"result": (0, max(Result))}, ("phase", "lit", "choosing_lane")
)


def _first_false_grant(extras: np.ndarray, pool: CardPool) -> tuple[int, str] | None:
    """The row and field of a grant or a dig's filter that is not one of its card's."""
    table = pool.table[0]
    for path, entries in (
        ("traits.grants", extras["traits"]["grants"]),
        ("dig_filters", extras["dig_filters"]),
    ):
        held = entries["card"].nonzero()
        if len(held[0]):
            cards = entries["card"][held]
            named = table["abilities"][
                table["cards"]["first_granted"][cards] + entries["ability"][held]
            ]
            is_filter = named["event"] == Event.DIG_FILTER
            false = (named["card"] != cards) | (is_filter != (path == "dig_filters"))
            if false.any():
                return held[0][
                    false.argmax()
                ], f"{path} names an ability that its card does not grant"
    return None


def check_observations(rows: np.ndarray, pool: CardPool) -> None:
    """Compact rows of either version."""
    _check_rows(rows, pool)
    if rows.shape[1] == OBSERVATION.words and np.count_nonzero(rows[:, BASIC_OBSERVATION.words :]):
        seen = OBSERVATION.over(np.ascontiguousarray(rows, np.int16))
        for side in ("my_extras", "their_extras"):
            if fault := _first_false_grant(seen[side], pool):
                raise ValueError(f"observations[{fault[0]}]: {side}.{fault[1]}")


_HEADER = slice(GAME.offset("heard"), GAME.offset("phase"))  # which the earlier formats lack
# For formats 1 and 2, by the width of a record: the first field of today's that it lacks.
_EARLIER_ENDS = {1136: "standing", 1240: "extras"}


def upgraded_games(words: Any) -> Any:
    """Records of an earlier format as they are today. Others stay as given."""
    if not isinstance(words, np.ndarray) or words.ndim != 2:
        return words
    if words.dtype != np.int16 or words.shape[1] not in _EARLIER_ENDS:
        return words
    end = GAME.offset(_EARLIER_ENDS[words.shape[1]])
    upgraded = np.zeros((len(words), GAME.words), words.dtype)
    upgraded[:, : _HEADER.start] = words[:, : _HEADER.start]
    upgraded[:, _HEADER.stop : end] = words[:, _HEADER.start : _HEADER.start + end - _HEADER.stop]
    games = GAME.over(upgraded)
    games["heard"] = -1  # anything may be listening
    games["standing"] &= 1 << AURA | 1 << MARKED  # format 2 also noted triggers there
    games["standing"] |= (games["standing"] >> AURA & 1) * (3 << RESTLESS)  # it may read anything
    return upgraded


def check_games(words: np.ndarray, pool: CardPool) -> None:
    check_ranges(GAME, words, pool, _RANGES, stop_at="volley")
    if fault := _first_false_grant(GAME.over(np.ascontiguousarray(words))["extras"], pool):
        raise ValueError(f"state: games: game {fault[0]}: extras.{fault[1]}")
