"""What a card file may say."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

import pydantic
from pydantic import Field

from ninecommon.card_fields import Name, check_fields
from ninecommon.formats import refuse_newer
from ninecommon.validation import Model, Words, name_key, spelled

from ..engine.constants import MAX_GRANTED, MAX_NUMBER, MAX_TRIGGERS
from ..engine.verbs import Verb
from ..engine.vocabulary import CardClass, CardType, Keyword, Standing
from .effect_rules import Choices, Effect, check_effect, check_open_fact, choices_of, effect_of
from .phrase_fields import ConditionField, Count, Number, TrapEventField, amount_of, requirement_of
from .phrase_reader import trigger_named
from .phrases import Amount, Part, Trigger
from .settings import Settings as Settings
from .steps import GIVEN_KEYWORDS, Ability, Steps, walk
from .steps import Step as Step

CARD_FORMAT = 2
MAX_TAGS = 4

# The fields of a card that hold steps.
STANDING_EFFECTS = tuple(map(spelled, Standing))
EFFECTS = ("purrcry", "cast", "fire", "farewell", *STANDING_EFFECTS)
_SHORT_TRIGGERS = {
    "turn_start": "my turn starts",
    "bell": "my owner rings",
    "ally_death": "friendly minion dies",
}

ON_EVERY_CARD = {"name", "class", "type", "cost", "keywords", "tags", "token"}
_IN_HAND = {"cheaper_by", "cheaper_if", "needs"}
_HARMING = (Keyword.POISON, Keyword.LIFESTEAL)
# For each card type: the fields that it needs, those that it may have, and its keywords.
TYPE_FIELDS: dict[CardType, tuple[set[str], set[str], tuple[Keyword, ...]]] = {
    CardType.MINION: (
        {"attack", "health"},
        {"purrcry", "farewell", *STANDING_EFFECTS, "triggers", "spell_damage", *_IN_HAND},
        (*GIVEN_KEYWORDS, Keyword.CHARGE),
    ),
    CardType.SPELL: (set(), {"cast", *_IN_HAND}, (Keyword.ECHO, Keyword.CHARGE, *_HARMING)),
    CardType.TRAP: ({"when"}, {"fire", *_IN_HAND}, _HARMING),
    CardType.POWER: (set(), {"cast", "needs"}, _HARMING),
    CardType.ITEM: (set(), {"cast", "needs"}, _HARMING),
}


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
    when: TrapEventField = None
    purrcry: Steps = ()
    farewell: Steps = ()
    cast: Steps = ()
    fire: Steps = ()
    turn_start: Steps = ()
    bell: Steps = ()
    ally_death: Steps = ()
    aura: Steps = ()
    triggers: Annotated[tuple[Ability, ...], Field(max_length=MAX_TRIGGERS)] = ()
    spell_damage: Count = 0
    cheaper_by: Number = None
    cheaper_if: ConditionField = None
    needs: ConditionField = None

    @property
    def on_play(self) -> tuple[Step, ...]:
        return self.purrcry + self.cast + self.fire

    @property
    def is_held(self) -> bool:
        """Whether it can be in a hand, as a power or an item cannot."""
        return self.type <= CardType.TRAP

    def effects(self) -> Iterator[Effect]:
        """Its own, and not those that it grants."""
        for field in EFFECTS:
            if steps := getattr(self, field):
                when = {"purrcry": "play", "cast": "play", "fire": self.when}.get(field, field)
                is_trigger = field in _SHORT_TRIGGERS
                yield Effect(
                    field, steps, trigger_named(_SHORT_TRIGGERS[field]) if is_trigger else when
                )
        for index, ability in enumerate(self.triggers):
            yield effect_of(ability, f"triggers[{index}]")

    @property
    def choices(self) -> list[Choices]:
        return choices_of(
            Effect("purrcry" if self.purrcry else "cast", self.purrcry + self.cast, "play")
        )

    def placed_steps(self) -> list[tuple[str, Step]]:
        """Each step, nested and granted ones too, with its place, such as `purrcry[0]`."""
        return [pair for e in self.effects() for pair in walk(e.steps, e.place, granted=True)]

    def own_parts(self) -> Iterator[tuple[str, Part]]:
        phrases = {
            "cheaper_by": None if self.cheaper_by is None else amount_of(self.cheaper_by),
            "cheaper_if": requirement_of(self.cheaper_if),
            "needs": requirement_of(self.needs),
        }
        for field, phrase in phrases.items():
            yield from ((field, part) for part in (phrase.parts() if phrase else ()))

    def placed_parts(self) -> Iterator[tuple[str, Part]]:
        """Every part of every phrase, with its place."""
        yield from self.own_parts()
        yield from (
            ("when", part) for part in (self.when.parts() if isinstance(self.when, Trigger) else ())
        )
        for index, ability in enumerate(self.triggers):
            yield from ((f"triggers[{index}].{field}", part) for field, part in ability.parts())
        for place, step in self.placed_steps():
            yield from ((f"{place}.{field}", part) for field, part in step.parts())
            for field, part in step.ability.parts() if step.ability else ():
                yield f"{place}.ability.{field}", part

    @property
    def is_basic(self) -> bool:
        """Whether short names say all of it, so that a game needs no extras to run it."""
        return not (
            self.triggers or self.spell_damage or self.cheaper_if or self.needs
            or isinstance(self.when, Trigger) or isinstance(self.cheaper_by, Amount)
            or max(self.keywords, default=0) > Keyword.ECHO
            or not all(step.is_basic for _, step in self.placed_steps())
        )  # fmt: skip

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        is_item = isinstance(data, dict) and name_key(str(data.get("type"))) == "item"
        return (
            {"cost": 0} | data if is_item and "cost" not in map(name_key, map(str, data)) else data
        )

    def _check_fields(self) -> None:
        needed, optional, keywords = TYPE_FIELDS[self.type]
        kind = f"{'an' if self.type == CardType.ITEM else 'a'} {spelled(self.type)}"
        if not self.tags:
            self.model_fields_set.discard("tags")  # so that the pool's JSON leaves it out
        given = {field for field in self.model_fields_set if getattr(self, field) != ()}
        check_fields(kind, given - ON_EVERY_CARD - {"card_class"}, needed, optional)
        if self.type == CardType.POWER and self.card_class == CardClass.NEUTRAL:
            raise ValueError("class: a power needs the class whose power it replaces")
        if self.type > CardType.TRAP and self.token:
            raise ValueError(f"token: does not belong on {kind}")
        if self.type == CardType.ITEM and (self.cost or self.card_class):
            raise ValueError(
                f"{'cost' if self.cost else 'class'}: an item is free, and of no class"
            )
        for keyword in self.keywords:
            if keyword not in keywords:
                raise ValueError(f"keywords: {kind} cannot have {spelled(keyword)!r}")
        if self.cheaper_by == "own_attack":
            raise ValueError("cheaper_by: unknown count 'own_attack' for a card in hand")
        if self.cheaper_if and not self.cheaper_by:
            raise ValueError("cheaper_if: needs 'cheaper_by' to say by how much")

    @pydantic.model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        self._check_fields()
        for field, part in self.own_parts():
            check_open_fact(field, [part], "a card in hand", own_hand=True)
        for index, ability in enumerate(self.triggers):
            if not isinstance(ability.when, Trigger):
                raise ValueError(f"triggers[{index}].when: {ability.when!r} has a field of its own")
        for effect in self.effects():
            for each in effect.with_granted():
                check_effect(each)
        _ = self.choices
        lasting = [
            s
            for _, s in self.placed_steps()
            if s.until or s.only or s.do in (Verb.GRANT, Verb.BOOST)
        ]
        if sum(not step.is_basic for step in lasting) > MAX_GRANTED:
            raise ValueError(
                f"has more than the limit of {MAX_GRANTED} grants, durations and filtered digs"
            )
        return self


class CardFile(Model):
    """Its cards are checked one by one, so that an error can name the card."""

    version: Annotated[int, Field(ge=1, le=CARD_FORMAT), refuse_newer(CARD_FORMAT)] = CARD_FORMAT
    settings: Settings = Field(default_factory=Settings)
    cards: tuple[Any, ...] = ()

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"cards": data} if isinstance(data, list) else data
