"""For any card, the card of short names alone that is most like it.

A policy that knows version 1's columns reads the stand-in. It is never played, so it need not
pass the schema. Filters, tags and most conditions are lost.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ..engine.grammar import Event, Near, Pick, Zone
from ..engine.verbs import Verb
from ..engine.vocabulary import Duration, Into, Keyword, Target, TrapEvent
from .phrase_fields import If
from .phrases import Selector, Side, Trigger
from .schema import EFFECTS, Card
from .steps import BASIC_KEYWORDS, NUMBERS, Ability, Step
from .typical import TYPICAL_STAT, typical_number, typical_size

_MOST_REPEATS = 8
_KEYWORDS = {
    Keyword.SHIELD: Keyword.NINE_LIVES,
    Keyword.IMMUNE: Keyword.NINE_LIVES,
    Keyword.DOUBLE_STRIKE: Keyword.CLAWS,
    Keyword.PIERCE: Keyword.CLAWS,
}
_TRAP_EVENTS = {
    **dict.fromkeys((Event.PLAYED, Event.SUMMONED), TrapEvent.MINION_PLAYED),
    **dict.fromkeys((Event.CAST, Event.POWER_USED), TrapEvent.SPELL_CAST),
    Event.DAMAGED: TrapEvent.OWNER_HIT,
}
_FIELDS = {Event.TURN_STARTS: "turn_start", Event.DIED: "ally_death", Event.DYING: "ally_death"}

# By Side: friendly, enemy, both.
_CHOSEN = Target.CHOSEN_FRIEND, Target.CHOSEN_ENEMY, Target.CHOSEN_MINION
_ONE = Target.RANDOM_FRIEND, Target.RANDOM_ENEMY, Target.RANDOM_MINION
_ALL = Target.ALL_FRIENDS, Target.ALL_ENEMIES, Target.ALL_MINIONS
_OWNERS = [Target.MY_OWNER], [Target.ENEMY_OWNER], [Target.MY_OWNER, Target.ENEMY_OWNER]
_FRIENDLY = (Target.SELF, Target.ADJACENT_FRIENDS, Target.OTHER_FRIENDS, Target.MY_OWNER)
_FRIENDLY_TARGETS = {*_FRIENDLY, _CHOSEN[0], _ONE[0], _ALL[0], Target.MY_HAND}
_ENEMY = (Target.OPPOSITE, Target.THAT_MINION, Target.ENEMY_OWNER, Target.RANDOM_FOE)
_ENEMY_TARGETS = {*_ENEMY, _CHOSEN[1], _ONE[1], _ALL[1], Target.ENEMY_HAND}
_HELPING = (Verb.HEAL, Verb.BUFF, Verb.GIVE, Verb.GRANT, Verb.WAKE_UP)

Anchors = dict[str, Target]  # what `self`, `chosen` and `it` stand for so far


def _near(selector: Selector, verb: Verb, anchors: Anchors) -> Target:
    """An event's party is taken for a friend if the step helps it, or else for an enemy."""
    guess = Target.RANDOM_FRIEND if verb in _HELPING else Target.THAT_MINION
    anchor = anchors.get(selector.anchor or "", guess)
    is_friend = anchor in _FRIENDLY_TARGETS
    if selector.near == Near.ITSELF:
        return anchor
    if selector.near == Near.OWNER:
        return Target.MY_OWNER if is_friend else Target.ENEMY_OWNER
    if selector.near == Near.OPPOSITE:
        return Target.OPPOSITE
    return Target.ADJACENT_FRIENDS if is_friend or verb in _HELPING else Target.RANDOM_ENEMY


