"""Selectors and amounts in English."""

from dataclasses import replace

from ninecommon.validation import spelled

from ..engine.grammar import Near, OfClass, Pick, Stat, Term, Zone
from .phrase_writer import joined
from .phrases import (
    CLASS_WORDS,
    ENEMY_OWNER,
    MY_OWNER,
    SIDE_WORDS,
    Addend,
    Amount,
    Bound,
    Filter,
    Label,
    Printed,
    Selector,
    Side,
    State,
    is_trailing,
)

WHOSE = {Side.FRIENDLY: "your", Side.ENEMY: "the enemy's", Side.BOTH: "either"}
SIGNS = {
    **{"<": "less than", "<=": "at most", "=": "equal to"},
    **{"!=": "other than", ">=": "at least", ">": "more than"},
}
_PLAYERS = {Side.FRIENDLY: "you", Side.ENEMY: "the enemy", Side.BOTH: ""}
_ZONES = {
    Zone.HAND: "in {whose} hand",
    Zone.DECK: "in {whose} deck",
    Zone.FALLEN: "among {whose} fallen",
    Zone.TOKENS: "among the tokens",
    Zone.PLAYED: "{who} played this turn",
    Zone.PLAYED_BEFORE: "{who} played last turn",
    Zone.DIED: "that died this turn",
}
_NOUNS = {
    **{Zone.LANES: "lane", Zone.EMPTY_LANES: "empty lane", Zone.TRAPS: "trap"},
    **dict.fromkeys((Zone.BOARD, Zone.FALLEN, Zone.DIED), "minion"),
}
_ENDS = {
    Zone.DECK: ("bottom", "top"),
    **dict.fromkeys((Zone.FALLEN, Zone.TRAPS), ("oldest", "newest")),
    **dict.fromkeys((Zone.PLAYED, Zone.PLAYED_BEFORE, Zone.DIED), ("first", "last")),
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
    **{"purrcry": "a Purrcry", "farewell": "a Farewell Gift"},
    **{"aura": "an aura", "trigger": "a trigger"},
}
_PLAYER_STATS = {
    Stat.HEALTH: "{whose} life total",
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


def title(word: str) -> str:
    return word.replace("_", " ").title()


def with_article(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    return f"{'an' if words[0].lower() in 'aeiou' else 'a'} {words}"


def either(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _stat(stat: Stat) -> str:
    return spelled(stat).replace("_", " ")


class Phrasing:
    """`terms` holds what the card at hand calls each anchor, and `that_much`.

    A choice is described the first time that it is mentioned, and is named from then on.
    """

    def __init__(self, this: str = "this minion", **terms: str) -> None:
        self.terms = {
            **{"self": this, "chosen": "the target", "second": "the second target", "it": "it"},
            **{"that": "that minion", "source": "the source", "victim": "the victim"},
            **{"that_much": "the amount", **terms},
        }
        self.introduced: set[int] = set()

    def _bound(self, bound: Bound) -> str:
        stat, number = _stat(bound.stat), bound.amount.constant
        if number is None or bound.sign not in ("<=", "=", ">="):
            return f"{stat} {SIGNS[bound.sign]} {self.amount(bound.amount)}"
        size = joined(str(number), {"<=": "or less", ">=": "or more"}.get(bound.sign))
        return f"{stat} {size}" if bound.stat in (Stat.COST, Stat.LANE) else f"{size} {stat}"

    def _filter(self, found: Filter) -> str:
        if isinstance(found, Bound):
            return f"with {self._bound(found)}"
        if isinstance(found, State) and found.word in _STATES:
            return _STATES[found.word][found.negated]
        words = [title(found.word)] if isinstance(found, State) else list(found.words)
        words = [
            _ABILITIES.get(word, title(word) if word in CLASS_WORDS else word) for word in words
        ]
        if is_trailing(found):
            return f"{'without' if found.negated else 'with'} {either(words)}"
        return ", ".join(f"non-{word}" for word in words) if found.negated else either(words)

    def _place(self, selector: Selector) -> str:
        if selector.near in _NEARS:
            return f"{_NEARS[selector.near]} {self.terms[selector.anchor or '']}"
        place = _ZONES.get(selector.zone, "")
        return place.format(whose=WHOSE[selector.side], who=_PLAYERS[selector.side]).strip()

    def kind(self, selector: Selector, plural: bool = False, noun: str | None = None) -> str:
        """Without the word that says how many. A tag can stand for the noun of one thing."""
        usual = _NOUNS.get(selector.zone, "card")
        if selector.zone == Zone.BOARD and selector.owners:
            usual = noun = "character" if selector.minions else "owner"
        printed = [found for found in selector.filters if isinstance(found, Printed)]
        types = [found for found in printed if found.is_type][:1]
        nouns = list(types[0].words) if types else [usual if noun is None else noun]
        is_tagged = any(isinstance(f.words[0], Label) and not f.negated for f in printed)
        if is_tagged and not (plural or types) and usual in ("card", "minion"):
            nouns = [""]
        before = [f for f in selector.filters if not is_trailing(f) and f not in types]
        after = " and ".join(self._filter(f) for f in selector.filters if is_trailing(f))
        return joined(
            "self" in selector.without and "other",
            *(self._filter(found) for found in before if isinstance(found, State)),
            "{" not in _ZONES.get(selector.zone, "") and SIDE_WORDS[selector.side],
            *(self._filter(found) for found in before if not isinstance(found, State)),
            nouns[0] and either([word + "s" * plural for word in nouns]),
            self._place(selector),
            after.replace(" and with ", " and ") if "without" not in after else after,
            _OF_CLASS.get(selector.of_class),
            *(f"except {self.terms[a]}" for a in selector.without if a != "self"),
        )

    def quality(self, selector: Selector) -> str:
        """What an anchor must be."""
        states = [f for f in selector.filters if isinstance(f, State) and f.word in _STATES]
        if states and len(states) == len(selector.filters) and not selector.without:
            return " and ".join(map(self._filter, states)).replace("enemy", "the enemy's")
        return with_article(self.kind(selector, noun="minion"))

    def _anchor(self, selector: Selector) -> str:
        term = self.terms[selector.anchor or ""]
        if replace(selector, anchor=None) in (
            Selector(),
            Selector(filters=(Printed(("minion",)),)),
        ):
            return term
        if term == "them":
            return f"those of them that are {self.kind(selector, plural=True)}"
        return f"{term} (if it is {self.quality(selector)})"

    def _choice(self, selector: Selector) -> str:
        if selector.choice in self.introduced:
            return self.terms["chosen" if selector.choice == 1 else "second"]
        self.introduced.add(selector.choice)
        kind = self.kind(selector)
        return with_article(kind) if selector.choice == 1 else f"a second {kind}"

    def selector(self, selector: Selector, noun: str | None = None) -> str:
        if selector.is_anchor or selector.choice:
            return self._choice(selector) if selector.choice else self._anchor(selector)
        if selector.near in (Near.OWNER, Near.LANE):
            term, near = self.terms[selector.anchor or ""], spelled(selector.near)
            return f"its {near}" if term == "it" else f"the {near} of {term}"
        if selector in (MY_OWNER, ENEMY_OWNER):
            return "your owner" if selector == MY_OWNER else "the enemy owner"
        kind = self.kind(selector, not selector.is_single, noun)
        count = selector.count > 1 and selector.count
        if selector.pick == Pick.RANDOM:
            is_other = not count and kind.startswith("other ")
            return f"another random{kind[5:]}" if is_other else joined(count or "a", "random", kind)
        if selector.pick >= Pick.HIGHEST:
            return joined(
                "the", count, kind, "with the", spelled(selector.pick), _stat(selector.by)
            )
        if selector.pick:
            ends = _ENDS.get(selector.zone, ("leftmost", "rightmost"))
            return joined("the", ends[selector.pick - Pick.FIRST], count, kind)
        return f"the {kind}" if selector.is_single or selector.anchor else f"all {kind}"

    def stat_of(self, stat: str, selector: Selector) -> str:
        term = self.selector(selector)
        if term in ("it", "them"):
            return f"its {stat}" if term == "it" else f"their total {stat}"
        if selector.is_anchor and not selector.filters:
            return f"{term}'s {stat}"
        return f"the {'' if selector.is_single else 'total '}{stat} of {term}"

    def _reading(self, addend: Addend) -> str:
        if addend.kind == Term.DIE:
            return f"a random number from 0 to {addend.size - 1}"
        if addend.of is None:
            return (
                f"its {_stat(addend.stat)}" if addend.kind == Term.OWN else self.terms["that_much"]
            )
        if addend.kind == Term.COUNT:
            return f"the number of {self.kind(addend.of, plural=True)}"
        if addend.of in (MY_OWNER, ENEMY_OWNER) and addend.stat in _PLAYER_STATS:
            who = "you have" if addend.of == MY_OWNER else "the enemy has"
            text = _PLAYER_STATS[addend.stat].format(whose=WHOSE[addend.of.side], who=who)
            return text.replace("the enemy's minions", "enemy minions")
        return self.stat_of(_stat(addend.stat), addend.of)

    def amount(self, amount: Amount) -> str:
        if span := amount.span:
            return f"a random number from {span[0]} to {span[1]}"
        words = []
        for addend in amount.addends:
            size = abs(addend.times)
            term = str(size)
            if addend.kind != Term.CONSTANT:
                factor = joined(size != 1 and f"{size} times", addend.halved and "half")
                term = joined(factor, self._reading(addend))
            words += ["minus" if addend.times < 0 else "plus", term]
        return " ".join(words[words[0] == "plus" :])
