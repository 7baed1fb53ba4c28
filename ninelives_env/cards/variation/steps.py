"""Random steps of the whole grammar. Most are valid, and many make no sense."""

from collections.abc import Sequence
from enum import IntEnum

from ninecommon.validation import spelled

from ...engine.verbs import Reach, Verb
from ...engine.vocabulary import DigSource, Duration, Into, Modifier, Toward
from ..effect_rules import AURA_VERBS
from ..steps import GIVEN_KEYWORDS, GRAMMAR, MAKING_VERBS, NUMBERS, ON_USE
from .basic_steps import Data, odds_and_worth
from .phrases import PhraseMaker, Scope

_DEEPEST = 2
_VERB_ODDS = {"cancel": 30.0, "choose_one": 4.0, "grant": 2.5, "create": 3.0, "gain_armour": 2.0}
_NESTING = (Verb.GRANT, Verb.GROUP, Verb.REPEAT, Verb.CHOOSE_ONE, Verb.RANDOM_ONE)
_FIELD_ODDS = {"attack": 0.85, "health": 0.7, "amount": 0.7, "only": 0.7, "into": 0.3}
_WORDS: dict[str, list[IntEnum]] = {
    "keyword": list(GIVEN_KEYWORDS),
    "source": list(DigSource),
    "toward": list(Toward),
    "modifier": list(Modifier),
    "into": list(Into),
}
_PLACES: dict[Verb, list[Into]] = {
    Verb.CREATE: [place for place in Into if place != Into.SELF],
    Verb.SHUFFLE: [Into.DECK, Into.DECK_TOP],
}
_NEEDS_A_MINION = (Verb.BUFF, Verb.GIVE, Verb.SET_ATTACK, Verb.SET_HEALTH, Verb.DEPLOY)
_NAMES_RESULTS = (*MAKING_VERBS, Verb.DRAW, Verb.DISCARD, Verb.FETCH, Verb.PICK, Verb.RESURRECT)
_OFTEN_NEGATIVE = {Verb.BUFF: 0.2, Verb.CHANGE_COST: 0.7}


