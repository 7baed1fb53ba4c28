"""Rules text, made from a card's steps so that the two cannot disagree."""

from ninecommon.validation import spelled

from ..engine.vocabulary import Keyword, Target, Verb
from .schema import CHOSEN, EFFECTS, Card, Step

KEYWORD_MEANINGS = {
    Keyword.SMASH: "When it is blocked, damage beyond the blocker's health goes to the enemy.",
    Keyword.SOAR: "Only a creature with Soar can block it.",
    Keyword.VENOM: "It kills any creature that it damages in a fight.",
    Keyword.DRAIN: "Its player heals by its attack when it strikes in a fight.",
    Keyword.SHIELD: "The next damage that it would take only breaks the Shield.",
    Keyword.ROOTED: "It cannot attack.",
}
_OPENINGS = {
    "cast": "",
    "when_played": "When played: ",
    "when_attacking": "When attacking: ",
    "when_blocking": "When blocking: ",
    "on_death": "On death: ",
    "at_turn_start": "At turn start: ",
    "after_spell": "After your spell: ",
    "after_friend_dies": "After another of your creatures dies: ",
}
_TARGETS = {
    Target.ME: "yourself",
    Target.THEM: "the enemy",
    Target.SELF: "this creature",
    Target.FOE: "the attacker",
    Target.ALL_FRIENDS: "your creatures",
    Target.ALL_ENEMIES: "all enemy creatures",
    Target.ALL_CREATURES: "all creatures",
    Target.ATTACKING_FRIENDS: "your attackers",
    Target.ATTACKING_ENEMIES: "the enemy's attackers",
    Target.RANDOM_FRIEND: "a random creature of yours",
    Target.RANDOM_ENEMY: "a random enemy creature",
    Target.STRONGEST_ENEMY: "the enemy creature with the most attack",
    Target.WEAKEST_ENEMY: "the enemy creature with the least health",
    Target.CHOSEN_ANY: "a creature or the enemy",
    Target.CHOSEN_CREATURE: "a creature",
    Target.CHOSEN_FRIEND: "a creature of yours",
    Target.CHOSEN_ENEMY: "an enemy creature",
}
_TALLIES = {
    "level": "your camp's level",
    "friends": "the number of your creatures",
    "fallen": "the number of creatures in your cemetery",
}
_PHRASES = {
    Verb.DAMAGE: "deal {n} damage to {to}",
    Verb.HEAL: "heal {to} by {n}",
    Verb.BUFF: "give {to} {attack:+}/{health:+}{until}",
    Verb.GIVE: "give {to} {keyword}",
    Verb.DESTROY: "destroy {to}",
    Verb.RETURN_TO_HAND: "return {to} to hand",
    Verb.STUN: "stun {to} this turn",
    Verb.DRAW: "draw {n} card{s}",
    Verb.GAIN_POINTS: "gain {n} action point{s}",
    Verb.GAIN_LEVELS: "raise your camp by {n} level{s}",
    Verb.HASTEN: "your face-down cards lose {n} preparation",
    Verb.SUMMON: "summon {n} {card} token{s}",
    Verb.RECALL: "take back the newest {n} creature{s} from your cemetery",
    Verb.BURY: "bury the top {n} card{s} of the enemy's deck",
    Verb.CANCEL: "cancel the spell that this answers",
}


def _phrase(step: Step, chosen_before: bool) -> str:
    to = "it" if chosen_before and step.to in CHOSEN else _TARGETS.get(step.to or Target.NONE)
    phrase = _PHRASES[step.do].format(
        n="X" if step.amount in _TALLIES else step.amount,
        s="" if step.amount == 1 else "s",
        to=to,
        attack=step.attack,
        health=step.health,
        until=" this turn" if step.until else "",
        keyword="" if step.keyword is None else spelled(step.keyword).title(),
        card=step.card,
    )
    phrase = phrase.replace("the newest 1 ", "the newest ").replace("the top 1 ", "the top ")
    return f"{phrase} (X is {_TALLIES[step.amount]})" if step.amount in _TALLIES else phrase


def rules_text(card: Card) -> str:
    sentences = [spelled(keyword).title() for keyword in card.keywords]
    for effect in EFFECTS:
        steps = getattr(card, effect)
        phrases = [
            _phrase(step, any(earlier.to in CHOSEN for earlier in steps[:index]))
            for index, step in enumerate(steps)
        ]
        if phrases:
            sentences.append(_OPENINGS[effect] + ", then ".join(phrases))
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)
