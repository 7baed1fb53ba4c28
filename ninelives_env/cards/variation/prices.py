"""A rough idea of what any steps are worth to their player, in points of attack or health."""

from collections.abc import Iterable, Mapping

from ninecommon.validation import spelled

from ...engine.grammar import Event, Near, Pick, Stat, Term, Zone
from ...engine.verbs import Verb
from ...engine.vocabulary import Into, Keyword, Modifier
from ..phrase_fields import selector_of
from ..phrase_writer import PLAYER_STAT_WORDS
from ..phrases import Addend, Requirement, Selector, Side, Trigger
from ..steps import MOVING_VERBS, NUMBERS, ON_USE, Ability, Step
from .basic_steps import odds_and_worth
from .phrases import USUAL_SIZES

KEYWORD_POINTS = {
    **{Keyword.RUSH: 2.0, Keyword.CLAWS: 3.5, Keyword.NINE_LIVES: 2.5, Keyword.NEIGHBOURS: 1.5},
    **{Keyword.CHARGE: 2.0, Keyword.DOUBLE_STRIKE: 3.0, Keyword.POISON: 3.0, Keyword.IMMUNE: 8.0},
    **{Keyword.SHIELD: 2.0, Keyword.LIFESTEAL: 1.5, Keyword.PIERCE: 1.5, Keyword.STEALTH: 1.0},
    **{Keyword.ELUSIVE: 1.0, Keyword.DOCILE: -3.0},
}
# For each unit of a verb's numbers. A negative worth harms the target.
_POINTS = {
    **{Verb.REMOVE: -0.7, Verb.WAKE_UP: 2.0, Verb.DISCARD: -2.0, Verb.FETCH: 2.6, Verb.PICK: 0.0},
    **{Verb.RESURRECT: 7.0, Verb.DEPLOY: 6.0, Verb.SHUFFLE: -2.0, Verb.STEAL: -6.0},
    **{Verb.CREATE: 2.0, Verb.REVEAL: -0.3, Verb.GAIN_ARMOUR: 0.5, Verb.GAIN_MAX_PURR: 3.5},
    **{Verb.READY_POWER: 1.0, Verb.SET_ATTACK: 2.0, Verb.SET_HEALTH: 2.0, Verb.SET_COST: 3.0},
    **{Verb.SPLIT: -1.0, Verb.STRIKE: -4.0, Verb.WOUND: -3.0},
}
_MODIFIER_POINTS = {Modifier.POWER_COST: -1.0, Modifier.DOUBLE_SPELLS: 3.0}
_TWO_EDGED = (Verb.SET_ATTACK, Verb.SET_HEALTH, Verb.SWAP_STATS, Verb.MOVE, Verb.SWAP, Verb.COPY)
_SETTING = (Verb.SET_ATTACK, Verb.SET_HEALTH, Verb.SET_COST, Verb.WOUND)
_CARDS_IN = {Zone.HAND: 3.0, Zone.DECK: 15.0, Zone.FALLEN: 4.0, Zone.DUMP: 50.0, Zone.TOKENS: 5.0}
# How often in its minion's life a trigger runs. The others run about once.
_RUNS = {Event.TURN_ENDS: 1.6, Event.RINGS: 1.6, Event.DRAWN: 1.6, Event.DAMAGED: 1.6}
_RUNS |= {Event.PLAYED: 1.8, Event.STRIKES: 1.5, Event.DISCARDED: 0.2, Event.SPRUNG: 0.3}
_RUNS |= {Event.ARMOURED: 0.3, Event.HEALED: 0.4, Event.DUG: 0.4, Event.DYING: 0.6}
_USUAL_BODY = 8.0


def _breadth(selector: Selector) -> float:
    """How many things it usually finds."""
    passing = 0.55 ** (len(selector.filters) + bool(selector.of_class))
    if selector.choice or selector.is_anchor or selector.near in (Near.OWNER, Near.LANE):
        return passing**0.5
    if selector.near:
        return passing * {Near.OPPOSITE: 0.65, Near.BESIDE: 1.0}.get(selector.near, 2.0)
    a_side = _CARDS_IN.get(selector.zone, 0.5 if selector.zone == Zone.TRAPS else 1.9)
    if selector.zone == Zone.BOARD:
        a_side = a_side * selector.minions + selector.owners
    found = passing * a_side * (2 if selector.side == Side.BOTH else 1)
    return found if selector.pick == Pick.ALL else min(found, 0.8 * selector.count)