class StepMaker:
    def __init__(self, phrases: PhraseMaker, minions: Sequence[str]) -> None:
        self.phrases, self.minions, self._chance = phrases, minions, phrases.chance

    def verb_odds(self, verb: Verb) -> float:
        return _VERB_ODDS.get(spelled(verb)) or max(1.0, odds_and_worth(spelled(verb))[0] / 2)

    def plain_number(self, verb: Verb) -> int:
        if verb in (Verb.DAMAGE, Verb.HEAL, Verb.GAIN_ARMOUR, Verb.SPLIT):
            return self.phrases.any_of(1, 2, 2, 3, 3, 4, 5)
        size = self.phrases.any_of(1, 1, 1, 2, 2, 3) + (verb == Verb.REPEAT)
        return -size if self._chance.random() < _OFTEN_NEGATIVE.get(verb, 0) else size

    def _number(self, verb: Verb, scope: Scope) -> int | str:
        if self.phrases.adorns(1.2 if verb.reach & Reach.MINION else 0.3):
            return self.phrases.amount(scope, has_target="to" in verb.needed)
        return self.plain_number(verb)

    def _ability(self, on_minion: bool, depth: int) -> Data:
        when = self.phrases.any_of("trigger", "trigger", "aura", *["farewell"] * on_minion)
        scope = Scope(["self"] * (on_minion and when == "aura"), is_open=when == "aura")
        if when == "trigger":
            when, scope = self.phrases.trigger(on_minion)
        return {"when": when, "steps": self.steps(scope, 1, when, depth)}

    def _options(self, verb: Verb, scope: Scope, when: str, depth: int) -> list[list[Data]]:
        """Each option of a choose-one has its own choices."""
        can_choose = scope.can_choose and verb == Verb.CHOOSE_ONE
        options = []
        for _ in range(2 + self.phrases.adorns()):
            inner = Scope(list(scope.anchors), can_choose, scope.has_event)
            options.append(self.steps(inner, 1 + self.phrases.adorns(0.5), when, depth))
        scope.can_choose = False
        return options

    def _target(self, step: Data, verb: Verb, scope: Scope) -> str:
        if verb == Verb.CHANGE_COST and (scope.is_open or "until" in step):
            return self.phrases.cards_in_hand()
        if verb.reach & Reach.HAND and "it" in scope.anchors and self.phrases.adorns(2):
            return "it"
        reach = verb.reach & (Reach.MINION | Reach.OWNER) if "until" in step else verb.reach
        return self.phrases.selector(scope, reach, "minion" if verb in _NEEDS_A_MINION else None)

    def _duration(self, verb: Verb) -> str:
        ends_on_use = verb in (Verb.CHANGE_COST, Verb.GRANT)
        durations = [until for until in Duration if ends_on_use or until not in ON_USE]
        return spelled(self.phrases.any_of(*durations[: 1 if verb == Verb.STEAL else None]))

    def _value(self, field: str, step: Data, verb: Verb, scope: Scope) -> object:
        phrases = self.phrases
        if field in NUMBERS:
            return self._number(verb, scope)
        if field == "into" and verb in _PLACES:
            return spelled(self._chance.choice(_PLACES[verb]))
        if field in _WORDS:
            return spelled(phrases.any_of(*_WORDS[field]))
        match field:
            case "to":
                return self._target(step, verb, scope)
            case "for":
                return phrases.player(scope)
            case "card":
                return phrases.any_of(*self.minions)
            case "from" if verb == Verb.STRIKE:
                return phrases.selector(scope, Reach.MINION)
            case "from":
                return phrases.origin(scope, None if verb == Verb.CREATE else "minion")
            case "only":
                return phrases.dig_filter()
        return phrases.small()

    def _fields(self, verb: Verb) -> list[str]:
        """Those to fill, with `to` first, since the others may speak of what it chooses."""
        fields = set(verb.needed)
        for field in sorted(verb.optional - {"card", "from", "until"}):
            if self._chance.random() < _FIELD_ODDS.get(field, self.phrases.ornament / 2):
                fields.add(field)
        if verb in MAKING_VERBS:
            fields.add(self.phrases.any_of("card", "from", "from"))
        if "attack" in verb.optional and "health" not in fields:
            fields.add("attack")
        fields -= {"for"} if verb == Verb.SUMMON and "to" in fields else set()
        fields -= {"only"} if verb == Verb.CHANGE_COST else set()
        return sorted(fields - {"steps", "options", "ability"}, key=lambda f: (f != "to", f))

    def _verb(self, scope: Scope, when: str, depth: int) -> Verb:
        verbs = list(AURA_VERBS if scope.is_open else GRAMMAR)
        barred = set(_NESTING if depth >= _DEEPEST else ())
        barred |= set() if " is cast" in when or when == "spell_cast" else {Verb.CANCEL}
        barred |= set() if scope.can_choose and not depth else {Verb.CHOOSE_ONE}
        return self._chance.choices(verbs, [self.verb_odds(v) * (v not in barred) for v in verbs])[
            0
        ]

    def _step(self, scope: Scope, when: str, depth: int) -> Data:
        phrases, verb = self.phrases, self._verb(scope, when, depth)
        step: Data = {"do": spelled(verb)}
        if verb == Verb.GROUP or phrases.adorns(0.7):
            step["if"] = phrases.condition(scope)
        if "until" in verb.optional and not scope.is_open and phrases.adorns(1.5):
            step["until"] = self._duration(verb)
        for field in self._fields(verb):
            step[field] = self._value(field, step, verb, scope)
        numbers = [step[field] for field in NUMBERS if field in step]
        if numbers and all(isinstance(n, int) for n in numbers) and phrases.adorns(0.3):
            step["for_each"] = phrases.counted(scope)
        elif any(isinstance(n, str) for n in numbers) and phrases.adorns(0.2):
            step["times"] = 2
        if "steps" in verb.needed:
            step["steps"] = self.steps(scope, 1 + (verb == Verb.GROUP), when, depth + 1)
        elif "options" in verb.needed:
            step["options"] = self._options(verb, scope, when, depth + 1)
        elif "ability" in verb.needed:
            step["ability"] = self._ability("owner" not in step["to"], depth + 1)
        if "if" in step and depth < _DEEPEST and phrases.adorns():
            step["else"] = self.steps(scope, 1, when, depth + 1)
        if verb in _NAMES_RESULTS and "it" not in scope.anchors:
            scope.anchors.append("it")
        return step

    def steps(self, scope: Scope, count: int, when: str, depth: int = 0) -> list[Data]:
        """`when` is what sets them off. The card schema has the last word on whether they fit."""
        return [self._step(scope, when, depth) for _ in range(count)]
