"""From a player's JSON data to the game's extras, which only the wider grammar uses."""

from collections.abc import Iterable
from typing import Any

from ..cards.card_pool import CardPool
from ..engine.constants import OWNER
from ..engine.grammar import Event
from ..engine.tables import NO_CARD
from ..engine.vocabulary import ECHO, CardType, DigSource, Keyword
from .origins import origin_row
from .schema import GrantedAbility, Minion, Player

_COUNTS = ("armour", "spells_cast", "cards_drawn", "damage_taken")
_LISTS = ("played", "played_before", "died")
_PLAYER_KEYS = {*_COUNTS, *_LISTS, "modifiers", "keywords", "grants", "waiting_dig_filters"}


class inside:
    """Starts the message of any ValueError with `path`. `contextmanager` would be far slower."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, ValueError):
            raise ValueError(f"{self._path}{error}") from None


def _bits(keywords: Iterable[Keyword]) -> int:
    return sum({1 << keyword for keyword in keywords})


def _later_bits(keywords: Iterable[Keyword]) -> int:
    return _bits(keyword for keyword in keywords if keyword > ECHO)


def _granting_row(given: GrantedAbility, pool: CardPool, is_filter: bool) -> int:
    row, table = origin_row(given, pool), pool.table[0]
    if row == NO_CARD:
        raise ValueError("needs one of card, item and power")
    granted = table["abilities"][table["cards"][row]["first_granted"] :][: given.ability + 1]
    fitting = [
        number
        for number, ability in enumerate(granted)
        if ability["card"] == row and (ability["event"] == Event.DIG_FILTER) == is_filter
    ]
    if given.ability not in fitting:
        kind = "has no dig filter" if is_filter else "grants no ability"
        raise ValueError(f"{pool.names[row]!r} {kind} with the number {given.ability}")
    return row


def _read_traits(traits: Any, given: Minion | Player, usual: int, pool: CardPool) -> None:
    held = usual if given.keywords is None else _later_bits(given.keywords)
    from_auras = 0 if given.keywords is None else held & _bits(given.aura_keywords)
    traits["keywords"] = held & ~from_auras
    traits["aura_keywords"] = from_auras | held & _bits(given.own_and_aura_keywords)
    for slot, grant in enumerate(given.grants):
        with inside(f"grants[{slot}]: "):
            row = _granting_row(grant, pool, is_filter=False)
        numbers = (grant.ability, grant.turns, grant.attack, grant.health, grant.spent)
        traits["grants"][slot]["words"] = (row, *numbers)


def _read_minion(traits: Any, given: Minion, pool: CardPool) -> None:
    if _later_bits(given.passing_keywords):
        raise ValueError("passing_keywords: the keywords after Charge pass only by `grants`")
    table = pool.table[0]
    printed = table["cards"][pool.row(given.card)]
    _read_traits(traits, given, 0 if given.silenced else int(printed["traits"]), pool)
    abilities = table["abilities"][printed["first_ability"] : printed["first_granted"]]
    for number in given.spent:
        if number >= len(abilities) or not abilities[number]["once_a_turn"]:
            raise ValueError(f"spent: ability {number} of {given.card!r} is not once a turn")
        traits["spent"] |= 1 << number


def _read_hand_buffs(buffs: Any, player: Player, pool: CardPool) -> None:
    for index, card in enumerate(player.hand):
        if card and (card.buff_attack or card.buff_health or card.buff_keywords):
            if pool[card.card].type != CardType.MINION:
                raise ValueError(f"hand[{index}]: only a minion can be buffed in hand")
            buffs[index]["words"] = (card.buff_attack, card.buff_health, _bits(card.buff_keywords))


def _read_dig_filters(filters: Any, player: Player, pool: CardPool) -> None:
    for index, given in enumerate(player.waiting_dig_filters):
        if given:
            with inside(f"waiting_dig_filters[{index}]: "):
                if player.waiting_digs[index : index + 1] in ((), (DigSource.ITEMS,)):
                    raise ValueError("no dig for cards waits in that place")
                filters[index]["words"] = (_granting_row(given, pool, True), given.ability)


def read_extras(extras: Any, player: Player, pool: CardPool) -> None:
    """Into one EXTRAS record, once the player's minions and hand are known to be cards."""
    for key in _COUNTS:
        extras[key] = getattr(player, key)
    if player.modifiers:
        extras["modifiers"] = [amount for _, amount in player.modifiers]
    for key in _LISTS:
        names = getattr(player, key)
        extras[f"{key}_count"] = len(names)
        for index, name in enumerate(names):
            with inside(f"{key}[{index}]: "):
                extras[key][index] = NO_CARD if name is None else pool.row(name)
    for lane, minion in enumerate(player.lanes):
        if minion:
            with inside(f"lanes[{lane}]."):
                _read_minion(extras["traits"][lane], minion, pool)
    _read_traits(extras["traits"][OWNER], player, 0, pool)
    _read_hand_buffs(extras["hand_buffs"], player, pool)
    _read_dig_filters(extras["dig_filters"], player, pool)


def needs_extras(player: Player, pool: CardPool) -> bool:
    """A quick test, which spares a basic game the reading."""
    if pool.table["extended"][0] or not player.model_fields_set.isdisjoint(_PLAYER_KEYS):
        return True
    for minion in filter(None, player.lanes):
        keywords = (minion.keywords or ()) + minion.passing_keywords
        if minion.grants or minion.spent or (keywords and max(keywords) > ECHO):
            return True
    return any(c.buff_attack or c.buff_health or c.buff_keywords for c in filter(None, player.hand))
