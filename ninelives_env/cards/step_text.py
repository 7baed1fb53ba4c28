"""Steps and abilities in English."""

from collections.abc import Sequence
from dataclasses import replace

from ninecommon.validation import spelled

from ..engine.constants import MAX_NUMBER
from ..engine.grammar import Pick, Zone
from ..engine.verbs import Verb
from ..engine.vocabulary import (
    CardType,
    Condition,
    DigSource,
    Duration,
    Into,
    Modifier,
    Target,
    Toward,
)
from .phrase_fields import If, selector_of
from .phrase_text import event_phrasing, requirement_text, trigger_text
from .phrase_writer import joined
from .phrases import (
    ENEMY_OWNER,
    MY_OWNER,
    POOL_ZONES,
    Amount,
    Label,
    Printed,
    Requirement,
    Selector,
    Side,
    Trigger,
)
from .selector_text import WHOSE, Phrasing, either, title
from .steps import MAKING_VERBS, MOVING_VERBS, NUMBERS, ON_USE, Ability, Step

_TARGETS = {
    Target.OPPOSITE: "the minion opposite",
    Target.MY_OWNER: "your owner",
    Target.ENEMY_OWNER: "the enemy owner",
    Target.ALL_FRIENDS: "your minions",
    Target.ALL_ENEMIES: "all enemy minions",
    Target.ALL_MINIONS: "all minions",
    Target.ADJACENT_FRIENDS: "the friends on either side",
    Target.RANDOM_ENEMY: "a random enemy minion",
    Target.RANDOM_FRIEND: "a random friendly minion",
    Target.THIS_LANE: "this lane",
    Target.ALL_EMPTY_LANES: "each of your empty lanes",
    Target.OTHER_FRIENDS: "your other minions",
    Target.LIT_MINIONS: "the minions in the light",
    Target.RANDOM_MINION: "a random minion",
    Target.RANDOM_FOE: "a random enemy minion or owner",
    Target.RANDOM_EMPTY_LANE: "a random empty lane",
    Target.MY_HAND: "your hand",
    Target.ENEMY_HAND: "the enemy's hand",
    Target.CHOSEN_ANY: "any target",
    Target.CHOSEN_MINION: "a minion",
    Target.CHOSEN_FRIEND: "a friendly minion",
    Target.CHOSEN_ENEMY: "an enemy minion",
    Target.CHOSEN_EMPTY_LANE: "an empty lane",
    Target.CHOSEN_LANE: "a lane of your choice",
    Target.CHOSEN_DARK_LANE: "another lane",
    Target.CHOSEN_MORTAL_FRIEND: "a friendly minion",
}
_SOURCES = {
    DigSource.DUMP: "the dump",
    DigSource.DECK: "your deck",
    DigSource.ENEMY_DECK: "the enemy's deck",
    DigSource.FALLEN: "your fallen",
    DigSource.ITEMS: "the items",
}
_TOWARD = {
    Toward.LEFT: "the lane to the left",
    Toward.RIGHT: "the lane to the right",
    Toward.LIGHT: "the lit lane",
    Toward.RANDOM: "a random lane",
}
_INTO = {
    Into.BOARD: "onto {whose} side",
    Into.HAND: "into {whose} hand",
    Into.SELF: "onto this minion",
    Into.DECK: "into {whose} deck",
    Into.DECK_TOP: "on top of {whose} deck",
    Into.FALLEN: "among {whose} fallen",
}
_DURATIONS = {
    Duration.END_OF_TURN: "until end of turn",
    Duration.NEXT_TURN: "until your next turn",
    Duration.END_OF_NEXT_TURN: "until the end of your next turn",
    Duration.NEXT_USE: "for one use",
    Duration.NEXT_USE_THIS_TURN: "for one use this turn",
}
_MODIFIERS = {
    Modifier.SPELL_DAMAGE: "{who} Spell Damage {signed}",
    Modifier.POWER_DAMAGE: "{whose} power deals {change} damage",
    Modifier.POWER_COST: "{whose} power costs {change}",
    Modifier.DOUBLE_SPELLS: "the damage and healing of {whose} spells and power are doubled{over}",
    Modifier.HEALING_HARMS: "{whose} healing deals damage instead",
    Modifier.EXTRA_PURRCRY: "{whose} Purrcries run {change} time{s}",
    Modifier.EXTRA_FAREWELL: "{whose} Farewell Gifts run {change} time{s}",
}
_BOTH_OWNERS = Selector(minions=False, owners=True)
LEAD_INS = {
    "aura": "Aura: ",
    "turn_start": "At the start of your turn, ",
    "bell": "When you ring the bell, ",
    "ally_death": "When another friendly minion dies, ",
    "farewell": "Farewell Gift: ",
}


