"""Random steps in short names that mostly make sense, and a rough idea of what each is worth.

A checkpoint stores a seed and not its varied cards, so no draw here may change, or change places.
"""

import random
from typing import Any

from ninecommon.validation import spelled

from ...engine.vocabulary import DigSource, Tally
from ..steps import BASIC_KEYWORDS

Data = dict[str, Any]

# How often a verb is drawn, and its worth in points of attack or health for each unit of its
# numbers. A negative worth harms the target. A verb that is not listed gets the last pair.
_VERBS = {
    "damage": (11, -1.4),
    "heal": (2, 0.4),
    "buff": (6, 0.9),
    "give": (2, 2.0),
    "destroy": (1, -8.0),
    "return_to_hand": (1, -4.0),
    "spare_part": (2, 0.7),
    "summon": (4, 0.9),
    "draw": (4, 2.4),
    "gain_purr": (0.7, 1.8),
    "dig": (2, 2.6),
    "cancel": (12, 5.0),
    "silence": (2, -2.0),
    "sleep": (2.5, -2.0),
    "transform": (2, -5.0),
    "copy": (3, 4.0),
    "change_cost": (1.5, -1.5),
    "move_light": (1, 1.0),
    "swap_stats": (1.5, 1.0),
    "move": (1.5, 1.0),
}
_OTHER_VERB = (0.7, 1.0)
_ONE_MINION = "self opposite random_enemy random_friend random_minion that_minion"
_ONE_MINION += " chosen_any chosen_minion chosen_friend chosen_enemy"
_MINIONS = f"{_ONE_MINION} all_friends other_friends adjacent_friends all_enemies all_minions"
_MINIONS += " lit_minions"
_CHARACTERS = f"{_MINIONS} my_owner enemy_owner random_foe"
_EMPTY_LANES = "chosen_empty_lane this_lane random_empty_lane"
# The fields that a verb needs, those that it may have, and its targets.
BASIC_SHAPES = {
    "damage": ("amount to", "lit_bonus", _CHARACTERS),
    "heal": ("amount to", "", _CHARACTERS),
    "buff": ("to", "attack health until", _MINIONS),
    "give": ("keyword to", "until", _MINIONS),
    "destroy": ("to", "", _MINIONS),
    "return_to_hand": ("to", "", _MINIONS),
    "spare_part": ("to", "attack health", f"{_EMPTY_LANES} all_empty_lanes"),
    "move_light": ("to", "", "chosen_lane this_lane"),
    "summon": ("card", "amount to", _EMPTY_LANES),
    **dict.fromkeys(("draw", "gain_purr", "add_wake"), ("", "amount", "")),
    "dig": ("source", "", ""),
    **dict.fromkeys(("cancel", "hold_light", "recall_spell"), ("", "", "")),
    "change_cost": ("amount to", "only", "my_hand enemy_hand"),
    **dict.fromkeys(("silence", "sleep"), ("to", "", _MINIONS)),
    "move": ("to toward", "", _MINIONS),
    "swap": ("to toward", "", _ONE_MINION),
    "swap_stats": ("to", "", _MINIONS),
    "copy": ("to into", "", _MINIONS),
    "transform": ("to card", "", _MINIONS),
}
_AURA_VERBS = ("buff", "give", "change_cost")
_MINIONS_ONLY = ("self", "opposite", "adjacent_friends", "other_friends", "this_lane")
_FRIENDLY, _HOSTILE = ("self", "friend", "my_", "lane"), ("enem", "opposite", "that_", "foe")
_DRAWBACKS = 0.1  # the share of steps that help the enemy or harm their own side
_TYPICAL_COUNT = 2.5
_CHOICES: dict[str, list[Any]] = {
    "keyword": list(map(spelled, BASIC_KEYWORDS)),
    "source": list(map(spelled, DigSource)),
    "toward": ["left", "right", "light", "random"],
    "into": ["board", "hand", "self"],
    "only": ["minion", "spell", "trap"],
    "until": ["end_of_turn"],
    "lit_bonus": [1, 2],
}
_OPTIONAL_ODDS = {"attack": 0.85, "health": 0.7, "amount": 1.0, "to": 0.4, "only": 0.6}


def odds_and_worth(verb: str) -> tuple[float, float]:
    return _VERBS.get(verb, _OTHER_VERB)


