"""Rules text, generated from a card's data so that the two cannot disagree."""

from collections.abc import Sequence

from ninecommon.validation import spelled

from ..engine.constants import MAX_NUMBER
from ..engine.grammar import Pick
from ..engine.verbs import Verb
from ..engine.vocabulary import (
    CardType,
    Condition,
    DigSource,
    Duration,
    Into,
    Keyword,
    Modifier,
    Target,
    Toward,
    TrapEvent,
)
from .phrase_fields import If, amount_of, requirement_of, selector_of
from .phrase_text import Phrasing, subject_noun, title
from .phrases import ENEMY_OWNER, MY_OWNER, Amount, Requirement, Selector, Side, Trigger
from .schema import Card
from .steps import MOVING_VERBS, NUMBERS, Ability, Step, walk

_TARGETS = {
    Target.SELF: "this minion",
    Target.OPPOSITE: "the minion opposite",
    Target.MY_OWNER: "your owner",
    Target.ENEMY_OWNER: "the enemy owner",
    Target.ALL_FRIENDS: "your minions",
    Target.ALL_ENEMIES: "all enemy minions",
    Target.ALL_MINIONS: "all minions",
    Target.ADJACENT_FRIENDS: "the friends on either side",
    Target.RANDOM_ENEMY: "a random enemy minion",
    Target.RANDOM_FRIEND: "a random friendly minion",
    Target.THAT_MINION: "that minion",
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
_EVENTS = {
    TrapEvent.MINION_PLAYED: "the enemy plays a minion",
    TrapEvent.SPELL_CAST: "the enemy casts a spell",
    TrapEvent.BELL: "the enemy rings the bell",
    TrapEvent.OWNER_HIT: "your owner is hit",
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
    Into.FALLEN: "to {whose} fallen",
}
_DURATIONS = {
    Duration.END_OF_TURN: "until end of turn",
    Duration.NEXT_TURN: "until your next turn",
    Duration.END_OF_NEXT_TURN: "until the end of your next turn",
    Duration.NEXT_USE: "until it is used once",
    Duration.NEXT_USE_THIS_TURN: "until it is used once, or the turn ends",
}
_MODIFIERS = {
    Modifier.SPELL_DAMAGE: "Spell Damage {signed}",
    Modifier.POWER_DAMAGE: "{signed} damage with the power",
    Modifier.POWER_COST: "a power that costs {change}",
    Modifier.DOUBLE_SPELLS: "the damage and healing of spells and the power doubled{over}",
    Modifier.HEALING_HARMS: "all healing deal damage instead",
    Modifier.EXTRA_PURRCRY: "each Purrcry run {size} more time{s}",
    Modifier.EXTRA_FAREWELL: "each Farewell Gift run {size} more time{s}",
}
_LATER_EFFECTS = {
    "aura": "Aura: ",
    "turn_start": "At the start of your turn, ",
    "bell": "When you ring the bell, ",
    "ally_death": "When another friendly minion dies, ",
    "farewell": "Farewell Gift: ",
}


def keyword_name(keyword: Keyword) -> str:
    return title(spelled(keyword))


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


class _Writer:
    """The clauses of one effect. What has been chosen once is `it` from then on."""

    def __init__(self, phrasing: Phrasing, has_second: bool = False) -> None:
        self.phrasing, self.has_second = phrasing, has_second
        self.named: set[int] = set()

    def _target(self, target: Target | Selector) -> str:
        selector = selector_of(target)
        if selector.choice in self.named:
            return ("it", "the target", "the second target")[selector.choice * self.has_second]
        self.named |= {selector.choice} - {0}
        is_usual = isinstance(target, Target) and target not in (Target.SELF, Target.THAT_MINION)
        return (
            _TARGETS[target]
            if is_usual and isinstance(target, Target)
            else self.phrasing.selector(selector)
        )

    def _made(self, step: Step) -> str:
        if not step.origin:
            return step.card or ""
        text = self.phrasing.selector(step.origin)
        if (
            step.origin.pick == Pick.RANDOM
            and step.origin.side == Side.BOTH
            and step.origin.count == 1
        ):
            return text if step.do == Verb.TRANSFORM else text.removeprefix("a ")
        return f"{'a ' * (step.do == Verb.TRANSFORM)}copy of {text}"

    def _only(self, step: Step, target: str) -> str:
        kind = f"{spelled(step.only)}s" if isinstance(step.only, CardType) else "cards"
        if isinstance(step.only, Selector):
            return self.phrasing.kind(step.only, plural=True)
        if step.do == Verb.DIG:
            return kind
        return f"{kind} in {target}" if step.to in (Target.MY_HAND, Target.ENEMY_HAND) else target

    def _options(self, step: Step) -> str:
        before, texts = self.named, []
        for option in step.options:
            self.named = set(before)
            texts.append(self.steps(option, ", then ") or "nothing")
        return "; or ".join(texts)

    def _action(self, step: Step) -> str:
        numbers, player = _Numbers(step), selector_of(step.player)
        target = self._target(step.to) if step.to else ""
        size = numbers.size("amount")
        change = f"{size} {'less' if step.is_negative('amount') else 'more'}"
        whose = {MY_OWNER: "your", ENEMY_OWNER: "the enemy's"}.get(player, "their")
        into = step.into or (Into.DECK if step.do == Verb.SHUFFLE else Into.HAND)
        modifier = {
            "signed": numbers.signed("amount"),
            "over": f" {size} times" * (size != "1"),
            "s": "s" * (size != "1"),
        }
        text = step.do.sentence.format(
            amount=size,
            change=change,
            target=target,
            stats=f"{numbers.signed('attack')}/{numbers.signed('health')}",
            keyword=None if step.keyword is None else keyword_name(step.keyword),
            card=self._made(step),
            striker=step.origin and self.phrasing.selector(step.origin),
            source=step.source and _SOURCES[step.source],
            toward=step.toward and _TOWARD[step.toward],
            into=_INTO[into].format(whose=whose),
            whose=whose,
            taking="take" if player == MY_OWNER else "give the enemy",
            only=self._only(step, target),
            modifier=step.modifier is not None
            and _MODIFIERS[step.modifier].format(size=size, change=change, **modifier),
            ability=step.ability and f'"{granted_text(step.ability, step.selector)}"',
            steps=self.steps(step.steps, ", then "),
            options=self._options(step),
        )
        if step.is_negative("amount") and text.startswith("gain"):
            text = text.replace("gain", "lose", 1)
        if step.do == Verb.CHANGE_COST and step.selector.is_single:
            text = text.replace(f" cost {change}", f" costs {change}")
        if step.do == Verb.CREATE:
            text = (
                text.replace(" into ", " to ")
                if into == Into.HAND
                else text.replace("add", "put", 1)
            )
        if player != MY_OWNER and step.do not in MOVING_VERBS:
            who = {ENEMY_OWNER: "the enemy", Selector(minions=False, owners=True): "each player"}
            text = _done_by(
                who.get(player) or self._target(step.player), text.replace(whose, "their")
            )
        endings = [
            step.do == Verb.SUMMON and target and f" in {target}",
            step.do == Verb.DIG and step.only and f" for {self._only(step, target)}",
            step.lit_bonus and f", {step.lit_bonus} more in the light",
            step.for_each and f" for each {self.phrasing.kind(selector_of(step.for_each))}",
            step.until and f" {_DURATIONS[step.until]}",
        ]
        letters = [
            f"{x} is {self.phrasing.amount(n)}"
            for x, n in zip("XYZ", numbers.counted, strict=False)
        ]
        return text + "".join(filter(None, endings)) + f" ({', '.join(letters)})" * bool(letters)

    def _condition(self, condition: If | Requirement) -> str:
        if isinstance(condition, Requirement):
            return f"if {self.phrasing.requirement(condition)}, "
        return {
            Condition.ALWAYS: "",
            Condition.GATHERING: "with Gathering, ",
            Condition.LIT: "if in the light, ",
            Condition.WAKE: f"at {condition.wake} Wake or more, ",
        }[condition.kind]

    def steps(self, steps: Sequence[Step], between: str = "; ") -> str:
        return between.join(
            self._condition(step.condition)
            + self._action(step)
            + (f"; otherwise {self.steps(step.otherwise, ', then ')}" if step.otherwise else "")
            for step in steps
        )


def _done_by(who: str, order: str) -> str:
    """`draw 2` as `the enemy draws 2`."""
    verb, rest = order.split(" ", 1)
    return f"{who} {'has' if verb == 'have' else verb + 's'} {rest}"


def _sentence(
    opening: str, steps: Sequence[Step], phrasing: Phrasing, has_second: bool = False
) -> str:
    sentence = opening + _Writer(phrasing, has_second).steps(steps)
    return f"{sentence[0].upper()}{sentence[1:]}." if steps else ""


def _ability(ability: Ability, this: str, opening: str = "") -> str:
    if not isinstance(ability.when, Trigger):
        return _sentence(_LATER_EFFECTS[ability.when], ability.steps, Phrasing(this))
    phrasing = Phrasing(this, subject_noun(ability.when))
    return _sentence(f"{opening}{phrasing.trigger(ability.when)}, ", ability.steps, phrasing)


def granted_text(ability: Ability, holder: Selector) -> str:
    return _ability(ability, "this minion" if holder.minions else "this owner")


def option_texts(card: Card) -> list[str]:
    """A sentence for each option of its choose-one."""
    phrasing = Phrasing("this minion" if card.type == CardType.MINION else "this card")
    forks = [step for _, step in walk(card.on_play) if step.do == Verb.CHOOSE_ONE]
    return [
        _sentence("", option, phrasing, has_second=bool(second)) or "Nothing."
        for fork in forks
        for option, (_, second) in zip(fork.options, card.choices, strict=True)
    ]


def _in_hand(card: Card, phrasing: Phrasing) -> list[str]:
    sentences = []
    if needs := requirement_of(card.needs):
        sentences.append(f"Playable only if {phrasing.requirement(needs)}.")
    if card.cheaper_by:
        amount, condition = amount_of(card.cheaper_by), requirement_of(card.cheaper_if)
        change = f"X less (X is {phrasing.amount(amount)})"
        if amount.constant is not None:
            change = f"{abs(amount.constant)} {'less' if amount.constant > 0 else 'more'}"
        sentences.append(
            f"Costs {change}{f' if {phrasing.requirement(condition)}' if condition else ''}."
        )
    return sentences


def rules_text(card: Card) -> str:
    this = "this minion" if card.type == CardType.MINION or card.is_basic else "this card"
    phrasing = Phrasing(this)
    sentences = [f"{keyword_name(keyword)}." for keyword in sorted(set(card.keywords))]
    sentences += [f"Spell Damage +{card.spell_damage}."] * bool(card.spell_damage)
    sentences += _in_hand(card, phrasing)
    if isinstance(card.when, Trigger):
        sentences.append(
            _ability(Ability.model_construct(when=card.when, steps=card.fire), this, "Trap: ")
        )
    else:
        opening = "Purrcry: " if card.type == CardType.MINION else ""
        opening = f"Trap: when {_EVENTS[card.when]}, " if card.when else opening
        has_second = not card.is_basic and any(second for _, second in card.choices)
        sentences.append(_sentence(opening, card.on_play, phrasing, has_second))
    for field, lead_in in _LATER_EFFECTS.items():
        if field == "farewell":
            sentences += [_ability(ability, this) for ability in card.triggers]
        that = Phrasing(this, "you" if field != "ally_death" else "that minion")
        sentences.append(_sentence(lead_in, getattr(card, field), that))
    return " ".join(filter(None, sentences))
