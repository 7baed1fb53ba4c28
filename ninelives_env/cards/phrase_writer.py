"""Phrases in the one spelling that `phrase_reader.py` reads back the same."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from ninecommon.validation import spelled

from ..engine.grammar import Near, OfClass, Pick, Term, Zone
from ..engine.vocabulary import Target
from .lexicon import FACTS, PICKS, PLAYER_STATS, RESERVED_PHRASES, SHORT_AMOUNTS
from .phrase_reader import read_selector, selector_named, whole
from .phrases import (
    ENEMY_OWNER,
    MY_OWNER,
    POOL_ZONES,
    SIDE_WORDS,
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

PLAYER_STAT_WORDS = {stat: word for word, stat in reversed(PLAYER_STATS.items())}
TARGETS = {spelled(t): t for t in Target if Target.NONE < t <= Target.CHOSEN_LANE}
_SHORT_AMOUNTS = {addend: word for word, addend in SHORT_AMOUNTS.items()}
_EXTREMES = {pick: word for word, pick in PICKS.items()}
_HOLDERS = {Side.FRIENDLY: "my", Side.ENEMY: "enemy", Side.BOTH: "each"}
_NEARS = {Near.BESIDE: "beside", Near.OPPOSITE: "opposite", Near.AROUND: "around"}
_OF_CLASS = {
    OfClass.ANY: "",
    OfClass.MY_CLASS: "of my class",
    OfClass.ENEMY_CLASS: "of enemy class",
    OfClass.OTHER_CLASS: "of another class",
}
_LANES_AND_TRAPS = {Zone.LANES: "lane", Zone.EMPTY_LANES: "empty lane", Zone.TRAPS: "trap"}
_OPPOSITES = {
    **{"damaged": "undamaged", "asleep": "awake", "lit": "unlit"},
    **{"silenced": "unsilenced", "dead": "alive", "friendly": "enemy"},
}
# Words that are free in a selector, but start something else beside one.
_OPENERS = {
    *(re.split("[ _]", p)[0] for p in (*RESERVED_PHRASES, *PLAYER_STATS, *SHORT_AMOUNTS, *FACTS)),
    *("chance", "no", "holding", "count", "number", "half", "twice", "total", "there", "then"),
    *("one", "copy", "copies", "target", "among", "when", "whenever", "after", "at"),
}
_TURN_ZONES = {
    Zone.PLAYED: "played this turn",
    Zone.PLAYED_BEFORE: "played last turn",
    Zone.DIED: "that died this turn",
}


def joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@cache
def short_targets() -> dict[Selector, Target]:
    return {selector_named(target): target for target in TARGETS.values()}


@lru_cache(maxsize=1024)
def _stands_bare(label: Label) -> bool:
    """Whether a tag or a name is read as itself without quotes, whatever is round it."""
    if not (label[0].isupper() and re.fullmatch(r"[^\W_]+(?:[ '-][^\W_]+)*", label)):
        return False
    if not _OPENERS.isdisjoint(label.casefold().replace("-", " ").split()):
        return False
    try:
        return whole(read_selector, label) == Selector(filters=(Printed((label,)),))
    except ValueError:
        return False


def _word(word: str, after_label: bool, plural: bool) -> str:
    if not isinstance(word, Label):
        return word + "s" * plural
    return word if _stands_bare(word) and not after_label else in_quotes(word)


def _filter(found: Filter, after_label: bool, plural: bool) -> str:
    if isinstance(found, Bound):
        amount = write_amount(found.amount)
        amount = f"({amount})" if " " in amount else amount
        return f"with {spelled(found.stat)} {found.sign} {amount}"
    if isinstance(found, State) and not is_trailing(found):
        return _OPPOSITES[found.word] if found.negated else found.word
    words = found.words if isinstance(found, Printed) else (found.word,)
    plural &= isinstance(found, Printed) and found.is_type
    after_label &= not found.negated
    text = " or ".join(_word(word, after_label and not n, plural) for n, word in enumerate(words))
    if is_trailing(found):
        return f"{'without' if found.negated else 'with'} {text}"
    return f"non-{text}".replace('non-"', 'non "', 1) if found.negated else text


def _pick(selector: Selector) -> str:
    if selector.choice:
        return "chosen" if selector.choice == 1 else "second chosen"
    if selector.pick >= Pick.HIGHEST:
        word = _EXTREMES.get((selector.pick, selector.by))
    else:
        ends = {Zone.DECK: ("bottom", "top")}.get(selector.zone, ("first", "last"))
        word = ("", "random", *ends)[selector.pick]
    return joined(selector.count > 1 and selector.count, word)


def _noun(selector: Selector, home: Zone | None, plural: bool) -> str:
    """Nothing where a type, or one thing's tag, says it."""
    printed = [f for f in selector.filters if isinstance(f, Printed) and not is_trailing(f)]
    has_label = any(isinstance(f.words[0], Label) and not f.negated for f in printed)
    if selector.near in (Near.OWNER, Near.LANE):
        return f"{spelled(selector.near)} of {selector.anchor}"
    if selector.zone == Zone.BOARD and selector.owners:
        noun = "character" if selector.minions else "owner"
    elif selector.zone in _LANES_AND_TRAPS:
        noun = _LANES_AND_TRAPS[selector.zone]
    elif any(found.is_type for found in printed) or (has_label and not plural):
        return ""
    else:
        is_minion = home is not None and selector.zone in (Zone.BOARD, Zone.FALLEN, Zone.DIED)
        noun = "minion" if is_minion else "card"
    return noun + "s" * plural


