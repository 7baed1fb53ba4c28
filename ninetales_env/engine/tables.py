"""The integer tables that the engine reads: compiled cards, and how to start a match."""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.records import Field, Record

from .constants import MAX_CARDS, MAX_RACES, PILE_SIZE, STEPS_PER_CARD
from .vocabulary import KEYWORDS, Trigger

SETTINGS = (
    *("deck_size", "max_copies", "max_legendaries", "max_races"),
    *("start_health", "start_level", "opening_hand", "mulligan_cards"),
    *("draws_per_turn", "points_per_turn", "play_cost", "level_cost"),
    *("camp_size", "hand_limit", "cascade_limit", "plays_per_turn", "max_turns"),
)

STEP = Record(
    Field("verb", "a Verb"),
    Field("target", "a Target"),
    Field("amount", "unless `tally` is set"),
    Field("tally", "a Tally that gives the amount, or 0"),
    Field("attack", "of a buff"),
    Field("health", "of a buff"),
    Field("passing", "1 if the attack ends with the turn"),
    Field("detail", "the verb's card row or Keyword"),
)

CARD = Record(
    Field("type", "a CardType"),
    Field("race", "its place among the pool's races"),
    Field("legendary", "a flag"),
    Field("token", "a flag"),
    Field("preparation", "printed"),
    Field("attack", "printed"),
    Field("health", "printed"),
    Field("choice", "the Target that its caster chooses, or 0"),
    Field("cancels", "1 if it can only be cast as an answer"),
    Field("keywords", "a flag each", KEYWORDS),
    Field("steps", "trigger t runs from [t] up to [t + 1]", len(Trigger) + 1, np.int32),
)

POOL = Record(
    *(Field(name, "a setting") for name in SETTINGS),
    Field("race_count", "races in the pool"),
    Field("race_start", "collectible rows follow the tokens, sorted by race", MAX_RACES + 1),
    Field("cards", "by row; row 0 is no card", MAX_CARDS + 1, CARD),
    Field("steps", "of all cards", MAX_CARDS * STEPS_PER_CARD, STEP),
)

RECIPE = Record(
    Field("races", "a bit for each race of a random legal deck, or 0"),
    Field("cards", "rows, if `races` is 0", PILE_SIZE),
)

SETUP = Record(
    Field("first", "the seat with the initiative on turn 1, or -1 for a toss"),
    Field("position_count", "if above 0, games start from positions instead", of=np.int32),
    Field("recipe_start", "seat s draws a recipe from [s] up to [s + 1]", 3, np.int32),
)

Step = Annotated[Any, numba.from_dtype(STEP.dtype)]
Pool = Annotated[Any, numba.from_dtype(POOL.dtype)]
Setup = Annotated[Any, numba.from_dtype(SETUP.dtype)]
Pools = Annotated[np.ndarray, numba.from_dtype(POOL.dtype)[::1]]
Recipes = Annotated[np.ndarray, numba.from_dtype(RECIPE.dtype)[::1]]
Setups = Annotated[np.ndarray, numba.from_dtype(SETUP.dtype)[::1]]
