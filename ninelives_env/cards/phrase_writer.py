"""Phrases in the one spelling that `phrase_reader.py` reads back the same."""

from ninecommon.validation import spelled

from ..engine.grammar import Near, OfClass, Pick, Stat, Term, Zone
from .phrase_reader import read_selector, whole
from .phrases import (
    ENEMY_OWNER,
    MY_OWNER,
    PLAYER_STATS,
    POOL_ZONES,
    TYPE_WORDS,
    Addend,
    Amount,
    Bound,
    Clause,
    Filter,
    Label,
    Printed,
    Requirement,
    Selector,
    Side,
    State,
    Trigger,
    is_trailing,
)

PLAYER_STAT_WORDS = {stat: word for word, stat in PLAYER_STATS.items()}
_SIDES = {Side.FRIENDLY: "friendly", Side.ENEMY: "enemy", Side.BOTH: ""}
_HOLDERS = {Side.FRIENDLY: "my", Side.ENEMY: "enemy", Side.BOTH: "each"}
_NEARS = {Near.BESIDE: "beside", Near.OPPOSITE: "opposite", Near.AROUND: "around"}
_OF_CLASS = {
    OfClass.ANY: "",
    OfClass.MY_CLASS: "of my class",
    OfClass.ENEMY_CLASS: "of enemy class",
    OfClass.OTHER_CLASS: "of another class",
}
_TURN_ZONES = {
    Zone.PLAYED: "played this turn",
    Zone.PLAYED_BEFORE: "played last turn",
    Zone.DIED: "died this turn",
}


def joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _word(word: str, after_label: bool) -> str:
    """A tag goes in quotes if it would be misread without."""
    if not isinstance(word, Label):
        return word
    try:
        (read,) = whole(read_selector, word).filters
        is_plain = isinstance(read, Printed) and isinstance(read.words[0], Label)
        is_plain = is_plain and read == Printed((word,)) and word[0].isupper()
    except ValueError:
        is_plain = False
    return word if is_plain and not after_label else in_quotes(word)


def _filter(found: Filter, after_label: bool) -> str:
    if isinstance(found, Bound):
        amount = write_amount(found.amount)
        amount = f"({amount})" if " " in amount else amount
        return f"with {spelled(found.stat)} {found.sign} {amount}"
    if found == State("friendly", negated=True):
        return "enemy"
    words = found.words if isinstance(found, Printed) else (found.word,)
    text = " or ".join(_word(word, after_label and not n) for n, word in enumerate(words))
    if is_trailing(found):
        return f"{'without' if found.negated else 'with'} {text}"
    return f"non {text}" if found.negated else text


def _pick(selector: Selector) -> str:
    if selector.choice:
        return "chosen" if selector.choice == 1 else "second chosen"
    if selector.pick >= Pick.HIGHEST:
        words = {Stat.ATTACK: "strongest weakest", Stat.HEALTH: "healthiest frailest"}
        word = words.get(selector.by, "dearest cheapest").split()[selector.pick - Pick.HIGHEST]
        word = word if selector.by in (*words, Stat.COST) else ""
    else:
        ends = ("bottom", "top") if selector.zone == Zone.DECK else ("first", "last")
        word = ("all", "random", *ends)[selector.pick]
    return joined(selector.count > 1 and selector.count, word)


def _noun_and_place(selector: Selector, home: Zone | None) -> tuple[str, str, str]:
    """The side, the noun and what follows it."""
    zone, side = selector.zone, _SIDES[selector.side]
    has_type = any(isinstance(f, Printed) and f.words[0] in TYPE_WORDS for f in selector.filters)
    card = "" if has_type else "card"
    if selector.near in (Near.OWNER, Near.LANE):
        return side, f"{spelled(selector.near)} of {selector.anchor}", ""
    near = joined(_NEARS.get(selector.near), selector.anchor)
    if zone == Zone.BOARD:
        noun = "character" if selector.minions else "owner"
        noun = noun if selector.owners else card if home is None else "minion"
        return side, noun, joined(near, home not in (zone, None) and "on board")
    if zone in (Zone.LANES, Zone.EMPTY_LANES):
        side = "both" if selector.side == Side.BOTH and not near else side
        return side, spelled(zone).replace("_", " ")[:-1], near
    if zone == Zone.TRAPS:
        return side or "both", "trap", ""
    if zone in _TURN_ZONES:
        return side or "both", card, _TURN_ZONES[zone]
    if zone in POOL_ZONES:
        return "", card, "" if zone == home else f"in {spelled(zone)}"
    return "", card, f"in {_HOLDERS[selector.side]} {spelled(zone)}"