class _Numbers:
    """A step's numbers, with a letter for each that is counted."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self.counted = list(dict.fromkeys(filter(None, map(self._counted, NUMBERS))))

    def _counted(self, field: str) -> Amount | None:
        if isinstance(getattr(self._step, field), int):
            return None
        return self._step.number(field).scaled(
            -1 if self._step.is_negative(field) else 1, MAX_NUMBER
        )

    def size(self, field: str) -> str:
        amount = self._counted(field)
        return "XYZ"[self.counted.index(amount)] if amount else str(abs(getattr(self._step, field)))

    def signed(self, field: str) -> str:
        return ("-" if self._step.is_negative(field) else "+") + self.size(field)

    @property
    def change(self) -> str:
        return f"{self.size('amount')} {'less' if self._step.is_negative('amount') else 'more'}"


def _in_order(steps: Sequence[Step]) -> list[Step]:
    """With those inside them, but for the options of a choose-one, which have their own choices."""
    found = []
    for step in steps:
        blocks = [step.otherwise] if step.do == Verb.CHOOSE_ONE else [b for _, b in step.blocks()]
        found += [step, *(inner for block in blocks for inner in _in_order(block))]
    return found


def _early_choices(steps: Sequence[Step]) -> list[Selector]:
    """The choices, if the text must open with them: no step takes each before it is spoken of."""
    choices: dict[int, Selector] = {}
    is_early = False
    for step in _in_order(steps):
        parts = sorted(
            step.parts(), key=lambda pair: (pair[0] != "if", pair[0] not in ("to", "from"))
        )
        for field, part in parts:
            if isinstance(part, Selector):
                is_early |= not choices and "chosen" in (part.anchor, *part.without)
                if part.choice and part.choice not in choices:
                    choices[part.choice] = part
                    is_early |= part.choice == 2 or field not in ("to", "from")
    return [choices[number] for number in sorted(choices)] if is_early else []


def _done_by(who: str, order: str) -> str:
    """`draw 2` as `the enemy draws 2`."""
    verb, rest = order.split(" ", 1)
    return f"{who} {verb}s {rest}"


class _Writer:
    """The clauses of one effect."""

    def __init__(self, phrasing: Phrasing) -> None:
        self.phrasing = phrasing

    def _target(self, target: Target | Selector) -> str:
        selector = selector_of(target)
        is_usual = target in _TARGETS and selector.choice not in self.phrasing.introduced
        text = self.phrasing.selector(selector)
        return _TARGETS[target] if is_usual and isinstance(target, Target) else text

    def _player(self, step: Step) -> str:
        names = {MY_OWNER: "you", ENEMY_OWNER: "the enemy", _BOTH_OWNERS: "each player"}
        return names.get(selector_of(step.player)) or self._target(step.player)

    def _made(self, step: Step, size: str) -> str:
        """With how many, unless the verb makes one for each target."""
        origin, noun = step.origin, "card" if step.do == Verb.CREATE else "minion"
        if origin is None:
            return joined(step.do != Verb.TRANSFORM and size, step.card)
        if origin.zone not in POOL_ZONES or origin.pick != Pick.RANDOM or origin.count > 1:
            text = self.phrasing.selector(origin, noun if origin.zone in POOL_ZONES else None)
            text = text if origin.is_single else f"each of {text.replace('all ', 'the ', 1)}"
            return f"{'a copy' if size == '1' else f'{size} copies'} of {text}"
        named = origin.filters[0] if len(origin.filters) == 1 and not origin.of_class else None
        words = named.words if isinstance(named, Printed) and not named.negated else ()
        if len(words) > 1 and all(isinstance(word, Label) for word in words):
            return f"{'one' if size == '1' else size} of {either(list(words))} at random"
        kind = self.phrasing.kind(origin, size != "1", noun)
        return f"{'a' if size == '1' else size} random {kind}"

    def _cost_change(self, step: Step, change: str) -> str:
        selector = step.selector
        if isinstance(step.only, CardType):
            only = Printed((spelled(step.only),))
            selector = replace(selector, filters=(*selector.filters, only))
        if step.until in ON_USE:
            kind = self.phrasing.kind(replace(selector, zone=Zone.DUMP, side=Side.BOTH))
            who = {Side.FRIENDLY: "you play", Side.ENEMY: "the enemy plays"}
            turn = step.until == Duration.NEXT_USE_THIS_TURN and "this turn"
            return joined("the next", kind, who.get(selector.side, "played"), turn, "costs", change)
        cards = self.phrasing.selector(selector).removeprefix("all ")
        cards = "they" if cards == "them" else cards
        return f"{cards} cost{'s' * (selector.is_single and cards != 'they')} {change}"

    def _boost(self, step: Step, numbers: _Numbers) -> str:
        who, size = self._player(step), numbers.size("amount")
        return _MODIFIERS[step.modifier or Modifier.SPELL_DAMAGE].format(
            who="you have" if who == "you" else f"{who} has",
            whose="your" if who == "you" else f"{who}'s",
            signed=numbers.signed("amount"),
            change=numbers.change,
            over=f" {size} times" * (size != "1"),
            s="s" * (size != "1"),
        )

    def _grant(self, step: Step, ability: Ability) -> str:
        """What the player's own owner gains needs no quotes."""
        holder, when = step.selector, ability.when
        if holder == MY_OWNER and isinstance(when, Trigger):
            is_once = step.until in ON_USE
            lasts = {None: "for the rest of the match, ", Duration.NEXT_USE: ""}
            lasts[Duration.NEXT_USE_THIS_TURN] = "this turn, "
            opening = lasts.get(step.until, f"{step.until and _DURATIONS[step.until]}, ")
            return opening + ability_clauses(ability, "your owner", next_only=is_once)
        text = granted_text(ability, holder).removesuffix(".")
        return joined(
            f'give {self._target(step.to)} "{text}"', step.until and _DURATIONS[step.until]
        )

    def _options(self, step: Step) -> str:
        before, texts = self.phrasing.introduced, []
        for option in step.options:
            self.phrasing.introduced = set(before)
            is_asked = step.do == Verb.CHOOSE_ONE
            texts.append((self.effect if is_asked else self.steps)(option, ", then ") or "nothing")
        return "; or ".join(texts)

    def _order(self, step: Step, numbers: _Numbers) -> str:
        """The verb's own sentence, filled in."""
        player, size = selector_of(step.player), numbers.size("amount")
        whose = WHOSE[player.side] if player in (MY_OWNER, ENEMY_OWNER) else "their"
        whose = whose if player == MY_OWNER or step.do in MOVING_VERBS else "their"
        into = step.into or (Into.DECK if step.do == Verb.SHUFFLE else Into.HAND)
        template = step.do.sentence.replace("{amount} {card}", "{card}")
        if step.do == Verb.CREATE and into != Into.HAND:
            template = template.replace("add", "put")
        if step.is_negative("amount"):
            template = template.replace("gain", "lose")
        place = _INTO[into].format(whose=whose)
        taking = "take control of" if step.selector.zone == Zone.BOARD else "steal"
        striker = step.do == Verb.STRIKE and step.origin and self.phrasing.selector(step.origin)
        target = self._target(step.to) if step.to else ""
        text = template.format(
            amount=size,
            target=target,
            stats=f"{numbers.signed('attack')}/{numbers.signed('health')}",
            keyword=step.keyword is not None and title(spelled(step.keyword)),
            card=step.do in MAKING_VERBS and self._made(step, size),
            source=step.source and _SOURCES[step.source],
            toward=step.toward and _TOWARD[step.toward],
            into=place.replace("into", "to") if template.startswith("add") else place,
            whose=whose,
            striker=striker,
            taking=taking if player == MY_OWNER else "give the enemy",
            steps=self.steps(step.steps, ", then "),
            options=self._options(step),
        )
        return joined(text, step.do == Verb.SUMMON and target and f"in {target}")

    def _main_clause(self, step: Step, numbers: _Numbers) -> str:
        if step.do == Verb.CHANGE_COST:
            return self._cost_change(step, numbers.change)
        if step.do == Verb.BOOST:
            return self._boost(step, numbers)
        if step.ability:
            return self._grant(step, step.ability)
        text = self._order(step, numbers)
        if step.do in (Verb.SET_ATTACK, Verb.SET_HEALTH, Verb.SET_COST):
            stat = spelled(step.do).removeprefix("set_")
            text = text.replace(f"the {stat} of it to", f"its {stat} to")
        if step.do == Verb.PICK and step.selector.choice:
            text = text.replace("pick", "choose", 1)
        if step.do == Verb.DIG and step.only:
            only = step.only if isinstance(step.only, Selector) else None
            only = only or Selector(Zone.DUMP, filters=(Printed((spelled(step.only),)),))
            text += f" for {self.phrasing.kind(only, plural=True)}"
        is_mine = selector_of(step.player) == MY_OWNER or step.do in MOVING_VERBS
        return text if is_mine else _done_by(self._player(step), text)

    def _action(self, step: Step) -> str:
        numbers, phrasing = _Numbers(step), self.phrasing
        text = self._main_clause(step, numbers)
        until = None if step.ability or step.until in ON_USE else step.until
        endings = [
            step.lit_bonus and f", {step.lit_bonus} more in the light",
            step.for_each and f" for each {phrasing.kind(selector_of(step.for_each))}",
            until and f" {_DURATIONS[until]}",
        ]
        letters = ", ".join(
            f"{letter} is {phrasing.amount(amount)}"
            for letter, amount in zip("XYZ", numbers.counted, strict=False)
        )
        self._note_it(step)
        text += "".join(str(ending) for ending in endings if ending)
        return f"{text} ({letters})" if letters else text

    def _note_it(self, step: Step) -> None:
        if step.do in (Verb.DRAW, Verb.SUMMON, Verb.CREATE):
            is_one = step.amount == 1 and (not step.origin or step.origin.is_single)
            self.phrasing.terms["it"] = "it" if is_one else "them"
        elif step.to and step.selector.anchor != "it":
            self.phrasing.terms["it"] = "it" if step.selector.is_single else "them"

    def _condition(self, condition: If | Requirement) -> str:
        if isinstance(condition, Requirement):
            return f"if {requirement_text(condition, self.phrasing)}, "
        return {
            Condition.ALWAYS: "",
            Condition.GATHERING: "with Gathering, ",
            Condition.LIT: "if in the light, ",
            Condition.WAKE: f"at {condition.wake} Wake or more, ",
        }[condition.kind]

    def steps(self, steps: Sequence[Step], between: str = "; ") -> str:
        """A step that holds others ends its sentence, so that it is clear how far it goes."""
        text = gap = ""
        for step in steps:
            text += gap + self._condition(step.condition) + self._action(step)
            text += f"; otherwise {self.steps(step.otherwise, ', then ')}" if step.otherwise else ""
            gap = ". Then " if between == "; " and any(step.blocks()) else between
        return text

    def effect(self, steps: Sequence[Step], between: str = "; ") -> str:
        early = [c for c in _early_choices(steps) if c.choice not in self.phrasing.introduced]
        chosen = " and ".join(map(self.phrasing.selector, early))
        if any(choice.choice == 2 for choice in early):
            self.phrasing.terms["chosen"] = "the first target"
        said = [step for step in steps if step.do != Verb.PICK or step.selector not in early]
        return between.join(
            filter(None, (chosen and f"choose {chosen}", self.steps(said, between)))
        )


def clauses(steps: Sequence[Step], phrasing: Phrasing) -> str:
    return _Writer(phrasing).effect(steps)


def ability_clauses(ability: Ability, this: str, next_only: bool = False) -> str:
    if not isinstance(ability.when, Trigger):
        return LEAD_INS[ability.when] + clauses(ability.steps, Phrasing(this))
    phrasing = event_phrasing(ability.when, this)
    return f"{trigger_text(ability.when, phrasing, next_only)}, {clauses(ability.steps, phrasing)}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def granted_text(ability: Ability, holder: Selector) -> str:
    return sentence(ability_clauses(ability, "this minion" if holder.minions else "your owner"))
