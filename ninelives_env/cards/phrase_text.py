"""Conditions and triggers in English."""

from dataclasses import replace

from ..engine.grammar import Event, Stat, Term, Zone
from .phrase_writer import joined
from .phrases import ENEMY_OWNER, MY_OWNER, Clause, Printed, Requirement, Selector, Side, Trigger
from .selector_text import SIGNS, WHOSE, Phrasing, with_article

_FACTS = {
    "gathering": ("you have Gathering", "you do not have Gathering"),
    "lit": ("this minion is in the light", "this minion is not in the light"),
    "combo": ("you have played another card this turn", "you have played no other card this turn"),
    "my_turn": ("it is your turn", "it is the enemy's turn"),
}
_OPPOSITE_SIGNS = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
_HOW_MANY = {
    **{"<": "fewer than {}", "<=": "{} or fewer", "=": "exactly {}"},
    **{"!=": "other than {}", ">=": "{} or more", ">": "more than {}"},
}
# What a player has so many of.
_BELONGINGS = {
    **{Stat.HEALTH: "lives", Stat.MINIONS: "minions", Stat.EMPTY_LANES: "empty lanes"},
    **{Stat.HAND: "cards in hand", Stat.DECK: "cards left to draw", Stat.TRAPS: "traps"},
    Stat.FALLEN: "fallen",
}
_WHO = {Side.FRIENDLY: "you", Side.ENEMY: "the enemy", Side.BOTH: "a player"}
_OWNER_DEEDS = {
    "gains armour": ("gain armour", "gains armour"),
    "uses power": ("use your power", "uses their power"),
    "digs": ("take a card from a dig", "takes a card from a dig"),
    "rings": ("ring the bell", "rings the bell"),
}
_CARD_DEEDS = {
    "is played": "play",
    "is cast": "cast",
    "is drawn": "draw",
    "is discarded": "discard",
}
_TERMS = {
    Event.DAMAGED: {"source": "the source of the damage", "that_much": "that damage"},
    Event.HEALED: {"source": "the healer", "victim": "the one healed", "that_much": "that healing"},
    Event.ARMOURED: {"that_much": "the armour gained"},
    Event.DYING: {"source": "the killer"},
    Event.DIED: {"source": "the killer"},
    Event.STRIKES: {"source": "the striker", "victim": "the one struck"},
    Event.STRUCK: {"source": "the striker", "victim": "the one struck"},
    **{event: {"victim": "its target"} for event in (Event.PLAYED, Event.CAST, Event.POWER_USED)},
}


def _how_many(sign: str, number: int) -> str:
    if (sign, number) in (("=", 0), ("<=", 0), ("<", 1)):
        return "no"
    return "any" if (sign, number) in ((">", 0), (">=", 1)) else _HOW_MANY[sign].format(number)


def _comparison(clause: Clause, phrasing: Phrasing) -> str:
    left, right = clause.sides
    sign = _OPPOSITE_SIGNS[clause.sign] if clause.negated else clause.sign
    term, number = left.addends[0], right.constant
    if len(left.addends) == 1 and term.of and term.times == 1 and not term.halved:
        many = None if number is None else _how_many(sign, number)
        if many and term.kind == Term.COUNT and term.of.zone == Zone.PLAYED:
            cards = phrasing.kind(replace(term.of, zone=Zone.DUMP, side=Side.BOTH), plural=True)
            has = "have" if term.of.side == Side.FRIENDLY else "has"
            return f"{_WHO[term.of.side]} {has} played {many} {cards} this turn"
        if many and term.kind == Term.COUNT:
            return f"there are {many} {phrasing.kind(term.of, plural=True)}"
        if many and term.of in (MY_OWNER, ENEMY_OWNER) and term.stat in _BELONGINGS:
            who = "you have" if term.of == MY_OWNER else "the enemy has"
            return f"{who} {many} {_BELONGINGS[term.stat]}"
    words = None if sign == "=" and number is not None else SIGNS[sign]
    return joined(phrasing.amount(left), "is", words, phrasing.amount(right))


