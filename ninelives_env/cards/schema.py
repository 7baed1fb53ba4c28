"""What a card file may say."""

import re
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import Field

from ninecommon.card_fields import Name, check_fields
from ninecommon.formats import refuse_newer
from ninecommon.validation import Model, Words, name_key, quote, spelled, unknown, word_key

from ..engine.constants import LANES, MAX_NUMBER, PILE_SIZE, STARTER_HAND, STEPS_PER_EFFECT
from ..engine.verbs import Verb
from ..engine.vocabulary import (
    CardClass,
    CardType,
    Condition,
    DigSource,
    Into,
    Keyword,
    Standing,
    Tally,
    Target,
    Toward,
    TrapEvent,
)

CARD_FORMAT = 1
MAX_TAGS = 4

CHOSEN = frozenset(target for target in Target if target >= Target.CHOSEN_ANY)
RANDOM = frozenset(target for target in Target if target.name.startswith("RANDOM_"))
_CARD_TARGETS = [t for t in Target if Target.NONE < t <= Target.CHOSEN_LANE]

# For each verb: the fields that it needs, those that it may have, and its targets.
GRAMMAR: dict[Verb, tuple[set[str], set[str], tuple[Target, ...]]] = {
    verb: (verb.needed, verb.optional, verb.targets) for verb in Verb if verb != Verb.MOVE_SELF
}
GIVEN_KEYWORDS = (Keyword.RUSH, Keyword.CLAWS, Keyword.NINE_LIVES, Keyword.NEIGHBOURS)
AURA_VERBS = (Verb.BUFF, Verb.GIVE, Verb.CHANGE_COST)
AURA_KEYWORDS = (Keyword.RUSH, Keyword.CLAWS, Keyword.NEIGHBOURS)
HELD_TYPES = (CardType.MINION, CardType.SPELL, CardType.TRAP)
TALLIES = {spelled(tally): tally for tally in Tally}

# The fields of a card that hold steps.
STANDING_EFFECTS = tuple(map(spelled, Standing))
EFFECTS = ("purrcry", "cast", "fire", "farewell", *STANDING_EFFECTS)

# For each card type: the fields that it needs, those that it may have, and its keywords.
TYPE_FIELDS: dict[CardType, tuple[set[str], set[str], tuple[Keyword, ...]]] = {
    CardType.MINION: (
        {"attack", "health"},
        {"purrcry", "farewell", *STANDING_EFFECTS, "cheaper_by"},
        (*GIVEN_KEYWORDS, Keyword.CHARGE),
    ),
    CardType.SPELL: (set(), {"cast", "cheaper_by"}, (Keyword.ECHO, Keyword.CHARGE)),
    CardType.TRAP: ({"when"}, {"fire", "cheaper_by"}, ()),
    CardType.POWER: (set(), {"cast"}, ()),
}

Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Change = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
_change = pydantic.TypeAdapter(Change)


def _number_or_tally(given: object) -> int | str:
    if isinstance(given, Tally):
        return spelled(given)
    if isinstance(given, str) and word_key(given) in TALLIES:
        return word_key(given)
    try:
        return _change.validate_python(given)
    except pydantic.ValidationError:
        expected = " or ".join([f"a whole number up to {MAX_NUMBER}", *map(repr, TALLIES)])
        raise ValueError(f"expected {expected}, not {quote(given)}") from None


Number = Annotated[
    Any,
    pydantic.AfterValidator(_number_or_tally),
    pydantic.WithJsonSchema({"anyOf": [_change.json_schema(), {"enum": list(TALLIES)}]}),
]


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
    times: Change = 1
    toward: Annotated[Toward, Words("direction", Toward)] | None = None
    into: Annotated[Into, Words("place for a copy", Into)] | None = None
    only: Annotated[CardType, Words("card type", HELD_TYPES)] | None = None

    @property
    def tallies(self) -> list[Tally]:
        """What its numbers count, each once."""
        written = dict.fromkeys((self.amount, self.attack, self.health))
        return [TALLIES[number] for number in written if number in TALLIES]

    def is_negative(self, field: str) -> bool:
        number = getattr(self, field)
        return (self.times if number in TALLIES else number) < 0

    @pydantic.model_validator(mode="after")
    def _fits_its_verb(self) -> Self:
        needed, optional, targets = GRAMMAR[self.do]
        verb = repr(spelled(self.do))
        check_fields(verb, self.model_fields_set - {"do", "condition", "times"}, needed, optional)
        if self.to and self.to not in targets:
            reason = unknown(f"target for {verb}:", spelled(self.to), map(spelled, targets))
            raise ValueError(f"to: {reason}")
        if "attack" in optional and not self.model_fields_set & {"attack", "health"}:
            raise ValueError(f"attack: {verb} needs attack, health or both")
        if self.until and self.health:
            raise ValueError("until: only attack can pass; give health in a step of its own")
        if self.times != 1 and not self.tallies:
            raise ValueError("times: multiplies a count such as 'friends', and this step has none")
        for field in ("amount", "attack", "health"):
            if self.is_negative(field) and self.do not in (Verb.BUFF, Verb.CHANGE_COST):
                raise ValueError(f"{field}: only a buff may be negative, or a change of cost")
        return self


