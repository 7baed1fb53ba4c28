"""The fields of a step that hold a phrase. Where a short name says the same, they hold that."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Annotated, Any, Self

import pydantic
from pydantic import Field

from ninecommon.validation import Model, nearest, quote, spelled, unknown, word_key

from ..engine.constants import MAX_NUMBER
from ..engine.grammar import Zone
from ..engine.vocabulary import CardType, Condition, Tally, Target, TrapEvent
from .lexicon import SHORT_AMOUNTS
from .phrase_reader import (
    amount_named,
    read_amount,
    read_origin,
    read_requirement,
    read_selector,
    read_trigger,
    selector_named,
    whole,
)
from .phrase_writer import TARGETS as TARGETS
from .phrase_writer import (
    short_targets,
    write_amount,
    write_origin,
    write_requirement,
    write_selector,
    write_trigger,
)
from .phrases import (
    ANCHORS,
    FACTS,
    HELD_TYPES,
    PLAYER_STATS,
    Amount,
    Clause,
    Requirement,
    Selector,
    Trigger,
    constant,
    labels_in,
)
from .selector_reader import read_target
from .words import Words

MAX_PHRASE_LENGTH = 1000
_FOR_EACH = re.compile(r"^(\d+) for[ _]each ")
TALLIES = {spelled(tally): tally for tally in Tally}
TRAP_EVENTS = {spelled(event): event for event in TrapEvent}
TYPES = {spelled(kind): kind for kind in HELD_TYPES}
HOLDINGS = ("aura", "farewell")  # what a granted ability can be, besides a trigger

Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Change = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
_change = pydantic.TypeAdapter(Change)


def _text(given: object, kind: str) -> str:
    if not isinstance(given, str):
        raise ValueError(f"expected {kind}, not {quote(given)}")
    if len(given) > MAX_PHRASE_LENGTH:
        raise ValueError(f"is longer than the limit of {MAX_PHRASE_LENGTH:,} characters")
    return given


def phrase_schema(words: Iterable[str]) -> dict[str, Any]:
    """A known word, or several words, which only loading the file can check."""
    phrase = {"type": "string", "pattern": r"\S[ (*+]+\S", "maxLength": MAX_PHRASE_LENGTH}
    return {"anyOf": [{"enum": list(dict.fromkeys(words))}, phrase]}


def _field(read: Callable[[Any], Any], write: Callable[[Any], Any], schema: dict[str, Any]) -> Any:
    return Annotated[
        Any,
        pydantic.PlainValidator(read),
        pydantic.PlainSerializer(write, when_used="unless-none"),
        pydantic.WithJsonSchema(schema),
    ]


@lru_cache(maxsize=1024)
def _read_target(text: str, read: Callable[[Words], Selector]) -> Target | Selector:
    if word_key(text) in TARGETS:
        return TARGETS[word_key(text)]
    is_one_word = len(text.split()) == 1
    try:
        selector = whole(read, text)
    except ValueError:
        if not is_one_word:
            raise
        raise ValueError(unknown("target", text, TARGETS)) from None
    labels = list(labels_in(selector))
    if labels and (is_one_word or (labels[0].islower() and nearest(text, TARGETS))):
        raise ValueError(unknown("target", text, TARGETS))
    return short_targets().get(selector, selector)


def target_of(given: object, read: Callable[[Words], Selector] = read_target) -> Target | Selector:
    if isinstance(given, Target | Selector):
        return given
    return _read_target(_text(given, "a target"), read)


def _counted_text(target: Target | Selector) -> str:
    """What follows `for each`, where one word would be taken for a misspelt short name."""
    text = write_selector(selector_of(target), every="")
    return text if " " in text or isinstance(target, Target) else f"any {text}"


def target_text(target: Target | Selector) -> str:
    return spelled(target) if isinstance(target, Target) else write_selector(target)


def selector_of(target: Target | Selector) -> Selector:
    return selector_named(target) if isinstance(target, Target) else target


def _origin(given: object) -> Selector:
    return given if isinstance(given, Selector) else whole(read_origin, _text(given, "a selector"))


def _only(given: object) -> CardType | Selector:
    if isinstance(given, CardType | Selector):
        return given
    text = _text(given, "a card type or a filter")
    if word_key(text) in TYPES:
        return TYPES[word_key(text)]
    selector = whole(lambda words: read_selector(words, Zone.DUMP), text)
    if text.islower() and len(text.split()) == 1 and any(labels_in(selector)):
        raise ValueError(unknown("card type", text, TYPES))
    if selector != Selector(Zone.DUMP, filters=selector.filters, of_class=selector.of_class):
        raise ValueError("takes filters alone, with no side, zone or pick")
    return selector


def _only_text(only: CardType | Selector) -> str:
    return spelled(only) if isinstance(only, CardType) else write_selector(only, Zone.DUMP, "any")


@cache
def _short_amounts() -> dict[Amount, str]:
    return {amount_named(tally): name for name, tally in TALLIES.items()}


def _number(given: object) -> int | str | Amount:
    if type(given) is int and abs(given) <= MAX_NUMBER:
        return given
    if isinstance(given, Tally | Amount):
        return spelled(given) if isinstance(given, Tally) else given
    if isinstance(given, str) and word_key(given) in TALLIES:
        return word_key(given)
    try:
        return _change.validate_python(given)
    except pydantic.ValidationError:
        pass
    expected = " or ".join([f"a whole number up to {MAX_NUMBER}", *map(repr, TALLIES), "a sum"])
    try:
        amount = whole(read_amount, _FOR_EACH.sub(r"\1 * count of ", _text(given, expected)))
    except ValueError:
        if not isinstance(given, str) or re.search(r"[\s(]", given.strip()):
            raise
        raise ValueError(f"expected {expected}, not {quote(given)}") from None
    return _short_amounts().get(amount, amount) if amount.constant is None else amount.constant


def number_text(number: int | str | Amount) -> int | str:
    return write_amount(number) if isinstance(number, Amount) else number


def amount_of(number: int | str | Amount) -> Amount:
    if isinstance(number, Amount):
        return number
    return constant(number) if isinstance(number, int) else amount_named(TALLIES[number])


class If(Model):
    """The short conditions: `gathering`, `lit` or `{wake: N}`."""

    gathering: bool = False
    lit: bool = False
    wake: Count = 0

    @pydantic.model_validator(mode="after")
    def _one_condition(self) -> Self:
        if self.gathering + self.lit + (self.wake > 0) > 1:
            raise ValueError("a step has one condition; join several as text, with 'and'")
        return self

    @property
    def kind(self) -> Condition:
        if self.gathering or self.lit:
            return Condition.GATHERING if self.gathering else Condition.LIT
        return Condition.WAKE if self.wake else Condition.ALWAYS


def requirement_of(condition: If | Requirement | None) -> Requirement | None:
    if not isinstance(condition, If):
        return condition
    if condition.kind == Condition.WAKE:
        sides = amount_named(Tally.WAKE), constant(condition.wake)
        return Requirement(((Clause("compare", sides=sides, sign=">="),),))
    return (
        Requirement(((Clause("fact", fact=spelled(condition.kind)),),)) if condition.kind else None
    )


def _condition(given: object) -> If | Requirement:
    if isinstance(given, If | Requirement):
        return given
    if not isinstance(given, str):
        return If.model_validate(given)
    try:
        requirement = whole(read_requirement, _text(given, "a condition"))
    except ValueError:
        if len(given.split()) > 1:
            raise
        raise ValueError(
            unknown("condition", given, ["gathering", "lit", "combo", "{wake: N}"])
        ) from None
    sides = requirement.alternatives[0][0].sides
    least = max(0, sides[1].constant or 0) if sides else 0
    shorts = If(gathering=True), If(lit=True), If(wake=least)
    return next((short for short in shorts if requirement_of(short) == requirement), requirement)


def _condition_data(condition: If | Requirement) -> Any:
    if isinstance(condition, If):
        return condition.model_dump(exclude_defaults=True)
    return write_requirement(condition)


def _event(kind: str, names: dict[str, Any]) -> Callable[[object], Any]:
    def read(given: object) -> Any:
        if isinstance(given, TrapEvent | Trigger):
            return given
        text = _text(given, f"a {kind}")
        if word_key(text) in names:
            return names[word_key(text)]
        if len(text.split()) == 1 or (
            nearest(text, names) and len(text.split()) == 2 and "_" in text
        ):
            raise ValueError(unknown(kind, text, names))
        return whole(read_trigger, text)

    return read


def event_text(event: TrapEvent | Trigger | str) -> str:
    if isinstance(event, Trigger):
        return write_trigger(event)
    return spelled(event) if isinstance(event, TrapEvent) else event


_ONE_WORD_TARGETS = (*ANCHORS, "its_owner", "all_owners")
_amount_words = [*SHORT_AMOUNTS, *(side + word for side in ("", "enemy_") for word in PLAYER_STATS)]
_negated_amounts = {"type": "string", "pattern": f"^-({'|'.join(_amount_words)})$"}

TargetField = _field(
    lambda given: target_of(given), target_text, phrase_schema([*TARGETS, *_ONE_WORD_TARGETS])
)
CountedField = _field(
    lambda given: target_of(given, read_selector),
    _counted_text,
    phrase_schema([*TARGETS, *_ONE_WORD_TARGETS, "minion", "owner", "character", "trap"]),
)
OriginField = _field(_origin, write_origin, phrase_schema([*TARGETS, *_ONE_WORD_TARGETS]))
OnlyField = _field(
    _only,
    _only_text,
    {"anyOf": [*phrase_schema(TYPES)["anyOf"], {"type": "string", "pattern": "^[^a-z]"}]},
)
Number = _field(
    _number,
    number_text,
    {"anyOf": [_change.json_schema(), *phrase_schema(_amount_words)["anyOf"], _negated_amounts]},
)
_short_conditions = {
    "type": "object",
    "properties": {
        "gathering": {"type": "boolean"},
        "lit": {"type": "boolean"},
        "wake": {"type": "integer", "minimum": 0, "maximum": MAX_NUMBER},
    },
    "additionalProperties": False,
}
ConditionField = _field(
    _condition,
    _condition_data,
    {"anyOf": [*phrase_schema([*FACTS, *ANCHORS])["anyOf"], _short_conditions]},
)
TrapEventField = _field(_event("trap event", TRAP_EVENTS), event_text, phrase_schema(TRAP_EVENTS))
AbilityEventField = _field(
    _event("event", dict(zip(HOLDINGS, HOLDINGS, strict=True))), event_text, phrase_schema(HOLDINGS)
)
