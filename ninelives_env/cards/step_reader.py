"""The words of one step: its verb, and then `field value` pairs.

A value may stand alone where its field is plain from the verb. The words come from the schema, so a
new verb or field needs no change here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from ninecommon.validation import keys_of, spelled, unknown, word_key

from ..engine.grammar import Zone
from .json_schema import words_of
from .phrase_fields import TARGETS
from .phrase_reader import read_amount, read_origin, read_requirement, read_selector
from .schema import Card
from .steps import GRAMMAR, NUMBERS, ON_EVERY_STEP, Step
from .words import QUOTED, Words, quoted_text

_TOKEN = re.compile(QUOTED + r"|[;\r\n]|(?:[^\s;/]|[ ]*/[ ]*)+")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_MINUS = str.maketrans("\u2212\u2013\u2014", "---")
_LONGEST_PHRASE = 4
_BLOCKS = {"do", "card", "ability", "steps", "options", "else"}
_LATER_LABELS = ("for", "for_each", "from", "modifier")  # these may also be words of a bare name
_STARTERS = {*TARGETS, "all", "random", "chosen", "friendly", "enemy", "other", "second"}
_CLOSING = ("to", "if", "until", "for", "for_each", "into", "toward", "times", "only", "lit_bonus")
_PLAYER = re.compile(r"(my|enemy|all|each|both|its)_owners?(_|$)|owner_of_")
_STARTS_ORIGIN = re.compile(r"(an? )?(\d+ )?(random|one of|cop(y|ies) of) ")
_PHRASES: dict[str, Callable[[Words], Any]] = {
    **dict.fromkeys(("to", "for", "for_each"), read_selector),
    **dict.fromkeys(NUMBERS, read_amount),
    "from": read_origin,
    "only": lambda words: read_selector(words, Zone.DUMP),
    "if": read_requirement,
}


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
    return frozenset(keys_of(Step)) - _BLOCKS


@cache
def _vocabulary() -> frozenset[str]:
    return _labels().union(*words_of(Step).values(), words_of(Card)["keywords"], ["gain_armor"])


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


def _tokens(text: str, start: int = 0) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(text, start):
        name = quoted_text(match)
        tokens.append(_Token(name or match[0], *match.span(), quoted=bool(name)))
    return _joined(tokens, text)


class _StepReader:
    def __init__(self, tokens: list[_Token], text: str, fault: Callable[[str], None]) -> None:
        verb, *self.tokens = tokens
        self.text, self.fault = text, fault
        if verb.word == "gain_armor":
            verb = _Token("gain_armour", verb.start, verb.end)
        self.step: dict[str, Any] = {"do": verb.value}
        self.needed, self.fields, self.targets = _verbs().get(verb.word, ([], [], []))
        if verb.word not in _verbs():
            self.tokens = []

    def read(self) -> dict[str, Any]:
        while self.tokens:
            token = self.tokens[0]
            if self._origin() or self._bare_phrase():
                continue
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
        if token.word in _LATER_LABELS:
            rest = word_key(self.text[token.end :])
            return token.text.islower() and (token.word == "for_each" or bool(_PLAYER.match(rest)))
        return token.quoted or (token.word in _labels() and token.word in self.fields)

    def _phrase(self, field: str, start: int) -> bool:
        """Take the field's value from there, if it is a phrase. Raises if it starts as one."""
        words = Words(self.text[start:])
        _PHRASES[field](words)
        end = start + words.read_up_to
        if end <= self.tokens[0].end and self.tokens[0].start == start:
            return False
        self._set(field, self.text[start:end])
        self.tokens = _tokens(self.text, end + len(re.findall(r"^[.,]*", self.text[end:])[0]))
        return True

    def _is_short_value(self, field: str) -> bool:
        """Whether the next word is all of it, and the one after is a value of another field."""
        first, *rest = self.tokens[:2]
        is_known = first.is_number or first.word in words_of(Step)[field]
        others = (words_of(Step)[f] for f in self.fields if f != field and self._is_free(f))
        return is_known and (
            not rest
            or (
                any(rest[0].word in words for words in others)
                and field != "amount"
                and (field != "if")
            )
        )

    def _tries(self, field: str) -> bool:
        try:
            return not self._is_short_value(field) and self._phrase(field, self.tokens[0].start)
        except ValueError:
            return False

    def _origin(self) -> bool:
        """`random Rat` picks a card, and `Random Rat` names one."""
        if not self._is_free("card") or "from" in self.step:
            return False
        skipped = (
            self.tokens[0].word in ("into", "from")
            and self.tokens[0].text.islower()
            and len(self.tokens) > 1
        )
        first = self.tokens[skipped]
        if first.is_number or not (
            _STARTS_ORIGIN.match(self.text[first.start :])
            or (skipped and self.tokens[0].word == "from")
        ):
            return False
        del self.tokens[:skipped]
        self._labelled("from")
        return True

    def _bare_phrase(self) -> bool:
        token = self.tokens[0]
        if token.quoted or "/" in token.word:
            return False
        names_card = self._is_free("card") and "from" not in self.step
        is_sum = token.text.startswith("(") or not (
            token.is_number or names_card or token.word in TARGETS
        )
        if (
            self._is_free("amount")
            and (is_sum or (self.tokens[1:] and self.tokens[1].text in "*+-"))
            and self._tries("amount")
        ):
            return True
        is_count = token.is_number and not self._is_free("amount")
        is_label = token.word in _labels() and token.word in self.fields
        if is_label or (token.is_number and not is_count) or not self._is_free("to"):
            return False
        if (
            token.word in words_of(Step)["amount"]
            and self._is_free("amount")
            and "amount" in self.needed
        ):
            return False
        if names_card:  # only `transform ... into ...` has a target before its card
            has_into = any(later.word == "into" for later in self.tokens)
            return (
                has_into
                and self.step["do"].lower() == "transform"
                and token.word != "into"
                and token.text.islower()
                and self._tries("to")
            )
        is_other = any(
            token.word in words_of(Step)[f] for f in self.needed if f != "to" and self._is_free(f)
        )
        return not (is_other and token.word != "random") and self._tries("to")

    def _starts_name(self, token: _Token) -> bool:
        if not self._is_free("card") or "from" in self.step or token.quoted:
            return self._is_free("card") and "from" not in self.step
        # Before a bare name, a word such as `wake` could be part of that name.
        counts = token.word in words_of(Step)["amount"] and any(t.quoted for t in self.tokens[1:2])
        is_amount = self._is_free("amount") and (token.is_number or counts)
        is_anchor = token.text in ("chosen", "second", "it", "that", "source", "victim")
        is_target = self._is_free("to") and (
            token.word in self.targets or (is_anchor and "to" in self.needed)
        )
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
        if not self.tokens:
            self.fault(f"{field}: needs a value after it")
        elif (
            field == "if"
            and self.tokens[0].word == "wake"
            and self.tokens[1:]
            and self.tokens[1].is_number
            and not any(t.word in ("and", "or") for t in self.tokens[2:3])
        ):
            self._set(field, {self.tokens.pop(0).value: self.tokens.pop(0).value})
        elif field in _PHRASES and self._tries(field):
            return
        elif self.tokens[0].word in _labels() and self.tokens[0].word not in words_of(Step)[field]:
            self.fault(f"{field}: needs a value after it")
        elif field in _PHRASES and self._is_broken_phrase(field):
            self._set(field, self._run(lambda token: token.word not in _CLOSING))
        else:
            self._set(field, self._value())

    def _is_broken_phrase(self, field: str) -> bool:
        """Then the field's own check is given all its words, and says what is wrong with them."""
        try:
            _PHRASES[field](Words(self.text[self.tokens[0].start :]))
        except ValueError:
            return True
        return False

    def _bare(self, token: _Token) -> None:
        if "/" in token.word:
            attack, _, health = self.tokens.pop(0).value.partition("/")
            self._set("attack", attack.strip().removeprefix("+"))
            self._set("health", health.strip().removeprefix("+"))
            return
        if (
            "to" in self.needed
            and self._is_free("to")
            and token.word in _STARTERS
            and self._is_broken_phrase("to")
        ):
            self._labelled("to")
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


def read_fields(text: str, fault: Callable[[str], None]) -> dict[str, Any]:
    return _StepReader(_tokens(text), text, fault).read()


def count_words(text: str) -> int:
    return len(_TOKEN.findall(text))


def split_words(text: str) -> list[str]:
    """Its keywords, if that is all that it holds, or else the whole text."""
    tokens = _tokens(text)
    known = all(token.word in _vocabulary() for token in tokens) and "spell" not in text.lower()
    return [token.text for token in tokens] if known else [text.strip()]
