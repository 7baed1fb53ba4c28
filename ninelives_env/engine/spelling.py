"""The features encoding: a compact observation scaled, with its cards spelled out."""

from typing import Annotated

import numba
import numpy as np

from .jit import Kernel

FEATURE_LIMIT = 4.0  # scaled numbers stop here

Words = Annotated[np.ndarray, numba.int16[:, ::1]]
Spans = Annotated[np.ndarray, numba.int64[:, ::1]]
Table = Annotated[np.ndarray, numba.float32[:, ::1]]


@Kernel
def spell_out(
    compact: Words, numbers: Spans, spans: Spans, cards: Table, out: Table, first: int, end: int
) -> None:
    """`numbers` holds (column, scale) pairs, and `spans` the (start, end, step) columns of cards.

    Each row of `out` gets the numbers, then the mean card of each span.
    """
    width = cards.shape[1]
    for game in range(first, end):
        seen, row = compact[game], out[game]
        for index in range(len(numbers)):
            scaled = np.float32(seen[numbers[index, 0]]) / np.float32(numbers[index, 1])
            row[index] = max(-FEATURE_LIMIT, min(scaled, FEATURE_LIMIT))
        for index in range(len(spans)):
            mean = row[len(numbers) + index * width :]
            for feature in range(width):
                mean[feature] = 0
            present = 0
            for column in range(spans[index, 0], spans[index, 1], spans[index, 2]):
                if seen[column] != 0:
                    present += 1
                    card = cards[seen[column]]
                    for feature in range(width):
                        mean[feature] += card[feature]
            if present > 1:
                for feature in range(width):
                    mean[feature] /= np.float32(present)
