"""Nine Lives' `compact` and `features` encodings."""

from ninecommon.encodings import Features

from .cards.features import COLUMNS, FIRST_WIDTH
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
LONG_FEATURES = Features(OBSERVATION, COLUMNS, _AVERAGED, _ADDITIONS, ("my_extras", "their_extras"))
COMPACT_FIELDS, COMPACT_COLUMN = FEATURES.fields, FEATURES.column
FEATURE_BLOCKS, FEATURE_PARTS, FEATURE_COUNT = FEATURES.blocks, FEATURES.parts, FEATURES.count
