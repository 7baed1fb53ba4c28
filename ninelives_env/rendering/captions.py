"""The words that the text and the picture share."""

from typing import Any

from ..cards.card_pool import CardPool
from ..engine.vocabulary import CardType

Json = dict[str, Any]


def _origin(given: Json) -> str:
    return given.get("card") or given.get("item") or f"the {given['power']} power"


def _due(choice: Json) -> str:
    what = {"option": "an option", "second": "a second choice"}.get(choice.get("question", ""))
    asker = _origin(choice) if choice["lane"] is None else f"lane {choice['lane']}"
    return f"{what or 'a choice'} is due for {asker}"


def _traits(holder: Json) -> list[str]:
    keywords = [word.replace("_", " ") for word in holder.get("keywords", ())]
    return keywords + [f"+{_origin(grant)}" for grant in holder.get("grants", ())]


def option_lines(view: Json) -> list[str]:
    return [f"dig {index}: {text}" for index, text in enumerate(view.get("options", ()))]


def headline(view: Json) -> str:
    if view["result"]:
        return f"Turn {view['turn']}: {view['result'].replace('_', ' ')}"
    stage = {"items": "Item offer", "mulligan": "Mulligan"}.get(view["phase"])
    notes = [f"{stage or 'Turn ' + str(view['turn'])}: seat {view['active']} to move"]
    notes += [*view["yard_rules"], f"threat {view['threat']}"]
    if view["choice"]:
        notes.append(_due(view["choice"]))
    if view["winning_blow"]:
        notes.append("the bell wins")
    return " | ".join(notes)


def player_lines(view: Json, seat: int) -> list[str]:
    player = view["players"][seat]
    counts = [f"{key} {len(player[key])}" for key in ("hand", "deck", "fallen")]
    status = [
        f"Seat {seat}, {player['class']}: {player['lives']} lives",
        *([f"armour {player['armour']}"] if "armour" in player else []),
        f"purr {player['purr']}/{player['max_purr']}",
        f"wake {player['wake']}",
        *counts,
    ]
    holdings = [
        f"{key}: {', '.join(name or '?' for name in player[key])}"
        for key in ("items", "traps", "dig")
        if player[key]
    ]
    modifiers = [f"{k.replace('_', ' ')} {n:+}" for k, n in player.get("modifiers", {}).items()]
    if traits := _traits(player) + modifiers:
        holdings.append(", ".join(traits))
    return [" | ".join(status), " | ".join(holdings)]


def lane_lines(player: Json, lane: int) -> list[str]:
    """A name, numbers and keywords."""
    minion, part = player["lanes"][lane], player["parts"][lane]
    if minion is None:
        return ["", f"part +{part[0]}/+{part[1]}" if part else "", ""]
    stats = f"{minion['attack']}/{minion['health']}{' asleep' if minion['asleep'] else ''}"
    notes = ["silenced"] * minion["silenced"] + _traits(minion)
    return [minion["card"], stats, ", ".join(notes)]


def hand_lines(entry: Json, cost: int, pool: CardPool) -> list[str]:
    """A name, numbers and rules text."""
    card = pool[entry["card"]]
    numbers = f"cost {cost}"
    if card.type == CardType.MINION:
        numbers += f", {card.attack}/{card.health}"
    if "buff_attack" in entry or "buff_health" in entry:
        numbers += f", {entry.get('buff_attack', 0):+}/{entry.get('buff_health', 0):+}"
    numbers += "".join(f", {word.replace('_', ' ')}" for word in entry.get("buff_keywords", ()))
    if entry["charge"]:
        numbers += f", charge +{entry['charge']}"
    return [card.name + (" (twin)" if entry["twin"] else ""), numbers, pool.text(card.name)]
