"""Selectors, amounts, conditions and triggers in English."""

from dataclasses import replace

from ninecommon.validation import spelled

from ..engine.grammar import Near, OfClass, Pick, Stat, Term, Zone
from .phrase_writer import joined
from .phrases import (
    CLASS_WORDS,
    ENEMY_OWNER,
    MY_OWNER,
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

_ANCHORS = {
    "chosen": "the target",
    "second": "the second target",
    "source": "the one that did it",
    "victim": "the victim",
    "it": "it",
}
_WHOSE = {Side.FRIENDLY: "your", Side.ENEMY: "the enemy's", Side.BOTH: "either"}
_SIDES = {Side.FRIENDLY: "friendly", Side.ENEMY: "enemy", Side.BOTH: ""}
_ZONES = {
    Zone.HAND: "in {whose} hand",
    Zone.DECK: "in {whose} deck",
    Zone.FALLEN: "among {whose} fallen",
    Zone.TOKENS: "among the tokens",
    Zone.PLAYED: "played this turn",
    Zone.PLAYED_BEFORE: "played last turn",
    Zone.DIED: "that died this turn",
}
_NEARS = {Near.BESIDE: "beside", Near.OPPOSITE: "opposite", Near.AROUND: "at or beside"}
_OF_CLASS = {
    OfClass.MY_CLASS: "of your class",
    OfClass.ENEMY_CLASS: "of the enemy's class",
    OfClass.OTHER_CLASS: "of another class",
}
_STATES = {
    "damaged": ("damaged", "undamaged"),
    "asleep": ("sleeping", "awake"),
    "lit": ("lit", "unlit"),
    "silenced": ("silenced", "unsilenced"),
    "dead": ("gone", "still there"),
    "friendly": ("friendly", "enemy"),
}
_ABILITIES = {
    "purrcry": "a Purrcry",
    "farewell": "a Farewell Gift",
    "aura": "an aura",
    "trigger": "a trigger",
}
_SIGNS = {
    "<": "less than",
    "<=": "at most",
    "=": "exactly",
    "!=": "not",
    ">=": "at least",
    ">": "more than",
}
_PLAYER_STATS = {
    Stat.HEALTH: "{whose} lives",
    Stat.WOUNDS: "the number of lives {whose} owner is missing",
    Stat.ARMOUR: "{whose} armour",
    Stat.PURR: "the purr {who} left",
    Stat.MAX_PURR: "{whose} maximum purr",
    Stat.WAKE: "{whose} Wake",
    Stat.MINIONS: "the number of {whose} minions",
    Stat.EMPTY_LANES: "the number of {whose} empty lanes",
    Stat.HAND: "the number of cards in {whose} hand",
    Stat.DECK: "the number of cards in {whose} deck",
    Stat.TRAPS: "the number of {whose} traps",
    Stat.FALLEN: "the number of {whose} fallen",
    Stat.SPELLS_CAST: "the number of spells {who} cast",
    Stat.CARDS_DRAWN: "the number of cards {who} drawn this turn",
    Stat.DAMAGE_TAKEN: "the damage {whose} owner has taken this turn",
    Stat.SPELL_DAMAGE: "{whose} Spell Damage",
    Stat.TURN: "the number of the turn",
}
_FACTS = {
    "gathering": ("you have Gathering", "you do not have Gathering"),
    "lit": ("this minion is in the light", "this minion is not in the light"),
    "combo": ("you have played another card this turn", "you have played no other card this turn"),
    "my_turn": ("it is your turn", "it is the enemy's turn"),
}
_OWNER_DEEDS = {
    "gains armour": ("gain armour", "gains armour"),
    "uses power": ("use your power", "uses their power"),
    "digs": ("take a card from a dig", "takes a card from a dig"),
    "rings": ("ring the bell", "rings the bell"),
}


def title(word: str) -> str:
    return word.replace("_", " ").title()


def _with_article(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    return f"{'an' if words[0].lower() in 'aeiou' else 'a'} {words}"


def _is_type(found: Filter) -> bool:
    return (
        isinstance(found, Printed)
        and not found.negated
        and found.words[0] in (*TYPE_WORDS, "owner")
        and not isinstance(found.words[0], Label)
    )


class Phrasing:
    """`this` and `that` are what the card at hand calls itself, and its event's subject."""

    def __init__(self, this: str = "this minion", that: str = "that minion") -> None:
        self._anchors = _ANCHORS | {"self": this, "that": that}

    def _filter(self, found: Filter) -> str:
        if isinstance(found, Bound):
            stat = spelled(found.stat).replace("_", " ")
            return f"with {stat} {_SIGNS[found.sign]} {self.amount(found.amount)}"
        if isinstance(found, State) and found.word in _STATES:
            return _STATES[found.word][found.negated]
        if is_trailing(found):
            what = title(found.word) if isinstance(found, State) else _ABILITIES[found.words[0]]
            return f"{'without' if found.negated else 'with'} {what}"
        assert isinstance(found, Printed)
        words = " or ".join(
            title(w) if w in CLASS_WORDS and not isinstance(w, Label) else w for w in found.words
        )
        return f"non-{words}" if found.negated else words

    def _described(self, selector: Selector, plural: bool, noun: str) -> str:
        """Without the word that says how many."""
        s = "s" * plural
        types = [found for found in selector.filters if _is_type(found)]
        if types and isinstance(types[0], Printed):
            noun = f"{s} or ".join(types[0].words)
        before = [
            self._filter(f) for f in selector.filters if not is_trailing(f) and f not in types[:1]
        ]
        after = [self._filter(found) for found in selector.filters if is_trailing(found)]
        place = _ZONES.get(selector.zone, "")
        near = (
            _NEARS.get(selector.near)
            and f"{_NEARS[selector.near]} {self._anchors[selector.anchor or '']}"
        )
        return joined(
            "self" in selector.without and "other",
            "{whose}" not in place and not selector.is_anchor and _SIDES[selector.side],
            *before,
            noun and noun + s,
            near,
            place.format(whose=_WHOSE[selector.side]),
            " and ".join(after),
            _OF_CLASS.get(selector.of_class),
            *(f"except {self._anchors[a]}" for a in selector.without if a != "self"),
        )

    def kind(self, selector: Selector, plural: bool = False) -> str:
        nouns = {
            Zone.LANES: "lane",
            Zone.EMPTY_LANES: "empty lane",
            Zone.TRAPS: "trap",
            Zone.FALLEN: "minion",
            Zone.DIED: "minion",
        }
        noun = nouns.get(selector.zone, "card")
        if selector.zone == Zone.BOARD:
            noun = "owner" if not selector.minions else "character" if selector.owners else "minion"
        return self._described(selector, plural, noun)

    def _is(self, selector: Selector) -> str:
        """What an anchor must be."""
        if all(isinstance(found, State) and found.word in _STATES for found in selector.filters):
            return self._described(selector, False, "")
        return _with_article(self._described(selector, False, "minion"))

    def selector(self, selector: Selector) -> str:
        anchor = self._anchors.get(selector.anchor or "", "")
        if selector.is_anchor:
            is_plain = selector.filters in ((), (Printed(("minion",)),))
            return anchor if is_plain else f"{anchor} (if it is {self._is(selector)})"
        if selector.near in (Near.OWNER, Near.LANE):
            return (
                f"its {spelled(selector.near)}"
                if anchor == "it"
                else f"the {spelled(selector.near)} of {anchor}"
            )
        if selector in (MY_OWNER, ENEMY_OWNER):
            return "your owner" if selector == MY_OWNER else "the enemy owner"
        kind = self.kind(selector, plural=selector.count > 1 or not selector.is_single)
        count = selector.count > 1 and selector.count
        if selector.choice:
            return _with_article(kind) if selector.choice == 1 else f"a second {kind}"
        if selector.pick == Pick.RANDOM:
            return joined(count or "a", "random", kind)
        if selector.pick >= Pick.HIGHEST:
            return joined(
                "the",
                count,
                kind,
                "with the",
                spelled(selector.pick),
                spelled(selector.by).replace("_", " "),
            )
        if selector.pick:
            ends = {Zone.DECK: ("bottom", "top"), Zone.FALLEN: ("oldest", "newest")}
            return joined(
                "the",
                ends.get(selector.zone, ("leftmost", "rightmost"))[selector.pick - Pick.FIRST],
                count,
                kind,
            )
        return f"the {kind}" if selector.is_single else f"all {kind}"

    def _reading(self, addend: Addend) -> str:
        stat = spelled(addend.stat).replace("_", " ")
        if addend.of is None:
            if addend.kind == Term.DIE:
                return f"a random number from 0 to {addend.size - 1}"
            return f"its {stat}" if addend.kind == Term.OWN else "that much"
        if addend.kind == Term.COUNT:
            return f"the number of {self.kind(addend.of, plural=True)}"
        if addend.of in (MY_OWNER, ENEMY_OWNER) and addend.stat in _PLAYER_STATS:
            who = "you have" if addend.of == MY_OWNER else "the enemy has"
            text = _PLAYER_STATS[addend.stat].format(whose=_WHOSE[addend.of.side], who=who)
            return text.replace("the enemy's minions", "enemy minions")
        if addend.of.is_anchor and addend.of.anchor in ("self", "it") and not addend.of.filters:
            return (
                f"its {stat}"
                if addend.of.anchor == "it"
                else f"{self.selector(addend.of)}'s {stat}"
            )
        return f"the {'' if addend.of.is_single else 'total '}{stat} of {self.selector(addend.of)}"

    def amount(self, amount: Amount) -> str:
        words = []
        for addend in amount.addends:
            size = abs(addend.times)
            term = str(size)
            if addend.kind != Term.CONSTANT:
                term = joined(
                    size != 1 and f"{size} times", addend.halved and "half", self._reading(addend)
                )
            words += ["minus" if addend.times < 0 else "plus", term]
        return " ".join(words[words[0] == "plus" :])

    def _clause(self, clause: Clause) -> str:
        verb = "is not" if clause.negated else "is"
        if clause.fact:
            return _FACTS[clause.fact][clause.negated]
        if clause.sides:
            left, right = map(self.amount, clause.sides)
            return f"{left} {verb} {_SIGNS[clause.sign]} {right}"
        if clause.selector is None:
            return (
                f"a {100 - clause.percent if clause.negated else clause.percent}% chance comes up"
            )
        if clause.selector.is_anchor:
            what = self._is(clause.selector) if clause.selector.filters else "something"
            return f"{self._anchors[clause.selector.anchor or '']} {verb} {what}"
        kind = self.kind(clause.selector)
        return f"there is {f'no {kind}' if clause.negated else _with_article(kind)}"

    def requirement(self, requirement: Requirement) -> str:
        return ", or ".join(
            " and ".join(map(self._clause, clauses)) for clauses in requirement.alternatives
        )

    def _party(self, party: Selector) -> str:
        if party.is_anchor or (not party.minions and party.is_single):
            return self.selector(party)
        is_card = not party.owners and not any(map(_is_type, party.filters))
        return _with_article(self._described(party, False, "card") if is_card else self.kind(party))

    def trigger(self, trigger: Trigger) -> str:
        """Starts in lower case, with `when` or `at`."""
        side = trigger.subject.side
        if trigger.verb.startswith("turn"):
            whose = "each" if side == Side.BOTH else _WHOSE[side]
            text = f"at the {trigger.verb.split()[1][:-1]} of {whose} turn"
        elif trigger.verb in _OWNER_DEEDS:
            who = {Side.FRIENDLY: "you", Side.ENEMY: "the enemy", Side.BOTH: "a player"}[side]
            text = f"when {who} {_OWNER_DEEDS[trigger.verb][side != Side.FRIENDLY]}"
        else:
            verb = (
                "deals damage" if trigger.verb == "damages" and not trigger.other else trigger.verb
            )
            other = trigger.other and joined(trigger.happening.link, self._party(trigger.other))
            text = joined("when", self._party(trigger.subject), verb, other)
        text += " (once a turn)" * trigger.once_a_turn
        return f"{text}, if {self.requirement(trigger.condition)}" if trigger.condition else text


def subject_noun(trigger: Trigger) -> str:
    """What the steps of a trigger call `that`."""
    subject = replace(trigger.subject, side=Side.BOTH, without=(), anchor=None, near=Near.ITSELF)
    types = tuple(found for found in subject.filters if _is_type(found))
    if (
        trigger.subject.is_anchor
        or trigger.verb not in ("is played", "is cast", "is drawn", "is discarded", "springs")
        or types
    ):
        return f"that {Phrasing().kind(replace(subject, filters=types))}"
    return "that card"