def _side(target: str) -> int:
    """1 for the player's own side, -1 for the enemy's, 0 for either or both."""
    if any(part in target for part in _HOSTILE):
        return -1
    return int(any(part in target for part in _FRIENDLY))


def _size(step: Data) -> float:
    numbers = [step[field] for field in ("amount", "attack", "health") if field in step]
    counted = _TYPICAL_COUNT * step.get("times", 1)
    return sum(counted if isinstance(n, str) else n for n in numbers) if numbers else 1


def worth(step: Data, bodies: dict[str, int]) -> float:
    """To the card's player. `bodies` holds each minion's attack plus health."""
    target = step.get("to", "")
    points = odds_and_worth(step["do"])[1] * _size(step)
    points = points * _side(target) if _side(target) else abs(points)
    if step["do"] == "summon":
        points *= bodies[step["card"]]
    if step["do"] in ("destroy", "transform", "return_to_hand") and _side(target) > 0:
        points *= 0.3  # the player picks the moment
    if target in ("all_minions", "lit_minions", "random_minion"):
        points *= 0.9 if target == "all_minions" else 0.4
    elif target.startswith(("all_", "other_")) or target.endswith(("_friends", "_hand")):
        points *= 1.9
    elif not target.startswith("chosen") and _side(target) < 0:
        points *= 0.65
    return points * (0.6 if "if" in step else 1) * (0.5 if "until" in step else 1)


def _number(chance: random.Random, verb: str, field: str) -> int | str:
    if chance.random() < (0.25 if verb in ("damage", "buff") else 0.06):
        return spelled(chance.choice(list(Tally)))
    if verb in ("damage", "heal"):
        return chance.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6])
    size = chance.choice([1, 1, 1, 2, 2, 3] if field == "amount" else [1, 1, 1, 2, 2, 3, 4])
    return -size if chance.random() < {"buff": 0.2, "change_cost": 0.7}.get(verb, 0) else size


def _fits(target: str, effect: str) -> bool:
    if target.startswith("chosen"):
        return effect in ("purrcry", "cast")
    if effect in ("cast", "fire"):
        return target not in _MINIONS_ONLY and (target != "that_minion" or effect == "fire")
    return target != "that_minion" and (target != "self" or effect != "farewell")


def _aim_odds(target: str, verb: str) -> float:
    if target in ("chosen_any", "random_foe") and verb not in ("damage", "heal"):
        return 0.3  # an owner is no target for it
    if target.startswith(("chosen", "that")):
        return 8
    return 3 if target in ("self", "opposite") else 1


def random_step(chance: random.Random, effect: str, bodies: dict[str, int]) -> Data:
    """A step for a list such as `purrcry`. The card schema has the last word on whether it fits."""
    verbs = [verb for verb in BASIC_SHAPES if effect != "aura" or verb in _AURA_VERBS]
    verbs = [verb for verb in verbs if effect == "fire" or verb != "cancel"]
    (verb,) = chance.choices(verbs, [odds_and_worth(verb)[0] for verb in verbs])
    needed, optional, targets = map(str.split, BASIC_SHAPES[verb])
    aims = [name for name in targets if _fits(name, effect)]
    aim_odds = [_aim_odds(name, verb) for name in aims]
    taken = [field for field in optional if chance.random() < _OPTIONAL_ODDS.get(field, 0.15)]
    wants_drawback = chance.random() < _DRAWBACKS
    step: Data = {"do": verb}
    for _ in range(4):
        for field in sorted(needed + taken):
            if field in ("amount", "attack", "health"):
                step[field] = _number(chance, verb, field)
            elif field == "card":
                step[field] = min(chance.choices(list(bodies), k=2), key=bodies.__getitem__)
            elif field == "to" and aims:
                (step[field],) = chance.choices(aims, aim_odds)
            elif field in _CHOICES:
                step[field] = chance.choice(_CHOICES[field])
        if (worth(step, bodies) < 0) == wants_drawback:
            break
    if "until" in step:
        step.pop("health", None)
    if any(isinstance(step.get(f), str) for f in ("amount", "attack")) and chance.random() < 0.2:
        step["times"] = chance.choice([2, -1])
    if chance.random() < 0.12:
        conditions: list[Any] = ["gathering", {"wake": chance.randint(2, 7)}, "lit"]
        step["if"] = chance.choice(conditions[: 2 if effect in ("cast", "fire") else 3])
    return step
