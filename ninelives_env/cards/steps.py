"""One step of an effect, and an ability: steps that wait for an event, or hold as an aura."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Self

import pydantic
from pydantic import Field

from ninecommon.card_fields import Name, check_fields
from ninecommon.validation import Model, Words, spelled, unknown

from ..engine.constants import MAX_NUMBER, MAX_OPTIONS, STEPS_PER_EFFECT
from ..engine.grammar import Pick, Term, Zone
from ..engine.verbs import Reach, Verb
from ..engine.vocabulary import DigSource, Duration, Into, Keyword, Modifier, Tally, Target, Toward
from .phrase_fields import (
    TALLIES,
    TARGETS,
    AbilityEventField,
    Change,
    ConditionField,
    Count,
    CountedField,
    If,
    Number,
    OnlyField,
    OriginField,
    TargetField,
    amount_of,
    requirement_of,
    selector_of,
    target_of,
    target_text,
)
from .phrase_writer import short_targets
from .phrases import (
    ENEMY_OWNER,
    MY_OWNER,
    POOL_ZONES,
    Addend,
    Amount,
    Bound,
    Part,
    Requirement,
    Selector,
    Trigger,
)

NUMBERS = ("amount", "attack", "health")
ON_EVERY_STEP = {"do", "if", "else", "times", "for_each"}
BASIC_KEYWORDS = (Keyword.RUSH, Keyword.CLAWS, Keyword.NINE_LIVES, Keyword.NEIGHBOURS)
GIVEN_KEYWORDS = (*BASIC_KEYWORDS, *(keyword for keyword in Keyword if keyword > Keyword.ECHO))
USED_UP_KEYWORDS = (Keyword.NINE_LIVES, Keyword.SHIELD)  # an aura would renew them for ever
MOVING_VERBS = (Verb.FETCH, Verb.RESURRECT, Verb.DEPLOY, Verb.SHUFFLE, Verb.STEAL)
MAKING_VERBS = (Verb.SUMMON, Verb.CREATE, Verb.TRANSFORM)
ON_USE = (Duration.NEXT_USE, Duration.NEXT_USE_THIS_TURN)
_SIGNED_VERBS = (
    *(Verb.BUFF, Verb.CHANGE_COST, Verb.GAIN_PURR, Verb.GAIN_MAX_PURR),
    *(Verb.GAIN_ARMOUR, Verb.BOOST),
)
_DESTINATIONS = {
    Verb.COPY: set(Into),
    Verb.CREATE: set(Into) - {Into.SELF},
    Verb.SHUFFLE: {Into.DECK, Into.DECK_TOP},
}


def can_reach(verb: Verb, selector: Selector) -> bool:
    return bool(verb.reach & selector.reach) and (verb != Verb.SWAP or selector.is_single)


# For each verb: the fields that it needs, those that it may have, and its short targets.
GRAMMAR: dict[Verb, tuple[set[str], set[str], tuple[Target, ...]]] = {
    verb: (
        verb.needed,
        verb.optional,
        tuple(target for target in TARGETS.values() if can_reach(verb, selector_of(target))),
    )
    for verb in Verb
    if verb != Verb.MOVE_SELF and verb < Verb.SKIP
}

Steps = Annotated[tuple["Step", ...], Field(max_length=STEPS_PER_EFFECT)]


class Step(Model):
    do: Annotated[Verb, Words("verb", GRAMMAR)]
    to: TargetField = Target.NONE
    amount: Number = 1
    attack: Number = 0
    health: Number = 0
    lit_bonus: Count = 0
    card: Name | None = None
    keyword: Annotated[Keyword, Words("keyword", GIVEN_KEYWORDS)] | None = None
    source: Annotated[DigSource, Words("dig source", DigSource)] | None = None
    until: Annotated[Duration, Words("duration", Duration)] | None = None
    condition: ConditionField = Field(default_factory=If, alias="if")
    times: Change = 1
    toward: Annotated[Toward, Words("direction", Toward)] | None = None
    into: Annotated[Into, Words("place for a copy", Into)] | None = None
    only: OnlyField = None
    origin: OriginField = Field(None, alias="from")
    player: TargetField = Field(Target.MY_OWNER, alias="for")
    for_each: CountedField = None
    modifier: Annotated[Modifier, Words("modifier", Modifier)] | None = None
    ability: "Ability | None" = None
    steps: Steps = ()
    options: Annotated[tuple[Steps, ...], Field(max_length=STEPS_PER_EFFECT)] = ()
    otherwise: Steps = Field((), alias="else")

    @property
    def selector(self) -> Selector:
        """What it acts on. For a verb with no `to`, that is a player."""
        return selector_of(self.to or self.player)

    @property
    def requirement(self) -> Requirement | None:
        return requirement_of(self.condition)

    @property
    def tallies(self) -> list[Tally]:
        """The short names among its numbers, each once."""
        written = dict.fromkeys((self.amount, self.attack, self.health))
        return [TALLIES[number] for number in written if number in TALLIES]

    def number(self, field: str) -> Amount:
        """With `times` and `for_each` worked in."""
        amount = amount_of(getattr(self, field))
        if amount.constant is None:
            return amount.scaled(self.times, MAX_NUMBER)
        if self.for_each is None or amount.constant == 0:
            return amount
        return Amount.counting(selector_of(self.for_each)).scaled(amount.constant, MAX_NUMBER)

    def is_negative(self, field: str) -> bool:
        number = getattr(self, field)
        if isinstance(number, int):
            return number < 0
        return all(addend.times < 0 for addend in self.number(field).addends)

    @cached_property
    def is_basic(self) -> bool:
        """Whether short names say all of it, so that a game needs no extras to run it."""
        phrases = (self.to, self.amount, self.attack, self.health, self.condition, self.only)
        return not (
            self.do > Verb.TRANSFORM
            or any(isinstance(part, Selector | Amount | Requirement) for part in phrases)
            or self.model_fields_set & {"origin", "player", "for_each", "otherwise"}
            or self.keyword not in (None, *BASIC_KEYWORDS)
            or (self.until and not self.passes_simply)
            or (self.do != Verb.CHANGE_COST and self.selector.zone == Zone.HAND)
            or (self.do == Verb.DIG and self.only)
        )

    @property
    def passes_simply(self) -> bool:
        """Whether it ends with the turn by a minion's own fields, and takes no grant."""
        is_simple = self.keyword in BASIC_KEYWORDS or (self.do == Verb.BUFF and not self.health)
        return self.until == Duration.END_OF_TURN and is_simple

    def blocks(self) -> Iterator[tuple[str, tuple["Step", ...]]]:
        """The lists of steps that run as part of it, each with its place."""
        if self.steps:
            yield "steps", self.steps
        for index, option in enumerate(self.options):
            yield f"options[{index}]", option
        if self.otherwise:
            yield "else", self.otherwise

    def parts(self) -> Iterator[tuple[str, Part]]:
        """Every part of its own phrases, with the field that it is in."""
        return iter(self._parts)

    @cached_property
    def _parts(self) -> list[tuple[str, Part]]:
        parts = []
        phrases = {
            "to": self.to and selector_of(self.to),
            "from": self.origin,
            "for": "player" in self.model_fields_set and selector_of(self.player),
            "for_each": self.for_each and selector_of(self.for_each),
            "if": self.requirement,
            **{field: getattr(self, field) for field in (*NUMBERS, "only")},
        }
        for field, phrase in phrases.items():
            if isinstance(phrase, str):
                phrase = amount_of(phrase)
            if isinstance(phrase, Selector | Amount | Requirement):
                parts += [(field, part) for part in phrase.parts()]
        return parts

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        for cached in ("is_basic", "_parts"):
            vars(copy).pop(cached, None)
        return copy

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        is_armour = isinstance(data, dict) and data.get("do") == "gain_armor"
        return data | {"do": Verb.GAIN_ARMOUR} if is_armour else data

    @pydantic.field_validator("origin", mode="before")
    @classmethod
    def _striker(cls, given: Any, info: pydantic.ValidationInfo) -> Any:
        """What strikes is on the board, where what is made is from the dump."""
        return selector_of(target_of(given)) if info.data.get("do") == Verb.STRIKE else given

    @pydantic.model_serializer(mode="wrap")
    def _with_striker(self, dump: pydantic.SerializerFunctionWrapHandler) -> Any:
        fields = dump(self)
        if self.do == Verb.STRIKE and self.origin:
            striker = target_text(short_targets().get(self.origin, self.origin))
            fields |= dict.fromkeys(fields.keys() & {"from", "origin"}, striker)
        return fields

    @pydantic.model_validator(mode="wrap")
    @classmethod
    def _checked_once(cls, data: Any, read: pydantic.ModelWrapValidatorHandler[Self]) -> Self:
        return data if isinstance(data, cls) else read(data)._fitted_to_its_verb()

    def _fitted_to_its_verb(self) -> Self:
        needed, optional, targets = GRAMMAR[self.do]
        verb = repr(spelled(self.do))
        given = {_KEYS[name] for name in self.model_fields_set if getattr(self, name) != ()}
        check_fields(verb, given - ON_EVERY_STEP, needed, optional)
        if self.do in MAKING_VERBS and len(given & {"card", "from"}) != 1:
            problem = "does not go with 'from'" if self.card else f"is missing, and {verb} needs it"
            raise ValueError(f"card: {problem}")
        if self.to and not can_reach(self.do, self.selector):
            if isinstance(self.to, Target):
                raise ValueError(
                    f"to: {unknown(f'target for {verb}:', spelled(self.to), map(spelled, targets))}"
                )
            kinds = ", ".join(str(kind.name).lower() for kind in self.do.reach)
            raise ValueError(
                f"to: {verb} cannot act on {target_text(self.to)!r}; it takes: {kinds}"
            )
        if "attack" in optional and not given & {"attack", "health"}:
            raise ValueError(f"attack: {verb} needs attack, health or both")
        if self.otherwise and not self.requirement:
            raise ValueError("else: needs an 'if' before it")
        _check_numbers(self, given)
        _check_duration(self)
        _check_cards(self, given)
        _check_options(self)
        return self


