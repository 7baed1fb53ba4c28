"""Class powers and key items, written in the steps that cards use.

They skip the card schema, as three items have verbs or targets that no card may use.
"""

from typing import Any

from ..engine.verbs import Verb
from ..engine.vocabulary import CardClass, CardType, DigSource, Keyword, Target
from .schema import Card, Step

POWER_COST = 2


def _step(do: Verb, to: Target = Target.NONE, **fields: Any) -> Step:
    if to:
        fields["to"] = to
    return Step.model_construct(do=do, **fields)


def _power(name: str, hero: CardClass, *steps: Step) -> Card:
    return Card.model_construct(
        name=name, card_class=hero, type=CardType.POWER, cost=POWER_COST, cast=steps
    )


def _item(name: str, *steps: Step) -> Card:
    return Card.model_construct(name=name, type=CardType.ITEM, cost=0, cast=steps)


POWERS = (
    _power("Whistle", CardClass.YARD, _step(Verb.SUMMON, Target.CHOSEN_EMPTY_LANE, card="Kitten")),
    _power(
        "Spare Part", CardClass.ROBO, _step(Verb.SPARE_PART, Target.CHOSEN_EMPTY_LANE, health=1)
    ),
    _power(
        "Give Up", CardClass.BASEMENT, _step(Verb.DESTROY, Target.CHOSEN_FRIEND), _step(Verb.DRAW)
    ),
    _power(
        "Moonbeam", CardClass.MOON, _step(Verb.DAMAGE, Target.CHOSEN_ANY, amount=1, lit_bonus=1)
    ),
)

MAGNET = _item("Magnet", _step(Verb.MOVE_SELF, Target.CHOSEN_EMPTY_LANE))
LITTLE_MIRROR = _item("Little Mirror", _step(Verb.RECALL_SPELL))

KEY_ITEMS = (
    _item("Ball of Yarn", _step(Verb.GAIN_PURR)),
    _item("Fish Skeleton", _step(Verb.DAMAGE, Target.CHOSEN_MINION, amount=2)),
    _item("Little Bell", _step(Verb.MOVE_LIGHT, Target.CHOSEN_DARK_LANE)),
    MAGNET,
    _item("Feather", _step(Verb.RETURN_TO_HAND, Target.CHOSEN_FRIEND)),
    _item(
        "Valerian",
        _step(Verb.GIVE, Target.CHOSEN_FRIEND, keyword=Keyword.RUSH, until="end_of_turn"),
        _step(Verb.BUFF, Target.CHOSEN_FRIEND, attack=2, until="end_of_turn"),
    ),
    _item("Collar", _step(Verb.GIVE, Target.CHOSEN_MORTAL_FRIEND, keyword=Keyword.NINE_LIVES)),
    _item("Wind-up Mouse", _step(Verb.SUMMON, Target.CHOSEN_EMPTY_LANE, card="Wind-up Mouse")),
    _item("Flashlight", _step(Verb.HOLD_LIGHT)),
    _item("Box", _step(Verb.DIG, source=DigSource.ENEMY_DECK)),
    _item("Candle", _step(Verb.ADD_WAKE)),
    LITTLE_MIRROR,
)
