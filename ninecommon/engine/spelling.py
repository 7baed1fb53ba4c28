"""The features encoding: a compact observation scaled, with its cards spelled out.

This plain form defines it, and is what a GPU runs. `feature_writer.py` is the CPU's.
"""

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
    """`numbers` holds rows of (column, scale, place in `out`, the bits to keep).

    A row of `spans` holds the (start, end, step) columns of some cards, the first and the end of
    the features to take from their mean card, and the place of those in `out`.
    """
    for game in range(first, end):
        seen, row = compact[game], out[game]
        for index in range(len(numbers)):
            number = seen[numbers[index, 0]] & numbers[index, 3]
            scaled = np.float32(number) / np.float32(numbers[index, 1])
            row[numbers[index, 2]] = max(-FEATURE_LIMIT, min(scaled, FEATURE_LIMIT))
        for index in range(len(spans)):
            skipped = spans[index, 3]
            width = spans[index, 4] - skipped
            mean = row[spans[index, 5] :]
            for feature in range(width):
                mean[feature] = 0
            present = 0
            for column in range(spans[index, 0], spans[index, 1], spans[index, 2]):
                if seen[column] != 0:
                    present += 1
                    card = cards[seen[column]][skipped:]
                    for feature in range(width):
                        mean[feature] += card[feature]
                elif spans[index, 2] == 1:  # a plain list has no gaps
                    break
            if present > 1:
                for feature in range(width):
                    mean[feature] /= np.float32(present)
