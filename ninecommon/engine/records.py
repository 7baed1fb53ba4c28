"""Fixed-size records that Numba reads by attribute and that describe their own fields."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Field:
    """One field. `scale` is a typical large value; `card` marks a row of the card table."""

    name: str
    meaning: str
    count: int = 0  # 0 for a scalar
    of: "Record | type[np.generic]" = np.int16
    scale: int = 1
    card: bool = False

    def entry(self) -> tuple[Any, ...]:
        kind = self.of.dtype if isinstance(self.of, Record) else self.of
        return (self.name, kind, (self.count,)) if self.count else (self.name, kind)


class Record:
    """An aligned struct. Its extra field `words` overlays the rest, for copying and clearing."""

    def __init__(self, *fields: Field) -> None:
        self.fields = fields
        plain = np.dtype([field.entry() for field in fields], align=True)
        places: Any = dict(plain.fields or {})
        self.words = plain.itemsize // 2
        places["words"] = (np.dtype((np.int16, (self.words,))), 0)
        self.dtype = np.dtype(places, align=True)

    def offset(self, name: str) -> int:
        """Where a field starts, in words."""
        return (self.dtype.fields or {})[name][1] // 2

    def leaves(self, prefix: str = "") -> Iterator[tuple[str, Field]]:
        """Every number in memory order, with a path such as `sides[0].lanes[2].health`."""
        for field in self.fields:
            for index in [f"[{i}]" for i in range(field.count)] or [""]:
                path = f"{prefix}{field.name}{index}"
                if isinstance(field.of, Record):
                    yield from field.of.leaves(f"{path}.")
                else:
                    yield path, field

    def columns(
        self, records: np.ndarray, stop_at: str = ""
    ) -> Iterator[tuple[str, Field, np.ndarray]]:
        """Each plain field before `stop_at`, with its values over an array of records."""
        for field in takewhile(lambda field: field.name != stop_at, self.fields):
            if isinstance(field.of, Record):
                for path, leaf, values in field.of.columns(records[field.name]):
                    yield f"{field.name}.{path}", leaf, values
            else:
                yield field.name, field, records[field.name]

    def unpack(self, record: Any) -> dict[str, Any]:
        """A record of int16 fields as plain dicts and lists, far quicker than field by field."""
        return self._unpack(iter(record["words"].tolist()))

    def _unpack(self, words: Iterator[int]) -> dict[str, Any]:
        plain: dict[str, Any] = {}
        for field in self.fields:
            if isinstance(field.of, Record):
                values: list[Any] = [field.of._unpack(words) for _ in range(field.count or 1)]
            else:
                values = list(islice(words, field.count or 1))
            plain[field.name] = values if field.count else values[0]
        return plain

    def zeros(self, count: int = 1) -> np.ndarray:
        return np.zeros(count, self.dtype)

    def padded(self, words: np.ndarray) -> np.ndarray:
        """A copy of rows that hold the start of the record, with zeros for the rest."""
        whole = np.zeros((*words.shape[:-1], self.words), np.int16)
        whole[..., : words.shape[-1]] = words
        return whole

    def over(self, words: np.ndarray) -> np.ndarray:
        """View rows of int16 as records, without a copy."""
        if words.flags.c_contiguous and words.size and words.shape[-1] % self.words == 0:
            return np.frombuffer(words.data, self.dtype)  # skips a slow check that `view` makes
        return words.view(self.dtype).reshape(-1)
