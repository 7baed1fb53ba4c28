"""Steps as one line of text: `damage 2 to chosen_any; draw 1 if gathering`.

A step is its verb and then `field value` pairs. A value may stand alone where its field is plain
from the verb. The words come from the schema, so a new verb or field needs no change here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from ninecommon.validation import keys_of, spelled, unknown, word_key

from .json_schema import ON_EVERY_STEP, words_of
from .schema import GRAMMAR, Card, Step

QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'  # spreadsheets curl the marks as one types
_TOKEN = re.compile(
    r'"(?P<plain>(?:[^"]|"")*)"'
    rf"|[{QUOTES[1:]}](?P<curly>[^{QUOTES}]*)[{QUOTES}]"
    r"|[;\r\n]|(?:[^\s;/]|[ ]*/[ ]*)+"
)
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_MINUS = str.maketrans("\u2212\u2013\u2014", "---")
_LONGEST_PHRASE = 4
_MOST_WORDS = 400


@dataclass
class _Token:
    text: str
    start: int
    end: int
    quoted: bool = False

    def __post_init__(self) -> None:
        self.value = self.text.translate(_MINUS).strip("{}:,").removesuffix(".")
        self.word = "" if self.quoted else word_key(self.value)
        self.is_number = not self.quoted and bool(_NUMBER.fullmatch(self.value))


@cache
def _verbs() -> dict[str, tuple[list[str], list[str], list[str]]]:
    """For each verb: its needed fields, all its fields, and its targets."""
    keys = [key for key in keys_of(Step) if key != "do"]
    return {
        spelled(verb): (
            [key for key in keys if key in needed],
            [key for key in keys if key in needed | optional | ON_EVERY_STEP],
            list(map(spelled, targets)),
        )
        for verb, (needed, optional, targets) in GRAMMAR.items()
    }


@cache
def _labels() -> frozenset[str]:
    return frozenset(keys_of(Step)) - {"do", "card"}


@cache
def _vocabulary() -> frozenset[str]:
    return _labels().union(*words_of(Step).values(), words_of(Card)["keywords"])


def _joined(tokens: list[_Token], text: str) -> list[_Token]:
    """With a phrase such as `end of turn` as one token."""
    joined = []
    while tokens:
        words = [token.word for token in tokens[:_LONGEST_PHRASE]]
        size = len(words)
        while size > 1 and "_".join(words[:size]) not in _vocabulary():
            size -= 1
        start, end = tokens[0].start, tokens[size - 1].end
        joined.append(tokens[0] if size == 1 else _Token(text[start:end], start, end))
        tokens = tokens[size:]
    return joined


def _split(text: str) -> list[list[_Token]]:
    steps: list[list[_Token]] = [[]]
    for match in _TOKEN.finditer(text):
        name = match["plain"].replace('""', '"') if match["plain"] else match["curly"]
        if match[0] in (";", "\r", "\n"):
            steps.append([])
        else:
            steps[-1].append(_Token(name or match[0], *match.span(), quoted=bool(name)))
    return [_joined(tokens, text) for tokens in steps if tokens]


class _StepReader:
    def __init__(self, tokens: list[_Token], text: str, fault: Callable[[str], None]) -> None:
        verb, *self.tokens = tokens
        self.text, self.fault = text, fault
        self.step: dict[str, Any] = {"do": verb.value}
        self.needed, self.fields, self.targets = _verbs().get(verb.word, ([], [], []))
        if verb.word not in _verbs():
            self.tokens = []

    def read(self) -> dict[str, Any]:
        while self.tokens:
            token = self.tokens[0]
            if self._starts_name(token):
                self._name()
            elif token.word in _labels():
                self._labelled(self.tokens.pop(0).word)
            elif token.word in _verbs():
                self.fault(f"{token.word!r} starts a new step; put ';' before it")
                break
            else:
                self._bare(token)
        return self.step

    def _set(self, field: str, value: Any) -> None:
        if field in self.step:
            self.fault(f"{field}: is given twice")
        self.step.setdefault(field, value)

    def _is_free(self, field: str) -> bool:
        return field in self.fields and field not in self.step

    def _ends_name(self, token: _Token) -> bool:
        return token.quoted or (token.word in _labels() and token.word in self.fields)

    def _starts_name(self, token: _Token) -> bool:
        if not self._is_free("card") or token.quoted:
            return self._is_free("card")
        # Before a bare name, a word such as `wake` could be part of that name.
        counts = token.word in words_of(Step)["amount"] and any(t.quoted for t in self.tokens[1:2])
        is_amount = self._is_free("amount") and (token.is_number or counts)
        is_target = self._is_free("to") and token.word in self.targets
        return not (is_amount or is_target or self._ends_name(token))

    def _name(self) -> None:
        if self.tokens[0].word == "into" and self.tokens[1:]:
            del self.tokens[0]
        first = self.tokens[0]
        self._set("card", self._run(lambda token: not first.quoted and not self._ends_name(token)))

    def _run(self, goes_on: Callable[[_Token], bool]) -> str:
        """Take a token and those that go on from it, as they were typed."""
        first = last = self.tokens.pop(0)
        while self.tokens and goes_on(self.tokens[0]):
            last = self.tokens.pop(0)
        return first.text if first is last else self.text[first.start : last.end]

    def _value(self) -> str:
        """One known word or number, or else all the unknown words in a row."""

        def is_strange(token: _Token) -> bool:
            return not (token.is_number or token.quoted or token.word in _vocabulary())

        return self._run(is_strange) if is_strange(self.tokens[0]) else self.tokens.pop(0).value

    def _labelled(self, field: str) -> None:
        if not self.tokens or self.tokens[0].word in _labels():
            self.fault(f"{field}: needs a value after it")
        elif field == "if" and any(token.is_number for token in self.tokens[1:2]):
            self._set(field, {self.tokens.pop(0).value: self.tokens.pop(0).value})
        else:
            self._set(field, self._value())

    def _bare(self, token: _Token) -> None:
        if "/" in token.word:
            attack, _, health = self.tokens.pop(0).value.partition("/")
            self._set("attack", attack.strip().removeprefix("+"))
            self._set("health", health.strip().removeprefix("+"))
            return
        value = self._value()
        labelled = {later.word for later in self.tokens}
        free = [field for field in self.fields if self._is_free(field) and field not in labelled]
        # A strange word goes to the likeliest field, whose own check then names the nearest.
        likely = [field for field in free if field in self.needed or field == "amount"]
        if token.is_number:
            likely = [field for field in likely if field == "amount"]
        likely.sort(key=lambda field: (token.word not in words_of(Step)[field], field == "to"))
        if likely:
            self._set(likely[0], value)
        elif token.is_number and "attack" in self.fields:
            self.fault(f"a number alone is unclear; write +1/+2, or attack {value}")
        else:
            self.fault(unknown("word", value, sorted(_labels().intersection(self.fields))))


def read_steps(text: str, fault: Callable[[str], None]) -> list[dict[str, Any]]:
    """The steps as a YAML file would give them. Each fault begins `[0]: ` or `: `."""
    if len(_TOKEN.findall(text)) > _MOST_WORDS:
        fault(f": has more than the limit of {_MOST_WORDS} words")
        return []

    def at(index: int) -> Callable[[str], None]:
        return lambda reason: fault(f"[{index}]: {reason}")

    return [_StepReader(step, text, at(index)).read() for index, step in enumerate(_split(text))]


def read_words(text: str) -> list[str]:
    """A list such as `Rush, Nine Lives`, whichever marks part its words."""
    words: list[str] = []
    for part in re.split(r"[,;/|+&.\n]", text):
        tokens = [token for tokens in _split(part) for token in tokens]
        known = all(token.word in _vocabulary() for token in tokens)
        words += [token.text for token in tokens] if known else [part.strip()]
    return words
