"""Rules text, generated from a card's data so that the two cannot disagree."""

from ninecommon.validation import spelled

from ..engine.verbs import Verb
from ..engine.vocabulary import (
    CardType,
    Condition,
    DigSource,
    Into,
    Keyword,
    Tally,
    Target,
    Toward,
    TrapEvent,
)
from .schema import CHOSEN, TALLIES, Card, Step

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
_TALLIES = {
    Tally.WAKE: "your Wake",
    Tally.FRIENDS: "the number of your minions",
    Tally.ENEMIES: "the number of enemy minions",
    Tally.HAND: "the number of cards in your hand",
    Tally.ENEMY_HAND: "the number of cards in the enemy's hand",
    Tally.TRAPS: "the number of your traps",
    Tally.FALLEN: "the number of your fallen",
    Tally.MISSING_LIVES: "the number of lives your owner is missing",
    Tally.PURR: "the purr you have left",
    Tally.OWN_ATTACK: "this minion's attack",
}
_TOWARD = {
    Toward.LEFT: "the lane to the left",
    Toward.RIGHT: "the lane to the right",
    Toward.LIGHT: "the lit lane",
    Toward.RANDOM: "a random lane",
}
_INTO = {Into.BOARD: "onto your side", Into.HAND: "into your hand", Into.SELF: "onto this minion"}
_LATER_EFFECTS = {
    "aura": "Aura: ",
    "turn_start": "At the start of your turn, ",
    "bell": "When you ring the bell, ",
    "ally_death": "When another friendly minion dies, ",
    "farewell": "Farewell Gift: ",
}


def keyword_name(keyword: Keyword) -> str:
    return keyword.name.replace("_", " ").title()


def _size(step: Step, field: str) -> str:
    """A number without its sign, or the letter that stands for a count."""
    number = getattr(step, field)
    return "XYZ"[step.tallies.index(TALLIES[number])] if number in TALLIES else str(abs(number))


def _signed(step: Step, field: str) -> str:
    return ("-" if step.is_negative(field) else "+") + _size(step, field)


def _letters_explained(step: Step) -> str:
    times = "" if abs(step.times) == 1 else f"{abs(step.times)} times "
    letters = zip("XYZ", step.tallies, strict=False)
    return ", ".join(f"{letter} is {times}{_TALLIES[tally]}" for letter, tally in letters)


def _clause(step: Step, already_chosen: bool) -> str:
    target = "it" if already_chosen and step.to in CHOSEN else _TARGETS.get(step.to)
    clause = step.do.sentence.format(
        amount=_size(step, "amount"),
        change=f"{_size(step, 'amount')} {'less' if step.is_negative('amount') else 'more'}",
        target=target,
        stats=f"{_signed(step, 'attack')}/{_signed(step, 'health')}",
        keyword=None if step.keyword is None else keyword_name(step.keyword),
        card=step.card,
        source=step.source and _SOURCES[step.source],
        toward=step.toward and _TOWARD[step.toward],
        into=step.into and _INTO[step.into],
        only=f"{spelled(step.only)}s" if step.only else "cards",
    )
    if step.do == Verb.SUMMON and step.to:
        clause += f" in {target}"
    if step.lit_bonus:
        clause += f", {step.lit_bonus} more in the light"
    if step.until:
        clause += " until end of turn"
    if step.tallies:
        clause += f" ({_letters_explained(step)})"
    return {
        Condition.ALWAYS: "",
        Condition.GATHERING: "with Gathering, ",
        Condition.LIT: "if in the light, ",
        Condition.WAKE: f"at {step.condition.wake} Wake or more, ",
    }[step.condition.kind] + clause


def _effect(opening: str, steps: tuple[Step, ...]) -> list[str]:
    if not steps:
        return []
    clauses = [
        _clause(step, any(earlier.to in CHOSEN for earlier in steps[:index]))
        for index, step in enumerate(steps)
    ]
    sentence = opening + "; ".join(clauses)
    return [f"{sentence[0].upper()}{sentence[1:]}."]


def rules_text(card: Card) -> str:
    opening = "Purrcry: " if card.type == CardType.MINION else ""
    if card.when:
        opening = f"Trap: when {_EVENTS[card.when]}, "
    keywords = [f"{keyword_name(keyword)}." for keyword in sorted(set(card.keywords))]
    effects = [f"Costs X less (X is {_TALLIES[card.cheaper_by]})."] if card.cheaper_by else []
    effects += _effect(opening, card.on_play)
    for field, lead_in in _LATER_EFFECTS.items():
        effects += _effect(lead_in, getattr(card, field))
    return " ".join(keywords + effects)
