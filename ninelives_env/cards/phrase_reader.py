"""From text to the phrases that are made of selectors and amounts: conditions and triggers.

Each reader takes as many words as make sense to it, and leaves the rest.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from ninecommon.validation import quote, spelled

from ..engine.grammar import Near, Pick, Stat, Zone
from ..engine.vocabulary import Tally, Target, TrapEvent
from . import lexicon
from .amount_reader import read_sum
from .phrases import (
    HAPPENINGS,
    MY_OWNER,
    Amount,
    Bound,
    Clause,
    Requirement,
    Selector,
    Side,
    State,
    Trigger,
    constant,
)
from .selector_reader import SelectorReader, is_free_word, read_printed, read_target
from .selector_reader import read_selector as read_selector
from .words import Words, check_parts

Read = TypeVar("Read")

_FATES = {"dies": False, "died": False, "survives": True}
_HOLDING = ("holding", "you hold", "you are holding", "you're holding")
_CONTROLS = {
    **dict.fromkeys(("you control", "you have"), Side.FRIENDLY),
    **dict.fromkeys(("enemy controls", "the enemy controls", "your opponent controls"), Side.ENEMY),
}
_TURN_TIMES = {"at the start of": "turn starts", "at the end of": "turn ends"}
_ONCE = ("once a turn", "once per turn")


def read_amount(words: Words) -> Amount:
    return read_sum(words, read_selector)


def read_origin(words: Words) -> Selector:
    """The card that a step makes. With no side or zone, it is from the dump."""
    is_copy = words.take("a copy of", "copy of", "copies of")
    if words.take("one of"):
        names = read_printed(words) or words.fail("the names of cards")
        return Selector(Zone.DUMP, filters=(names,), pick=Pick.RANDOM)
    is_chosen = is_copy and words.sees("a minion")
    return read_target(words, Zone.BOARD if is_chosen else Zone.DUMP)


def _comparison(words: Words) -> Clause | None:
    start = words.at
    try:
        left = read_amount(words)
    except ValueError:
        words.at = start
        return None
    words.take("is", "are")
    if sign := words.take_meaning(lexicon.SIGNS):
        return Clause("compare", sides=(left, read_amount(words)), sign=sign)
    if left.constant is None and (number := words.take_number()) is not None:
        sign = words.take_meaning(lexicon.OR_MORE) or ">="
        return Clause("compare", sides=(left, constant(number)), sign=sign)
    words.at = start
    return None


def _about_anchor(words: Words) -> Clause | None:
    """`chosen is dead`, `self has shield` or `it survives`."""
    start = words.at
    if anchor := words.take_meaning(lexicon.ANCHORS):
        if (survives := words.take_meaning(_FATES)) is not None:
            fate = Selector(anchor=anchor, filters=(State("dead", survives),))
            return Clause("exists", selector=fate)
        if verb := words.take("is", "is not", "has"):
            reader = SelectorReader(words, anchor)
            if verb == "has":
                reader.quality()
            return Clause("exists", verb == "is not", selector=reader.read().built(Zone.BOARD))
    words.at = start
    return None


def _existence(words: Words) -> Clause:
    side = words.take_meaning(_CONTROLS)
    home = Zone.HAND if words.take(*_HOLDING) else Zone.BOARD
    words.take("there is", "there are")
    negated = words.take("no") is not None
    is_one_word = words.peek(1) in (None, "and", "or", "else", "once", "(", ":")
    is_strange = is_one_word and is_free_word(words) and words.words[words.at].text.islower()
    if home == Zone.BOARD and not side and is_strange:
        words.fail("a condition", ["gathering", "lit", "combo", "wake >= 3", "friendly Rat"])
    selector = read_selector(words, home)
    return Clause("exists", negated, selector=replace(selector, side=side or selector.side))


def _clause(words: Words) -> Clause:
    is_compared = words.sees(*lexicon.SIGNS, "+", "-", "*", ahead=2)
    if not is_compared and (fact := words.take_meaning(lexicon.FACTS)):
        return fact
    is_adjective = words.sees(*lexicon.KINDS, *lexicon.NOUNS, *lexicon.SIDES, ahead=1)
    if not (is_adjective or is_free_word(words, 1)) and words.take("lit"):
        return Clause("fact", fact="lit")
    if words.take("chance"):
        percent = words.take_number()
        words.take("%")
        if percent is None or percent > 100:
            raise ValueError("a chance is a number of times in 100, such as 'chance 50'")
        return Clause("chance", percent=percent)
    return _comparison(words) or _about_anchor(words) or _existence(words)


def read_requirement(words: Words) -> Requirement:
    alternatives: list[list[Clause]] = [[]]
    while True:
        negated = words.take("not", "no") is not None
        clause = _clause(words)
        alternatives[-1].append(replace(clause, negated=clause.negated != negated))
        check_parts([clause for clauses in alternatives for clause in clauses], "conditions")
        if words.take("or"):
            alternatives.append([])
        elif not words.take("and"):
            return Requirement(tuple(map(tuple, alternatives)))


def _party(words: Words) -> Selector:
    party = read_selector(words, home=None)
    if party.pick or party.choice or party.zone != Zone.BOARD or party.anchor not in (None, "self"):
        raise ValueError("a trigger says who it waits for, with no zone, choice or pick")
    if party.near in (Near.OWNER, Near.LANE):
        raise ValueError("a trigger says 'my owner' or 'enemy owner'")
    return party


def _names_party(words: Words) -> bool:
    return not words.is_done and not words.sees("if", "once", ":")


def _subject_and_verb(words: Words) -> tuple[Selector, str]:
    if verb := words.take_meaning(_TURN_TIMES):
        side = words.take_meaning(lexicon.SIDES | {"each": Side.BOTH}) or words.fail("whose turn")
        words.expect("turn")
        return Selector(side=side), verb
    subject = _party(words)
    if verb := words.take_meaning(lexicon.DEEDS):
        return replace(
            _party(words) if _names_party(words) else Selector(), side=subject.side
        ), verb
    return subject, words.take_meaning(lexicon.VERBS) or words.fail("what happens", HAPPENINGS)


def read_trigger(words: Words) -> Trigger:
    words.take("when", "whenever", "after")
    subject, verb = _subject_and_verb(words)
    _, role, link = HAPPENINGS[verb]
    if role == "owner":
        side = Side.FRIENDLY if subject.is_anchor else subject.side
        subject = Selector(side=side, minions=False, owners=True)
    has_other = link is not None and _names_party(words) and (not link or words.take(link))
    other = _party(words) if has_other else None
    once = words.take(*_ONCE)
    condition = read_requirement(words) if words.take("if") else None
    return Trigger(subject, verb, other, condition, bool(once or words.take(*_ONCE)))


def whole(read: Callable[[Words], Read], text: str) -> Read:
    """Read all of a text as one phrase."""
    words = Words(text)
    phrase = read(words)
    if not words.is_done:
        rest = text[words.words[words.at].start :]
        raise ValueError(f"cannot read {quote(rest)} after {quote(text[: words.read_up_to])}")
    return phrase


_KIT_TARGETS = {
    Target.NONE: MY_OWNER,
    Target.CHOSEN_DARK_LANE: Selector(
        Zone.LANES, Side.FRIENDLY, choice=1, filters=(Bound(Stat.LIGHTABLE, "=", constant(1)),)
    ),
    Target.CHOSEN_MORTAL_FRIEND: Selector(
        side=Side.FRIENDLY, choice=1, filters=(State("nine_lives", negated=True),)
    ),
    Target.CHOSEN_MOVABLE_FRIEND: Selector(
        side=Side.FRIENDLY, choice=1, filters=(Bound(Stat.EMPTY_LANES, ">", constant(0)),)
    ),
}
_TRAP_EVENTS = {
    TrapEvent.MINION_PLAYED: "enemy minion is played",
    TrapEvent.SPELL_CAST: "enemy spell is cast",
    TrapEvent.BELL: "enemy rings",
    TrapEvent.OWNER_HIT: "my owner is damaged",
}


@cache
def selector_named(target: Target) -> Selector:
    return _KIT_TARGETS.get(target) or whole(read_selector, spelled(target))


@cache
def amount_named(tally: Tally) -> Amount:
    return whole(read_amount, spelled(tally))


@cache
def trigger_named(event: TrapEvent | str) -> Trigger:
    return whole(read_trigger, _TRAP_EVENTS[event] if isinstance(event, TrapEvent) else event)
