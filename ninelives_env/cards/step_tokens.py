"""A step cut at its spaces. Names keep their marks, and `end of turn` is one token."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ninecommon.validation import keys_of, word_key

from .json_schema import words_of
from .lexicon import KEYWORD_SYNONYMS
from .schema import Card
from .steps import Step
from .words import QUOTED, quoted_text

_TOKEN = re.compile(QUOTED + r"|[;\r\n]|(?:[^\s;/]|[ ]{0,8}/[ ]*)+")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_MINUS = str.maketrans("\u2212\u2013\u2014", "---")
_MOST_JOINED = 4

LABELS = frozenset(keys_of(Step)) - {"do", "card", "ability", "steps", "options", "else"}


class Token(NamedTuple):
    text: str  # as typed, without its quotes
    value: str  # without the marks of a sentence or of YAML round it
    word: str  # empty if it was in quotes
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return bool(self.word and _NUMBER.fullmatch(self.value))


@cache
def vocabulary() -> frozenset[str]:
    return LABELS.union(*words_of(Step).values(), words_of(Card)["keywords"], KEYWORD_SYNONYMS)


def _token(text: str, start: int, end: int) -> Token:
    value = text[start:end].translate(_MINUS).strip("{}:,").removesuffix(".")
    value = KEYWORD_SYNONYMS.get(word_key(value), value)
    return Token(text[start:end], value, word_key(value) or "?", start, end)


@lru_cache(maxsize=4096)
def tokens_of(text: str, start: int = 0) -> tuple[Token, ...]:
    single = [
        Token(name, name, "", *match.span())
        if (name := quoted_text(match))
        else _token(text, *match.span())
        for match in _TOKEN.finditer(text, start)
    ]
    tokens, at = [], 0
    while at < len(single):
        words = [token.word for token in single[at : at + _MOST_JOINED]]
        while len(words) > 1 and "_".join(words) not in vocabulary():
            words.pop()
        first, last = single[at], single[at + len(words) - 1]
        tokens.append(first if first is last else _token(text, first.start, last.end))
        at += len(words)
    return tuple(tokens)


def count_words(text: str) -> int:
    return len(_TOKEN.findall(text))
