"""From words to an amount. Selectors hold amounts too, so their reader is passed in."""

from collections.abc import Callable
from dataclasses import replace

from ..engine.constants import MAX_NUMBER
from ..engine.grammar import Term
from .lexicon import PLAYER_STATS, SHORT_AMOUNTS, SIDES
from .phrases import CARD_STATS, ENEMY_OWNER, MY_OWNER, Addend, Amount, Selector, Side
from .words import Words, check_parts

SelectorReader = Callable[[Words], Selector]


def _die(words: Words) -> list[Addend] | None:
    start = words.at
    if words.take("random") and (least := words.take_number()) is not None and words.take("to"):
        most = words.take_number()
        if most is None or most <= least:
            raise ValueError("a random number goes from low to high, as in 'random 1 to 3'")
        return [Addend(Term.CONSTANT, least), Addend(Term.DIE, size=most - least + 1)]
    words.at = start
    return None


def _reading(words: Words, selector: SelectorReader) -> list[Addend]:
    """What a term reads from the game."""
    words.take("the")
    if words.take("count of", "number of"):
        return list(Amount.counting(selector(words)).addends)
    if die := _die(words):
        return die
    start = words.at
    whose = words.take("its", "this minion's")
    words.take("total")
    if (stat := words.take_meaning(CARD_STATS)) is not None:
        if whose == "its":
            return [Addend(Term.OWN, stat=stat)]
        if whose or words.take("of"):
            of = Selector(anchor="self") if whose else selector(words)
            return [Addend(Term.STAT, of=of, stat=stat)]
    words.at = start
    if short := words.take_meaning(SHORT_AMOUNTS):
        return [short]
    owner = ENEMY_OWNER if words.take_meaning(SIDES) == Side.ENEMY else MY_OWNER
    if (stat := words.take_meaning(PLAYER_STATS)) is not None:
        return [Addend(Term.STAT, of=owner, stat=stat)]
    words.at = start
    words.fail("a number, a count such as 'friends', 'count of ...' or 'attack of ...'")


def _term(words: Words, selector: SelectorReader) -> list[Addend]:
    times = 2 if words.take("twice") else words.take_number()
    if times is not None and words.peek(-1) != "twice" and not words.take("*", "x"):
        return [Addend(Term.CONSTANT, times)]
    halved = words.take("half", "half of") is not None
    if words.take("("):
        addends = list(read_sum(words, selector).addends)
        words.expect(")")
    else:
        addends = _reading(words, selector)
    if halved and (len(addends) > 1 or addends[0].times != 1 or addends[0].kind == Term.CONSTANT):
        raise ValueError("'half' takes one count or stat, such as 'half lives'")
    if times is None and words.take("*"):
        times = words.take_number() or words.fail("a number")
    factor = 1 if times is None else times
    return [replace(a, times=a.times * factor, halved=halved or a.halved) for a in addends]


def read_sum(words: Words, selector: SelectorReader) -> Amount:
    addends: list[Addend] = []
    with words.nested():
        sign = words.take("+", "-") or "+"
        while sign:
            term = _term(words, selector)
            addends += [replace(a, times=-a.times) if sign == "-" else a for a in term]
            check_parts(addends, "terms")
            sign = words.take("+", "-") or ""
    fixed = sum(addend.times for addend in addends if addend.kind == Term.CONSTANT)
    addends = [addend for addend in addends if addend.kind != Term.CONSTANT and addend.times]
    addends += [Addend(Term.CONSTANT, fixed)] if fixed or not addends else []
    if any(abs(addend.times) > MAX_NUMBER for addend in addends):
        raise ValueError(f"a number in it is past {MAX_NUMBER}")
    return Amount(tuple(addends))
