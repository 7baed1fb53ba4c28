"""From card definitions to the integer tables that the engine interprets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ninecommon.validation import spelled

from ..engine.constants import MAX_OPTIONS, STEPS_PER_MOVE
from ..engine.grammar import (
    NAMES_MADE,
    NAMES_RESULTS,
    NAMES_TARGETS,
    Anchor,
    Event,
    Pick,
    Term,
    Zone,
)
from ..engine.tables import ABILITY, CLASSES, FIRST_CARD, FIRST_ITEM, POOL, STEP
from ..engine.verbs import Verb
from ..engine.vocabulary import AURA, ECHO, CardType, Into, Modifier, Target, TrapEvent
from .aura_inputs import changes_read_by
from .effect_rules import Effect
from .kit import LITTLE_MIRROR, MAGNET
from .lowering import LOAN, lowered
from .parts import Parts, Table
from .phrase_fields import amount_of, requirement_of
from .phrase_reader import selector_named, trigger_named
from .phrases import POOL_ZONES, Addend, Amount, Clause, Printed, Requirement, Selector, constant
from .schema import Card, Settings
from .steps import MOVING_VERBS, NUMBERS, ON_USE, Step

_ROWS_PER_EFFORT = 256  # a step that searches the pool counts as one more for each
_DESTINATIONS: dict[Verb, int] = {
    **dict.fromkeys((Verb.SUMMON, Verb.RESURRECT, Verb.DEPLOY), Into.BOARD),
    **dict.fromkeys((Verb.CREATE, Verb.FETCH), Into.HAND),
    Verb.SHUFFLE: Into.DECK,
}
_RESULT_VERBS = (*MOVING_VERBS, Verb.DISCARD, Verb.DRAW, Verb.COPY, Verb.RETURN_TO_HAND)


def _is_option(kind: Term, index: int) -> Requirement:
    return Requirement(
        ((Clause("compare", sides=(Amount((Addend(kind),)), constant(index)), sign="="),),)
    )


def _origin(step: Step) -> Selector:
    """Where only a minion will do, a random pick is among the minions."""
    origin = step.origin
    names_type = any(isinstance(f, Printed) and "trap" in f.words for f in origin.filters)
    if step.do in (Verb.SUMMON, Verb.TRANSFORM) and origin.pick and not names_type:
        return replace(origin, filters=(*origin.filters, Printed(("minion",))))
    return origin


def _names_it(step: Step) -> int:
    if step.do in (Verb.SUMMON, Verb.CREATE):
        return NAMES_MADE
    if step.do in _RESULT_VERBS:
        return NAMES_RESULTS
    keeps_it = step.selector == Selector(anchor="it") or step.do in (Verb.SPLIT, Verb.STRIKE)
    return NAMES_TARGETS if step.to and not keeps_it else 0


class _Compiler:
    def __init__(
        self, rows: Sequence[Card], settings: Settings, row_of: Callable[[str], int], extended: bool
    ) -> None:
        self.parts = Parts(rows, settings.lanes)
        self.steps, self.abilities = Table("steps", STEP), Table("abilities", ABILITY)
        self.row_of, self.search_effort = row_of, len(rows) // _ROWS_PER_EFFORT
        self.extended = extended
        # Of the card and the effect at hand.
        self.row, self.that, self.in_aura = 0, Anchor.SOURCE, False
        self.granted: list[Step] = []

    def _aim(self, step: Step) -> dict[str, int]:
        """Its target, and the verb's own word."""
        selector, detail = (
            step.selector,
            step.keyword or step.source or step.toward or step.modifier or 0,
        )
        if step.do == Verb.CHANGE_COST:
            only = [Printed((spelled(step.only),))] if step.only else []
            selector = replace(selector, filters=(*selector.filters, *only))
            kinds = [k for k in CardType if selector.filters == (Printed((spelled(k),)),)]
            is_plain = replace(selector, filters=()) == Selector(Zone.HAND, selector.side)
            is_public = is_plain and (kinds or not selector.filters) and step.until not in ON_USE
            if self.in_aura and is_public and not _reads_target(step):
                selector = Selector(side=selector.side, minions=False, owners=True)
                detail = kinds[0] if kinds else 0
        elif step.do == Verb.SPLIT:
            selector = replace(selector, pick=Pick.RANDOM, count=1)
        elif step.ability or (step.do == Verb.DIG and step.only):
            self.granted.append(step)
            detail = detail if step.do == Verb.DIG else len(self.granted) - 1
        elif step.card:
            detail = self.row_of(step.card)
        verb = Verb.DISCARD if step.do == Verb.DESTROY and selector.zone == Zone.TRAPS else step.do
        return {"verb": verb, "target": self.parts.selector(selector, self.that), "detail": detail}

    def _fields(self, step: Step) -> dict[str, int]:
        fields = self._aim(step)
        fields |= {field: self.parts.number(step.number(field), self.that) for field in NUMBERS}
        if step.do == Verb.DIG:
            fields["amount"] = len(self.granted) if step.only else 0
        if step.origin:
            fields["origin"] = self.parts.selector(_origin(step), self.that)
        return fields | {
            "per_target": _reads_target(step),
            "lit_bonus": step.lit_bonus,
            "into": step.into or _DESTINATIONS.get(step.do, 0),
            "for_enemy": step.player == Target.ENEMY_OWNER,
            "until": step.until or 0,
            "names_it": _names_it(step) * self.extended,
        }

    def _add(self, **fields: int) -> dict[str, int]:
        return self.steps.rows[self.steps.add(**{"effort": 1} | fields)]

    def _jump(self, row: dict[str, int], field: str, start: int) -> None:
        """Make the step that was added before `start` pass over all added since."""
        row[field] = len(self.steps.rows) - start

    def _options(self, step: Step) -> None:
        kind = Term.OPTION if step.do == Verb.CHOOSE_ONE else Term.ROLLED
        exits = []
        for index, option in enumerate(step.options):
            test = self._add(
                verb=Verb.GROUP, condition=self.parts.condition(_is_option(kind, index), self.that)
            )
            start = len(self.steps.rows)
            self._block(option)
            exits.append((self._add(verb=Verb.SKIP), len(self.steps.rows)))
            self._jump(test, "skip", start)
        for row, start in exits:
            self._jump(row, "detail", start)

    def _step(self, step: Step) -> None:
        if step.do < Verb.GROUP:
            head = self._add(**self._fields(step))
        else:
            amount = constant(len(step.options)) if step.options else step.number("amount")
            head = self._add(verb=step.do, amount=self.parts.number(amount, self.that))
        head["condition"] = self.parts.condition(step.requirement, self.that)
        if not step.is_basic:
            searches = sum(
                isinstance(p, Selector) and p.zone in POOL_ZONES for _, p in step.parts()
            )
            rounds = step.amount if isinstance(step.amount, int) and step.origin else 1
            head["effort"] += min(
                (searches + bool(step.only)) * rounds * self.search_effort, STEPS_PER_MOVE
            )
        start = len(self.steps.rows)
        self._block(step.steps)
        self._options(step)
        if step.do == Verb.REPEAT:
            self._add(verb=Verb.AGAIN, detail=start - len(self.steps.rows) - 1)
            self._jump(head, "detail", start)
        leave = self._add(verb=Verb.SKIP) if step.otherwise else {}
        self._jump(head, "skip", start)
        start = len(self.steps.rows)
        self._block(step.otherwise)
        self._jump(leave, "detail", start)

    def _block(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._step(lowered(step, self.in_aura))

    def _effect(self, effect: Effect) -> tuple[int, int]:
        trigger, first = effect.trigger, len(self.steps.rows)
        is_victim = (
            trigger and trigger.happening.subject == "victim" and effect.when != TrapEvent.OWNER_HIT
        )
        self.that, self.in_aura = (
            Anchor.VICTIM if is_victim else Anchor.SOURCE,
            effect.when == "aura",
        )
        self._block(effect.steps)
        return first, len(self.steps.rows)

    def _ability(self, effect: Effect, **flags: int) -> int:
        """Gives its Event."""
        if effect.when == "farewell":
            effect = effect._replace(when=trigger_named("self dies"))
        fields = dict(zip(("first_step", "end"), self._effect(effect), strict=True))
        event = Event.AURA
        fields["reads"] = changes_read_by(effect.steps) if effect.when == "aura" else 0
        if trigger := effect.trigger:
            event, role, _ = trigger.happening
            if effect.when == TrapEvent.OWNER_HIT:
                event = Event.OWNER_HIT
            elif event == Event.RINGS and flags.get("is_trap"):
                event = Event.RINGING
            elif event == Event.DIED and trigger.subject.is_anchor:  # it must hear before it leaves
                event = Event.DYING
            roles = ("victim", "source") if role == "victim" else ("source", "victim")
            for field, party in zip(roles, (trigger.subject, trigger.other), strict=True):
                fields[field] = self.parts.selector(party, self.that) if party else 0
            fields["condition"] = self.parts.condition(trigger.condition, self.that)
            fields["once_a_turn"] = trigger.once_a_turn
        self.abilities.add(card=self.row, event=event, **fields, **flags)
        return event

    def _granted_abilities(self) -> None:
        for step in self.granted:  # which grows, if they grant others
            if step.ability:
                self._ability(
                    Effect("", step.ability.steps, step.ability.when),
                    once=step.until in ON_USE,
                    is_loan=step.ability is LOAN,
                )
            else:
                only = step.only
                if isinstance(only, CardType):
                    only = Selector(Zone.DUMP, filters=(Printed((spelled(only),)),))
                source = self.parts.selector(replace(only, zone=Zone.DECK), self.that)
                self.abilities.add(card=self.row, event=Event.DIG_FILTER, source=source)

    def _choices(self, card: Card) -> dict[str, Any]:
        choices = [
            self.parts.described(choice, Anchor.SOURCE) if choice else 0
            for pair in card.choices
            for choice in pair
        ]
        options = len(choices) // 2 if len(choices) > 2 else 0
        lane = Target.CHOSEN_MOVABLE_FRIEND if card is MAGNET else Target.CHOSEN_EMPTY_LANE
        in_lane = card.type == CardType.MINION or card is MAGNET
        aim = 0 if options else choices[0]
        return {
            "aim": self.parts.described(selector_named(lane), Anchor.SOURCE) if in_lane else aim,
            "in_lane": in_lane,
            "asks": bool(options or any(choices[not in_lane :])),
            "options": options,
            "choices": choices + [0] * (2 * MAX_OPTIONS - len(choices)),
            "special": bool(options or card.needs or card is LITTLE_MIRROR),
        }

    def card(self, row: int, card: Card) -> dict[str, Any]:
        self.row, self.granted = row, []
        first_step, first_farewell = self._effect(Effect("", card.purrcry + card.cast, "play"))
        end = self._effect(Effect("", card.farewell, "farewell"))[1]
        effects = [e for e in card.effects() if e.place not in ("purrcry", "cast", "farewell")]
        if card.type == CardType.TRAP and not effects:
            effects = [Effect("fire", (), card.when)]
        if card.spell_damage:
            boost = Step.model_construct(
                do=Verb.BOOST, modifier=Modifier.SPELL_DAMAGE, amount=card.spell_damage
            )
            effects.append(Effect("", (boost,), "aura"))
        first_ability = len(self.abilities.rows)
        events = {self._ability(effect, is_trap=card.type == CardType.TRAP) for effect in effects}
        first_granted = len(self.abilities.rows)
        self._granted_abilities()
        return self._choices(card) | {
            **{
                name: getattr(card, name)
                for name in ("type", "cost", "attack", "health", "card_class")
            },
            **{
                name: self.parts.condition(requirement_of(getattr(card, name)), Anchor.SOURCE)
                for name in ("cheaper_if", "needs")
            },
            "cheaper_by": self.parts.number(amount_of(card.cheaper_by or 0), Anchor.SOURCE),
            "needs_spell": card is LITTLE_MIRROR,
            "keywords": [keyword in card.keywords for keyword in range(ECHO + 1)],
            "traits": sum({1 << keyword for keyword in card.keywords if keyword > ECHO}),
            "standing": (Event.AURA in events) << AURA,
            "heard": sum(1 << event for event in events),
            "first_step": first_step,
            "first_farewell": first_farewell,
            "end": end,
            "first_ability": first_ability,
            "first_granted": first_granted,
        }


def _reads_target(step: Step) -> bool:
    amounts = (getattr(step, field) for field in NUMBERS)
    return any(a.kind == Term.OWN for n in amounts if isinstance(n, Amount) for a in n.addends)


def granting_steps(
    rows: Sequence[Card], settings: Settings, row_of: Callable[[str], int], row: int
) -> list[Step]:
    """The steps behind the abilities that one row grants, as the engine numbers them."""
    compiler = _Compiler(rows, settings, row_of, extended=True)
    compiler.card(row, rows[row - 1])
    return compiler.granted


def compile_table(
    rows: Sequence[Card], settings: Settings, items: Sequence[int], row_of: Callable[[str], int]
) -> np.ndarray:
    """`rows` holds the definitions from row 1 on, and `items` says which are in play.

    Gives one POOL record.
    """
    table = POOL.zeros()
    pool = table[0]
    for name, value in settings:
        if name in POOL.dtype.fields and name != "items":
            pool[name] = value
    pool["item_count"] = len(items)
    pool["items"][: len(items)] = [FIRST_ITEM + index for index in items]
    classes = [card.card_class for card in rows[FIRST_CARD - 1 :] if not card.token]
    first_collectible = len(rows) + 1 - len(classes)
    pool["class_start"] = first_collectible + np.searchsorted(classes, range(CLASSES + 2))
    pool["extended"] = extended = not all(card.is_basic for card in rows)
    compiler = _Compiler(rows, settings, row_of, extended)
    cards = [compiler.card(row, card) for row, card in enumerate(rows, start=1)]
    compiler.parts.write(pool, compiler.steps, compiler.abilities)
    for field in cards[0]:
        pool["cards"][field][1 : len(cards) + 1] = [card[field] for card in cards]
    return table
