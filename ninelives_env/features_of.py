"""From stored or batched compact observations to the features that a stock network takes."""

import numpy as np
from numpy.typing import ArrayLike

from .cards.loader import Cards, as_pool
from .encodings import COMPACT_FIELDS, FEATURE_COUNT, write_features

_CARD_COLUMNS = [column for column, field in enumerate(COMPACT_FIELDS.values()) if field.card]


def features_of(compact: ArrayLike, cards: Cards = None) -> np.ndarray:
    """The `features` encoding of each row, given the pool that the games were played with."""
    pool, rows = as_pool(cards), np.asarray(compact)
    if rows.shape[1:] != (len(COMPACT_FIELDS),) or rows.dtype.kind != "i":
        raise ValueError(
            f"compact: expected rows of {len(COMPACT_FIELDS)} integers, "
            f"not {rows.dtype} of shape {rows.shape}"
        )
    named = rows[:, _CARD_COLUMNS]
    if named.min(initial=0) < 0 or named.max(initial=0) >= len(pool.features):
        raise ValueError("compact: it names a card that these `cards` lack")
    features = np.empty((len(rows), FEATURE_COUNT), np.float32)
    write_features(np.array(rows, np.int16, order="C"), pool, features, 0, len(rows))
    return features
