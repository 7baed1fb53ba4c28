"""What `spell_out` does, arranged for a CPU, on which writing the output is most of the work.

The output is written once, in order, a cache line at a time. It is cut into pieces, each copied
from the card table or from `worked`: its game's scaled numbers and mean cards. Those are worked
out a game ahead and between the pieces, while the stores drain.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import numba
import numpy as np

from .aligned import aligned_zeros
from .direct_calls import direct
from .engine.jit import Kernel, generic
from .engine.prefetch import prefetch_at
from .engine.spelling import FEATURE_LIMIT, Spans, Table, Words
from .engine.vectors import (
    add,
    clip,
    divide,
    end_streaming,
    keep_bits,
    load_at,
    splice,
    store_at,
    stream_at,
    to_floats,
)

_LINE = 16  # floats in a cache line
_SUMMED = 128  # floats of a mean card that are summed at once
_HALF, _QUARTER = _SUMMED // 2, _SUMMED // 4
_WORKED, _BLANK = -1, -2  # in place of a piece's column: it is in `worked`, or always 0
STREAMED_BYTES = 8 << 20  # a larger output would not stay in the caches, so it goes past them

Floats = Annotated[np.ndarray, numba.float32[::1]]
Piece = tuple[int, int, int, int]  # its place in the output, its card's column, its origin, width


@generic
def _scale(seen: Any, windows: Spans, bits: Words, scales: Table, worked: Any) -> None:
    for index in range(len(windows)):
        numbers = load_at(seen, windows[index, 0], _LINE)
        numbers = to_floats(keep_bits(numbers, load_at(bits, index * _LINE, _LINE)))
        scaled = divide(numbers, load_at(scales, index * _LINE, _LINE))
        store_at(worked, windows[index, 1], clip(scaled, FEATURE_LIMIT))


@generic
def _average(seen: Any, mean: Any, cards: Table, worked: Any) -> None:
    column, end, step, feature, is_wide = mean[0], mean[1], mean[2], mean[3], mean[4]
    place, present = mean[5], 0
    half = load_at(cards, 0, _HALF)
    third = fourth = load_at(cards, 0, _QUARTER)
    while column < end:
        card = seen[np.uint64(column)]
        if card == 0 and step == 1:  # a plain list has no gaps
            break
        start = card * cards.shape[1] + feature
        half = add(half, load_at(cards, start, half))
        third = add(third, load_at(cards, start + _HALF, third))
        if is_wide:
            fourth = add(fourth, load_at(cards, start + _HALF + _QUARTER, fourth))
        present += card != 0
        column += step
    if present > 1:
        half, third = divide(half, present), divide(third, present)
    store_at(worked, place, half)
    store_at(worked, place + _HALF, third)
    if is_wide:
        store_at(worked, place + _HALF + _QUARTER, divide(fourth, max(present, 1)))


@Kernel
def _write(
    compact: Words, windows: Spans, bits: Words, scales: Table, means: Spans, pieces: Spans,
    cards: Table, spare: Table, width: int, first: int, end: int, streamed: bool, out: Floats,
) -> None:  # fmt: skip
    """`pending` is the line that is due at `place`, of which `filled` entries are known."""
    _scale(compact[first], windows, bits, scales, spare[first % 2])
    for mean in range(len(means)):
        _average(compact[first], means[mean], cards, spare[first % 2])
    place, pending = first * width, load_at(spare[first % 2], _LINE, _LINE)
    store_at(out, place, pending)
    filled: Any = -(-(np.int64(out.ctypes.data) // 4 + place) % _LINE)
    place -= filled
    for game in range(first, end):
        seen, worked = compact[game], spare[game % 2]
        following, ahead = compact[min(game + 1, end - 1)], spare[1 - game % 2]
        if game + 1 < end:
            _scale(following, windows, bits, scales, ahead)
        for mean in range(len(means)):
            for piece in range(np.uint64(means[mean, 6]), np.uint64(means[mean, 7])):
                column, origin = pieces[piece, 1], pieces[piece, 2] - filled
                source = worked
                if column == _BLANK:
                    source = cards[0]
                elif column != _WORKED:
                    source = cards[np.uint64(seen[np.uint64(column)])]
                prefetch_at(following, len(seen) + np.int64(piece) * _LINE)
                pending = splice(pending, load_at(source, origin, _LINE), filled)
                filled += pieces[piece, 3]
                while filled >= _LINE:
                    if streamed:
                        stream_at(out, place, pending)
                    else:
                        store_at(out, place, pending)
                    place, origin, filled = place + _LINE, origin + _LINE, filled - _LINE
                    pending = load_at(source, origin, _LINE)
            if game + 1 < end:
                _average(following, means[mean], cards, ahead)
    store_at(spare, 0, pending)
    for entry in range(filled):
        out[end * width - filled + entry] = spare[0, entry]
    end_streaming()


class FeatureWriter:
    """From the tables that `spell_out` takes, and the length of a compact observation."""

    def __init__(
        self, numbers: np.ndarray, spans: np.ndarray, cards: np.ndarray, words: int
    ) -> None:
        self._room = _LINE  # how much of `worked` is given out
        self._pieces: list[Piece] = []
        scaling = self._place_numbers(numbers, words)
        means = self._place_cards(spans, np.count_nonzero(cards[1:], axis=0))
        pieces = np.array(sorted(self._pieces))
        if pieces[0, 3] < _LINE or len(means) == 0:
            raise ValueError(f"features: expected {_LINE} numbers first, and a list to average")
        ends = np.linspace(0, pieces[:, 3].sum(), len(means) + 1)
        shares = np.searchsorted(pieces[:, 0], ends)  # the pieces to write before each mean
        means = np.column_stack([means, shares[:-1], shares[1:]])
        table = aligned_zeros((len(cards), cards.shape[1] + -cards.shape[1] % _SUMMED), np.float32)
        table[1:, : cards.shape[1]] = cards[1:]
        self._tables: Any = *scaling, means, pieces, table

    def _add(self, place: int, column: int, origin: int, width: int) -> None:
        """A piece joins the one before if one copy can make both."""
        if self._pieces:
            start, its_column, its_origin, its_width = self._pieces[-1]
            follows = its_origin + its_width == origin
            joins = its_width + width <= _SUMMED if column == _BLANK else follows
            if joins and (start + its_width, its_column) == (place, column):
                self._pieces[-1] = start, column, its_origin, its_width + width
                return
        self._pieces.append((place, column, origin, width))

    def _place_numbers(self, numbers: np.ndarray, words: int) -> tuple[np.ndarray, ...]:
        """A window scales a line of columns. The next is written over any that it did not need."""
        windows: list[tuple[int, int]] = []  # (first column, place in `worked`)
        bits, scales = np.zeros((len(numbers), _LINE), np.int16), np.ones((len(numbers), _LINE))
        lane = _LINE
        for column, scale, place, kept in numbers.tolist():
            if lane == _LINE or column != windows[-1][0] + lane:
                lane = max(0, column + _LINE - words)
                windows.append((column - lane, self._room))
                self._room += lane
            bits[len(windows) - 1, lane], scales[len(windows) - 1, lane] = kept, scale
            self._add(place, _WORKED, self._room, 1)
            lane, self._room = lane + 1, self._room + 1
        self._room += _LINE + -self._room % _LINE
        return np.array(windows), bits[: len(windows)], scales[: len(windows)].astype(np.float32)

    def _place_cards(self, spans: np.ndarray, used: np.ndarray) -> np.ndarray:
        """Gives each mean's columns, its first feature, a flag and its place in `worked`.

        The flag is 1 if its last quarter is needed. `used` counts the cards with each feature.
        """
        means: dict[tuple[int, ...], int] = {}
        wide = set()
        for start, end, step, feature, last, place in spans.tolist():
            for part in range(feature - feature % _SUMMED, last, _SUMMED):
                low, high = max(feature, part), min(last, part + _SUMMED)
                if not used[low:high].any():
                    self._add(place + low - feature, _BLANK, 0, high - low)
                elif end == start + 1:
                    self._add(place + low - feature, start, low, high - low)
                else:
                    origin = means.setdefault((start, end, step, part), self._room)
                    self._room = max(self._room, origin + _SUMMED)
                    self._add(place + low - feature, _WORKED, origin + low - part, high - low)
                    if high - part > _HALF + _QUARTER:
                        wide.add(origin)
        return np.array([(*mean, origin in wide, origin) for mean, origin in means.items()])

    def _spare(self) -> np.ndarray:
        return np.empty((2, self._room + _LINE), np.float32)

    def write(self, compact: np.ndarray, out: np.ndarray, first: int, end: int) -> None:
        if first < end:
            write: Any = _write.compiled
            rows = out.shape[1], first, end, out.nbytes > STREAMED_BYTES
            write(compact, *self._tables, self._spare(), *rows, np.frombuffer(out, out.dtype))

    def bound_to(self, compact: np.ndarray, width: int) -> Callable[[np.ndarray], None]:
        return partial(direct(_write), compact, *self._tables, self._spare(), width, 0, 1, False)
