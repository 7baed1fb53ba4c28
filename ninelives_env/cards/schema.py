"""What a card file may say."""

import unicodedata
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import Field

from ..engine.constants import LANES, MAX_NUMBER, PILE_SIZE, STARTER_HAND, STEPS_PER_EFFECT
from ..engine.vocabulary import (
    CardClass,
    CardType,
    Condition,
    DigSource,
    Keyword,
    Target,
    TrapEvent,
    Verb,
)
from ..validation import MAX_NAME_LENGTH, Model, Words, quote, spelled, unknown, word_key

CARD_FORMAT = 1

CHOSEN = frozenset(target for target in Target if target >= Target.CHOSEN_ANY)
_OWNERS = (Target.MY_OWNER, Target.ENEMY_OWNER)
_EMPTY_LANES = (Target.CHOSEN_EMPTY_LANE, Target.THIS_LANE)
_LANES = (*_EMPTY_LANES, Target.ALL_EMPTY_LANES, Target.CHOSEN_LANE)
_CARD_TARGETS = [t for t in Target if Target.NONE < t <= Target.CHOSEN_LANE]
_MINIONS = tuple(t for t in _CARD_TARGETS if t not in _OWNERS + _LANES)

# For each verb: the fields that it needs, those that it may have, and its targets.
GRAMMAR: dict[Verb, tuple[set[str], set[str], tuple[Target, ...]]] = {
    Verb.DAMAGE: ({"amount", "to"}, {"lit_bonus"}, _MINIONS + _OWNERS),
    Verb.HEAL: ({"amount", "to"}, set(), _MINIONS + _OWNERS),
    Verb.BUFF: ({"to"}, {"attack", "health", "until"}, _MINIONS),
    Verb.GIVE: ({"keyword", "to"}, {"until"}, _MINIONS),
    Verb.DESTROY: ({"to"}, set(), _MINIONS),
    Verb.RETURN_TO_HAND: ({"to"}, set(), _MINIONS),
    Verb.SPARE_PART: ({"to"}, {"attack", "health"}, (*_EMPTY_LANES, Target.ALL_EMPTY_LANES)),
    Verb.MOVE_LIGHT: ({"to"}, set(), (Target.CHOSEN_LANE, Target.THIS_LANE)),
    Verb.SUMMON: ({"card"}, {"amount", "to"}, _EMPTY_LANES),
    Verb.DRAW: (set(), {"amount"}, ()),
    Verb.GAIN_PURR: (set(), {"amount"}, ()),
    Verb.ADD_WAKE: (set(), {"amount"}, ()),
    Verb.DIG: ({"source"}, set(), ()),
    Verb.CANCEL: (set(), set(), ()),
    Verb.HOLD_LIGHT: (set(), set(), ()),
    Verb.RECALL_SPELL: (set(), set(), ()),
}
GIVEN_KEYWORDS = (Keyword.RUSH, Keyword.CLAWS, Keyword.NINE_LIVES, Keyword.NEIGHBOURS)

# For each card type: the fields that it needs, those that it may have, and its keywords.
_TYPES: dict[CardType, tuple[set[str], set[str], tuple[Keyword, ...]]] = {
    CardType.MINION: (
        {"attack", "health"},
        {"purrcry", "farewell"},
        (*GIVEN_KEYWORDS, Keyword.CHARGE),
    ),
    CardType.SPELL: (set(), {"cast"}, (Keyword.ECHO, Keyword.CHARGE)),
    CardType.TRAP: ({"when"}, {"fire"}, ()),
}

Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
_change = pydantic.TypeAdapter(Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)])


def _number_or_wake(given: object) -> int | str:
    if isinstance(given, str) and word_key(given) == "wake":
        return "wake"
    try:
        return _change.validate_python(given)
    except pydantic.ValidationError:
        expected = f"a whole number up to {MAX_NUMBER} or 'wake'"
        raise ValueError(f"expected {expected}, not {quote(given)}") from None


def _tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name or not name.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise ValueError(f"{quote(name)} is blank or has control characters")
    return name


Number = Annotated[Any, pydantic.AfterValidator(_number_or_wake)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), pydantic.AfterValidator(_tidy_name)]


def _check_fields(what: str, given: set[str], needed: set[str], optional: set[str]) -> None:
    if needed - given:
        raise ValueError(f"{min(needed - given)}: is missing, and {what} needs it")
    if given - needed - optional:
        raise ValueError(f"{min(given - needed - optional)}: does not belong on {what}")


class If(Model):
    """`gathering`, `lit` or `{wake: N}`."""

    gathering: bool = False
    lit: bool = False
    wake: Count = 0

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        if word_key(data) not in ("gathering", "lit"):
            raise ValueError(unknown("condition", data, ["gathering", "lit", "{wake: N}"]))
        return {data: True}

    @pydantic.model_validator(mode="after")
    def _one_condition(self) -> Self:
        if self.gathering + self.lit + (self.wake > 0) > 1:
            raise ValueError("a step has one condition")
        return self

    @property
    def kind(self) -> Condition:
        if self.gathering or self.lit:
            return Condition.GATHERING if self.gathering else Condition.LIT
        return Condition.WAKE if self.wake else Condition.ALWAYS


