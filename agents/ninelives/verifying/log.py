"""A game's own log: JSON lines, each a position and the move that was made in it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import pydantic

from ninecommon.core import Json
from ninecommon.files import read_text
from ninecommon.formats import check_format
from ninecommon.validation import problems_in, quote, word_key

LOG_FORMAT = 1
MAX_BYTES = 100_000_000
MAX_LINE_LENGTH = 100_000

# Format 2 leaves these out where they are empty, so a position with a `version` has given them.
_EMPTY_IF_LEFT_OUT = {
    "lanes": "own_and_aura_keywords grants spent",
    "hand": "buff_attack buff_health buff_keywords",
    "players": "keywords aura_keywords own_and_aura_keywords grants armour modifiers "
    "waiting_dig_filters",
}

Key = tuple[str, str]  # the list whose entries have it, or "" at the top, and the key
_spelling = lru_cache(maxsize=1024)(word_key)


class Line(pydantic.BaseModel):
    """Other keys, such as a time, are the game's own business."""

    number: int
    position: Json
    move: str | None = None
    legal_moves: list[str] | None = pydantic.Field(None, max_length=1000, fail_fast=True)
    match: Any = None


def _line(number: int, text: str) -> Line:
    if len(text) > MAX_LINE_LENGTH:
        raise ValueError(f"longer than the limit of {MAX_LINE_LENGTH:,} characters")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "nested too deeply, or a number is too long")
        raise ValueError(f"not valid JSON: {reason}. A log has one whole object a line") from None
    if not isinstance(data, dict):
        raise ValueError(f"expected an object with `position` and `move`, not {quote(data)}")
    data = {_spelling(key): value for key, value in data.items()}
    check_format(data.get("format") or LOG_FORMAT, LOG_FORMAT)
    try:
        return Line.model_validate(data | {"number": number})
    except pydantic.ValidationError as error:
        raise ValueError("; ".join(problems_in(error))) from None


def _keys_in(holder: Json, kind: str = "") -> Iterator[Key]:
    for given, value in holder.items():
        yield kind, (key := _spelling(given))
        if key in _EMPTY_IF_LEFT_OUT and kind in ("", "players") and isinstance(value, list):
            for entry in value:
                if isinstance(entry, dict):
                    yield from _keys_in(entry, key)


@dataclass(frozen=True)
class Log:
    texts: dict[int, str]  # by line number; parsed, they would take ten times the room
    keys: frozenset[Key]  # those that any position gives

    def __iter__(self) -> Iterator[Line]:
        return (_line(number, text) for number, text in self.texts.items())


def read_log(path: Path) -> Log:
    lines = re.split("\r\n?|\n", read_text(path, MAX_BYTES))
    texts = {n: text for n, line in enumerate(lines, 1) if (text := line.lstrip("\ufeff").strip())}
    if not texts:
        raise ValueError(f"{path}: the file is empty")
    keys: set[Key] = set()
    for number, text in texts.items():
        try:
            keys.update(_keys_in(_line(number, text).position))
        except ValueError as error:
            raise ValueError(f"{path}: line {number}: {error}") from None
    if ("", "version") in keys:
        keys |= {(kind, key) for kind, some in _EMPTY_IF_LEFT_OUT.items() for key in some.split()}
    return Log(texts, frozenset(keys))
