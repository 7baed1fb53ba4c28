"""From a view of their game to one of ours, with the way back for the move."""

import re
from contextlib import suppress
from typing import Any

from ninecommon.core import Json, check_game_name
from ninecommon.reading import Reading
from ninecommon.validation import name_key, quote

from ..cards.card_pool import CardPool
from ..core import CORE
from ..moves import MOVES, IllegalMove, move_to_action, moves_in
from ..positions.live_view import LiveView
from ..positions.reader import parse_view
from .fields import known_fields
from .inline_cards import with_inline_cards
from .notes import MAX_NOTES, Notes
from .stand_ins import replace_unknown_cards

MAX_MOVES = 1000
_FAULT = re.compile(r"(?:view: )?([\w.\[\]]+): (.*)", re.DOTALL)
_BY_PLACE = ("lanes", "parts", "waiting_dig_filters")


def _offered(view: Json) -> list[str]:
    moves = view.get("legal_moves")
    is_list = isinstance(moves, list | tuple) and 0 < len(moves) <= MAX_MOVES
    if moves is not None and not (is_list and all(isinstance(move, str) for move in moves)):
        expected = f"a list of 1 to {MAX_MOVES:,} texts"
        raise ValueError(f"view: legal_moves: expected {expected}, not {quote(moves)}")
    return list(moves or ())


def _in_our_spelling(offered: list[str], notes: Notes) -> dict[int, str]:
    moves = {}
    for index, move in enumerate(offered):
        try:
            moves[index] = MOVES[move_to_action(move)]
        except IllegalMove:
            notes.unknown("move", f"legal_moves[{index}]", move)
    return moves


def _renumbered(move: str, kept: dict[str, list[int]]) -> str | None:
    verb, *words = move.split()
    if verb not in kept:
        return move
    if int(words[0]) not in kept[verb]:
        return None
    return " ".join([verb, str(kept[verb].index(int(words[0]))), *words[1:]])


def _leave_out(view: Json, path: str) -> bool:
    """False if that changes nothing."""
    *parents, last = (int(w) if w.isdigit() else w for w in re.findall(r"\w+", path))
    holder: Any = view
    with suppress(LookupError):
        for step in parents:
            holder = holder[step]
        old = holder[last]
        if parents and parents[-1] == "hand":
            holder[last] = {"card": old["card"]}
        elif parents and parents[-1] in _BY_PLACE:
            holder[last] = None
        else:
            del holder[last]
            return True
        return holder[last] != old
    return False


def _live_view(view: Json, moves: list[str], pool: CardPool, notes: Notes) -> LiveView:
    """Leaves out whatever the strict reader refuses, so that its rules need no copy here."""
    while True:
        position = parse_view(view)
        try:
            for field, reason in LiveView.faults(position, pool):
                raise ValueError(f"{field}: {reason}")
            return LiveView(position, list(map(move_to_action, moves)), pool)
        except ValueError as error:
            fault = _FAULT.match(str(error))
            if not (fault and _leave_out(view, fault[1])):
                raise
            notes.add("value", fault[1], fault[2])


def _read(given: Json, offered: list[str], pool: CardPool, notes: Notes) -> Reading:
    apart = ("cards", "legal_moves", "game")
    view = known_fields({key: value for key, value in given.items() if key not in apart}, notes)
    if view.get("seat", view.get("active")) is None:
        raise ValueError("seat: is missing")
    if view.setdefault("seat", view.get("active")) != view.setdefault("active", view["seat"]):
        raise ValueError(f"seat: it is not seat {view['seat']}'s move")
    if given.get("cards"):
        names = (name for p in view["players"] for name in p.get("items", []) + p.get("dig", []))
        pool = with_inline_cards(pool, given["cards"], {name_key(n) for n in names if n}, notes)
    spelled = _in_our_spelling(offered, notes)
    kept = replace_unknown_cards(view, list(spelled.values()), pool, notes)
    ours = {index: new for index, move in spelled.items() if (new := _renumbered(move, kept))}
    live = _live_view(view, list(ours.values()), pool, notes)
    allowed = set(moves_in(live.mask))
    callers: dict[str, str] = {}
    for index, move in ours.items():
        if move in allowed:
            callers.setdefault(move, offered[index])
        else:
            reason = f"our rules do not allow {quote(offered[index])} here"
            notes.add("move", f"legal_moves[{index}]", reason, offered[index])
    if not offered:
        callers = {new: move for move in MOVES if (new := _renumbered(move, kept)) in allowed}
    if not callers:
        raise ValueError("none of the moves is one that our rules allow")
    whole = live.whole() | {"legal_moves": sorted(callers, key=move_to_action)}
    return Reading(whole, pool, callers, next(iter(callers.values())), notes)


def read_leniently(view: Any, pool: CardPool) -> Reading:
    """Raises a ValueError only if there is no move at all to answer with."""
    if not isinstance(view, dict):
        raise ValueError(f"view: expected `field: value` pairs, not {quote(view)}")
    check_game_name("view", view, CORE.name, unnamed=CORE.name)
    offered, notes = _offered(view), Notes()
    try:
        return _read(view, offered, pool, notes)
    except ValueError as error:
        reason = str(error).removeprefix("view: ")
        if not offered:
            raise ValueError(f"view: {reason}") from None
    notes[:] = notes[: MAX_NOTES - 1]
    notes.add("view", "", reason)
    bells = (move for move in offered if name_key(move) == "bell")
    return Reading(None, pool, {}, next(bells, offered[0]), notes)