def _side(selector: Selector) -> int:
    """1 for the player's own side, -1 for the enemy's, 0 for either or both."""
    if selector.anchor == "self" and selector.side == Side.BOTH:
        return 1
    return {Side.FRIENDLY: 1, Side.ENEMY: -1}.get(selector.side, 0)


def _usual(addend: Addend) -> float:
    size = {Term.CONSTANT: 1.0, Term.DIE: (addend.size - 1) / 2}.get(addend.kind, 2.5)
    if addend.of and addend.kind == Term.COUNT:
        size = _breadth(addend.of)
    elif addend.of and not addend.of.minions:
        size = USUAL_SIZES.get(PLAYER_STAT_WORDS.get(addend.stat, ""), 2)
    elif addend.of:
        size = _breadth(addend.of) * (1 if addend.stat == Stat.WOUNDS else 3)
    return addend.times * size / (1 + addend.halved)


def _size(step: Step) -> float:
    fields = [field for field in NUMBERS if field in step.do.needed | step.do.optional]
    if not fields or step.do in _SETTING:
        return 1.0
    return sum(_usual(addend) for field in fields for addend in step.number(field).addends)


def odds_of(requirement: Requirement | None) -> float:
    if requirement is None:
        return 1.0
    return min(0.85, sum(0.55 ** len(clauses) for clauses in requirement.alternatives))


def _runs(when: Trigger | str) -> float:
    if not isinstance(when, Trigger):
        return 0.6 if when == "farewell" else 1.0
    parties = [party for party in (when.subject, when.other) if party]
    runs = _RUNS.get(when.happening.event, 1.0) * odds_of(when.condition)
    runs *= 0.7 ** sum(len(party.filters) for party in parties)
    runs *= 1.6 if when.subject.side == Side.BOTH and not when.subject.anchor else 1
    return min(runs, 1.2) if when.once_a_turn else runs


class Pricer:
    def __init__(self, bodies: Mapping[str, int]) -> None:
        """`bodies` holds the attack plus health of the minions that steps may name."""
        self._bodies = bodies

    def _points(self, step: Step) -> float:
        """What it does for one target, or against it."""
        if step.ability:
            return self.ability(step.ability) * (2 if step.selector.owners else 1)
        if step.modifier is not None:
            lasts = 1 if step.until or step.modifier == Modifier.HEALING_HARMS else 1.5
            return _MODIFIER_POINTS.get(step.modifier, 1.0) * lasts
        points = _POINTS.get(step.do, odds_and_worth(spelled(step.do))[1])
        if step.do == Verb.GIVE and step.keyword is not None:
            return KEYWORD_POINTS[step.keyword] * (1 + step.selector.owners)
        if step.do == Verb.SUMMON or (step.do == Verb.CREATE and step.into == Into.BOARD):
            points = 0.9 * self._bodies.get(step.card or "", _USUAL_BODY)
        elif step.do in (Verb.STEAL, Verb.SHUFFLE) and step.selector.zone == Zone.BOARD:
            points = 2 * points - 2
        elif step.do == Verb.SET_HEALTH and step.selector.owners:
            points = 30.0
        return points * (_breadth(step.origin) if step.origin else 1)

    def _acting(self, step: Step) -> float:
        if step.options:
            worths = [self.steps(option) for option in step.options]
            is_chosen = step.do == Verb.CHOOSE_ONE
            return max(worths) + 0.7 if is_chosen else sum(worths) / len(worths)
        if step.steps:
            return self.steps(step.steps) * _size(step)
        selector, side = step.selector, _side(step.selector)
        targets = min(_breadth(selector), 1) if step.do == Verb.SPLIT else _breadth(selector)
        points = self._points(step) * _size(step) * targets
        if step.do in MOVING_VERBS and step.do != Verb.SHUFFLE:
            points = abs(points) * _side(selector_of(step.player))
        elif step.do in _TWO_EDGED or not side:
            points = abs(points) * (1 if side or selector.choice or selector.anchor else 0.4)
        else:
            points *= side
        return points * (1 if step.until in (None, *ON_USE) else 0.5)

    def steps(self, steps: Iterable[Step]) -> float:
        points = 0.0
        for step in steps:
            odds = odds_of(step.requirement)
            points += odds * self._acting(step) + (1 - odds) * self.steps(step.otherwise)
        return points

    def ability(self, ability: Ability) -> float:
        return _runs(ability.when) * self.steps(ability.steps)
