"""Steps that are allowed, and yet can never do anything. They are seldom what was meant."""

from collections.abc import Iterator
from typing import NamedTuple

from ninecommon.validation import spelled

from ..engine.grammar import Event, Near, Stat, Term, Zone
from ..engine.verbs import Reach, Verb
from ..engine.vocabulary import CardType, Into, Keyword, Target, TrapEvent
from .effect_rules import Effect, effect_of
from .empty_filters import passes
from .phrase_fields import selector_of
from .phrases import MY_OWNER, Addend, Clause, Part, Printed, Selector, Side, Trigger
from .schema import Card
from .steps import NUMBERS, Step, walk

_SELF = Selector(anchor="self")
_NAMING_VERBS = (Verb.DRAW, Verb.SUMMON, Verb.CREATE)  # these say what `it` is with no `to`
_STAT_VERBS = (Verb.BUFF, Verb.SET_ATTACK, Verb.SET_HEALTH, Verb.GIVE)
# Poison and Lifesteal work through the abilities that an owner is granted.
_OWNER_KEYWORDS = (
    *(Keyword.IMMUNE, Keyword.SHIELD, Keyword.ELUSIVE, Keyword.STEALTH),
    *(Keyword.POISON, Keyword.LIFESTEAL),
)
_HARMING_KEYWORDS = (Keyword.POISON, Keyword.LIFESTEAL, Keyword.CHARGE)
_COUNTED_EVENTS = (Event.DAMAGED, Event.HEALED, Event.ARMOURED)
_MOVERS_EVENTS = (
    *(Event.PLAYED, Event.CAST, Event.STRIKES, Event.STRUCK, Event.POWER_USED),
    *(Event.RINGS, Event.TURN_STARTS, Event.TURN_ENDS),
)

_MINION, _OWNER, _CARD, _NOTHING = Reach.MINION, Reach.OWNER, Reach.CARD, Reach(0)
_CHARACTER, _ANY = _MINION | _OWNER, _MINION | _OWNER | _CARD
_AIMED = _CHARACTER | Reach.LANE | Reach.EMPTY_LANE
# What an event's source and its victim can be, as its triggers run. The rest have only an owner.
_PARTIES = {
    Event.PLAYED: (_MINION | _CARD, _AIMED),
    Event.CAST: (_MINION | _CARD, _AIMED),
    Event.SUMMONED: (_MINION, _NOTHING),
    Event.DYING: (_ANY, _MINION),
    Event.DIED: (_NOTHING, _CARD),
    Event.DAMAGED: (_ANY, _CHARACTER),
    Event.HEALED: (_ANY, _CHARACTER),
    Event.STRIKES: (_MINION, _CHARACTER),
    Event.STRUCK: (_MINION, _CHARACTER),
    Event.DRAWN: (_CARD | Reach.HAND, _NOTHING),
    Event.DISCARDED: (_CARD, _NOTHING),
    Event.SPRUNG: (_CARD, _NOTHING),
    Event.POWER_USED: (_OWNER, _AIMED),
}
_SUBJECT_TYPES = {
    **dict.fromkeys((Event.SUMMONED, Event.DIED, Event.STRIKES), ("minion",)),
    **dict.fromkeys(
        (Event.PLAYED, Event.CAST, Event.DRAWN, Event.DISCARDED), ("minion", "spell", "trap")
    ),
    Event.SPRUNG: ("trap",),
}


class _Scene(NamedTuple):
    """What the words of an effect can stand for."""

    holder: str  # `minion`, `owner`, or the type of a card that stands in no lane
    anchors: dict[str, Reach]
    has_amount: bool = False


def _scene(effect: Effect, holder: str) -> _Scene:
    own = {"minion": _MINION, "owner": _OWNER}.get(holder, _CARD)
    anchors = {"self": _CARD if effect.when == "farewell" else own}
    if not (trigger := effect.trigger):
        return _Scene(holder, anchors)
    event, role, _ = trigger.happening
    event = Event.DYING if event == Event.DIED and trigger.subject.is_anchor else event
    source, victim = _PARTIES.get(event, (_OWNER, _NOTHING))
    that = victim if role == "victim" and effect.when != TrapEvent.OWNER_HIT else source
    if trigger.subject.owners and not trigger.subject.minions and isinstance(effect.when, Trigger):
        that = _OWNER
    has_amount = event in _COUNTED_EVENTS and effect.when != TrapEvent.OWNER_HIT
    return _Scene(holder, anchors | {"source": source, "victim": victim, "that": that}, has_amount)