def _existence(selector: Selector, negated: bool, phrasing: Phrasing) -> str:
    if selector.is_anchor or selector.choice:
        term = phrasing.selector(Selector(anchor=selector.anchor) if selector.anchor else selector)
        what = phrasing.quality(selector) if selector.anchor and selector.is_filtered else "there"
        return joined("any of them" if term == "them" else term, "is", negated and "not", what)
    opening, kind = "there is", phrasing.kind(selector)
    if selector.zone in (Zone.BOARD, Zone.EMPTY_LANES, Zone.TRAPS) and selector.side != Side.BOTH:
        opening = "you have" if selector.side == Side.FRIENDLY else "the enemy has"
        kind = phrasing.kind(replace(selector, side=Side.BOTH))
    return f"{opening} {f'no {kind}' if negated else with_article(kind)}"


def _clause(clause: Clause, phrasing: Phrasing) -> str:
    if clause.fact:
        return _FACTS[clause.fact][clause.negated]
    if clause.sides:
        return _comparison(clause, phrasing)
    if clause.selector:
        return _existence(clause.selector, clause.negated, phrasing)
    return f"a {100 - clause.percent if clause.negated else clause.percent}% chance comes up"


def requirement_text(requirement: Requirement, phrasing: Phrasing) -> str:
    alternatives = requirement.alternatives
    texts = [" and ".join(_clause(clause, phrasing) for clause in each) for each in alternatives]
    return (", or " if any(len(each) > 1 for each in alternatives) else " or ").join(texts)


def _party(party: Selector, phrasing: Phrasing, noun: str) -> str:
    if party.is_anchor or (not party.minions and party.is_single):
        return phrasing.selector(party)
    return with_article(phrasing.kind(party, noun=noun))


def _happening(trigger: Trigger, phrasing: Phrasing) -> str:
    subject, verb = trigger.subject, trigger.verb
    who, s = _WHO[subject.side], subject.side != Side.FRIENDLY
    if verb in _OWNER_DEEDS:
        return f"{who} {_OWNER_DEEDS[verb][s]}"
    other = trigger.other and _party(trigger.other, phrasing, "minion")
    other = other and joined(trigger.happening.link, other)
    if verb in _CARD_DEEDS and not subject.anchor:
        card = _party(replace(subject, side=Side.BOTH), phrasing, "card")
        return joined(who, _CARD_DEEDS[verb] + "s" * s, card, other)
    verb = "deals damage" if verb == "damages" and not other else verb
    return joined(_party(subject, phrasing, "trap" if verb == "springs" else "minion"), verb, other)


def trigger_text(trigger: Trigger, phrasing: Phrasing, next_only: bool = False) -> str:
    """It starts in lower case. `next_only` is for an ability that goes once it is used."""
    if trigger.verb.startswith("turn"):
        whose = WHOSE[trigger.subject.side].replace("either", "the" if next_only else "each")
        moment = "start" if trigger.verb == "turn starts" else "end"
        turn = "next turn" if next_only and moment == "start" else "turn"
        text = f"at the {moment} of {whose} {turn}{', once' * (next_only and moment == 'end')}"
    else:
        opening = "after" if trigger.verb in ("is played", "uses power") else "when"
        text = f"{'the next time' if next_only else opening} {_happening(trigger, phrasing)}"
    text += " (once a turn)" * trigger.once_a_turn
    if trigger.condition:
        text += f", if {requirement_text(trigger.condition, phrasing)}"
    return text


def event_phrasing(trigger: Trigger, this: str) -> Phrasing:
    """With the words for the parties to its event."""
    subject, (event, role, _) = trigger.subject, trigger.happening
    types = tuple(f for f in subject.filters if isinstance(f, Printed) and f.is_type)
    is_card = trigger.verb in _CARD_DEEDS or trigger.verb == "springs"
    kind = Selector(minions=subject.minions, owners=subject.owners, filters=types)
    that = f"that {Phrasing().kind(kind, noun='card' if is_card else 'minion')}"
    if subject.is_anchor or subject in (MY_OWNER, ENEMY_OWNER):
        that = Phrasing(this).selector(replace(subject, filters=()))
    terms = _TERMS.get(event, {}) | dict.fromkeys(("that", role.replace("owner", "source")), that)
    return Phrasing(this, **terms)
