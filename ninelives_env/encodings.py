"""The two encodings of a view: `compact` integers, and `features` for a stock MLP."""

from functools import lru_cache
from itertools import groupby

import numpy as np

from .cards.card_pool import CardPool
from .cards.features import COLUMNS
from .engine.spelling import FEATURE_LIMIT, spell_out
from .engine.state import OBSERVATION
from .validation import one_of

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
FEATURE_COUNT = len(FEATURE_NUMBERS) + len(FEATURE_BLOCKS) * len(COLUMNS)

_NUMBERS = np.array([(COMPACT_COLUMN[p], COMPACT_FIELDS[p].scale) for p in FEATURE_NUMBERS])
_SPANS = np.array(
    [(c[0], c[-1] + 1, c[1] - c[0] if len(c) > 1 else 1) for c in FEATURE_BLOCKS.values()]
)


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