def _lacking_lane(part: Part) -> str | None:
    """What the part speaks of, if only a minion has that."""
    if isinstance(part, Clause) and part.fact == "lit":
        return "whether it stands in the light"
    if isinstance(part, Selector) and part.anchor == "self":
        return None if part.near in (Near.ITSELF, Near.OWNER) else "its lane"
    return None


def _idle_part(part: Part, scene: _Scene, has_it: bool) -> str | None:
    holder = f"{'an' if scene.holder[0] in 'io' else 'a'} {scene.holder}"
    if scene.holder != "minion" and (what := _lacking_lane(part)):
        return f"{holder} stands in no lane, yet this speaks of {what}"
    if isinstance(part, Selector):
        if part.anchor == "it" and not has_it:
            return "no earlier step says what 'it' is"
        is_missing = scene.anchors.get(part.anchor or "") == _NOTHING
        return f"the event has no {part.anchor}" if is_missing else None
    if isinstance(part, Addend):
        if part.kind == Term.GIVEN and not scene.has_amount:
            return "only damage, healing and armour come with an amount"
        is_own = part.of == _SELF and part.stat <= Stat.WOUNDS and scene.holder != "minion"
        if is_own and (scene.holder != "owner" or part.stat == Stat.ATTACK):
            return f"{holder} has no {spelled(part.stat)} of its own, so this is 0"
        return None
    if part.kind == "chance" and part.percent == 100 * part.negated:
        return "the chance is 0"
    if part.fact == "my_turn" and not part.negated and scene.holder == "trap":
        return "a trap springs only on the enemy's turn"
    left, right = [side.constant for side in part.sides] or (None, None)
    is_fixed = left is not None and right is not None
    is_false = is_fixed and passes(left or 0, part.sign, right or 0) == part.negated
    return "the comparison never holds" if is_false else None


def _lacks_type(selector: Selector, types: tuple[str, ...]) -> bool:
    kinds = (found for found in selector.filters if isinstance(found, Printed) and found.is_type)
    return any(set(types).isdisjoint(found.words) for found in kinds)


def _idle_target(step: Step, scene: _Scene) -> str | None:
    selector = step.selector
    reach = scene.anchors.get(selector.anchor or "") if selector.is_anchor else None
    if reach is not None and step.to and not reach & step.do.reach:
        if selector.anchor != "self":
            return f"{spelled(step.do)!r} cannot act on what {selector.anchor!r} is in this event"
        if scene.holder == "minion":
            return "its minion has left before a Farewell Gift runs"
        return f"'self' is the {scene.holder}, which {spelled(step.do)!r} cannot act on"
    if step.keyword not in (None, *_OWNER_KEYWORDS) and (reach or selector.reach) == _OWNER:
        return f"an owner has no use for {spelled(step.keyword or Keyword.RUSH)!r}"
    if step.do in _STAT_VERBS and selector.zone == Zone.HAND and _lacks_type(selector, ("minion",)):
        return "only a minion gains anything in hand"
    taker = Side.FRIENDLY if selector_of(step.player) == MY_OWNER else Side.ENEMY
    if step.do == Verb.STEAL and selector.side == taker:
        return "what it moves is on that side already"
    if step.do == Verb.COPY and step.into == Into.SELF:
        if scene.anchors["self"] != _MINION:
            return "there is no minion of its own to become the copy"
        return "it copies itself onto itself" if step.to == Target.SELF else None
    return None


