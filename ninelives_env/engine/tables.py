"""The integer tables that the engine reads: compiled cards, and how to start a match."""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.records import Field, Record

from .constants import MAX_CARDS, MAX_GRANTED, MAX_OPTIONS, PILE_SIZE, STEPS_PER_EFFECT
from .vocabulary import ECHO, CardClass

# Fixed rows of the card table. Row 0 is no card, and a class's power is the row of its number.
NO_CARD = 0
CLASSES = len(CardClass) - 1
FIRST_ITEM = CLASSES + 1
ITEMS = 12
FIRST_CARD = FIRST_ITEM + ITEMS
YARN_BALL, GHOST = FIRST_CARD, FIRST_CARD + 1
MAX_ROWS = FIRST_CARD + MAX_CARDS
MAX_STEPS = MAX_ROWS * 2 * STEPS_PER_EFFECT
MAX_ABILITIES = MAX_ROWS * 8
MAX_PARTS = 20_000  # different selectors, filters, terms or comparisons
ROW_SET_WORDS = 2**19

# A number is written as itself, or as this plus the index of its first term.
COUNTED = -(2**15)

SELECTOR = Record(
    Field("rows", "where its set of cards starts in `row_sets`, or 0 for any card", of=np.int32),
    Field("zone", "a Zone"),
    Field("spots", "on the board: a bit for each, with the player's own side in the low byte"),
    Field("anchor", "an Anchor, or -1"),
    Field("near", "a Near: where it looks from the anchor"),
    Field("without", "a bit for each Anchor that it leaves out"),
    Field("of_class", "an OfClass"),
    Field("first_filter", "all must pass"),
    Field("end_filter", "the end of those"),
    Field("filtered", "1 if any of the five fields before, or `rows`, narrows it"),
    Field("pick", "a Pick"),
    Field("count", "how many it picks"),
    Field("by", "the Stat of the highest or lowest"),
    Field("held_aims", "as a choice: a bit for each aim that is legal where something stands"),
    Field("empty_aims", "the same where nothing does"),
)

FILTER = Record(
    Field("stat", "a Stat"),
    Field("outcomes", "a bit each for less, equal and greater"),
    Field("number", "to compare with; its terms have no selector"),
)

TERM = Record(
    Field("kind", "a Term"),
    Field("subject", "its Anchor, its selector, or the size of its die"),
    Field("stat", "a Stat"),
    Field("times", "multiplies it"),
    Field("halved", "1 to halve it, rounding down"),
    Field("last", "1 if it ends its sum"),
)

COMPARISON = Record(
    Field("left", "a number"),
    Field("outcomes", "a bit each for less, equal and greater"),
    Field("right", "a number"),
    Field("then", "a Then: how it joins the next"),
)

STEP = Record(
    Field("verb", "a Verb"),
    Field("target", "a selector"),
    Field("origin", "a selector for the card that it makes, or 0"),
    Field("condition", "its first comparison, or 0"),
    Field("skip", "steps to pass over if that fails"),
    Field("amount", "a number"),
    Field("attack", "a number"),
    Field("health", "a number"),
    Field("per_target", "1 if a number reads each target"),
    Field("lit_bonus", "more damage to a minion in the light"),
    Field("detail", "the verb's card row, granted ability, Keyword, DigSource or other word"),
    Field("into", "an Into"),
    Field("for_enemy", "1 if the enemy gets the cards that it moves"),
    Field("until", "a Duration, or 0"),
    Field("names_it", "what later steps call `it`, or 0 to leave that as it is"),
    Field("effort", "what it counts for, against the limit of steps in a move"),
)

ABILITY = Record(
    Field("first_step", "of its effect", of=np.int32),
    Field("end", "of its effect", of=np.int32),
    Field("card", "whose it is"),
    Field("event", "an Event"),
    Field("source", "a selector that the event's source must fit, or 0"),
    Field("victim", "the same for its victim"),
    Field("condition", "its first comparison, or 0"),
    Field("once_a_turn", "a flag"),
    Field("once", "1 if its grant ends on use"),
    Field("is_trap", "a flag"),
    Field("is_loan", "1 if it hands a borrowed minion back"),
    Field("reads", "for an aura: COUNTS_CHANGED and HEALTH_CHANGED, if they can matter to it"),
)

