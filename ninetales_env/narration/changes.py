"""What differs between two views of one seat."""

from collections import Counter
from collections.abc import Iterator

from ninecommon.core import Json

from ..cards.card_pool import CardPool
from .choices import creature


def _face_up(entry: Json | None) -> Json | None:
    return entry if entry and not entry["face_down"] else None


def _is_same(old: Json | None, new: Json | None) -> bool:
    return bool(old and new and (old["card"], old["since"]) == (new["card"], new["since"]))


def _alterations(old: Json, new: Json, is_new_turn: bool) -> list[str]:
    attack = old["attack"] - old["passing_attack"] * is_new_turn
    found = [f"gains {word.title()}" for word in new["keywords"] if word not in old["keywords"]]
    found += [f"loses {word.title()}" for word in old["keywords"] if word not in new["keywords"]]
    if (attack, old["health"]) != (new["attack"], new["health"]):
        found.append(f"is now {new['attack']}/{new['health']}")
    return found + ["is stunned"] * (new["stunned"] and not old["stunned"])


class SideChanges:
    """One player's. `owner` is `Your`, or a name in the possessive."""

    def __init__(self, before: Json, after: Json, seat: int, owner: str, pool: CardPool) -> None:
        self._after, self._seat, self._owner, self._pool = after, seat, owner, pool
        self._old, self._new = before["players"][seat], after["players"][seat]
        self._is_new_turn = before["turn"] != after["turn"] or bool(after["result"])
        self._slots = [
            (_face_up(old), _face_up(new))
            for old, new in zip(self._old["camp"], self._new["camp"], strict=True)
        ]

    def effects(self) -> Iterator[str]:
        """On the player, and on the creatures that were already shown."""
        buried = Counter(self._new["cemetery"]) - Counter(self._old["cemetery"])
        for old, new in self._slots:
            if old and new and _is_same(old, new):
                if found := _alterations(old, new, self._is_new_turn):
                    yield f"{self._owner} {old['card']} {' and '.join(found)}."
            elif old:
                dies = buried[old["card"]] > 0
                buried[old["card"]] -= 1
                fate = "vanishes" if self._pool[old["card"]].token else "leaves the camp"
                yield f"{self._owner} {old['card']} {'dies' if dies else fate}."
        for key, noun in (("health", "health"), ("level", "camp's level")):
            if (old_number := self._old[key]) != (number := self._new[key]):
                verb = "rises" if number > old_number else "falls"
                yield f"{self._owner} {noun} {verb} from {old_number} to {number}."

    def arrivals(self) -> Iterator[str]:
        for slot, (old, new) in enumerate(self._slots):
            if new and not _is_same(old, new):
                text = self._pool.text(new["card"])
                yield f"{self._owner} {creature(self._after, self._seat, slot)} is ready. {text}"
