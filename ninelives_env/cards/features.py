"""A card as a row of whole numbers that say what it does, so that a bot can read a new one.

These are version 1's columns. They know short names alone, so they describe a card's stand-in.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from ninecommon.validation import spelled

from ..engine.verbs import Verb
from ..engine.vocabulary import (
    CardClass,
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
from .phrase_fields import TALLIES
from .schema import STANDING_EFFECTS, Card, Step
from .stand_ins import stand_in
from .steps import BASIC_KEYWORDS, NUMBERS
from .typical import TYPICAL_COUNTS as TYPICAL_COUNTS
from .typical import TYPICAL_STAT, typical_amount, typical_number

_MINION_SIDES = ("chosen", "friend", "enemy")
_ALL_SIDES = (*_MINION_SIDES, "my_owner", "enemy_owner")
_SIDES_REACHED = {
    Target.SELF: ["friend"],
    Target.ALL_FRIENDS: ["friend"],
    Target.ADJACENT_FRIENDS: ["friend"],
    Target.RANDOM_FRIEND: ["friend"],
    Target.OPPOSITE: ["enemy"],
    Target.ALL_ENEMIES: ["enemy"],
    Target.RANDOM_ENEMY: ["enemy"],
    Target.THAT_MINION: ["enemy"],
    Target.ALL_MINIONS: ["friend", "enemy"],
    Target.MY_OWNER: ["my_owner"],
    Target.ENEMY_OWNER: ["enemy_owner"],
    Target.OTHER_FRIENDS: ["friend"],
    Target.LIT_MINIONS: ["friend", "enemy"],
    Target.RANDOM_MINION: ["friend", "enemy"],
    Target.RANDOM_FOE: ["enemy", "enemy_owner"],
}
_SHAPES = {
    "reaches_all": (
        Target.ALL_FRIENDS,
        Target.ALL_ENEMIES,
        Target.ALL_MINIONS,
        Target.ALL_EMPTY_LANES,
        Target.OTHER_FRIENDS,
    ),
    "reaches_nearby": (Target.OPPOSITE, Target.ADJACENT_FRIENDS, Target.THIS_LANE),
    "reaches_random": tuple(target for target in Target if target.name.startswith("RANDOM_")),
    "chooses_friend": (Target.CHOSEN_FRIEND, Target.CHOSEN_MINION, Target.CHOSEN_ANY),
    "chooses_enemy": (Target.CHOSEN_ENEMY, Target.CHOSEN_MINION, Target.CHOSEN_ANY),
    "chooses_owner": (Target.CHOSEN_ANY,),
}
_COUNTED = (Verb.MOVE_LIGHT, Verb.CANCEL, Verb.HOLD_LIGHT, Verb.RECALL_SPELL, Verb.MOVE_SELF)
_SUMMED = (Verb.SUMMON, Verb.DRAW, Verb.GAIN_PURR, Verb.ADD_WAKE)

# Each column with its typical large value. Effect columns add up over a card's steps.
_FIRST_COLUMNS: dict[str, int] = {
    **{f"is_{spelled(kind)}": 1 for kind in CardType},
    **{f"class_{spelled(hero)}": 1 for hero in CardClass if hero},
    **{"cost": 6, "attack": 6, "health": 6, "token": 1},
    **{spelled(keyword): 1 for keyword in Keyword if keyword <= Keyword.ECHO},
    **{f"when_{spelled(event)}": 1 for event in TrapEvent},
    **{"steps_on_play": 2, "steps_on_death": 2},
    **{f"{verb}_{side}": 4 for verb in ("damage", "heal") for side in _ALL_SIDES},
    **{f"buff_{stat}_{side}": 3 for stat in ("attack", "health") for side in _MINION_SIDES},
    **{f"{v}_{side}": 1 for v in ("give", "destroy", "return_to_hand") for side in _MINION_SIDES},
    **{f"gives_{spelled(keyword)}": 1 for keyword in BASIC_KEYWORDS},
    **{spelled(verb): 2 for verb in _SUMMED},
    **{"summon_attack": 4, "summon_health": 4, "part_attack": 3, "part_health": 3},
    **{f"dig_{spelled(source)}": 1 for source in DigSource},
    **{spelled(verb): 1 for verb in _COUNTED},
    **dict.fromkeys(_SHAPES, 1),
    **{"if_gathering": 1, "if_lit": 1, "if_wake": 6, "by_wake": 1, "passing": 1, "lit_bonus": 2},
}
FIRST_WIDTH = len(_FIRST_COLUMNS)

# A trained bot knows these by their place and number, so new ones go in `grammar_features.py`.
COLUMNS: dict[str, int] = {
    **_FIRST_COLUMNS,
    **{f"steps_{effect}": 2 for effect in STANDING_EFFECTS},
    **{f"by_{spelled(tally)}": 1 for tally in Tally if tally != Tally.WAKE},
    **{"cheaper_by": 4, "change_cost_my_hand": 2, "change_cost_enemy_hand": 2, "only_one_type": 1},
    **dict.fromkeys(("reaches_lit", "alters_friend", "alters_enemy"), 1),
    **dict.fromkeys(("toward_right", "toward_light", "into_hand", "into_self"), 1),
    **{spelled(verb): 1 for verb in Verb if Verb.CHANGE_COST < verb <= Verb.TRANSFORM},
}


def _describe_manner(step: Step) -> dict[str, int]:
    """All but what the verb does."""
    found = {shape: int(step.to in targets) for shape, targets in _SHAPES.items()}
    found["reaches_random"] |= step.toward == Toward.RANDOM
    found |= {f"by_{spelled(tally)}": 1 for tally in step.tallies}
    return found | {
        "if_gathering": step.condition.kind == Condition.GATHERING,
        "if_lit": step.condition.kind == Condition.LIT,
        "if_wake": step.condition.wake,
        "passing": step.until is not None,
        "lit_bonus": step.lit_bonus,
        "only_one_type": step.only is not None,
        "reaches_lit": step.to == Target.LIT_MINIONS,
        "toward_right": (step.toward == Toward.RIGHT) - (step.toward == Toward.LEFT),
        "toward_light": step.toward == Toward.LIGHT,
        "into_hand": step.into == Into.HAND,
        "into_self": step.into == Into.SELF,
    }


def _describe_step(step: Step, card_named: Callable[[str], Card]) -> dict[str, int]:
    amount, attack, health = (typical_number(step, field) for field in NUMBERS)
    verb, sides = spelled(step.do), _SIDES_REACHED.get(step.to, ["chosen"])
    found = _describe_manner(step)
    if step.do <= Verb.RETURN_TO_HAND:
        for side in sides:
            if step.do == Verb.BUFF:
                found |= {f"buff_attack_{side}": attack, f"buff_health_{side}": health}
            else:
                found[f"{verb}_{side}"] = amount
    elif step.do == Verb.SPARE_PART:
        found |= {"part_attack": attack, "part_health": health}
    elif step.do == Verb.DIG and step.source:
        found[f"dig_{spelled(step.source)}"] = 1
    elif step.do == Verb.CHANGE_COST:
        found[f"{verb}_{spelled(step.to)}"] = amount
    else:
        found[verb] = amount
        found |= {f"alters_{side}": 1 for side in ("friend", "enemy") if side in sides}
    if step.keyword is not None:
        found[f"gives_{spelled(step.keyword)}"] = 1
    if step.card:
        summoned = card_named(step.card)
        found |= {"summon_attack": summoned.attack, "summon_health": summoned.health}
    elif step.do in (Verb.SUMMON, Verb.TRANSFORM):
        found |= dict.fromkeys(("summon_attack", "summon_health"), TYPICAL_STAT)
    return found


def _describe(card: Card, card_named: Callable[[str], Card]) -> Counter[str]:
    found = Counter(cost=card.cost, attack=card.attack, health=card.health, token=card.token)
    found.update(steps_on_play=len(card.on_play), steps_on_death=len(card.farewell))
    found.update({spelled(keyword) for keyword in card.keywords})
    found[f"is_{spelled(card.type)}"] = 1
    if card.card_class:
        found[f"class_{spelled(card.card_class)}"] = 1
    if isinstance(card.when, TrapEvent):
        found[f"when_{spelled(card.when)}"] = 1
    found["cheaper_by"] = typical_amount(card.cheaper_by or 0)
    if card.cheaper_by in TALLIES:
        found[f"by_{card.cheaper_by}"] = 1
    found.update({f"steps_{effect}": len(getattr(card, effect)) for effect in STANDING_EFFECTS})
    for _, step in card.placed_steps():
        found.update(_describe_step(step, card_named))
    return found


def feature_table(rows: Sequence[Card], card_named: Callable[[str], Card]) -> np.ndarray:
    """int32 (1 + len(rows), len(COLUMNS)). Row 0, no card, is all zeros."""
    table = np.zeros((len(rows) + 1, len(COLUMNS)), np.int32)
    place = {name: column for column, name in enumerate(COLUMNS)}
    for row, card in enumerate(rows, start=1):
        for name, value in _describe(stand_in(card), card_named).items():
            if name in place:  # such as a buff for an owner, which no basic card has
                table[row, place[name]] = value
    return table