class Ability(Model):
    when: AbilityEventField
    steps: Annotated[Steps, Field(min_length=1)]

    def parts(self) -> Iterator[tuple[str, Part]]:
        if isinstance(self.when, Trigger):
            yield from (("when", part) for part in self.when.parts())


_KEYS = {name: field.alias or name for name, field in Step.model_fields.items()}


def _check_numbers(step: Step, given: set[str]) -> None:
    is_counted = any(not isinstance(getattr(step, field), int) for field in NUMBERS)
    if step.times != 1 and not is_counted:
        raise ValueError("times: multiplies a count such as 'friends', and this step has none")
    if step.for_each and (is_counted or not (step.do.needed | step.do.optional) & set(NUMBERS)):
        raise ValueError("for_each: multiplies plain numbers; use 'repeat' to run a step again")
    for field in given.intersection(NUMBERS):
        if step.is_negative(field) and step.do not in _SIGNED_VERBS:
            raise ValueError(f"{field}: only a buff may be negative, or a change of cost or purr")
    for field, part in step.parts() if not step.is_basic else ():
        reads_target = isinstance(part, Addend) and part.kind == Term.OWN
        if reads_target and (field not in (*NUMBERS, "from") or step.do >= Verb.GROUP):
            raise ValueError(f"{field}: 'its' is each target of a step, and here there is none")