def _side_and_place(selector: Selector, home: Zone | None) -> tuple[str, str]:
    zone, side = selector.zone, SIDE_WORDS[selector.side]
    near = selector.near in _NEARS and f"{_NEARS[selector.near]} {selector.anchor}"
    if zone == Zone.BOARD:
        is_plain = home in (zone, None) or side or selector.anchor or selector.choice
        if selector.anchor == "self" and selector.near in (Near.BESIDE, Near.OPPOSITE):
            side = side or "both"
        return side, joined(near, not is_plain and "on board")
    if zone in _LANES_AND_TRAPS or zone in _TURN_ZONES:
        is_both = not near or (selector.anchor == "self" and selector.near != Near.AROUND)
        is_both &= selector.near != Near.LANE
        return side or "both" * is_both, near or _TURN_ZONES.get(zone, "")
    if zone in POOL_ZONES:
        return "", "" if zone == home else f"in {spelled(zone)}"
    return "", f"in {_HOLDERS[selector.side]} {spelled(zone)}"


def write_selector(selector: Selector, home: Zone | None = Zone.BOARD, every: str = "all") -> str:
    """`every` stands before one that takes all it finds. Only after `all` is the noun plural."""
    pick = _pick(selector)
    takes_all = not (selector.pick or selector.is_single)
    plural = selector.count > 1 or (takes_all and every == "all")
    before: list[str] = []
    after: list[str] = []
    follows_label = False
    for found in selector.filters:
        (after if is_trailing(found) else before).append(_filter(found, follows_label, plural))
        follows_label = isinstance(found, Printed) and isinstance(found.words[-1], Label)
    after += [_OF_CLASS[selector.of_class]]
    after += [f"except {anchor}" for anchor in selector.without if anchor != "self"]
    other = "self" in selector.without and "other"
    if selector.pick >= Pick.HIGHEST and not pick:
        after.append(f"with {spelled(selector.pick)} {spelled(selector.by)}")
    if selector.is_anchor:
        return joined(selector.anchor, other, *before, *after, pick)
    side, place = _side_and_place(selector, home)
    noun = _noun(selector, home, plural)
    return joined(every if takes_all else pick, other, side, *before, noun, place, *after)


def write_origin(selector: Selector) -> str:
    text = write_selector(selector, Zone.DUMP)
    is_new = selector.zone in POOL_ZONES and selector.pick == Pick.RANDOM and selector.count == 1
    return text if is_new else f"copy of {text}"


def _reading(addend: Addend) -> str:
    if short := _SHORT_AMOUNTS.get(replace(addend, times=1, halved=False)):
        return short
    is_player = addend.of in (MY_OWNER, ENEMY_OWNER) and addend.kind == Term.STAT
    if is_player and (word := PLAYER_STAT_WORDS.get(addend.stat)):
        return word if addend.of == MY_OWNER else f"enemy_{word}"
    if addend.of and addend.kind == Term.COUNT:
        return f"count of {write_selector(addend.of).removeprefix('all ')}"
    if addend.of:
        target = short_targets().get(addend.of)
        return (
            f"{spelled(addend.stat)} of {spelled(target) if target else write_selector(addend.of)}"
        )
    if addend.kind == Term.DIE:
        return f"random 0 to {addend.size - 1}"
    return f"its {spelled(addend.stat)}"


def write_amount(amount: Amount) -> str:
    if span := amount.span:
        return f"random {span[0]} to {span[1]}"
    terms = []
    for addend in amount.addends:
        size = abs(addend.times)
        term = str(size)
        if addend.kind != Term.CONSTANT:
            term = joined(size != 1 and f"{size} *", addend.halved and "half", _reading(addend))
        # A filter's own number would run on into the next term.
        term = f"({term})" if " with " in term and len(amount.addends) > 1 else term
        terms += ["-" if addend.times < 0 else "+", term]
    return " ".join(terms[1:]) if terms[0] == "+" else "-" + " ".join(terms[1:])


def _clause(clause: Clause) -> str:
    if clause.selector and clause.selector.is_anchor and clause.selector.is_filtered:
        anchor, description = write_selector(clause.selector).split(" ", 1)
        return joined(anchor, "is not" if clause.negated else "is", description)
    if clause.selector:
        text = write_selector(clause.selector, every="any")
        if clause.negated and text.startswith("any "):
            return f"no {text.removeprefix('any ')}"
    elif clause.sides:
        left, right = (f"({s})" if " of " in s else s for s in map(write_amount, clause.sides))
        text = f"{left} {clause.sign} {right}"
    else:
        text = clause.fact or f"chance {clause.percent}"
    return joined(clause.negated and "not", text)


def write_requirement(requirement: Requirement) -> str:
    return " or ".join(" and ".join(map(_clause, clauses)) for clauses in requirement.alternatives)


def _party(party: Selector) -> str:
    text = write_selector(party, None, every="any")
    return re.sub("^any (?=friendly|enemy|other)", "", text)


def write_trigger(trigger: Trigger) -> str:
    subject = _party(trigger.subject)
    if trigger.happening.subject == "owner":
        subject = _HOLDERS[trigger.subject.side]
        subject += "" if trigger.verb.startswith("turn") else " owner"
    return joined(
        subject,
        trigger.verb,
        trigger.other and joined(trigger.happening.link, _party(trigger.other)),
        trigger.once_a_turn and "once a turn",
        trigger.condition and f"if {write_requirement(trigger.condition)}",
    )