CARD = Record(
    Field("type", "a CardType"),
    Field("cost", "in purr"),
    Field("aim", "the selector of the aim in the move that plays it"),
    Field("special", "1 if `needs`, `needs_spell` or `options` can bar it"),
    Field("cheaper_by", "a number"),
    Field("cheaper_if", "its first comparison, or 0"),
    Field("needs", "the same: it cannot be played unless that holds"),
    Field("needs_spell", "1 if barred before the player's first spell"),
    Field("card_class", "a CardClass"),
    Field("attack", "printed"),
    Field("health", "printed"),
    Field("traits", "a bit for each Keyword after Echo"),
    Field("standing", "the AURA bit, if it has one"),
    Field("in_lane", "1 if its aim is the lane of the minion that it acts through"),
    Field("asks", "1 if a move may have to follow the one that plays it"),
    Field("options", "of its choose-one, or 0"),
    Field("choices", "the selectors of each option's choice and second choice", 2 * MAX_OPTIONS),
    Field("keywords", "a flag each, up to Echo", ECHO + 1),
    Field("heard", "a bit for the Event of each printed ability", of=np.int32),
    Field("first_step", "of its Purrcry or cast", of=np.int32),
    Field("first_farewell", "and the end of the steps before", of=np.int32),
    Field("end", "of its Farewell Gift", of=np.int32),
    Field("first_ability", "printed on it", of=np.int32),
    Field("first_granted", "by its steps, and the end of the abilities before", of=np.int32),
)

POOL = Record(
    Field("deck_size", "a setting"),
    Field("max_copies", "a setting"),
    Field("start_light", "a setting"),
    Field("max_turns", "a setting"),
    Field("lantern_bonus", "a setting"),
    Field("lives", "a setting"),
    Field("hand_size", "a setting"),
    Field("max_purr", "a setting"),
    Field("lanes", "a setting"),
    Field("item_offer", "a setting"),
    Field("mulligan", "a setting"),
    Field("mulligan_returns_first", "a setting"),
    Field("dumpster_takes_tokens", "a setting"),
    Field("gathering_counts_itself", "a setting"),
    Field("moved_minions_take_parts", "a setting"),
    Field("light_helps_walls", "a setting"),
    Field("extended", "1 if a card needs a game's extras"),
    Field("item_count", "items in play"),
    Field("items", "their rows", ITEMS),
    Field("class_start", "collectible rows follow the tokens, sorted by class", CLASSES + 2),
    Field("cards", "by row", MAX_ROWS, CARD),
    Field("steps", "of all cards", MAX_STEPS, STEP),
    Field("abilities", "of all cards", MAX_ABILITIES + MAX_GRANTED, ABILITY),
    Field("selectors", "0 is none", MAX_PARTS, SELECTOR),
    Field("filters", "of all selectors", MAX_PARTS, FILTER),
    Field("terms", "of all sums", MAX_PARTS, TERM),
    Field("comparisons", "of all conditions; 0 is none", MAX_PARTS, COMPARISON),
    Field("row_sets", "a bit for each row, in each set", ROW_SET_WORDS, np.uint32),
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
Selector = Annotated[Any, numba.from_dtype(SELECTOR.dtype)]
Pool = Annotated[Any, numba.from_dtype(POOL.dtype)]
Recipe = Annotated[Any, numba.from_dtype(RECIPE.dtype)]
Setup = Annotated[Any, numba.from_dtype(SETUP.dtype)]
Pools = Annotated[np.ndarray, numba.from_dtype(POOL.dtype)[::1]]
Recipes = Annotated[np.ndarray, numba.from_dtype(RECIPE.dtype)[::1]]
Setups = Annotated[np.ndarray, numba.from_dtype(SETUP.dtype)[::1]]
