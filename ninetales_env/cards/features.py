"""Each card as a row of numbers that say what it does, so that a network needs no card ids."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from ninecommon.validation import spelled

from ..engine.constants import MAX_RACES
from ..engine.vocabulary import CardType, Keyword, Target, Verb
from .schema import EFFECTS, PLAYERS, TALLIES, Card, Step

_TYPICAL_TALLY = 3

# Each column with a typical large value. A trained network knows them by place: add at the end.
COLUMNS = {
    **dict.fromkeys(map(spelled, CardType), 1),
    **dict.fromkeys(("preparation", "attack", "health"), 4),
    **dict.fromkeys(("legendary", "token", *map(spelled, Keyword), *EFFECTS[1:]), 1),
    **dict.fromkeys(("damage_player", "damage_creature", "heal_player", "heal_creature"), 3),
    **dict.fromkeys(("more_attack", "more_health", "less_attack", "less_health"), 2),
    **dict.fromkeys(("until_end_of_turn", *(f"give_{spelled(word)}" for word in Keyword)), 1),
    **{spelled(verb): 1 if verb < Verb.DRAW else 2 for verb in Verb if verb >= Verb.DESTROY},
    **dict.fromkeys(("summoned_attack", "summoned_health"), 3),
    **{f"to_{spelled(target)}": 1 for target in Target if target},
    **{f"counts_{tally}": 1 for tally in TALLIES},
    **{f"race_{index}": 1 for index in range(MAX_RACES)},
}


def _step_features(step: Step, card_named: Callable[[str], Card]) -> Counter[str]:
    found: Counter[str] = Counter()
    verb, amount = spelled(step.do), step.amount
    if amount in TALLIES:
        found[f"counts_{amount}"], amount = 1, _TYPICAL_TALLY
    if step.to:
        found[f"to_{spelled(step.to)}"] = 1
    if step.do in (Verb.DAMAGE, Verb.HEAL):
        found[f"{verb}_player"] = amount * (step.to in PLAYERS or step.to == Target.CHOSEN_ANY)
        found[f"{verb}_creature"] = amount * (step.to not in PLAYERS)
    elif step.do == Verb.BUFF:
        for stat, change in (("attack", step.attack), ("health", step.health)):
            found[f"{'more' if change > 0 else 'less'}_{stat}"] = abs(change)
        found["until_end_of_turn"] = step.until is not None
    elif step.keyword is not None:
        found[f"give_{spelled(step.keyword)}"] = 1
    else:
        found[verb] = amount
    if step.card:
        found["summoned_attack"] = amount * card_named(step.card).attack
        found["summoned_health"] = amount * card_named(step.card).health
    return found


def feature_table(
    cards: Sequence[Card], races: Sequence[str], card_named: Callable[[str], Card]
) -> np.ndarray:
    """Row 0, no card, is all zeros."""
    table = np.zeros((1 + len(cards), len(COLUMNS)), np.int32)
    for row, card in enumerate(cards, 1):
        found = Counter([spelled(card.type), *map(spelled, card.keywords)])
        found.update(effect for effect in EFFECTS if getattr(card, effect))
        for name in ("preparation", "attack", "health", "legendary", "token"):
            found[name] = getattr(card, name)
        if card.race:
            found[f"race_{races.index(card.race)}"] = 1
        for _, step in card.placed_steps():
            found.update(_step_features(step, card_named))
        table[row] = [found[column] for column in COLUMNS]
    return table