def _idle_origin(step: Step, scene: _Scene) -> str | None:
    if step.origin is None:
        return None
    if step.origin.is_anchor and scene.anchors.get(step.origin.anchor or "") == _OWNER:
        return f"{step.origin.anchor!r} is an owner here, and has no card to copy"
    types = {Verb.SUMMON: ("minion", "trap"), Verb.TRANSFORM: ("minion",)}.get(step.do)
    return (
        "only a minion can stand in a lane" if types and _lacks_type(step.origin, types) else None
    )


def _idle_numbers(step: Step, card: Card) -> str | None:
    fields = (step.do.needed | step.do.optional).intersection(NUMBERS)
    is_set = step.do in (Verb.SET_ATTACK, Verb.SET_HEALTH, Verb.SET_COST, Verb.WOUND)
    grows = step.do in (Verb.DAMAGE, Verb.SPLIT) and (
        step.lit_bonus or Keyword.CHARGE in card.keywords
    )
    is_zero = fields and all(getattr(step, field) == 0 for field in fields)
    return "it is 0" if is_zero and not (is_set or grows) else None


def _silent(trigger: Trigger, holder: str) -> str | None:
    """Why the trigger never fires."""
    (event, role, _), subject = trigger.happening, trigger.subject
    if holder == "trap" and subject.anchor:
        return "a trap is no party to an event"
    is_mine = subject.side == (Side.ENEMY if role == "victim" else Side.FRIENDLY)
    if holder == "trap" and event in _MOVERS_EVENTS and is_mine:
        return "a trap springs only on the enemy's turn"
    if subject.is_anchor and event in (Event.DRAWN, Event.DISCARDED, Event.SPRUNG):
        return "a trigger listens only from the board"
    types = _SUBJECT_TYPES.get(event, ("minion", "owner") if role == "victim" else ())
    is_owner = not subject.minions or (subject.is_anchor and holder == "owner")
    if types and (_lacks_type(subject, types) or (is_owner and "owner" not in types)):
        return f"only a {' or '.join(types)} {trigger.verb}"
    return None


def _idle_in(card: Card, effect: Effect, holder: str) -> Iterator[tuple[str, str | None]]:
    scene, has_it = _scene(effect, holder), False
    if isinstance(effect.when, Trigger):
        place = "when" if effect.place == "fire" else effect.place.removesuffix("steps") + "when"
        yield place, _silent(effect.when, holder)
        yield from ((place, _idle_part(part, scene, has_it)) for part in effect.when.parts())
    for place, step in walk(effect.steps, effect.place):
        for field, part in step.parts():
            yield f"{place}.{field}", _idle_part(part, scene, has_it)
        yield f"{place}.to", _idle_target(step, scene)
        yield f"{place}.from", _idle_origin(step, scene)
        yield (
            f"{place}.{'attack' if 'attack' in step.do.optional else 'amount'}",
            _idle_numbers(step, card),
        )
        if step.ability:
            is_own = step.selector == _SELF and holder == "owner"
            gets = "minion" if step.selector.minions and not is_own else "owner"
            yield from _idle_in(card, effect_of(step.ability, f"{place}.ability"), gets)
        has_it |= bool(step.to) or step.do in _NAMING_VERBS


def _idle_on_card(card: Card) -> Iterator[tuple[str, str | None]]:
    for effect in card.effects():
        yield from _idle_in(card, effect, spelled(card.type))
    in_hand = _Scene("card in hand", {})
    for field, part in card.own_parts():
        is_own_stat = isinstance(part, Addend) and card.type == CardType.MINION
        yield field, None if is_own_stat else _idle_part(part, in_hand, has_it=False)
    harms = any(step.do in (Verb.DAMAGE, Verb.HEAL, Verb.SPLIT) for _, step in card.placed_steps())
    for keyword in () if harms or card.type == CardType.MINION else card.keywords:
        if keyword in _HARMING_KEYWORDS:
            yield "keywords", f"{spelled(keyword)!r} needs a step that deals damage"


def idle_steps(card: Card) -> Iterator[str]:
    """A line for each, which starts with its place on the card."""
    first: dict[str, str] = {}
    for place, reason in _idle_on_card(card):
        if reason:
            first.setdefault(place, reason)
    return (f"{place}: has no effect here: {reason}" for place, reason in first.items())
