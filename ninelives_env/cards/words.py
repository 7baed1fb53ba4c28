"""A phrase as a row of words, with the look-ahead that its readers share."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple, NoReturn, TypeVar

from ninecommon.validation import name_key, quote

from ..engine.constants import MAX_NUMBER

Meaning = TypeVar("Meaning")

QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'  # spreadsheets curl the marks as one types
QUOTED = r'"(?P<plain>(?:[^"]|"")*)"' rf"|[{QUOTES[1:]}](?P<curly>[^{QUOTES}]*)[{QUOTES}]"
MOST_WORDS = 400
MOST_PARTS = 8  # filters of a selector, terms of a sum, or clauses of a condition
_DEEPEST = 6  # sums in sums

_WORD = re.compile(
    QUOTED + r"|[-+]?\d{1,9} */ *[-+]?\w+|\d+(?:[.,]\d+)?|[<>!=]=|[^\W_]+(?:['\u2019][^\W_]+)*"
    r"|(?<=[^\W\d])-(?P<hyphen>)(?=[^\W\d])|[^\s_,.]"
)
_PLAIN_SIGNS = {
    "\u2264": "<=",
    "\u2265": ">=",
    "\u2260": "!=",
    "==": "=",
    "\u00d7": "*",
    **dict.fromkeys("\u2212\u2013\u2014", "-"),
}


class Word(NamedTuple):
    key: str  # empty if it was in quotes
    text: str
    start: int
    end: int


def quoted_text(match: re.Match[str]) -> str | None:
    return match["plain"].replace('""', '"') if match["plain"] else match["curly"]


def check_parts(parts: Sized, kind: str) -> None:
    if len(parts) > MOST_PARTS:
        raise ValueError(f"has more than the limit of {MOST_PARTS} {kind}")


@cache
def _keys(phrase: str) -> list[str]:
    return phrase.replace("_", " ").split()


class Words:
    """`chosen_enemy`, `Chosen Enemy` and `chosen-enemy` are the same two words."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self._depth = text, 0, 0
        self.words: list[Word] = []
        for match in _WORD.finditer(text):
            if len(self.words) == MOST_WORDS:
                raise ValueError(f"has more than the limit of {MOST_WORDS} words")
            if name := quoted_text(match):
                self.words.append(Word("", name, *match.span()))
            elif match["hyphen"] is None:
                key = name_key(match[0])
                self.words.append(Word(_PLAIN_SIGNS.get(key, key), match[0], *match.span()))

    @property
    def read_up_to(self) -> int:
        """The offset in the text."""
        return self.words[self.at - 1].end if self.at else 0

    @property
    def is_done(self) -> bool:
        return self.at == len(self.words)

    def peek(self, ahead: int = 0) -> str | None:
        index = self.at + ahead
        return self.words[index].key if 0 <= index < len(self.words) else None

    def sees(self, *phrases: str, ahead: int = 0) -> bool:
        first = self.peek(ahead)
        return any(self._length(p, ahead) for p in phrases if first and p.startswith(first))

    def _length(self, phrase: str, ahead: int = 0) -> int:
        keys = _keys(phrase)
        return len(keys) * all(self.peek(ahead + n) == key for n, key in enumerate(keys))

    def take(self, *phrases: str) -> str | None:
        """The longest of them that comes next, if any does."""
        first = self.peek()
        likely = [phrase for phrase in phrases if first and phrase.startswith(first)]
        longest = max(likely, key=self._length, default=None)
        if longest is None or not self._length(longest):
            return None
        self.at += self._length(longest)
        return longest

    def take_meaning(self, meanings: Mapping[str, Meaning]) -> Meaning | None:
        phrase = self.take(*meanings)
        return None if phrase is None else meanings[phrase]

    def take_number(self) -> int | None:
        key = self.peek()
        if not key or not (key.isascii() and key.isdigit()):
            return None
        if len(key) > len(str(MAX_NUMBER)):
            raise ValueError(f"expected a whole number up to {MAX_NUMBER}, not {quote(key)}")
        self.at += 1
        return int(key)

    def expect(self, phrase: str) -> None:
        if not self.take(phrase):
            self.fail(repr(phrase))

    def typed_since(self, first: int) -> str:
        return self.text[self.words[first].start : self.read_up_to]

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth == _DEEPEST:
            raise ValueError(f"its sums nest past the limit of {_DEEPEST}")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def fail(self, expected: str, options: Iterable[str] = ()) -> NoReturn:
        listed = f" ({', '.join(options)})" if options else ""
        rest = "the end" if self.is_done else quote(self.text[self.words[self.at].start :])
        raise ValueError(f"expected {expected}{listed}, not {rest}")
