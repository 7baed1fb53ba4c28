"""The words of one step: its verb, and then `field value` pairs.

A value may stand alone where its field is plain from the verb. A step is first read as one short
word to a field, so `move self left` is two values. If that fails, each value is the longest phrase
that makes sense. The words come from the schema, so a new verb or field needs no change here.
"""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from typing import Any

from ninecommon.validation import keys_of, name_key, spelled, unknown

from ..engine.grammar import Zone
from ..engine.verbs import Verb
from .idioms import without_idioms
from .json_schema import words_of
from .lexicon import PICKS, RESERVED
from .phrase_reader import read_amount, read_origin, read_requirement, read_selector
from .selector_reader import read_target
from .step_tokens import LABELS, Token, tokens_of, vocabulary
from .steps import GRAMMAR, MAKING_VERBS, NUMBERS, ON_EVERY_STEP, Step
from .words import Words

_PHRASES: dict[str, Callable[[Words], Any]] = {
    **dict.fromkeys(("to", "for"), read_target),
    "for_each": read_selector,
    **dict.fromkeys(NUMBERS, read_amount),
    "from": read_origin,
    "only": lambda words: read_selector(words, Zone.DUMP),
    "if": read_requirement,
}
# Labels that a verb may lack, and what they then stand for: `remove shield from self`.
_STANDS_FOR = {"from": "to", "for": "amount", "by": "amount", "in": "to", "among": "to"}
_INSIDE_PHRASES = {*NUMBERS, "source", "from"}  # labels that are words of phrases too
_MOST_FAULTS = 4
_NEW_LABELS = {"for", "for_each", "from"}  # a name may hold these
_ORIGIN = re.compile(r"(an? )?(\d+ )?(random|one of|cop(y|ies) of) ", re.IGNORECASE)
_DIE = re.compile(r"random \d+ to \d")
_PLAYER = re.compile(r"((my|your|enemy|all|each|both|its)[ _](own|play)er|owner of|opponent)")


@cache
def _verbs() -> dict[str, tuple[list[str], list[str]]]:
    """For each verb: the fields whose values may stand alone, and all its fields."""
    keys = sorted(keys_of(Step), key=lambda key: (key == "to", key == "amount"))
    verbs = {}
    for verb, (needed, optional, _) in GRAMMAR.items():
        fields = [key for key in keys if key in needed | optional | ON_EVERY_STEP]
        bare = [key for key in fields if key in (needed & LABELS) | {"amount"}]
        verbs[spelled(verb)] = bare, fields
    return verbs


