"""What a card file may say."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import Field

from ninecommon.card_fields import Name, check_fields
from ninecommon.formats import refuse_newer
from ninecommon.validation import Model, Words, quote, spelled, word_key

from ..engine.constants import (
    CAMP_SLOTS,
    CASCADE_SIZE,
    HAND_SIZE,
    MAX_NUMBER,
    MAX_RACES,
    OPENING_CARDS,
    PILE_SIZE,
    STEPS_PER_CARD,
)
from ..engine.vocabulary import CardType, Keyword, Tally, Target, Trigger, Verb

CARD_FORMAT = 1

EFFECTS = tuple(map(spelled, Trigger))
TALLIES = {spelled(tally): tally for tally in Tally}
CHOSEN = frozenset(target for target in Target if target >= Target.CHOSEN_ANY)
PLAYERS = frozenset({Target.ME, Target.THEM})
_CREATURES = frozenset(Target) - PLAYERS - {Target.NONE, Target.CHOSEN_ANY}
_NO_TARGETS: frozenset[Target] = frozenset()

# For each verb: the fields that it needs, those that it may have, and its targets.
GRAMMAR: dict[Verb, tuple[set[str], set[str], frozenset[Target]]] = {
    **{verb: ({"amount"}, set(), _NO_TARGETS) for verb in Verb},
    Verb.DAMAGE: ({"amount", "to"}, set(), _CREATURES | PLAYERS | {Target.CHOSEN_ANY}),
    Verb.HEAL: ({"amount", "to"}, set(), _CREATURES | PLAYERS),
    Verb.BUFF: ({"to"}, {"attack", "health", "until"}, _CREATURES),
    Verb.GIVE: ({"keyword", "to"}, set(), _CREATURES),
    Verb.DESTROY: ({"to"}, set(), _CREATURES),
    Verb.RETURN_TO_HAND: ({"to"}, set(), _CREATURES),
    Verb.STUN: ({"to"}, set(), _CREATURES),
    Verb.SUMMON: ({"card"}, {"amount"}, _NO_TARGETS),
    Verb.CANCEL: (set(), set(), _NO_TARGETS),
}

Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER)]
Change = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
KeywordName = Annotated[Keyword, Words("keyword", Keyword)]
_count = pydantic.TypeAdapter(Count)


def _number_or_tally(given: object) -> int | str:
    if isinstance(given, str) and word_key(given) in TALLIES:
        return word_key(given)
    try:
        return _count.validate_python(given)
    except pydantic.ValidationError:
        expected = " or ".join([f"a whole number from 0 to {MAX_NUMBER}", *map(repr, TALLIES)])
        raise ValueError(f"expected {expected}, not {quote(given)}") from None


def _in_order(keywords: tuple[Keyword, ...]) -> tuple[Keyword, ...]:
    return tuple(sorted(set(keywords)))


Race = Annotated[Name, pydantic.AfterValidator(word_key)]


class Step(Model):
    do: Annotated[Verb, Words("verb", Verb)]
    to: Annotated[Target, Words("target", filter(None, Target))] | None = None
    amount: Annotated[Any, pydantic.AfterValidator(_number_or_tally)] = 1
    attack: Change = 0
    health: Change = 0
    until: Annotated[Literal["end_of_turn"], pydantic.BeforeValidator(word_key)] | None = None
    keyword: KeywordName | None = None
    card: Name | None = None

    @pydantic.model_validator(mode="after")
    def _follows_grammar(self) -> Self:
        needed, optional, targets = GRAMMAR[self.do]
        check_fields(repr(spelled(self.do)), self.model_fields_set - {"do"}, needed, optional)
        if self.to and self.to not in targets:
            raise ValueError(f"to: {spelled(self.do)!r} cannot go to {spelled(self.to)!r}")
        if self.do == Verb.BUFF and not (self.attack or self.health):
            raise ValueError("attack: a buff needs an attack or a health other than 0")
        if self.until and self.health:
            raise ValueError("until: only a change of attack can end with the turn")
        return self


Steps = tuple[Step, ...]


class Card(Model):
    name: Name
    race: Race = ""
    type: Annotated[CardType, Words("type", CardType)]
    preparation: Count = 0
    attack: Count = 0
    health: Count = 0
    legendary: bool = False
    token: bool = False
    keywords: Annotated[tuple[KeywordName, ...], pydantic.AfterValidator(_in_order)] = ()
    cast: Steps = ()
    when_played: Steps = ()
    when_attacking: Steps = ()
    when_blocking: Steps = ()
    on_death: Steps = ()
    at_turn_start: Steps = ()
    after_spell: Steps = ()
    after_friend_dies: Steps = ()

    def placed_steps(self) -> Iterator[tuple[str, Step]]:
        """Each step, with a place such as `on_death[0]`."""
        for effect in EFFECTS:
            for index, step in enumerate(getattr(self, effect)):
                yield f"{effect}[{index}]", step

    @property
    def choice(self) -> Target:
        """The target that a spell's caster chooses."""
        return next((step.to for step in self.cast if step.to and step.to in CHOSEN), Target.NONE)

    def _check_step(self, place: str, step: Step) -> None:
        if step.to in CHOSEN and self.type == CardType.CREATURE:
            raise ValueError(f"{place}.to: only a spell can choose")
        if step.to in CHOSEN and step.to != self.choice:
            first = spelled(self.choice)
            raise ValueError(f"{place}.to: a spell has one choice, and this one's is {first!r}")
        if step.to == Target.SELF and place.startswith(("cast", "on_death")):
            raise ValueError(f"{place}.to: a spell or a dead creature has no 'self'")
        if step.to == Target.FOE and not place.startswith("when_blocking"):
            raise ValueError(f"{place}.to: only `when_blocking` has a 'foe'")
        if step.do == Verb.CANCEL and self.type != CardType.QUICK_SPELL:
            raise ValueError(f"{place}.do: only a quick spell can cancel")

    @pydantic.model_validator(mode="after")
    def _suits_type(self) -> Self:
        given = self.model_fields_set - {"name", "type"}
        needed = set() if self.token else {"race", "preparation"}
        optional = {"race", "preparation", "legendary", "token"}
        if self.type == CardType.CREATURE:
            needed |= {"attack", "health"}
            optional |= {"keywords", *EFFECTS} - {"cast"}
        elif self.token:
            raise ValueError("token: only a creature can be a token")
        else:
            needed.add("cast")
        check_fields(f"a {spelled(self.type).replace('_', ' ')}", given, needed, optional)
        if self.type == CardType.CREATURE and self.health == 0:
            raise ValueError("health: a creature needs at least 1")
        steps = list(self.placed_steps())
        if len(steps) > STEPS_PER_CARD:
            raise ValueError(f"{len(steps)} steps, and the limit is {STEPS_PER_CARD} a card")
        for place, step in steps:
            self._check_step(place, step)
        return self


