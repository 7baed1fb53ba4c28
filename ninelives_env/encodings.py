"""Nine Lives' `compact` and `features` encodings, in both versions."""

from collections.abc import Iterator
from itertools import product

from ninecommon.encodings import Features

from .cards.features import COLUMNS, FIRST_WIDTH
from .cards.grammar_features import ABILITY_WIDTH, GRAMMAR_COLUMNS, LATER_KEYWORDS, STANDING_WIDTH
from .engine.constants import DIG_OPTIONS, GRANT_SLOTS, HAND_SIZE, LANES
from .engine.state import BASIC_OBSERVATION, OBSERVATION

_AVERAGED = (
    "own.deck_list",
    "their_hand",
    "mine.fallen",
    "theirs.fallen",
    "theirs.shown",
    "mine.shown",
    "mine.items",
    "theirs.items",
    "own.traps",
)
_ADDITIONS = [("my_marks.lanes[0].silenced", FIRST_WIDTH)]

FEATURES = Features(BASIC_OBSERVATION, COLUMNS, _AVERAGED, _ADDITIONS)
COMPACT_FIELDS, COMPACT_COLUMN = FEATURES.fields, FEATURES.column
FEATURE_BLOCKS, FEATURE_PARTS, FEATURE_COUNT = FEATURES.blocks, FEATURES.parts, FEATURES.count

LONG_COLUMNS = COLUMNS | GRAMMAR_COLUMNS
EXTRAS = ("my_extras", "their_extras")
_LEFT_OUT = (".ability", "grants[2]", "grants[3]")  # a row number, and the slots seldom reached


def _long_numbers() -> Iterator[tuple[str, int | None]]:
    for path, field in OBSERVATION.leaves():
        if path in COMPACT_FIELDS or field.card or any(part in path for part in _LEFT_OUT):
            continue
        if ".traits" in path and path.endswith("keywords"):
            yield from ((path, int(keyword)) for keyword in LATER_KEYWORDS)
        else:
            yield path, None


def _long_blocks() -> Iterator[tuple[list[str], range]]:
    """Only a card that can be played has all the later columns, which keeps the vector short."""
    start = len(COLUMNS)
    playable = [f"own.hand[{index}].card" for index in range(HAND_SIZE)]
    playable += [*(f"own.dig[{index}]" for index in range(DIG_OPTIONS)), "choosing"]
    for path in playable:
        yield [path], range(start, len(LONG_COLUMNS))
    for side, lane in product(("mine", "theirs"), range(LANES)):
        yield [f"{side}.lanes[{lane}].card"], range(start, start + STANDING_WIDTH)
    for side, holder in product(EXTRAS, range(LANES + 1)):
        grants = [f"{side}.traits[{holder}].grants[{slot}].card" for slot in range(GRANT_SLOTS)]
        yield grants, range(start, start + ABILITY_WIDTH)


LONG_NUMBERS, LONG_BLOCKS = [*_long_numbers()], [*_long_blocks()]
LONG_FEATURES = FEATURES.extended(OBSERVATION, LONG_COLUMNS, LONG_NUMBERS, LONG_BLOCKS)