def _targets(step: Step, anchors: Anchors) -> list[Target]:
    if isinstance(step.to, Target):
        return [anchors["self"] if step.to == Target.SELF else step.to]
    selector, side = step.to, step.to.side - 1
    if selector.zone in (Zone.LANES, Zone.EMPTY_LANES) or selector.near == Near.LANE:
        return [Target.CHOSEN_EMPTY_LANE if selector.choice else Target.RANDOM_EMPTY_LANE]
    if selector.zone != Zone.BOARD:
        return [Target.ENEMY_HAND if selector.side == Side.ENEMY else Target.MY_HAND]
    if selector.anchor:
        return [_near(selector, step.do, anchors)]
    if selector.choice:
        takes_owner = selector.owners and selector.side != Side.FRIENDLY
        return [Target.CHOSEN_ANY if takes_owner else _CHOSEN[side]]
    if not selector.minions:
        return _OWNERS[side]
    if selector.pick != Pick.ALL or step.do == Verb.SPLIT:
        is_foe = selector.owners and selector.side == Side.ENEMY
        return [Target.RANDOM_FOE if is_foe else _ONE[side]] * min(selector.count, _MOST_REPEATS)
    is_others = selector.side == Side.FRIENDLY and "self" in selector.without
    return [Target.OTHER_FRIENDS if is_others else _ALL[side], *_OWNERS[side] * selector.owners]


def _set_to(step: Step, to: Target) -> dict[str, Any]:
    change = typical_number(step, "amount") - TYPICAL_STAT
    if step.do == Verb.SET_COST:
        return {"do": Verb.CHANGE_COST, "amount": change}
    if to in (Target.MY_OWNER, Target.ENEMY_OWNER):
        return {"do": Verb.HEAL if to == Target.MY_OWNER else Verb.DAMAGE, "amount": 5}
    if step.do == Verb.WOUND or (change < 0 and step.do == Verb.SET_HEALTH):
        return {"do": Verb.DAMAGE, "amount": max(-change, 1)}
    return {"do": Verb.BUFF, "attack" if step.do == Verb.SET_ATTACK else "health": change}


def _moved(step: Step, to: Target) -> list[dict[str, Any]]:
    """For the verbs that move a card or a minion."""
    count, is_minion = typical_size(step.selector), step.selector.zone == Zone.BOARD
    summon = {"do": Verb.SUMMON, "to": Target.NONE, "amount": count}
    if step.do == Verb.STEAL and is_minion:
        return [{"do": Verb.SLEEP}] if step.until else [{"do": Verb.DESTROY}, summon]
    if step.do == Verb.SHUFFLE and is_minion:
        return [{"do": Verb.RETURN_TO_HAND}]
    if step.do in (Verb.DISCARD, Verb.SHUFFLE, Verb.DESTROY):
        is_held = step.selector.zone in (Zone.HAND, Zone.TRAPS)
        return [{"do": Verb.CHANGE_COST, "to": to, "amount": 1}] * is_held
    if step.do in (Verb.RESURRECT, Verb.DEPLOY):
        return [summon]
    return [{"do": Verb.DRAW, "to": Target.NONE, "amount": count}]


def _changes(step: Step, to: Target) -> list[dict[str, Any]]:
    """How each of its stand-ins differs from the step."""
    verb, zone = step.do, step.selector.zone
    if step.player == Target.ENEMY_OWNER and verb != Verb.SHUFFLE:
        return []  # no short name gives the enemy anything
    if Verb.DISCARD <= verb <= Verb.STEAL or (verb == Verb.DESTROY and zone == Zone.TRAPS):
        return _moved(step, to)
    if verb == Verb.SPLIT:
        hits = min(max(typical_number(step, "amount"), 1), _MOST_REPEATS)
        one = _ONE[_ALL.index(to)] if to in _ALL else to
        return [{"do": Verb.DAMAGE, "to": one, "amount": 1}] * hits
    if Verb.SET_ATTACK <= verb <= Verb.SET_COST or verb == Verb.WOUND:
        return [_set_to(step, to)]
    if verb == Verb.GIVE and step.keyword not in BASIC_KEYWORDS:
        if to in (Target.MY_OWNER, Target.ENEMY_OWNER):
            return [{"do": Verb.HEAL, "amount": TYPICAL_STAT, "keyword": None}]
        if step.keyword in _KEYWORDS:
            return [{"keyword": _KEYWORDS[step.keyword]}]
        attack = -TYPICAL_STAT if step.keyword == Keyword.DOCILE else 1
        return [{"do": Verb.BUFF, "attack": attack, "keyword": None}]
    if verb == Verb.CREATE and step.into in (None, Into.HAND, Into.BOARD):
        made = Verb.SUMMON if step.into == Into.BOARD else Verb.DRAW
        return [{"do": made, "into": None} | ({} if made == Verb.SUMMON else {"card": None})]
    others: dict[Verb, dict[str, Any]] = {
        Verb.STRIKE: {"do": Verb.DAMAGE, "amount": TYPICAL_STAT},
        Verb.REMOVE: {"do": Verb.SILENCE, "keyword": None},
        Verb.WAKE_UP: {"do": Verb.GIVE, "keyword": Keyword.RUSH},
        Verb.GAIN_ARMOUR: {"do": Verb.HEAL, "to": Target.MY_OWNER},
        Verb.GAIN_MAX_PURR: {"do": Verb.GAIN_PURR},
        Verb.READY_POWER: {"do": Verb.GAIN_PURR},
    }
    return [others[verb]] if verb in others else [{}] * (verb <= Verb.TRANSFORM)


