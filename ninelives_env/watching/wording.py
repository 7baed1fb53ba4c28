"""Moves and places in words, from a scene. Lanes are counted from 1, as the table shows them."""

from dataclasses import dataclass

from .prospects import move_parts
from .scene import Json

YOU = "You"
SIDES = ("me", "them")
_LANE_PREFIX = {"me": "my", "them": "their"}
_CARD_VERBS = {"minion": "play", "spell": "cast", "trap": "set"}


def spot_name(side: str, lane: int) -> str:
    return f"{_LANE_PREFIX[side]}{lane}"


def other(side: str) -> str:
    return SIDES[side == "me"]


def place_of(spot: str, mover: str = "me") -> tuple[str, int | None]:
    """The side and the lane, or None for the owner, of a spot that is named from `mover`'s side."""
    side = mover if spot == "me" or spot.startswith("my") else other(mover)
    return side, None if spot in SIDES else int(spot[-1])


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


@dataclass(frozen=True)
class Voices:
    """What the two sides are called."""

    me: str
    them: str

    def name(self, side: str) -> str:
        return self.me if side == "me" else self.them

    def does(self, side: str, action: str) -> str:
        """From `draw a card` to `You draw a card` or `Barsik draws a card`."""
        verb, space, rest = action.partition(" ")
        return f"{self.name(side)} {verb}{'s' * (self.name(side) != YOU)}{space}{rest}"

    def thing(self, side: str, name: str) -> str:
        return f"your {name}" if self.name(side) == YOU else f"{self.name(side)}'s {name}"

    def target(self, scene: Json, side: str, lane: int | None) -> str:
        if lane is None:
            return "you" if self.name(side) == YOU else self.name(side)
        minion = scene[side]["lanes"][lane]
        return self.thing(side, minion["name"]) if minion else f"lane {lane + 1}"


def move_in_words(move: str, scene: Json, voices: Voices, card: Json | None = None) -> str:
    """Such as `play Kitten in lane 2`, naming only what the scene shows.

    `card` is the one played, for when it came from a hidden hand and has now been shown.
    """
    parts, side = move_parts(move), scene["active"]
    verb, _, index = parts["source"].partition(" ")
    player, aim = scene[side], ""
    used = used_by(move, scene) or card
    if parts["target"]:
        place = place_of(parts["target"], side)
        aim = voices.target(scene, *place)
        if used and used["verb"] == "move_light" and place[1] is not None:
            aim = f"lane {place[1] + 1}"
        elif place[0] == side:
            aim = aim.replace(f"{voices.name(side)}'s", "their own", 1)
    if verb == "play":
        if used is None:
            return "set a trap"
        where = f" {'in' if used['type'] == 'minion' else 'on'} {aim}" if aim else ""
        return f"{_CARD_VERBS[used['type']]} {used['name']}{where}"
    if used:
        return f"use {used['name']}{f' on {aim}' if aim else ''}"
    if verb == "choose":
        return f"choose {aim}"
    if verb == "dig" and scene["choosing"]:
        option = scene["choosing"]["options"][int(index)].removesuffix(".")
        return f'choose "{option}"'
    if verb == "dig":
        option = player["dig"][int(index)]
        hidden = "a key item" if player["dig_source"] == "items" else "a card from the dig"
        return f"take {option['name'] if option else hidden}"
    if verb == "mulligan":
        if None in player["hand"]:
            return "settle on a hand"
        swapped = [player["hand"][place]["name"] for place in parts["swap"]]
        return f"swap {listed(swapped)}" if swapped else "keep the hand"
    return "ring the bell"


def used_by(move: str, scene: Json) -> Json | None:
    """The card, item or power that a move uses, if the scene shows it."""
    verb, _, index = move_parts(move)["source"].partition(" ")
    player = scene[scene["active"]]
    if verb in ("play", "item"):
        return player["hand" if verb == "play" else "items"][int(index)]
    return player["power"] if verb == "power" else None