def write_selector(selector: Selector, home: Zone | None = Zone.BOARD) -> str:
    before: list[str] = []
    after: list[str] = []
    last = None
    for found in selector.filters:
        follows_label = isinstance(last, Printed) and isinstance(last.words[-1], Label)
        (after if is_trailing(found) else before).append(_filter(found, follows_label))
        last = last if is_trailing(found) else found
    after += [
        _OF_CLASS[selector.of_class],
        *(f"except {a}" for a in selector.without if a != "self"),
    ]
    other = "self" in selector.without and "other"
    pick = _pick(selector)
    if selector.pick >= Pick.HIGHEST and not pick:
        after.append(f"with {spelled(selector.pick)} {spelled(selector.by)}")
    if selector.is_anchor:
        return joined(selector.anchor, other, *before, *after, selector.pick and pick)
    side, noun, place = _noun_and_place(selector, home)
    if pick == "all" and (selector.is_single or home is None):
        pick = "any" if home is None and not (side or other) else ""
    return joined(pick, other, side, *before, noun, place, *after)


def write_origin(selector: Selector) -> str:
    text = write_selector(selector, Zone.DUMP)
    return text if selector.pick == Pick.RANDOM and selector.count == 1 else f"copy of {text}"


def _reading(addend: Addend) -> str:
    if addend.of in (MY_OWNER, ENEMY_OWNER) and addend.kind == Term.STAT:
        if addend.stat == Stat.MINIONS:
            return "friends" if addend.of == MY_OWNER else "enemies"
        if word := PLAYER_STAT_WORDS.get(addend.stat):
            return word if addend.of == MY_OWNER else f"enemy_{word}"
    if addend.of:
        what = "count" if addend.kind == Term.COUNT else spelled(addend.stat)
        return f"{what} of {write_selector(addend.of)}"
    if addend.kind == Term.DIE:
        return f"random 0 to {addend.size - 1}"
    return f"its {spelled(addend.stat)}" if addend.kind == Term.OWN else "that_much"


def write_amount(amount: Amount) -> str:
    terms = []
    for addend in amount.addends:
        size = abs(addend.times)
        if addend.kind == Term.CONSTANT:
            term = str(size)
        else:
            term = joined(size != 1 and f"{size} *", addend.halved and "half", _reading(addend))
        terms += ["-" if addend.times < 0 else "+", term]
    return " ".join(terms[1:]) if terms[0] == "+" else "-" + " ".join(terms[1:])


def _clause(clause: Clause) -> str:
    if clause.selector and clause.selector.is_anchor and clause.selector.is_filtered:
        anchor, description = write_selector(clause.selector).split(" ", 1)
        return joined(anchor, "is not" if clause.negated else "is", description)
    if clause.selector:
        text = write_selector(clause.selector)
        text = "any " + text.removeprefix("all ") if text.startswith("all ") else text
    elif clause.sides:
        left, right = (write_amount(side) for side in clause.sides)
        text = f"{f'({left})' if ' with ' in left else left} {clause.sign} {right}"
    else:
        text = clause.fact or f"chance {clause.percent}"
    return joined(clause.negated and "not", text)


def write_requirement(requirement: Requirement) -> str:
    return " or ".join(" and ".join(map(_clause, clauses)) for clauses in requirement.alternatives)


def write_trigger(trigger: Trigger) -> str:
    subject = write_selector(trigger.subject, None)
    if trigger.happening.subject == "owner":
        subject = _HOLDERS[trigger.subject.side]
        subject += "" if trigger.verb.startswith("turn") else " owner"
    return joined(
        subject,
        trigger.verb,
        trigger.other and joined(trigger.happening.link, write_selector(trigger.other, None)),
        trigger.once_a_turn and "once a turn",
        trigger.condition and f"if {write_requirement(trigger.condition)}",
    )
