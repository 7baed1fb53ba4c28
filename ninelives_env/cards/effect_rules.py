"""What an effect may say where it stands: who chooses, what has an event, what an aura can do."""

from collections.abc import Iterable
from typing import NamedTuple

from ninecommon.validation import spelled

from ..engine.constants import MAX_OPTIONS
from ..engine.grammar import Event, Stat, Term, Zone
from ..engine.verbs import Verb
from ..engine.vocabulary import Target, TrapEvent
from .phrase_fields import target_text
from .phrase_reader import trigger_named
from .phrases import Addend, Bound, Part, Selector, Side, State, Trigger, is_random, is_secret
from .steps import USED_UP_KEYWORDS, Ability, Step, walk

AURA_VERBS = (Verb.BUFF, Verb.GIVE, Verb.CHANGE_COST, Verb.BOOST)
MOST_STEPS = 64  # in an effect, with those inside others
_DEEPEST = 11  # lists and mappings under an effect, so that a YAML file can hold any card
_EVENT_ANCHORS = {"that", "source", "victim"}
_HEALTH = (Stat.HEALTH, Stat.FULL_HEALTH, Stat.WOUNDS)


class Effect(NamedTuple):
    """A list of steps with its place on the card, and what sets it off."""

    place: str
    steps: tuple[Step, ...]
    when: Trigger | TrapEvent | str  # or `play`, `farewell` or `aura`

    @property
    def trigger(self) -> Trigger | None:
        if isinstance(self.when, TrapEvent):
            return trigger_named(self.when)
        return self.when if isinstance(self.when, Trigger) else None

    def with_granted(self) -> Iterable["Effect"]:
        yield self
        for place, step in walk(self.steps, self.place):
            if step.ability:
                yield from effect_of(step.ability, f"{place}.ability").with_granted()


def effect_of(ability: Ability, place: str) -> Effect:
    return Effect(f"{place}.steps", ability.steps, ability.when)


def _anchors(part: Part) -> set[str]:
    return {part.anchor or "", *part.without} if isinstance(part, Selector) else set()


def _reads_health(part: Part) -> bool:
    if isinstance(part, Selector):
        stats = [part.by, *(found.stat for found in part.filters if isinstance(found, Bound))]
        damaged = any(isinstance(f, State) and f.word == "damaged" for f in part.filters)
        return part.minions and (damaged or any(stat in _HEALTH for stat in stats))
    return (
        isinstance(part, Addend) and part.stat in _HEALTH and not (part.of and not part.of.minions)
    )


def check_open_fact(place: str, parts: Iterable[Part], what: str, own_hand: bool = False) -> None:
    """For what the rules work out at any moment, and show: it cannot roll dice or tell secrets."""
    for part in parts:
        if is_random(part):
            raise ValueError(f"{place}: {what} cannot have a random target or number")
        is_own_hand = isinstance(part, Selector) and (part.zone, part.side) == (
            Zone.HAND,
            Side.FRIENDLY,
        )
        if is_secret(part) and not (own_hand and is_own_hand):
            raise ValueError(f"{place}: {what} can count hidden cards, but not look at them")
        if _anchors(part) - {"", "self"} or (isinstance(part, Selector) and part.choice):
            raise ValueError(f"{place}: {what} has no choice, event or earlier step to speak of")


def _check_aura(effect: Effect) -> None:
    for index, outer in enumerate(effect.steps):
        steps = [(p.replace("[0]", f"[{index}]", 1), s) for p, s in walk([outer])]
        gives_health = any(step.do == Verb.BUFF and step.health for _, step in steps)
        for path, step in steps:
            place = effect.place + path
            if step.do not in (*AURA_VERBS, Verb.GROUP):
                raise ValueError(
                    f"{place}.do: an aura can only {', '.join(map(spelled, AURA_VERBS))}"
                )
            if step.until:
                raise ValueError(f"{place}.until: an aura lasts as long as its minion stands")
            if step.keyword in USED_UP_KEYWORDS:
                raise ValueError(f"{place}.keyword: an aura cannot give {spelled(step.keyword)!r}")
            if step.is_negative("health"):
                raise ValueError(f"{place}.health: an aura cannot take health away")
            for field, part in step.parts():
                is_discounted = (
                    step.do == Verb.CHANGE_COST and field == "to" and not is_random(part)
                )
                if not (is_discounted and is_secret(part)):
                    check_open_fact(f"{place}.{field}", [part], "an aura")
                if gives_health and _reads_health(part):
                    raise ValueError(f"{place}.{field}: an aura that gives health cannot read it")