def _check_duration(step: Step) -> None:
    if not step.until:
        return
    if step.until in ON_USE and step.do not in (Verb.CHANGE_COST, Verb.GRANT):
        raise ValueError("until: only a change of cost or a granted ability ends on use")
    if step.do == Verb.STEAL and (
        step.until != Duration.END_OF_TURN or step.selector.zone != Zone.BOARD
    ):
        raise ValueError("until: only a minion can be borrowed, until end_of_turn")
    if step.do == Verb.BUFF and step.is_negative("health"):
        raise ValueError("until: lost health cannot come back; take it in a step of its own")
    if step.keyword in USED_UP_KEYWORDS and not step.passes_simply:
        raise ValueError(f"until: {spelled(step.keyword)!r} lasts until it is used")
    selector = step.selector
    if step.do == Verb.CHANGE_COST:
        if (
            selector.zone != Zone.HAND
            or selector.pick
            or any(not _is_fixed(p) for p in selector.parts())
        ):
            raise ValueError("until: a change of cost that ends is for all of a kind in a hand")
    elif selector.zone == Zone.HAND:
        raise ValueError("until: what a card gains in hand lasts until it is played")
    if step.ability and step.ability.when == "aura" and step.until in ON_USE:
        raise ValueError("until: an aura has no use; write 'change_cost ... until next_use'")


