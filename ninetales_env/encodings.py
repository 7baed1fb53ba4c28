"""9Tales' `compact` and `features` encodings."""

from ninecommon.encodings import Features

from .cards.features import COLUMNS
from .engine.constants import HAND_SIZE
from .engine.state import OBSERVATION

_CARDS_SPELLED_OUT = 12  # of the hand, which seldom holds more
_REST_OF_HAND = tuple(f"own.hand[{index}]" for index in range(_CARDS_SPELLED_OUT, HAND_SIZE))
_AVERAGED = ("mine.cemetery", "theirs.cemetery", _REST_OF_HAND, "own.deck_list", "cascade.cards")
_AMONG_THE_HINTS = ("mine.camp", "theirs.camp", "own.camp")

FEATURES = Features(OBSERVATION, COLUMNS, _AVERAGED, skipped=_AMONG_THE_HINTS)
COMPACT_FIELDS, COMPACT_COLUMN, FEATURE_COUNT = FEATURES.fields, FEATURES.column, FEATURES.count
