"""Every part of the card grammar, from its enums, and those that some cards use."""

from ninelives_env.cards.phrase_fields import requirement_of
from ninelives_env.cards.phrases import (
    ABILITY_WORDS,
    ANCHORS,
    FACTS,
    HAPPENINGS,
    SIGNS,
    STATES,
    Addend,
    Bound,
    Clause,
    Label,
    Printed,
    Selector,
    Side,
    State,
    Trigger,
)
from ninelives_env.cards.schema import TYPE_FIELDS
from ninelives_env.cards.steps import GRAMMAR, Step
from ninelives_env.engine.grammar import Near, OfClass, Pick, Stat, Term, Zone
from ninelives_env.engine.vocabulary import (
    DigSource,
    Duration,
    Into,
    Keyword,
    Modifier,
    Toward,
    TrapEvent,
)

# No phrase says these: the compiler or an item does.
_UNSAID = {"Zone.CARD", "Stat.LIGHTABLE", "Stat.ACTIVE", "Term.GATHERED", "Term.LIT"}
_UNSAID |= {"Term.OPTION", "Term.ROLLED", "Term.TOTAL"}
_ENUMS = (GRAMMAR, Keyword, Zone, Near, Pick, OfClass, Side, Stat, Term, Duration, Modifier)
_ENUMS += (Into, Toward, DigSource, TrapEvent)
_WORDS = {
    "anchor": ANCHORS,
    "event": HAPPENINGS,
    "sign": SIGNS,
    "fact": FACTS,
    "clause": ("fact", "chance", "exists", "compare", "negated", "and", "or"),
    "choice": (1, 2),
    "filter": ("label", "type or class", "keyword", "bound", "negated", "without", *ABILITY_WORDS),
    "amount": ("halved",),
    "trigger": ("other", "condition", "once_a_turn"),
    "grant": ("aura", "farewell", "trigger"),
    "dig": ("filtered",),
    "step": Step.model_fields,
    "card": {field for needed, optional, _ in TYPE_FIELDS.values() for field in needed | optional},
}


def _named(*members):
    return {f"{type(m).__name__}.{m.name}" for m in members if m is not None}


EVERY_PART = {f"{kind} {word}" for kind, words in _WORDS.items() for word in words}
EVERY_PART |= _named(*(member for members in _ENUMS for member in members)) - _UNSAID


def _of_filter(found):
    match found:
        case Bound():
            return {"filter bound", f"sign {found.sign}", *_named(found.stat)}
        case State():
            used = _named(STATES[found.word]) if found.word in STATES else {"filter keyword"}
        case Printed(words=(Label(), *_)):
            used = {"filter label"}
        case Printed(words=(word, *_)):
            used = {f"filter {word if word in ABILITY_WORDS else 'type or class'}"}
    return used | ({"filter negated"} if found.negated else set())


def _of_part(part):
    match part:
        case Selector():
            yield from _named(part.zone, part.near, part.pick, part.of_class, part.side)
            yield from (f"anchor {part.anchor}", f"choice {part.choice}")
            yield from ["filter without"] * bool(part.without)
            for found in part.filters:
                yield from _of_filter(found)
        case Addend():
            yield from _named(part.kind, part.stat if part.kind in (Term.STAT, Term.OWN) else None)
            yield from ["amount halved"] * part.halved
        case Clause():
            yield from (f"clause {part.kind}", f"fact {part.fact}", f"sign {part.sign}")
            yield from ["clause negated"] * part.negated


def _of_event(when):
    if isinstance(when, Trigger):
        yield f"event {when.verb}"
        yield from (f"trigger {field}" for field in _WORDS["trigger"] if getattr(when, field))
    elif isinstance(when, TrapEvent):
        yield from _named(when)


def _of_step(step):
    yield from _named(step.do, step.until, step.modifier, step.into, step.toward, step.source)
    yield from (f"step {field}" for field in step.model_fields_set)
    yield from ["dig filtered"] * bool(step.source and step.only)
    if requirement := requirement_of(step.condition):
        yield from ["clause or"] * (len(requirement.alternatives) > 1)
        yield from ("clause and" for clauses in requirement.alternatives if len(clauses) > 1)
    if step.ability:
        when = step.ability.when
        yield f"grant {'trigger' if isinstance(when, Trigger) else when}"
        yield from _of_event(when)


def parts_unused(cards):
    used = set()
    for card in cards:
        used |= _named(*card.keywords) | {f"card {f}" for f in card.model_fields_set}
        for when in (card.when, *(ability.when for ability in card.triggers)):
            used.update(_of_event(when))
        for _, step in card.placed_steps():
            used.update(_of_step(step), _named(step.keyword))
        for _, part in card.placed_parts():
            used.update(_of_part(part))
    return EVERY_PART - used
