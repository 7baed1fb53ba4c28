"""The columns that version 2 adds to the card table: what a card's stand-in leaves out."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ninecommon.validation import name_key, spelled

from ..engine.constants import MAX_OPTIONS
from ..engine.grammar import GREATER, LESS, Near, Pick, Stat, Term, Zone
from ..engine.verbs import Verb
from ..engine.vocabulary import Duration, Into, Keyword, Modifier, Target
from .phrase_fields import If
from .phrases import (
    HAPPENINGS,
    KEYWORDS,
    SIGNS,
    Addend,
    Bound,
    Clause,
    Filter,
    Label,
    Printed,
    Selector,
    Side,
    Trigger,
    labels_in,
)
from .row_sets import label_keys
from .schema import Card, Step
from .stand_ins import stand_in_steps
from .typical import typical_amount, typical_number

LATER_KEYWORDS = tuple(keyword for keyword in Keyword if keyword > Keyword.ECHO)
TAG_COLUMNS = 12

_EVENTS = sorted({happening.event for happening in HAPPENINGS.values()})
_VERBS = tuple(verb for verb in Verb if Verb.TRANSFORM < verb < Verb.SKIP and verb != Verb.GROUP)
_ZONES = {
    **{zone: f"in_{spelled(zone)}" for zone in (Zone.HAND, Zone.DECK, Zone.TRAPS, Zone.FALLEN)},
    **dict.fromkeys((Zone.DUMP, Zone.TOKENS), "in_pool"),
    **dict.fromkeys((Zone.PLAYED, Zone.PLAYED_BEFORE, Zone.DIED), "in_history"),
}
_PICKS = {Pick.HIGHEST: "picks_highest", Pick.LOWEST: "picks_lowest"}
_PICKS |= dict.fromkeys((Pick.FIRST, Pick.LAST), "picks_end")
_TERMS = {Term.COUNT: "by_count", Term.DIE: "by_chance", Term.GIVEN: "by_event", Term.OWN: "by_its"}
_BOUNDED = (Stat.ATTACK, Stat.HEALTH, Stat.COST)
_AIMS = {
    **dict.fromkeys((Verb.DAMAGE, Verb.DESTROY, Verb.SILENCE, Verb.SLEEP), "harms"),
    **dict.fromkeys((Verb.HEAL, Verb.BUFF, Verb.GIVE), "helps"),
    Verb.RETURN_TO_HAND: "harms",
}

# Each column with its typical large value. A trained bot knows them by place, so new ones go last.
_ABILITY_COLUMNS = {
    **dict.fromkeys(("grants_aura", "grants_farewell", "grants_trigger"), 1),
    **dict.fromkeys(("hears_self", "hears_friend", "hears_enemy", "once_a_turn"), 1),
}
_STANDING_COLUMNS = {
    **_ABILITY_COLUMNS,
    **dict.fromkeys(map(spelled, LATER_KEYWORDS), 1),
    "spell_damage": 2,
    **{f"{role}_{n}": 1 for role in ("tag", "wants_tag") for n in range(TAG_COLUMNS)},
}
ABILITY_WIDTH, STANDING_WIDTH = len(_ABILITY_COLUMNS), len(_STANDING_COLUMNS)
GRAMMAR_COLUMNS: dict[str, int] = {
    **_STANDING_COLUMNS,
    **{f"on_{spelled(event)}": 1 for event in _EVENTS},
    **{spelled(verb): 3 if "amount" in verb.needed | verb.optional else 1 for verb in _VERBS},
    **{f"gives_{spelled(keyword)}": 1 for keyword in LATER_KEYWORDS},
    **{f"boosts_{spelled(modifier)}": 2 for modifier in Modifier},
    **{f"until_{spelled(until)}": 1 for until in Duration if until > Duration.END_OF_TURN},
    **{f"into_{spelled(into)}": 1 for into in Into if into > Into.SELF},
    **dict.fromkeys((*_ZONES.values(), "enemy_cards", "for_enemy"), 1),
    **dict.fromkeys((*_PICKS.values(), "second_choice", "beside", "same_again"), 1),
    **dict.fromkeys(
        ("filter_kind", "filter_keyword", "filter_state", "filter_name", "filter_not"), 1
    ),
    **{f"{spelled(stat)}_at_{end}": 6 for stat in _BOUNDED for end in ("least", "most")},
    **dict.fromkeys((*_TERMS.values(), "by_card_stat", "by_player_stat"), 1),
    **{f"if_{kind}": 1 for kind in ("combo", "my_turn", "chance", "exists", "compare", "else")},
    **dict.fromkeys(("needs", "cheaper_if"), 1),
    **{f"option_{n}_{aim}": 4 for n in range(MAX_OPTIONS) for aim in ("harms", "helps", "gains")},
}


def _tag_columns(role: str, tag: str) -> list[str]:
    """Two of them, by a hash, so that a tag keeps its columns whatever else the pool holds."""
    number = int.from_bytes(hashlib.sha256(name_key(tag).encode()).digest()[:4])
    step, first = divmod(number, TAG_COLUMNS)
    second = (first + 1 + step % (TAG_COLUMNS - 1)) % TAG_COLUMNS
    return [f"{role}_{first}", f"{role}_{second}"]


def _filter_flags(found: Filter) -> Iterator[str]:
    if isinstance(found, Bound):
        return
    if isinstance(found, Printed):
        yield from ("filter_kind" for word in found.words if not isinstance(word, Label))
    else:
        yield "filter_keyword" if found.word in KEYWORDS else "filter_state"
    if found.negated:
        yield "filter_not"


def _selector_flags(selector: Selector) -> Iterator[str]:
    facts = {
        _ZONES.get(selector.zone, ""): selector.zone in _ZONES,
        _PICKS.get(selector.pick, ""): selector.pick in _PICKS,
        "enemy_cards": selector.zone in _ZONES and selector.side == Side.ENEMY,
        "second_choice": selector.choice == 2,
        "beside": selector.near in (Near.BESIDE, Near.AROUND),
        "same_again": selector.anchor in ("it", "chosen", "second"),
        "filter_kind": bool(selector.of_class),
    }
    yield from (name for name, holds in facts.items() if holds)
    for found in selector.filters:
        yield from _filter_flags(found)


def _part_flags(part: Selector | Addend | Clause) -> Iterator[str]:
    if isinstance(part, Selector):
        yield from _selector_flags(part)
    elif isinstance(part, Clause):
        if part.fact not in ("gathering", "lit"):
            yield f"if_{part.fact or part.kind}"
    elif part.kind in _TERMS:
        yield _TERMS[part.kind]
    elif part.of:
        yield "by_card_stat" if part.of.minions else "by_player_stat"


def _bounds(selector: Selector) -> Iterator[tuple[str, int]]:
    for bound in selector.filters:
        if isinstance(bound, Bound) and bound.stat in _BOUNDED and bound.sign != "!=":
            sign, amount = SIGNS[bound.sign], typical_amount(bound.amount)
            if not sign & LESS:
                yield f"{spelled(bound.stat)}_at_least", amount + (sign == GREATER)
            if not sign & GREATER:
                yield f"{spelled(bound.stat)}_at_most", amount - (sign == LESS)


def _trigger_flags(trigger: Trigger) -> Iterator[str]:
    yield f"on_{spelled(trigger.happening.event)}"
    if trigger.subject.anchor == "self":
        yield "hears_self"
    else:
        sides = {"hears_friend": Side.FRIENDLY, "hears_enemy": Side.ENEMY}
        yield from (name for name, side in sides.items() if trigger.subject.side & side)
    if trigger.once_a_turn:
        yield "once_a_turn"


def _describe_step(step: Step) -> Counter[str]:
    found = Counter[str]()
    if step.do in _VERBS:
        found[spelled(step.do)] = typical_number(step, "amount")
    if step.modifier is not None:
        found[f"boosts_{spelled(step.modifier)}"] = typical_number(step, "amount")
    if step.do == Verb.GIVE and step.keyword in LATER_KEYWORDS:
        found[f"gives_{spelled(step.keyword)}"] = 1
    if step.until and step.until > Duration.END_OF_TURN:
        found[f"until_{spelled(step.until)}"] = 1
    if step.into and step.into > Into.SELF:
        found[f"into_{spelled(step.into)}"] = 1
    if step.ability:
        when = step.ability.when
        found[f"grants_{'trigger' if isinstance(when, Trigger) else when}"] = 1
    found.update(if_else=bool(step.otherwise), for_enemy=step.player != Target.MY_OWNER)
    for index, option in enumerate(step.options if step.do == Verb.CHOOSE_ONE else ()):
        for plain in stand_in_steps(option):
            fields = ("attack", "health") if plain.do == Verb.BUFF else ("amount",)
            size = sum(abs(typical_number(plain, field)) for field in fields)
            found[f"option_{index}_{_AIMS.get(plain.do, 'gains')}"] += size
    return found


def _describe(card: Card, tags: set[str]) -> dict[str, int]:
    """Steps add up. A flag for a part of a phrase is 1 however often it is met."""
    flags = {spelled(keyword) for keyword in card.keywords if keyword in LATER_KEYWORDS}
    flags.update(column for tag in card.tags for column in _tag_columns("tag", tag))
    flags.update(
        name for name in ("needs", "cheaper_if") if getattr(card, name) not in (None, If())
    )
    found = Counter(spell_damage=card.spell_damage)
    for effect in (each for own in card.effects() for each in own.with_granted()):
        flags.update(_trigger_flags(effect.trigger) if effect.trigger else ())
    for _, step in card.placed_steps():
        found.update(_describe_step(step))
    bounds: dict[str, int] = {}
    for _, part in card.placed_parts():
        flags.update(_part_flags(part))
        for label in labels_in(part):
            tag = next((key for key in label_keys(label) if key in tags), None)
            flags.update(_tag_columns("wants_tag", tag) if tag else ["filter_name"])
        bounds.update(_bounds(part) if isinstance(part, Selector) else ())
    return {**found, **bounds, **dict.fromkeys(flags, 1)}


def grammar_table(rows: Sequence[Card]) -> np.ndarray:
    """int32 (1 + len(rows), len(GRAMMAR_COLUMNS)). Row 0, no card, is all zeros."""
    table = np.zeros((len(rows) + 1, len(GRAMMAR_COLUMNS)), np.int32)
    place = {name: column for column, name in enumerate(GRAMMAR_COLUMNS)}
    tags = {name_key(tag) for card in rows for tag in card.tags}
    for row, card in enumerate(rows, start=1):
        for name, value in _describe(card, tags).items():
            table[row, place[name]] = value
    return table
