"""The cards and rules that have a part in a move."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ninecommon.core import Json
from ninelives_env import CardPool


class Suspect(NamedTuple):
    card: str | None  # or an item or a power
    rule: str

    def __str__(self) -> str:
        return f"{self.card}, {self.rule}" if self.card else self.rule


def source_of(move: str, position: Json, pool: CardPool) -> str | None:
    """The card, item or power that a move uses or answers."""
    player, choice = position["players"][position["active"]], position["choice"]
    verb, place, *_ = *move.split(), "", ""
    if verb in ("play", "item"):
        names = player["items"] if verb == "item" else [card["card"] for card in player["hand"]]
        return {str(index): name for index, name in enumerate(names)}.get(place)
    if choice and verb in ("choose", "dig"):
        if named := choice.get("card") or choice["item"]:
            return named
        if choice["lane"] is not None:
            return player["lanes"][choice["lane"]]["card"]
    elif verb != "power":
        return None
    return next(p.name for p in pool.powers if p.card_class.name.lower() == player["class"])


def _minions(player: Json) -> Counter[str]:
    return Counter(minion["card"] for minion in player["lanes"] if minion)


def _of_the_table(before: Json, after: Json, pool: CardPool) -> Iterator[Suspect]:
    for old, new in zip(before["players"], after["players"], strict=True):
        yield from (Suspect(name, "leaving the board") for name in _minions(old) - _minions(new))
        yield from (Suspect(name, "coming out") for name in _minions(new) - _minions(old))
        if len(new["traps"]) < len(old["traps"]):
            shown = Counter(new["shown"]) - Counter(old["shown"])  # which names a hidden one too
            sprung = shown or Counter(old["traps"]) - Counter(new["traps"])
            yield from (Suspect(name, "springing") for name in sprung if pool[name].when)
        for name in _minions(old):
            card = pool[name]
            if (
                card.keywords
                or card.spell_damage
                or {e.place for e in card.effects()} - {"purrcry"}
            ):
                yield Suspect(name, "on the board")


def suspects_of(move: str, before: Json, afters: list[Json], pool: CardPool) -> list[Suspect]:
    """The likeliest first. `afters` are the log's position and ours."""
    verb, source = move.split()[0], source_of(move, before, pool)
    suspects = [Suspect(source, "when played" if verb == "play" else "when used")] if source else []
    suspects += (suspect for after in afters for suspect in _of_the_table(before, after, pool))
    rules = [verb, *(f"{verb} under {rule}" for rule in before["yard_rules"])]
    return list(dict.fromkeys([*suspects, *(Suspect(None, rule) for rule in rules)]))
