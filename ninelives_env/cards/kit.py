"""Class powers and key items, written in the steps that cards use.

They skip the card schema, as three items have verbs or targets that no card may use.
"""

from collections.abc import Iterable
from typing import Any

from ninecommon.validation import name_key, unknown

from ..engine.tables import ITEMS
from ..engine.verbs import Verb
from ..engine.vocabulary import CardClass, CardType, DigSource, Duration, Into, Keyword, Target
from .schema import Card, Settings, Step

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
        _step(Verb.GIVE, Target.CHOSEN_FRIEND, keyword=Keyword.RUSH, until=Duration.END_OF_TURN),
        _step(Verb.BUFF, Target.CHOSEN_FRIEND, attack=2, until=Duration.END_OF_TURN),
    ),
    _item("Collar", _step(Verb.GIVE, Target.CHOSEN_MORTAL_FRIEND, keyword=Keyword.NINE_LIVES)),
    _item("Wind-up Mouse", _step(Verb.SUMMON, Target.CHOSEN_EMPTY_LANE, card="Wind-up Mouse")),
    _item("Flashlight", _step(Verb.HOLD_LIGHT)),
    _item("Box", _step(Verb.DIG, source=DigSource.ENEMY_DECK)),
    _item("Candle", _step(Verb.ADD_WAKE)),
    LITTLE_MIRROR,
)
_CANDLE_WITH_FALLEN = _item(
    "Candle", _step(Verb.CREATE, card="Ghost", into=Into.FALLEN), _step(Verb.ADD_WAKE)
)


def arrange_items(given: Iterable[Card], settings: Settings) -> tuple[list[Card], list[int]]:
    """What the item rows hold, and which of them are in play.

    An item keeps the row of the usual one that has its name. A new one takes a row that is unused.
    """
    usual = {name_key(item.name): item for item in KEY_ITEMS}
    if settings.candle_adds_fallen:
        usual["candle"] = _CANDLE_WITH_FALLEN
    own = {name_key(item.name): item for item in given}
    known = usual | own
    for name in settings.items:
        if name_key(name) not in known:
            raise ValueError(f"items: {unknown('item', name, (i.name for i in known.values()))}")
    in_play = {*map(name_key, settings.items)} or {*(own if own.keys() - usual.keys() else usual)}
    if len(in_play) > ITEMS:
        raise ValueError(f"items: {len(in_play)} are more than the limit of {ITEMS} in play")
    new = sorted(in_play - usual.keys(), reverse=True)
    keys = [new.pop() if new and key not in in_play else key for key in usual]
    return [known[key] for key in keys], [i for i, key in enumerate(keys) if key in in_play]
