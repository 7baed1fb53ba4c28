"""The words that the text and the picture share. Slots are named as the view's seat aims."""

from ninecommon.core import Json
from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..engine.vocabulary import CardType

_PHASES = {
    "actions": "actions",
    "attackers": "choosing attackers",
    "attack_window": "quick spells, with the attackers shown",
    "defenders": "choosing defenders",
    "defence_window": "quick spells, with the defenders shown",
}


def side_name(view: Json, seat: int) -> str:
    return "my" if seat == view["seat"] else "their"


def _seat_name(view: Json, seat: int) -> str:
    return "you" if seat == view["seat"] else "the enemy"


def headline(view: Json) -> str:
    if result := view["result"]:
        winner = {"seat_0_won": 0, "seat_1_won": 1}.get(result)
        ending = result.replace("_", " ") if winner is None else f"{_seat_name(view, winner)} won"
        return f"Turn {view['turn']}: {ending}"
    stage = f"Turn {view['turn']}, {_PHASES[view['phase']]}" if view["turn"] else "Mulligan"
    mover, leader = (_seat_name(view, view[key]) for key in ("active", "initiative"))
    notes = [stage, f"{mover} to move", f"initiative: {leader}"]
    return " | ".join(notes + ["one pass made"] * view["passes"])


def player_line(view: Json, seat: int) -> str:
    player = view["players"][seat]
    facts = [
        f"{_seat_name(view, seat).capitalize()} (seat {seat}): {player['health']} health",
        f"points {player['points']}",
        f"camp level {player['level']}",
        *(f"{key} {len(player[key])}" for key in ("hand", "deck", "cemetery")),
    ]
    return " | ".join(filter(None, [*facts, "+".join(player["shown_races"])]))


def _printed(name: str, pool: CardPool) -> str:
    card = pool[name]
    if card.type == CardType.CREATURE:
        return f"{card.attack}/{card.health}"
    return spelled(card.type).replace("_", " ")


def hand_lines(name: str, pool: CardPool) -> list[str]:
    """A name, numbers and rules text."""
    return [name, f"{_printed(name, pool)}, preparation {pool[name].preparation}", pool.text(name)]


def _face_down_lines(entry: Json, pool: CardPool) -> list[str]:
    if entry["card"] is None:
        progress = f"It has lost up to {entry['progress']} preparation."
        return ["Face down", f"since turn {entry['since']}", progress]
    wait = f"{entry['preparation']} to go" if entry["preparation"] else "ready"
    numbers = f"{_printed(entry['card'], pool)}, face down, {wait}"
    return [entry["card"], numbers, pool.text(entry["card"])]


def _fight_note(entry: Json, other_side: str) -> str:
    foe = "a creature that has gone" if entry["foe"] is None else f"{other_side}{entry['foe']}"
    if entry["blocking"]:
        return f"blocks {foe}"
    if entry["blocked"]:
        return f"attacks, blocked by {foe}"
    return "attacks" if entry["attacking"] else ""


def slot_lines(view: Json, seat: int, slot: int, pool: CardPool) -> list[str]:
    """A name, numbers and rules text, with the keywords that the creature has now."""
    entry = view["players"][seat]["camp"][slot]
    if entry is None:
        return ["", "", ""]
    if entry["face_down"]:
        return _face_down_lines(entry, pool)
    card, full, passing = pool[entry["card"]], entry["full_health"], entry["passing_attack"]
    notes = [
        f"{entry['attack']}/{entry['health']}{f' of {full}' if entry['health'] < full else ''}",
        f"{passing:+} attack this turn" if passing else "",
        "stunned" if entry["stunned"] else "",
        _fight_note(entry, side_name(view, 1 - seat)),
    ]
    keywords = [f"{keyword.title()}." for keyword in entry["keywords"]]
    effects = pool.text(card.name).split()[len(set(card.keywords)) :]
    return [card.name, ", ".join(filter(None, notes)), " ".join(keywords + effects)]


def spell_caption(view: Json, spell: Json) -> str:
    """A position names a target from its caster's side."""
    target, is_mine = spell["target"], spell["seat"] == view["seat"]
    if target == "them":
        target = _seat_name(view, 1 - spell["seat"])
    elif target and not is_mine:
        target = ("their" if target.startswith("my") else "my") + target[-1]
    caption = f"{spell['card']}, cast by {_seat_name(view, spell['seat'])}"
    return f"{caption} at {target}" if target else caption


def choice_line(view: Json) -> str:
    choice = view["players"][view["seat"]]["choice"]
    parts = [
        *(f"exchange hand card {index}" for index in choice["mulligan"]),
        *(f"my{slot} attacks" for slot in choice["attackers"]),
        *(f"my{slot} blocks their{attacker}" for slot, attacker in choice["blocks"]),
        *([f"camp level +{choice['levels']}"] if choice["levels"] else []),
    ]
    return f"Your secret choice: {', '.join(parts)}" if parts else ""
