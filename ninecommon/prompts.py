"""A seat's view and events as text for a language model: the parts that both games share."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from .card_pool import BasePool
from .core import Json
from .replies import REPLY_FORMAT

_PHRASES = {
    "turn": "Turn {turn} begins",
    "enter": "{card} arrives in {place}{numbers}",
    "leave": "{card} leaves {place}",
    "transfer": "{card} goes from {place} to {target}",
    "draw": "{who} drew {card}",
    "die": "{card} dies in {place}",
    "reveal": "{card} is revealed in {place}{numbers}",
    "show": "{who} showed {card}",
    "play": "{who} played {card}{aim}",
    "item": "{who} used the item {card}{aim}",
    "power": "{who} used the power {card}{aim}",
    "choose": "{who} chose {target} for {card}",
    "option": "{who} took option {amount} of {card}",
    "dig": "{who} took {card} from an offer",
    "mulligan": "{who} settled on a hand",
    "asleep": "{holder} is put to sleep",
    "bell": "{who} rang the bell",
    "strike": "{card} in {place} strikes {target} for {amount}",
    "spring": "{who} sprang the trap {card}",
    "cast": "{who} cast {card}",
    "aim": "{who} aimed {card} at {target}",
    "level_up": "{who} raised the camp's level",
    "pass": "{who} passed",
    "attacks": "{card} in {place} attacks",
    "blocks": "{card} in {place} blocks {target}",
}
_CHANGE = "{holder}: {kind} {amount:+}"
# The position says these, or another event does.
_UNSAID = {"start", "win", "tie", "cut_off", "purr", "max_purr", "points", "level", "light"}


def counted(names: Iterable[str | None]) -> str:
    copies = Counter(name or "unknown" for name in names).items()
    return "; ".join(name if count == 1 else f"{name} x{count}" for name, count in copies) or "none"


def _place(place: str | None, card: str | None = None) -> str:
    shown = (place or "").replace("_", " ")
    return f"{shown} ({card})" if card else shown


def _event_line(event: Json, seat: int) -> str:
    place, target = _place(event["place"]), _place(event["target"], event["target_card"])
    words = {
        "who": "You" if event["seat"] == seat else "The enemy",
        "card": event["card"] or "a hidden card",
        "kind": event["kind"].replace("_", " "),
        "place": place,
        "target": target,
        "holder": _place(event["place"], event["card"]),
        "aim": f" at {target}" if target else "",
        "numbers": f" as {event['attack']}/{event['health']}" if event["health"] else "",
    }
    line = _PHRASES.get(event["kind"], _CHANGE).format_map(event | words)
    return line if event["source"] in (None, event["card"]) else f"{line}, by {event['source']}"


def _recent(events: Sequence[Json], view: Json) -> list[Json]:
    """Those of this turn and the one before that are worth telling."""
    return [
        event
        for event in events
        if event["turn"] >= view["turn"] - 1
        and event["kind"] not in _UNSAID
        and not (event["kind"] == "asleep" and event["amount"] < 0)  # each turn wakes them
        and "_options" not in f"{event['place']} {event['target']}"
    ]


def _strings(data: Any) -> Iterator[str]:
    """Of JSON data, outside the decks."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _strings([value for key, value in data.items() if key not in ("deck", "events")])
    elif isinstance(data, list):
        for value in data:
            yield from _strings(value)


def _cards_in(data: Any, pool: BasePool, card_line: Callable[[Any], str]) -> list[str]:
    """With the tokens that they make."""
    names = set(_strings(data))
    cards = [pool.at(row) for row in range(1, len(pool.names))]
    lines = [card_line(card) for card in cards if card.name in names]
    for line in lines:  # which grows, as a token may make another
        made = [c for c in cards if c.token and c.name in line and c.name not in names]
        names.update(card.name for card in made)
        lines += map(card_line, made)
    return sorted(lines)


def compose(
    view: Json,
    events: Sequence[Json],
    pool: BasePool,
    *,
    rules: str,
    position: Sequence[str],
    card_line: Callable[[Any], str],
    glossary: Mapping[str, str],
    meanings: Mapping[str, Sequence[str]],
    also_in_sight: Sequence[str] = (),
) -> str:
    """Of each legal move's `meanings`, the first is shown."""
    told = _recent(events, view)
    parts = {
        "Position": position,
        "The last turn, and this one so far": [_event_line(e, view["seat"]) for e in told],
        "Cards in sight, as printed": _cards_in([view, told, [*also_in_sight]], pool, card_line),
    }
    said = "\n".join(line for lines in parts.values() for line in lines)
    used = (word for word in glossary if re.search(rf"\b{word}\b", said, re.IGNORECASE))
    parts["Terms"] = [f"{word}: {glossary[word]}" for word in used]
    parts["Legal moves"] = [f"{move}: {spellings[0]}" for move, spellings in meanings.items()]
    sections = {"Rules": [rules], **parts}.items()
    text = [f"# {title}\n" + "\n".join(lines) for title, lines in sections if lines]
    closing = REPLY_FORMAT.format(next(iter(meanings))) if meanings else "You have no move now."
    return "\n\n".join([*text, closing])