def _check_parts(effect: Effect, place: str, parts: Iterable[tuple[str, Part]]) -> None:
    for field, part in parts:
        anchors = _anchors(part)
        chooses = isinstance(part, Selector) and (part.choice or anchors & {"chosen", "second"})
        if chooses and effect.when != "play":
            reason = "a Farewell Gift, a trap, a trigger or an aura cannot choose"
            raise ValueError(f"{place}.{field}: {reason}")
        if anchors & _EVENT_ANCHORS and not effect.trigger:
            word = "that_minion" if "that" in anchors else min(anchors & _EVENT_ANCHORS)
            raise ValueError(f"{place}.{field}: only a trap has {word!r}, or a trigger")
        if isinstance(part, Addend) and part.kind == Term.GIVEN and not effect.trigger:
            raise ValueError(f"{place}.{field}: only a trap or a trigger has 'that_much'")


def check_effect(effect: Effect) -> None:
    steps = list(walk(effect.steps, effect.place))
    if len(steps) > MOST_STEPS:
        raise ValueError(f"{effect.place}: has more than the limit of {MOST_STEPS} steps in all")
    trigger = effect.trigger
    for place, step in steps:
        if place.count("[") + place.count(".") > _DEEPEST:
            raise ValueError(f"{place}: is nested too deeply")
        _check_parts(effect, place, step.parts())
        if step.do == Verb.CANCEL and not (trigger and trigger.happening.event == Event.CAST):
            raise ValueError(
                f"{place}.do: only a spell_cast trap can cancel, or a trigger on a cast"
            )
        if step.do == Verb.CHOOSE_ONE and effect.when != "play":
            raise ValueError(
                f"{place}.do: a Farewell Gift, a trap, a trigger or an aura cannot choose"
            )
    if isinstance(effect.when, Trigger):
        _check_parts(
            effect, effect.place.removesuffix(".steps"), (("when", p) for p in effect.when.parts())
        )
    if effect.when == "aura":
        _check_aura(effect)


Choices = tuple[Selector | None, Selector | None]


def _choices_among(steps: Iterable[tuple[str, Step]]) -> Choices:
    found: dict[int, tuple[Selector, Target | Selector]] = {}
    named = {}
    for place, step in steps:
        for field, part in step.parts():
            for number, anchor in enumerate(("chosen", "second"), start=1):
                if anchor in _anchors(part):
                    named[number] = f"{place}.{field}"
            if not isinstance(part, Selector) or not part.choice:
                continue
            first, written = found.setdefault(
                part.choice, (part, step.to if field == "to" else part)
            )
            if first != part:
                reason = f"a card has one choice, and this one's is {target_text(written)!r}"
                raise ValueError(
                    f"{place}.{field}: {reason}; write 'chosen' for it, or add a 'second chosen'"
                )
            earlier = {"chosen"} if part.choice == 2 else set()
            inner = [
                p
                for p in part.parts()
                if p is part or _anchors(p) - {""} != earlier or is_secret(p)
            ]
            if _anchors(part) - {"", "self"} - earlier:
                raise ValueError(f"{place}.{field}: a choice is made before any step has run")
            check_open_fact(f"{place}.{field}", inner[1:], "a choice")
            named[1] = named.get(1, f"{place}.{field}")
    for number, place in named.items():
        if number not in found:
            raise ValueError(
                f"{place}: no step says what is chosen; start with one such as 'pick chosen_enemy'"
            )
    return found[1][0] if 1 in found else None, found[2][0] if 2 in found else None


def choices_of(effect: Effect) -> list[Choices]:
    """What a Purrcry or a cast asks for: one pair, or one for each option of its choose-one."""
    steps = list(walk(effect.steps, effect.place))
    forks = [place for place, step in steps if step.do == Verb.CHOOSE_ONE]
    if len(forks) > 1:
        raise ValueError(f"{forks[1]}.do: a card has one choose-one")
    if not forks:
        return [_choices_among(steps)]
    options = [f"{forks[0]}.options[{index}]" for index in range(MAX_OPTIONS)]
    return [
        _choices_among(
            (place, step)
            for place, step in steps
            if place.startswith(option) or not place.startswith(tuple(options))
        )
        for option in options[: len(dict(steps)[forks[0]].options)]
    ]
