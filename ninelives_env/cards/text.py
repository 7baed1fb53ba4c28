"""Rules text, generated from a card's data so that the two cannot disagree."""

from ..engine.vocabulary import CardType, Condition, DigSource, Keyword, Target, TrapEvent, Verb
from .schema import CHOSEN, Card, Step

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
_SENTENCES = {
    Verb.DAMAGE: "deal {amount} damage to {target}",
    Verb.HEAL: "heal {target} for {amount}",
    Verb.BUFF: "give {target} {stats}",
    Verb.GIVE: "give {target} {keyword}",
    Verb.DESTROY: "destroy {target}",
    Verb.RETURN_TO_HAND: "return {target} to hand",
    Verb.SPARE_PART: "leave a {stats} Spare Part in {target}",
    Verb.MOVE_LIGHT: "move the light to {target}",
    Verb.SUMMON: "summon {amount} {card}",
    Verb.DRAW: "draw {amount}",
    Verb.GAIN_PURR: "gain {amount} purr this turn",
    Verb.ADD_WAKE: "gain {amount} Wake",
    Verb.DIG: "dig in {source}",
    Verb.CANCEL: "cancel the spell",
    Verb.HOLD_LIGHT: "the light stays after your next bell",
    Verb.RECALL_SPELL: "return your last spell to hand",
    Verb.MOVE_SELF: "move a friendly minion to {target}",
}


def keyword_name(keyword: Keyword) -> str:
    return keyword.name.replace("_", " ").title()


def _signed(number: int | str) -> str:
    return "+X" if number == "wake" else f"{number:+d}"


def _clause(step: Step, already_chosen: bool) -> str:
    target = "it" if already_chosen and step.to in CHOSEN else _TARGETS.get(step.to)
    clause = _SENTENCES[step.do].format(
        amount="X" if step.amount == "wake" else step.amount,
        target=target,
        stats=f"{_signed(step.attack)}/{_signed(step.health)}",
        keyword=None if step.keyword is None else keyword_name(step.keyword),
        card=step.card,
        source=step.source and _SOURCES[step.source],
    )
    if step.do == Verb.SUMMON and step.to:
        clause += f" in {target}"
    if step.lit_bonus:
        clause += f", {step.lit_bonus} more in the light"
    if step.until:
        clause += " until end of turn"
    if "wake" in (step.amount, step.attack, step.health):
        clause += " (X is your Wake)"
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
    effects = _effect(opening, card.on_play) + _effect("Farewell Gift: ", card.farewell)
    return " ".join(keywords + effects)
