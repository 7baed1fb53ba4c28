"""From the game's extras to JSON data. A key is written only where it says something."""

from typing import Any

from ninecommon.validation import spelled

from ..engine.constants import OWNER
from ..engine.state import EXTRAS
from ..engine.vocabulary import Keyword, Modifier
from .origins import write_origin

Json = dict[str, Any]
_KEYWORDS = [spelled(keyword) for keyword in Keyword]


def _keywords(bits: int) -> list[str]:
    return [name for keyword, name in enumerate(_KEYWORDS) if bits >> keyword & 1]


def _add(target: Json, **keys: Any) -> None:
    """A list goes on from what the key holds already."""
    for key, value in keys.items():
        if value:
            target[key] = target[key] + value if key in target else value


def _grant(grant: Json, names: list[str]) -> Json:
    return write_origin(grant["card"], names) | {
        "ability": grant["ability"],
        "turns": grant["bells"],
        "attack": grant["attack"],
        "health": grant["health"],
        "spent": bool(grant["spent"]),
    }


def _add_traits(holder: Json, traits: Json, names: list[str]) -> None:
    own, from_auras, spent = traits["keywords"], traits["aura_keywords"], traits["spent"]
    _add(
        holder,
        keywords=_keywords(own | from_auras),
        aura_keywords=_keywords(from_auras & ~own),
        own_and_aura_keywords=_keywords(from_auras & own),
        spent=[number for number in range(spent.bit_length()) if spent >> number & 1],
        grants=[_grant(grant, names) for grant in traits["grants"] if grant["card"]],
    )


def add_extras(player: Json, record: Any, names: list[str]) -> None:
    """Add one EXTRAS record to a player that has been written without it."""
    extras = EXTRAS.unpack(record)
    for minion, traits in zip(player["lanes"], extras["traits"], strict=False):
        if minion:
            _add_traits(minion, traits, names)
    _add_traits(player, extras["traits"][OWNER], names)
    for card, buff in zip(player["hand"], extras["hand_buffs"], strict=False):
        if card:
            keywords = _keywords(buff["keywords"])
            _add(
                card, buff_attack=buff["attack"], buff_health=buff["health"], buff_keywords=keywords
            )
    filters = [
        write_origin(found["card"], names) | {"ability": found["ability"]}
        if found["card"]
        else None
        for found in extras["dig_filters"][: len(player["waiting_digs"])]
    ]
    _add(
        player,
        **{key: extras[key] for key in ("armour", "spells_cast", "cards_drawn", "damage_taken")},
        modifiers={spelled(Modifier(m)): n for m, n in enumerate(extras["modifiers"]) if n},
        **{
            key: [names[row] or None for row in extras[key][: extras[f"{key}_count"]]]
            for key in ("played", "played_before", "died")
        },
        waiting_dig_filters=filters if any(filters) else None,
    )
