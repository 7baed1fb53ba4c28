"""Steps that are allowed, and yet can never do anything. They are seldom what was meant."""

from collections.abc import Iterator

from ninecommon.validation import spelled

from ..engine.grammar import Near, Stat, Zone
from ..engine.verbs import Reach, Verb
from ..engine.vocabulary import CardType, Keyword, TrapEvent
from .effect_rules import Effect
from .phrases import Addend, Clause, Part, Selector, Side
from .schema import Card
from .steps import MAKING_VERBS, Step, walk

_STRIKERLESS = (TrapEvent.SPELL_CAST, TrapEvent.BELL)
_NAMING_PLAYER_VERBS = (Verb.DRAW, Verb.SUMMON, Verb.CREATE)


def _needs_a_lane(field: str, part: Part) -> str | None:
    """What the part speaks of, if only a minion has that."""
    if isinstance(part, Clause) and part.fact == "lit":
        return "the light"
    if isinstance(part, Addend) and part.of and part.of.is_anchor and part.of.anchor == "self":
        return "its own attack or health" if part.stat <= Stat.WOUNDS else None
    if isinstance(part, Selector) and part.anchor == "self" and part.near != Near.OWNER:
        return (
            "itself" if part.is_anchor and field == "to" else None if part.is_anchor else "its lane"
        )
    return None


def _idle_target(step: Step) -> str | None:
    reach = step.selector.reach
    if step.keyword is not None and reach == Reach.OWNER and step.keyword not in (
        Keyword.IMMUNE, Keyword.SHIELD, Keyword.ELUSIVE, Keyword.STEALTH,
    ):  # fmt: skip
        return f"an owner has no use for {spelled(step.keyword)!r}"
    if (
        step.do == Verb.STEAL
        and not step.selector.is_anchor
        and step.selector.side == Side.FRIENDLY
        and "player" not in step.model_fields_set
    ):
        return "what it steals is the player's already"
    return None


def _idle_in(card: Card, effect: Effect, is_granted: bool) -> Iterator[str]:
    has_it = False
    for place, step in walk(effect.steps, effect.place):
        reasons = {"to": _idle_target(step)}
        for field, part in step.parts():
            anchor = part.anchor if isinstance(part, Selector) else None
            if (
                card.type != CardType.MINION
                and not is_granted
                and (what := _needs_a_lane(field, part))
            ):
                reasons[field] = (
                    f"a {spelled(card.type)} stands in no lane, yet this speaks of {what}"
                )
            elif anchor == "it" and not has_it:
                reasons[field] = "no earlier step says what 'it' is"
            elif anchor == "that" and effect.when in _STRIKERLESS and field == "to":
                reasons[field] = "no minion sets this trap off"
        selector = step.selector
        if (
            effect.when == "farewell"
            and selector.is_anchor
            and selector.anchor == "self"
            and step.do != Verb.PICK
        ):
            reasons["to"] = "its minion has left before a Farewell Gift runs"
        if effect.when == "aura" and step.do != Verb.CHANGE_COST and selector.zone == Zone.HAND:
            reasons["to"] = "an aura changes nothing in a hand but costs"
        if (
            step.do not in MAKING_VERBS
            and step.do in (Verb.DAMAGE, Verb.HEAL, Verb.DRAW)
            and step.amount == 0
        ):
            if not (step.lit_bonus or Keyword.CHARGE in card.keywords):
                reasons["amount"] = "it is 0"
        yield from (f"{place}.{f}: has no effect here: {why}" for f, why in reasons.items() if why)
        has_it |= bool(step.to) or step.do in _NAMING_PLAYER_VERBS


def idle_steps(card: Card) -> Iterator[str]:
    """A line for each, which starts with its place on the card."""
    for effect in card.effects():
        for each in effect.with_granted():
            yield from _idle_in(card, each, is_granted=each is not effect)
