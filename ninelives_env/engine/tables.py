"""The integer tables that the engine reads: compiled cards, and how to start a match."""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.records import Field, Record

from .constants import MAX_CARDS, PILE_SIZE, STEPS_PER_EFFECT
from .vocabulary import CardClass, Keyword, Standing

# Fixed rows of the card table. Row 0 is no card, and a class's power is the row of its number.
NO_CARD = 0
CLASSES = len(CardClass) - 1
FIRST_ITEM = CLASSES + 1
ITEMS = 12
FIRST_CARD = FIRST_ITEM + ITEMS
YARN_BALL, GHOST = FIRST_CARD, FIRST_CARD + 1
MAX_ROWS = FIRST_CARD + MAX_CARDS
MAX_STEPS = MAX_ROWS * 2 * STEPS_PER_EFFECT

STEP = Record(
    Field("verb", "a Verb"),
    Field("target", "a Target"),
    Field("condition", "a Condition"),
    Field("least_wake", "for the Wake condition"),
    Field("amount", "or COUNTED plus a Tally"),
    Field("attack", "the same"),
    Field("health", "the same"),
    Field("times", "multiplies what is counted"),
    Field("lit_bonus", "more damage to a minion in the light"),
    Field("detail", "the verb's card row, Keyword, DigSource, Toward, Into or CardType"),
    Field("passing", "1 if it ends with the turn"),
)

CARD = Record(
    Field("type", "a CardType"),
    Field("cost", "in purr"),
    Field("aim", "the Target named in the move that plays it"),
    Field("choice", "the Target of the `choose` that follows"),
    Field("attack", "printed"),
    Field("health", "printed"),
    Field("event", "a trap's TrapEvent"),
    Field("needs_spell", "1 if barred before the player's first spell"),
    Field("cheaper_by", "a Tally, or 0"),
    Field("standing", "a bit for each Standing effect that it has"),
    Field("first_step", "of its Purrcry, cast or fire", of=np.int32),
    Field("first_farewell", "and the end of the steps before", of=np.int32),
    Field("end", "of its Farewell Gift", of=np.int32),
    Field("keywords", "a flag each", len(Keyword)),
    Field("standing_steps", "effect e runs from [e] up to [e + 1]", len(Standing) + 1, np.int32),
)

POOL = Record(
    Field("deck_size", "a setting"),
    Field("max_copies", "a setting"),
    Field("start_light", "a setting"),
    Field("max_turns", "a setting"),
    Field("lantern_bonus", "a setting"),
    Field("class_start", "collectible rows follow the tokens, sorted by class", CLASSES + 2),
    Field("cards", "by row", MAX_ROWS, CARD),
    Field("steps", "of all cards", MAX_STEPS, STEP),
)

RECIPE = Record(
    Field("hero", "the deck's CardClass"),
    Field("cards", "rows, or all 0 for a random legal deck", PILE_SIZE),
)

SETUP = Record(
    Field("first", "the seat that starts, or -1 for a toss"),
    Field("random_yard_rules", "1 to draw them for each match"),
    Field("yard_rules", "a flag each", 4),
    Field("position_count", "if above 0, games start from positions instead", of=np.int32),
    Field("recipe_start", "seat s draws a recipe from [s] up to [s + 1]", 3, np.int32),
)

Step = Annotated[Any, numba.from_dtype(STEP.dtype)]
Pool = Annotated[Any, numba.from_dtype(POOL.dtype)]
Recipe = Annotated[Any, numba.from_dtype(RECIPE.dtype)]
Setup = Annotated[Any, numba.from_dtype(SETUP.dtype)]
Pools = Annotated[np.ndarray, numba.from_dtype(POOL.dtype)[::1]]
Recipes = Annotated[np.ndarray, numba.from_dtype(RECIPE.dtype)[::1]]
Setups = Annotated[np.ndarray, numba.from_dtype(SETUP.dtype)[::1]]
