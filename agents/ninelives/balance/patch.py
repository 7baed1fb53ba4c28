"""What changed between the studies of two pools."""

from collections.abc import Mapping
from typing import Any

from ninecommon.validation import name_key
from ninelives_agents.ninelives.balance.estimates import Estimate, beyond_chance
from ninelives_agents.ninelives.balance.study import card_facts
from ninelives_env import CardPool


def _wording(pool: CardPool, row: int) -> str:
    facts = card_facts(pool, row)
    kind = [
        facts["class"],
        facts["body"],
        *pool.at(row).tags,
        facts["type"],
        "token" * pool.at(row).token,
    ]
    return f"Cost {facts['cost']}, {' '.join(filter(None, kind))}. {facts['text']}".strip()


def _wordings(pool: CardPool) -> dict[str, tuple[str, str]]:
    """Of each power, item, card and setting. An item and a token may share a name."""
    found = {}
    for row, name in enumerate(pool.names[1:], 1):
        is_card = name in pool and pool.row(name) == row
        found[name_key(name) if is_card else f"Row {row}"] = name, _wording(pool, row)
    for name, value in pool.settings.model_dump().items():
        found[f"Setting {name}"] = name, str(value)
    return found


def _edits(before: CardPool, after: CardPool) -> list[dict[str, str | None]]:
    """`before` is None for a new card, and `after` for one that is gone."""
    old, new = _wordings(before), _wordings(after)
    edits = []
    for key, (name, _) in (old | new).items():
        was, now = (side[key][1] if key in side else None for side in (old, new))
        if was != now:
            edits.append({"name": name, "before": was, "after": now})
    return edits


def _shifts(before: Mapping[str, Any], after: Mapping[str, Any], measure: str) -> dict[str, Any]:
    earlier = {name_key(name): entry[measure] for name, entry in before.items()}
    pairs = {name: (earlier.get(name_key(name)), entry[measure]) for name, entry in after.items()}
    changes: dict[str, Estimate] = {
        name: now - was for name, (was, now) in pairs.items() if was and now
    }
    clear = beyond_chance(changes)
    return {
        name: {"before": was, "after": now, "change": changes.get(name), "clear": name in clear}
        for name, (was, now) in pairs.items()
    }


def compare(
    pools: tuple[CardPool, CardPool], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    """A change is `clear` if chance cannot explain it, given how many its table holds."""
    return {
        "edits": _edits(*pools),
        "classes": _shifts(before["classes"], after["classes"], "win_rate"),
        "decks": _shifts(before["decks"], after["decks"], "win_rate"),
        "first_player": _shifts(before["pace"], after["pace"], "first_player"),
        "turns": _shifts(before["pace"], after["pace"], "turns"),
        "cards": _shifts(before["cards"], after["cards"], "effect"),
        "items": _shifts(before["items"], after["items"], "effect"),
    }