class Settings(Model):
    deck_size: Annotated[int, Field(ge=1, le=PILE_SIZE)] = 40
    max_copies: Annotated[int, Field(ge=1, le=PILE_SIZE)] = 3
    max_legendaries: Annotated[int, Field(ge=0, le=PILE_SIZE)] = 6
    max_races: Annotated[int, Field(ge=1, le=MAX_RACES)] = 2
    start_health: Positive = 20
    start_level: Positive = 1
    opening_hand: Annotated[int, Field(ge=0, le=OPENING_CARDS)] = 4
    mulligan_cards: Annotated[int, Field(ge=0, le=OPENING_CARDS)] = 3
    draws_per_turn: Annotated[int, Field(ge=0, le=PILE_SIZE)] = 1
    points_per_turn: Count = 2
    play_cost: Count = 1
    level_cost: Positive = 3
    camp_size: Annotated[int, Field(ge=1, le=CAMP_SLOTS)] = 8
    hand_limit: Annotated[int, Field(ge=1, le=HAND_SIZE)] = 40
    cascade_limit: Annotated[int, Field(ge=1, le=CASCADE_SIZE)] = 16
    plays_per_turn: Positive = 60
    max_turns: Positive = 100

    def conflicts(self) -> list[str]:
        """Checked once all files are read, as each may set a part."""
        return [
            f"opening_hand: {self.opening_hand} is more than `{name}`, {getattr(self, name)}"
            for name in ("deck_size", "hand_limit")
            if self.opening_hand > getattr(self, name)
        ]


class CardFile(Model):
    """Its cards are checked one by one, so that an error can name the card."""

    version: Annotated[int, Field(ge=1, le=CARD_FORMAT), refuse_newer(CARD_FORMAT)] = CARD_FORMAT
    game: Annotated[Literal["ninetales", "9tales"], pydantic.BeforeValidator(word_key)] = (
        "ninetales"
    )
    settings: Settings = Field(default_factory=Settings)
    races: tuple[Race, ...] = Field((), max_length=MAX_RACES)
    cards: tuple[Any, ...] = ()

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"cards": data} if isinstance(data, list) else data
