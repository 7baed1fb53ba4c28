"""9Tales' `compact` and `features` encodings."""

from ninecommon.encodings import Features

from .cards.features import COLUMNS
from .engine.state import OBSERVATION

# The camps' cards each have a block among the hints, so here a mean of them is enough.
_AVERAGED = (
    *(f"{side}.{pile}" for side in ("mine", "theirs") for pile in ("camp", "cemetery")),
    *("own.camp", "own.deck_list", "cascade.cards"),
)

FEATURES = Features(OBSERVATION, COLUMNS, _AVERAGED)
COMPACT_FIELDS, COMPACT_COLUMN, FEATURE_COUNT = FEATURES.fields, FEATURES.column, FEATURES.count
