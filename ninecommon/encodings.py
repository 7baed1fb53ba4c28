"""The two encodings of a view: `compact` integers, and `features` for a stock MLP."""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import ArrayLike

from .card_pool import BasePool
from .engine.records import Record
from .engine.spelling import FEATURE_LIMIT
from .feature_writer import FeatureWriter
from .validation import one_of

ENCODINGS = ("features", "compact")


def check_encoding(encoding: str) -> str:
    one_of("encoding", encoding, ENCODINGS)
    return encoding


def _span(cards: Sequence[int], columns: range, place: int) -> tuple[int, ...]:
    stride = cards[1] - cards[0] if len(cards) > 1 else 1
    return cards[0], cards[-1] + 1, stride, columns.start, columns.stop, place


class Features:
    """How an observation record is scaled, and its cards spelled out by the card table.

    Each of `averaged` is how the paths of a list of cards start, in one way or several. The list is
    given as its mean card. Cards whose paths start as in `skipped` are left out, and every other
    has a block to itself.

    The vector grows at its end only: each of `additions` is the first number and the first card
    column of a later part.
    """

    def __init__(
        self,
        observation: Record,
        card_columns: Mapping[str, int],
        averaged: Sequence[str | tuple[str, ...]],
        additions: Sequence[tuple[str, int]] = (),
        skipped: tuple[str, ...] = (),
    ) -> None:
        def block_of(path: str) -> str:
            start = next((start for start in averaged if path.startswith(start)), path)
            return start if isinstance(start, str) else start[0]

        self._describe(observation, card_columns)
        cards = [path for path, field in self.fields.items() if field.card]
        numbers = [path for path, field in self.fields.items() if not field.card]
        spelled = [path for path in cards if not path.startswith(skipped)]
        self.blocks = {
            block: [self.column[path] for path in paths]
            for block, paths in groupby(spelled, key=block_of)
        }
        later = [(numbers.index(path), column) for path, column in additions]
        self.parts = [
            (numbers[start[0] : end[0]], range(start[1], end[1]))
            for start, end in pairwise([(0, 0), *later, (len(numbers), len(card_columns))])
        ]
        self._numbers, self._spans, self.count = self._lay_out()

    def _describe(self, observation: Record, card_columns: Mapping[str, int]) -> None:
        self.record = observation
        self.fields = dict(observation.leaves())
        self.column = {path: column for column, path in enumerate(self.fields)}
        self._card_columns = [self.column[path] for path, f in self.fields.items() if f.card]
        self._card_scales = np.array(list(card_columns.values()))
        self.tables = lru_cache(maxsize=8)(self._tables)
        self._writer = lru_cache(maxsize=8)(self._new_writer)

    def _lay_out(self) -> tuple[np.ndarray, np.ndarray, int]:
        """Each part holds some numbers, then some columns of each block."""
        numbers, spans, place = [], [], 0
        for paths, columns in self.parts:
            for path in paths:
                numbers.append((self.column[path], self.fields[path].scale, place, -1))
                place += 1
            for cards in self.blocks.values():
                spans.append(_span(cards, columns, place))
                place += len(columns)
        return np.array(numbers), np.array(spans), place

    def extended(
        self,
        observation: Record,
        card_columns: Mapping[str, int],
        numbers: Sequence[tuple[str, int | None]],
        blocks: Sequence[tuple[Sequence[str], range]],
    ) -> "Features":
        """The next version, whose record, card columns and vector all start with this one's.

        It goes on with `numbers`, each a path and either a bit of it or None for the whole. Then
        come `blocks`: some evenly spaced cards' paths, and the columns of their mean card.
        """
        later = copy.copy(self)
        later._describe(observation, card_columns)
        rows, spans = self._numbers.tolist(), self._spans.tolist()
        for path, bit in numbers:
            scale, bits = (later.fields[path].scale, -1) if bit is None else (1 << bit, 1 << bit)
            rows.append([later.column[path], scale, later.count, bits])
            later.count += 1
        for paths, columns in blocks:
            spans.append(_span([later.column[path] for path in paths], columns, later.count))
            later.count += len(columns)
        later._numbers, later._spans = np.array(rows), np.array(spans)
        return later

    def _tables(self, pool: BasePool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """What `spell_out` takes between its input and its output."""
        columns = len(self._card_scales)
        table = (
            pool.features if pool.features.shape[1] == columns else pool.all_features[:, :columns]
        )
        scaled = (table / self._card_scales).clip(-FEATURE_LIMIT, FEATURE_LIMIT)
        return self._numbers, self._spans, scaled.astype(np.float32)

    def _new_writer(self, pool: BasePool) -> FeatureWriter:
        return FeatureWriter(*self.tables(pool), self.record.words)

    def write(
        self, compact: np.ndarray, pool: BasePool, out: np.ndarray, first: int, end: int
    ) -> None:
        self._writer(pool).write(compact, out, first, end)

    def row_writer(self, compact: np.ndarray, pool: BasePool) -> Callable[[np.ndarray], None]:
        """Spells out what a buffer of one row holds when called, into `count` floats. Unchecked."""
        return self._writer(pool).bound_to(compact, self.count)

    def of(self, compact: ArrayLike, pool: BasePool) -> np.ndarray:
        """The features of rows from outside, which are checked first."""
        rows = np.asarray(compact)
        if rows.shape[1:] != (len(self.fields),) or rows.dtype.kind != "i":
            raise ValueError(
                f"compact: expected rows of {len(self.fields)} integers, "
                f"not {rows.dtype} of shape {rows.shape}"
            )
        named = rows[:, self._card_columns]
        if named.min(initial=0) < 0 or named.max(initial=0) >= len(pool.names):
            raise ValueError("compact: it names a card that these `cards` lack")
        features = np.empty((len(rows), self.count), np.float32)
        self.write(np.array(rows, np.int16, order="C"), pool, features, 0, len(rows))
        return features