def _is_fixed(part: Part) -> bool:
    return not isinstance(part, Selector) or not (part.anchor or part.without)


def _check_cards(step: Step, given: set[str]) -> None:
    """Where the cards that it moves or makes come from, and go."""
    if step.into and step.into not in _DESTINATIONS[step.do]:
        places = map(spelled, sorted(_DESTINATIONS[step.do]))
        raise ValueError(
            f"into: {unknown(f'place for {spelled(step.do)!r}:', spelled(step.into), places)}"
        )
    player = selector_of(step.player)
    if "for" in given and not player.reach & Reach.OWNER:
        raise ValueError("for: names a player, such as enemy_owner, all_owners or its_owner")
    if step.do in MOVING_VERBS and player not in (MY_OWNER, ENEMY_OWNER):
        raise ValueError("for: the cards that a step moves go to my_owner or to enemy_owner")
    if step.do == Verb.SUMMON and {"for", "to"} <= given:
        raise ValueError("for: does not go with a lane; say whose lane it is")
    if step.do == Verb.STRIKE and step.origin and not step.origin.reach & Reach.MINION:
        raise ValueError("from: only a minion on the board can strike")
    if step.origin and step.origin.zone in POOL_ZONES and step.origin.pick > Pick.RANDOM:
        raise ValueError("from: cards of the whole pool are picked at random, or all taken")
    if isinstance(step.only, Selector):
        bounds = [found for found in step.only.filters if isinstance(found, Bound)]
        if step.do != Verb.DIG:
            raise ValueError("only: is a card type here; put other filters in 'to'")
        if any(bound.amount.constant is None for bound in bounds):
            raise ValueError("only: a dig's filter compares with plain numbers")
    if step.only and step.source == DigSource.ITEMS:
        raise ValueError("only: a dig in the items has no filter")


def _check_options(step: Step) -> None:
    if step.do == Verb.CHOOSE_ONE and not 2 <= len(step.options) <= MAX_OPTIONS:
        raise ValueError(f"options: a choose-one has from 2 to {MAX_OPTIONS}")
    if step.do == Verb.RANDOM_ONE and len(step.options) < 2:
        raise ValueError("options: needs 2 or more")
    if step.do == Verb.REPEAT and any(inner.do == Verb.REPEAT for _, inner in walk(step.steps)):
        raise ValueError("steps: a repeat cannot hold another")


def walk(
    steps: Iterable[Step], place: str = "", *, granted: bool = False
) -> Iterator[tuple[str, Step]]:
    """Each step and those inside it, with places such as `cast[0].else[1]`."""
    for index, step in enumerate(steps):
        here = f"{place}[{index}]"
        yield here, step
        for name, block in step.blocks():
            yield from walk(block, f"{here}.{name}", granted=granted)
        if granted and step.ability:
            yield from walk(step.ability.steps, f"{here}.ability.steps", granted=True)