class Step(Model):
    do: Annotated[Verb, Words("verb", GRAMMAR)]
    to: Annotated[Target, Words("target", _CARD_TARGETS)] = Target.NONE
    amount: Number = 1
    attack: Number = 0
    health: Number = 0
    lit_bonus: Count = 0
    card: Name | None = None
    keyword: Annotated[Keyword, Words("keyword", GIVEN_KEYWORDS)] | None = None
    source: Annotated[DigSource, Words("dig source", DigSource)] | None = None
    until: Annotated[Literal["end_of_turn"], pydantic.BeforeValidator(word_key)] | None = None
    condition: If = Field(default_factory=If, alias="if")

    @pydantic.model_validator(mode="after")
    def _fits_its_verb(self) -> Self:
        needed, optional, targets = GRAMMAR[self.do]
        verb = repr(spelled(self.do))
        _check_fields(verb, self.model_fields_set - {"do", "condition"}, needed, optional)
        if self.to and self.to not in targets:
            reason = unknown(f"target for {verb}:", spelled(self.to), map(spelled, targets))
            raise ValueError(f"to: {reason}")
        if "attack" in optional and not self.model_fields_set & {"attack", "health"}:
            raise ValueError(f"attack: {verb} needs attack, health or both")
        if self.until and self.health:
            raise ValueError("until: only attack can pass; give health in a step of its own")
        for field in ("amount",) if self.do == Verb.BUFF else ("amount", "attack", "health"):
            if getattr(self, field) != "wake" and getattr(self, field) < 0:
                raise ValueError(f"{field}: only a buff may be negative")
        return self


Steps = Annotated[tuple[Step, ...], Field(max_length=STEPS_PER_EFFECT)]


class Card(Model):
    name: Name
    card_class: Annotated[CardClass, Words("class", CardClass)] = Field(
        CardClass.NEUTRAL, alias="class"
    )
    type: Annotated[CardType, Words("type", _TYPES)]
    cost: Count
    attack: Count = 0
    health: Annotated[int, Field(ge=1, le=MAX_NUMBER)] = 0
    keywords: tuple[Annotated[Keyword, Words("keyword", Keyword)], ...] = ()
    token: bool = False
    when: Annotated[TrapEvent, Words("trap event", TrapEvent)] | None = None
    purrcry: Steps = ()
    farewell: Steps = ()
    cast: Steps = ()
    fire: Steps = ()

    @property
    def on_play(self) -> tuple[Step, ...]:
        return self.purrcry + self.cast + self.fire

    @property
    def choice(self) -> Target:
        return next((step.to for step in self.on_play if step.to in CHOSEN), Target.NONE)

    def placed_steps(self) -> list[tuple[str, Step]]:
        """Each step with its place in the file, such as `purrcry[0]`."""
        return [
            (f"{effect}[{index}]", step)
            for effect in ("purrcry", "cast", "fire", "farewell")
            for index, step in enumerate(getattr(self, effect))
        ]

    @pydantic.model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        needed, optional, keywords = _TYPES[self.type]
        kind = f"a {spelled(self.type)}"
        common = {"name", "card_class", "type", "cost", "keywords", "token"}
        given = {field for field in self.model_fields_set if getattr(self, field) != ()}
        _check_fields(kind, given - common, needed, optional)
        for keyword in self.keywords:
            if keyword not in keywords:
                raise ValueError(f"keywords: {kind} cannot have {spelled(keyword)!r}")
        for place, step in self.placed_steps():
            if step.to in CHOSEN and place.startswith(("farewell", "fire")):
                raise ValueError(f"{place}.to: a Farewell Gift or a trap cannot choose")
            if step.to in CHOSEN and step.to != self.choice:
                first = spelled(self.choice)
                raise ValueError(f"{place}.to: a card has one choice, and this one's is {first!r}")
            if step.to == Target.THAT_MINION and self.type != CardType.TRAP:
                raise ValueError(f"{place}.to: only a trap has 'that_minion'")
            if step.do == Verb.CANCEL and self.when != TrapEvent.SPELL_CAST:
                raise ValueError(f"{place}.do: only a spell_cast trap can cancel")
        return self


class Settings(Model):
    deck_size: Annotated[int, Field(ge=STARTER_HAND + 1, le=PILE_SIZE)] = 30
    max_copies: Annotated[int, Field(ge=1, le=PILE_SIZE)] = 2
    start_light: Annotated[int, Field(ge=0, lt=LANES)] = 2
    max_turns: Annotated[int, Field(ge=1, le=MAX_NUMBER)] = 100
    lantern_bonus: Count = 0


class CardFile(Model):
    """Its cards are checked one by one, so that an error can name the card."""

    version: Annotated[int, Field(ge=1, le=CARD_FORMAT)] = CARD_FORMAT
    settings: Settings = Field(default_factory=Settings)
    cards: tuple[Any, ...] = ()

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"cards": data} if isinstance(data, list) else data
