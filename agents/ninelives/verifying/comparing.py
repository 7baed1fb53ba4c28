"""Two whole positions side by side, in the keys that a log gives."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from ninecommon.core import Json
from ninelives_agents.ninelives.verifying.log import Key
from ninelives_agents.ninelives.verifying.snapshot import SECRET_ZONES, Snapshot

_NOT_OF_THE_GAME = ("version", "random_state")
_SHORT_LIST = 4


def _text(value: Any) -> str:
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def worded(path: str, theirs: Any, ours: Any) -> str:
    if all(isinstance(side, list) and len(side) > _SHORT_LIST for side in (theirs, ours)):
        counts = Counter(map(_text, theirs)), Counter(map(_text, ours))
        if counts[0] != counts[1]:
            extra = [", ".join((a - b).elements()) or "nothing" for a, b in (counts, counts[::-1])]
            return f"{path}: only the log has {extra[0]}, and only our rules {extra[1]}"
    return f"{path}: {_text(theirs)} in the log, and {_text(ours)} by our rules"


def _without_chance(player: Json, is_secret: bool, in_opening: bool) -> Json:
    """No player sees a deck's order, and a dig may offer anything."""
    lifted = player["dig"] if player["dig_source"] == "deck" else []
    if not is_secret:
        return player | {"deck": sorted(player["deck"] + lifted), "dig": len(player["dig"])}
    sizes = {zone: len(player[zone]) for zone in SECRET_ZONES}
    return player | sizes | ({"items": None} if in_opening else {})


def _names(entries: list[Json | None]) -> list[str | None]:
    return [entry["card"] if entry else None for entry in entries]


def _differences(
    theirs: Json, ours: Json, keys: Collection[Key], kind: str, at: str
) -> Iterator[str]:
    for key in theirs | ours:
        one, other = theirs.get(key), ours.get(key)
        if one == other or key in _NOT_OF_THE_GAME or (kind, key) not in keys:
            continue
        if key not in ("players", "lanes", "hand") or not isinstance(one, list):
            yield worded(at + key, one, other)
        elif key != "players" and _names(one) != _names(ours[key]):
            yield worded(at + key, _names(one), _names(ours[key]))
        else:
            for index, pair in enumerate(zip(one, ours[key], strict=True)):
                if pair[0]:
                    yield from _differences(*pair, keys, key, f"{at}{key}[{index}].")


def differences(
    theirs: Json, ours: Json, keys: Collection[Key], secret_seats: Collection[int], in_opening: bool
) -> list[str]:
    def compared(position: Json) -> Json:
        seats = enumerate(position["players"])
        players = [_without_chance(p, seat in secret_seats, in_opening) for seat, p in seats]
        return position | {"players": players}

    if ("players", "dig_source") not in keys:
        pairs = zip(theirs["players"], ours["players"], strict=True)
        theirs = theirs | {"players": [a | {"dig_source": b["dig_source"]} for a, b in pairs]}
    return list(_differences(compared(theirs), compared(ours), keys, "", ""))


def _carry(theirs: Json, ours: Json, keys: Collection[Key], kind: str) -> Iterator[str]:
    for key, value in ours.items():
        if (kind, key) not in keys and key not in (*_NOT_OF_THE_GAME, "card"):
            theirs[key] = value
            yield key
        elif key in ("players", "lanes", "hand"):
            for one, other in zip(theirs.get(key, ()), value, strict=False):
                if (
                    one
                    and other
                    and one.get("card", "").casefold() == other.get("card", "").casefold()
                ):
                    yield from _carry(one, other, keys, key)


def with_left_out_keys(
    theirs: Snapshot, ours: Json, keys: Collection[Key]
) -> tuple[Json, set[str]]:
    """The logged position, with our own values for keys that the log never has, and those keys."""
    position = theirs.given.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return position, set(_carry(position, ours, keys, ""))