def _check_aura_step(place: str, step: Step) -> None:
    if step.do not in AURA_VERBS:
        raise ValueError(f"{place}.do: an aura can only {', '.join(map(spelled, AURA_VERBS))}")
    if step.to in RANDOM:
        raise ValueError(f"{place}.to: an aura cannot have a random target")
    if step.until:
        raise ValueError(f"{place}.until: an aura lasts as long as its minion stands")
    if step.keyword is not None and step.keyword not in AURA_KEYWORDS:
        raise ValueError(f"{place}.keyword: an aura cannot give {spelled(step.keyword)!r}")
    if step.is_negative("health"):
        raise ValueError(f"{place}.health: an aura cannot take health away")


def _split_tags(given: object) -> object:
    """`Rat / Alley Cat` is two tags, in a list too, so that a pool's CSV reads back the same."""
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        return given
    tags = (tag for text in texts for tag in re.split(r"[,;/\n]", text) if tag.strip())
    return tuple({name_key(tag): tag for tag in tags}.values())


Tags = Annotated[
    tuple[Name, ...], Field(max_length=MAX_TAGS), pydantic.BeforeValidator(_split_tags)
]
Steps = Annotated[tuple[Step, ...], Field(max_length=STEPS_PER_EFFECT)]
_COST_TALLIES = [tally for tally in Tally if tally != Tally.OWN_ATTACK]


class Card(Model):
    name: Name
    card_class: Annotated[CardClass, Words("class", CardClass)] = Field(
        CardClass.NEUTRAL, alias="class"
    )
    type: Annotated[CardType, Words("type", TYPE_FIELDS)]
    cost: Count
    attack: Count = 0
    health: Annotated[int, Field(ge=1, le=MAX_NUMBER)] = 0
    keywords: tuple[Annotated[Keyword, Words("keyword", Keyword)], ...] = ()
    tags: Tags = ()
    token: bool = False
    when: Annotated[TrapEvent, Words("trap event", TrapEvent)] | None = None
    purrcry: Steps = ()
    farewell: Steps = ()
    cast: Steps = ()
    fire: Steps = ()
    turn_start: Steps = ()
    bell: Steps = ()
    ally_death: Steps = ()
    aura: Steps = ()
    cheaper_by: Annotated[Tally, Words("count", _COST_TALLIES)] | None = None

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
            for effect in EFFECTS
            for index, step in enumerate(getattr(self, effect))
        ]

    @pydantic.model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        needed, optional, keywords = TYPE_FIELDS[self.type]
        kind = f"a {spelled(self.type)}"
        common = {"name", "card_class", "type", "cost", "keywords", "tags", "token"}
        if not self.tags:
            self.model_fields_set.discard("tags")  # so that the pool's JSON leaves it out
        given = {field for field in self.model_fields_set if getattr(self, field) != ()}
        check_fields(kind, given - common, needed, optional)
        if self.type == CardType.POWER and self.card_class == CardClass.NEUTRAL:
            raise ValueError("class: a power needs the class whose power it replaces")
        if self.type == CardType.POWER and self.token:
            raise ValueError("token: does not belong on a power")
        for keyword in self.keywords:
            if keyword not in keywords:
                raise ValueError(f"keywords: {kind} cannot have {spelled(keyword)!r}")
        for place, step in self.placed_steps():
            if step.to in CHOSEN and not place.startswith(("purrcry", "cast")):
                reason = "a Farewell Gift, a trap, a trigger or an aura cannot choose"
                raise ValueError(f"{place}.to: {reason}")
            if place.startswith("aura"):
                _check_aura_step(place, step)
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

    version: Annotated[int, Field(ge=1, le=CARD_FORMAT), refuse_newer(CARD_FORMAT)] = CARD_FORMAT
    settings: Settings = Field(default_factory=Settings)
    cards: tuple[Any, ...] = ()

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"cards": data} if isinstance(data, list) else data