class _StepReader:
    def __init__(
        self, text: str, tokens: Sequence[Token], names: Collection[str], short: bool
    ) -> None:
        verb, *self.tokens = tokens
        self.text, self.verb, self.names, self.short = text, verb.word, names, short
        self.step: dict[str, Any] = {"do": verb.value}
        self.faults: list[str] = []
        self.bare, self.fields = _verbs()[verb.word]

    def read(self) -> None:
        while self.tokens and len(self.faults) < (1 if self.short else _MOST_FAULTS):
            word = self.tokens[0].word
            if self._is_free("card") and self._is_free("from") and self._made():
                continue
            is_stand_in = word not in self.fields and not (self.short and word == "in")
            if is_stand_in and self._is_free(_STANDS_FOR.get(word, "")):
                self._labelled(_STANDS_FOR[word])
            elif word in LABELS and (word != "source" or word in self.fields):
                self._labelled(word)
            elif word in _verbs():
                self.faults.append(f"{word!r} starts a new step; put ';' before it")
                break
            else:
                self._unlabelled()

    def _is_free(self, field: str) -> bool:
        return field in self.fields and field not in self.step

    def _set(self, field: str, value: Any) -> None:
        if field in self.step:
            self.faults.append(f"{field}: is given twice")
        self.step.setdefault(field, value)

    def _length(self, ends: Callable[[Token], bool]) -> int:
        """How many tokens come before the next that ends a run. At least one does."""
        later = (n for n, token in enumerate(self.tokens) if n and ends(token))
        return next(later, len(self.tokens))

    def _typed(self, count: int) -> str:
        first, last = self.tokens[0], self.tokens[count - 1]
        return first.text if count == 1 else self.text[first.start : last.end]

    def _take(self, field: str, count: int = 1) -> None:
        self._set(field, self._typed(count) if count > 1 else self.tokens[0].value)
        del self.tokens[:count]

    def _reach(self, field: str) -> int:
        """The offset up to which the text that comes next is a value of the field, or 0."""
        first = self.tokens[0]
        is_count = first.is_number and field in (*NUMBERS, "times", "lit_bonus")
        reach = first.end if is_count or first.word in words_of(Step)[field] else 0
        if self.short or field not in _PHRASES:
            return reach
        try:
            words = Words(self.text[first.start :])
            _PHRASES["to" if (self.verb, field) == ("strike", "from") else field](words)
        except ValueError:
            goes_on = field not in NUMBERS or any(t.text in "+-*" for t in self.tokens[1:2])
            is_broken = goes_on and self._length(self._closes) > 1
            return 0 if is_broken else reach
        return max(reach, first.start + words.read_up_to)

    def _closes(self, token: Token) -> bool:
        return token.word in self.fields and token.word in LABELS - _INSIDE_PHRASES

    def _value(self, field: str) -> None:
        """What makes no sense goes to the field all the same, whose own check says why."""
        first, reach = self.tokens[0], self._reach(field)
        if reach > first.end or (reach and not first.word):
            self._set(field, self.text[first.start : reach])
            self.tokens = [t for t in tokens_of(self.text, reach) if t.value or not t.word]
        elif reach:
            self._take(field)
        elif self.short:
            self.faults.append(f"{field}: is no short word")
        else:
            self._take(field, self._length(self._closes if field in _PHRASES else _is_known))

    def _labelled(self, field: str) -> None:
        del self.tokens[0]
        first, second = [*self.tokens, None, None][:2]
        if not first or (first.word in LABELS and not self._reach(field)):
            self.faults.append(f"{field}: needs a value after it")
        elif field == "if" and second and second.is_number and self._reach("if") < second.end + 1:
            self._set(field, self._counted_condition(first, second))
            del self.tokens[:2]
        else:
            self._value(field)

    def _counted_condition(self, first: Token, second: Token) -> Any:
        """`wake 3` is `{wake: 3}` in YAML."""
        is_phrase = first.word != "wake" and self._reach("if") == second.end
        if self.short and first.word not in ("wake", "lit", "gathering"):
            self.faults.append("if: is no short word")
        return self._typed(2) if is_phrase else {first.value: second.value}

    def _unlabelled(self) -> None:
        token = self.tokens[0]
        if "/" in token.word:
            attack, _, health = self.tokens.pop(0).value.partition("/")
            self._set("attack", attack.strip().removeprefix("+"))
            self._set("health", health.strip().removeprefix("+"))
            return
        labelled = {later.word for later in self.tokens}
        free = [field for field in self.bare if self._is_free(field)]
        # A later `to` may be no label, as in `minions next to self`.
        free = [field for field in free if field not in labelled] or free * (not self.short)
        if token.is_number:
            is_count = any(later.word.split("_")[0] in PICKS for later in self.tokens[1:2])
            free = [field for field in free if field == "amount" or (field == "to" and is_count)][
                :1
            ]
        if free:
            field = max(free, key=self._reach)
            is_phrase = "to" in free and not self._reach(field) and token.word in RESERVED
            self._value("to" if is_phrase else field)
        elif token.is_number and "attack" in self.fields:
            self.faults.append(f"a number alone is unclear; write +1/+2, or attack {token.value}")
            del self.tokens[0]
        else:
            count = 1 if _is_known(token) else self._length(_is_known)
            self.faults.append(unknown("word", self._typed(count), sorted(LABELS & {*self.fields})))
            del self.tokens[:count]

    def _ends_name(self, token: Token) -> bool:
        return not token.word or (token.word in LABELS - _NEW_LABELS and token.word in self.fields)

    def _names_player(self, token: Token) -> bool:
        is_player = token.text == "for" and _PLAYER.match(self.text[token.end :].lstrip())
        return bool(is_player) or (token.word == "for_each" and token.text.islower())

    def _before_card(self) -> str | None:
        """The field that the next words fill, if they are no part of the card's name."""
        first, rest = self.tokens[0], self.tokens[1:]
        if self._is_free("amount"):
            # Before a bare name, a word such as `wake` could be part of that name.
            is_count = first.word in words_of(Step)["amount"] and rest and not rest[0].word
            is_sum = first.text.startswith("(") and rest and not self._is_a_name()
            if first.is_number or is_count or is_sum or _DIE.match(self.text, first.start):
                return "amount"
        if self._is_free("to"):
            targets = GRAMMAR[Verb[self.verb.upper()]][2]
            has_into = "to" in self.bare and any(token.text == "into" for token in rest)
            if first.word in map(spelled, targets) or (has_into and not self._is_a_name()):
                return "to"
        return None

    def _is_a_name(self) -> bool:
        return name_key(self._typed(self._length(self._ends_name))) in self.names

    def _made(self) -> bool:
        """Take the card that a step makes, or what stands before it. False at a label."""
        first = self.tokens[0]
        if first.word == "into" and "into" not in self.fields and self.tokens[1:]:
            del self.tokens[0]
        elif first.word and self._ends_name(first):
            return False
        elif first.word and (field := self._before_card()):
            self._value(field)
            return True
        first, is_name = self.tokens[0], self._is_a_name()
        if first.word and not is_name:
            if first.word == "from" or self._names_player(first):
                return False
            if _ORIGIN.match(self.text, first.start):
                self._value("from")
                return True
        self._name(is_name)
        return True

    def _name(self, is_known: bool) -> None:
        count = 1
        if self.tokens[0].word:
            count = self._length(
                lambda token: self._ends_name(token) or (not is_known and self._names_player(token))
            )
        if self.short and not is_known and any(t.word == "into" for t in self.tokens[:count]):
            self.faults.append("to: is no short word")
        self._set("card", self._typed(count))
        del self.tokens[:count]