def _granted(ability: Ability, to: Target, anchors: Anchors) -> Iterator[Step]:
    """Its steps, as if they ran once. A minion that is given them is also a little stronger."""
    yield from _steps(ability.steps, anchors | {"self": to})
    if to not in _ENEMY_TARGETS and to != Target.MY_OWNER:
        yield Step.model_construct(do=Verb.BUFF, to=to, attack=1, health=1)


def _plain(step: Step, anchors: Anchors) -> Iterator[Step]:
    """For a step that holds no others."""
    fields = {name: getattr(step, name) for name in ("do", "lit_bonus", "card", "keyword")}
    fields |= {name: getattr(step, name) for name in ("source", "toward", "into", "only")}
    is_tallied = step.tallies and all(isinstance(getattr(step, n), int | str) for n in NUMBERS)
    fields |= {n: getattr(step, n) if is_tallied else typical_number(step, n) for n in NUMBERS}
    fields["times"] = step.times if is_tallied else 1
    fields["until"] = step.until and Duration.END_OF_TURN
    if isinstance(step.condition, If):
        fields["condition"] = step.condition
    if step.origin and step.origin.pick != Pick.ALL and isinstance(fields["amount"], int):
        fields["amount"] *= step.origin.count
    for to in _targets(step, anchors):
        for change in _changes(step, to):
            found: dict[str, Any] = fields | {"to": to} | change
            if found["do"] in (Verb.BUFF, Verb.GIVE) and to in (Target.MY_HAND, Target.ENEMY_HAND):
                found["to"] = _ONE[to == Target.ENEMY_HAND]
            if "amount" not in found["do"].needed | found["do"].optional:
                found["amount"] = 1
            yield Step.model_construct(**found)


def _steps(steps: Iterable[Step], anchors: Anchors) -> Iterator[Step]:
    """Of several options, the first stands for all, and an `else` for its `if`."""
    for step in steps:
        if step.to and (target := _targets(step, anchors)[0]):
            anchors["it"] = target
            if step.selector.choice:
                anchors["chosen" if step.selector.choice == 1 else "second"] = target
        if step.otherwise:
            yield from _steps(step.otherwise, anchors)
        elif step.options:
            yield from _steps(step.options[0], anchors)
        elif step.steps:
            rounds = typical_number(step, "amount") if step.do == Verb.REPEAT else 1
            yield from [*_steps(step.steps, anchors)] * min(max(rounds, 1), _MOST_REPEATS)
        elif step.ability:
            yield from _granted(step.ability, _targets(step, anchors)[0], anchors)
        elif step.is_basic and anchors["self"] == Target.SELF:
            yield step
        else:
            yield from _plain(step, anchors)


def stand_in_steps(steps: Iterable[Step]) -> tuple[Step, ...]:
    return tuple(_steps(steps, {"self": Target.SELF}))


def stand_in(card: Card) -> Card:
    """A basic card is its own."""
    if card.is_basic:
        return card
    changes: dict[str, Any] = {field: stand_in_steps(getattr(card, field)) for field in EFFECTS}
    for ability in card.triggers:
        changes[_FIELDS.get(ability.when.happening.event, "bell")] += stand_in_steps(ability.steps)
    if isinstance(card.when, Trigger):
        changes["when"] = _TRAP_EVENTS.get(card.when.happening.event, TrapEvent.BELL)
    # None stands in for a later keyword, as clients read a minion's printed ones from the table.
    changes["keywords"] = tuple(keyword for keyword in card.keywords if keyword <= Keyword.ECHO)
    return card.model_copy(update=changes | {"triggers": ()})
