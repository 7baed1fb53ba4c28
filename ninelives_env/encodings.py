"""The two encodings of a view: `compact` integers, and `features` for a stock MLP."""

from functools import lru_cache
from itertools import groupby

import numpy as np

from ninecommon.engine.spelling import FEATURE_LIMIT, spell_out
from ninecommon.validation import one_of

from .cards.card_pool import CardPool
from .cards.features import COLUMNS, FIRST_WIDTH
from .engine.state import OBSERVATION

ENCODINGS = ("features", "compact")

COMPACT_FIELDS = dict(OBSERVATION.leaves())
COMPACT_COLUMN = {path: column for column, path in enumerate(COMPACT_FIELDS)}

# These lists are given as their mean card. Every other card has a block to itself.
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


def _block_of(path: str) -> str:
    return next((name for name in _AVERAGED if path.startswith(name)), path)


FEATURE_NUMBERS = [path for path, field in COMPACT_FIELDS.items() if not field.card]
FEATURE_BLOCKS = {
    block: [COMPACT_COLUMN[path] for path in paths]
    for block, paths in groupby((p for p, f in COMPACT_FIELDS.items() if f.card), key=_block_of)
}

# The vector grows at its end only. Each part holds some numbers, then some columns of each block.
_FIRST_MARK = FEATURE_NUMBERS.index("my_marks.lanes[0].silenced")
FEATURE_PARTS = (
    (FEATURE_NUMBERS[:_FIRST_MARK], range(FIRST_WIDTH)),
    (FEATURE_NUMBERS[_FIRST_MARK:], range(FIRST_WIDTH, len(COLUMNS))),
)


def _lay_out() -> tuple[np.ndarray, np.ndarray, int]:
    numbers, spans, place = [], [], 0
    for paths, features in FEATURE_PARTS:
        for path in paths:
            numbers.append((COMPACT_COLUMN[path], COMPACT_FIELDS[path].scale, place))
            place += 1
        for cards in FEATURE_BLOCKS.values():
            stride = cards[1] - cards[0] if len(cards) > 1 else 1
            spans.append((cards[0], cards[-1] + 1, stride, features.start, features.stop, place))
            place += len(features)
    return np.array(numbers), np.array(spans), place


_NUMBERS, _SPANS, FEATURE_COUNT = _lay_out()


def check_encoding(encoding: str) -> str:
    one_of("encoding", encoding, ENCODINGS)
    return encoding


@lru_cache(maxsize=8)
def _scaled_cards(pool: CardPool) -> np.ndarray:
    scaled = pool.features / np.array(list(COLUMNS.values()))
    return scaled.clip(-FEATURE_LIMIT, FEATURE_LIMIT).astype(np.float32)


def spelling_tables(pool: CardPool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What `spell_out` takes between its input and its output."""
    return _NUMBERS, _SPANS, _scaled_cards(pool)


def write_features(
    compact: np.ndarray, pool: CardPool, out: np.ndarray, first: int, end: int
) -> None:
    spell_out(compact, *spelling_tables(pool), out, first, end)