def _is_known(token: Token) -> bool:
    return token.is_number or not token.word or token.word in vocabulary()


def _short_fields(text: str, names: Collection[str]) -> dict[str, Any] | None:
    tokens = tokens_of(text)
    if not tokens or tokens[0].word not in _verbs():
        return None
    reader = _StepReader(text, tokens, names, short=True)
    reader.read()
    is_known = "card" not in reader.step or name_key(reader.step["card"]) in names
    fits = reader.step.keys() <= {*reader.fields}
    return reader.step if is_known and fits and not reader.faults else None


@lru_cache(maxsize=4096)
def _nameless_fields(text: str) -> dict[str, Any] | None:
    is_making = any(token.word in map(spelled, MAKING_VERBS) for token in tokens_of(text)[:1])
    return None if is_making else _short_fields(text, ())


def read_short_fields(text: str, names: Collection[str]) -> dict[str, Any] | None:
    """The step, if it is all in short words and the name of a known card."""
    fields = _nameless_fields(text) or _short_fields(text, names)
    return fields and dict(fields)


def read_fields(text: str, fault: Callable[[str], None], names: Collection[str]) -> dict[str, Any]:
    text = without_idioms(text)
    tokens = tokens_of(text)
    if not tokens or tokens[0].word not in _verbs():
        return {"do": tokens[0].value if tokens else text}
    for short in (True, False):
        reader = _StepReader(text, tokens, names, short)
        reader.read()
        if not reader.faults:
            break
    for reason in reader.faults:
        fault(reason)
    return reader.step
