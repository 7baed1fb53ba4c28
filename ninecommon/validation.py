"""Reading what people type: forgiving spelling, and errors that say where and what."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from numbers import Integral
from typing import Any

import pydantic
from pydantic_core import core_schema
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import extractOne

MAX_NAME_LENGTH = 80
PROBLEMS_SHOWN = 20
_OPTIONS_LISTED = 12
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u2010\u2011\u2013\u2014", "''----")
# Marks of writing direction and of line breaking, which come along unseen with pasted text.
INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# A word processor's quotation marks round the whole of a text.
CURLY_QUOTED = re.compile(
    '[\u201c\u201d\u201e\u00ab][^\u201c\u201d\u00bb]+[\u201c\u201d\u00bb"]|\u2018[^\u2018]+\u2019'
)
# Control characters, line separators, overrides of the writing direction and lone surrogates.
# `str.isprintable` would also refuse every emoji that is newer than this Python.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LEAST_LIKENESS = 0.7  # the share of a word's letters that need no edit
_SHORT_WORD = 4

_brief = reprlib.Repr()
_brief.maxstring = MAX_NAME_LENGTH + 2
quote = _brief.repr


def name_key(name: str) -> str:
    """What two spellings of one name share."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", INVISIBLE.sub("", name)).translate(_TYPOGRAPHY)
    return " ".join(name.casefold().split())


def word_key(word: object) -> str:
    return "_".join(name_key(str(word)).replace("-", " ").split())


def printable(text: object, lines: bool = False) -> str:
    """With a ? for each character that a terminal would obey. `lines` keeps their layout."""
    parts = str(text).expandtabs().split("\n") if lines else [str(text)]
    return "\n".join(_UNPRINTABLE.sub("?", part) for part in parts)


@lru_cache(maxsize=32)
def _by_key(names: tuple[str, ...]) -> tuple[list[str], list[str]]:
    by_key = {word_key(name): name for name in names}
    return list(by_key), list(by_key.values())


def nearest(given: object, known: Iterable[str]) -> str | None:
    """The known name that `given` misspells or cuts short, if there is one."""
    keys, names = _by_key(tuple(known))
    typed = word_key(str(given)[:MAX_NAME_LENGTH])
    found = extractOne(typed, keys, scorer=OSA.normalized_similarity, score_cutoff=_LEAST_LIKENESS)
    # A short word with another first letter is another word, as `deal` is to `heal`.
    if found and (len(typed) > _SHORT_WORD or found[0][:1] == typed[:1]):
        return names[found[2]]
    most_of_it = max(_SHORT_WORD, len(typed) - 1)
    for end in (Prefix, Postfix):
        if found := extractOne(typed, keys, scorer=end.similarity, score_cutoff=most_of_it):
            return names[found[2]]
    return None


def unknown(kind: str, given: object, known: Iterable[str]) -> str:
    """Say that a name is not known, and give a known one that is near, if any is."""
    options = tuple(dict.fromkeys(known))
    message = f"unknown {kind} {quote(given)}"
    if near := nearest(given, options):
        message += f"; the nearest is {near!r}"
    if (1 if near else 0) < len(options) <= _OPTIONS_LISTED:
        message += f" (one of: {printable(', '.join(options))})"
    return message


def spelled(member: IntEnum) -> str:
    return member.name.lower()


class Words:
    """An annotation for an enum field that files spell by name."""

    def __init__(self, kind: str, members: Iterable[IntEnum]) -> None:
        self.kind = kind
        self.members = {spelled(member): member for member in members}

    def parse(self, given: object) -> Any:
        if isinstance(given, IntEnum):
            return given
        if isinstance(given, str) and given in self.members:
            return self.members[given]
        if not isinstance(given, str) or word_key(given) not in self.members:
            raise ValueError(unknown(self.kind, given, self.members))
        return self.members[word_key(given)]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            self.parse,
            json_schema_input_schema=core_schema.literal_schema(list(self.members)),
            serialization=core_schema.plain_serializer_function_ser_schema(spelled),
        )


@cache
def keys_of(model: type[pydantic.BaseModel]) -> tuple[str, ...]:
    """A model's fields, as files spell them."""
    return tuple(field.alias or name for name, field in model.model_fields.items())


@cache
def _key_set(model: type[pydantic.BaseModel]) -> frozenset[str]:
    return frozenset(keys_of(model))


def tidy_keys(
    model: type[pydantic.BaseModel], data: Any, fault: Callable[[str], None]
) -> dict[str, Any]:
    """The pairs that have a known key and a value. `fault` is told what is wrong with the rest."""
    if not isinstance(data, dict):
        fault(f"expected `field: value` pairs, not {quote(data)}")
        return {}
    known = keys_of(model)
    tidy = {}
    for key, value in data.items():
        word = key if key in known else word_key(key)
        if word not in known:
            fault(unknown("field", key, sorted(known)))
        elif word in tidy:
            fault(f"the field {word!r} is given twice")
        elif value is not None:
            tidy[word] = value
    return tidy


def _refuse(reason: str) -> None:
    raise ValueError(reason)


class Model(pydantic.BaseModel):
    """Keys read in any letter case, a blank value is left out, and a stray key is an error."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return data

    @pydantic.model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        data = cls.from_shorthand(data)
        if type(data) is dict and _key_set(cls).issuperset(data):  # as a program writes them
            has_blanks = None in data.values()
            return {k: v for k, v in data.items() if v is not None} if has_blanks else data
        return data if isinstance(data, cls) else tidy_keys(cls, data, _refuse)


def problems_in(error: pydantic.ValidationError) -> list[str]:
    """One line for each fault, such as `purrcry[0].do: unknown verb ...`."""
    lines = []
    for fault in error.errors()[:PROBLEMS_SHOWN]:
        path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in fault["loc"])
        if fault["type"] == "value_error":
            reason = str(fault["ctx"]["error"])
        elif fault["type"] == "missing":
            reason = "is missing"
        elif fault["type"] == "tuple_type":
            reason = f"expected a list in [brackets], not {quote(fault['input'])}"
        elif fault["type"] == "too_long":
            reason = f"holds at most {fault['ctx']['max_length']} entries"
        else:
            reason = f"{fault['msg']}, not {quote(fault['input'])}"
        lines.append(f"{path.lstrip('.')}: {reason}" if path else reason)
    return lines


class Problems:
    """Collects faults, so that one run reports many."""

    def __init__(self, limit: int = PROBLEMS_SHOWN) -> None:
        self._limit = limit
        self._lines: list[str] = []
        self.notes: list[str] = []  # what is no fault, but may not be what was meant

    def add(self, place: str, *reasons: str) -> None:
        self._lines += [f"{place}: {reason}" for reason in reasons]
        if len(self._lines) >= self._limit:
            self._lines.append("There may be more.")
            self.raise_any()

    def add_error(self, error: ValueError) -> None:
        """Note a fault that names its own place. What `add` raised at the limit goes on up."""
        if len(self._lines) >= self._limit:
            raise error
        self._lines.append(str(error))

    def raise_any(self) -> None:
        if self._lines:
            raise ValueError("\n".join(self._lines)) from None


def one_of(name: str, given: object, allowed: Sequence[object]) -> None:
    if given not in allowed:
        raise ValueError(f"{name}: expected one of {list(allowed)}, not {quote(given)}")


def whole_number(name: str, given: object, least: int, most: int) -> int:
    if not isinstance(given, (int, Integral)) or not least <= int(given) <= most:
        expected = f"a whole number from {least:,} to {most:,}"
        raise ValueError(f"{name}: expected {expected}, not {quote(given)}")
    return int(given)
