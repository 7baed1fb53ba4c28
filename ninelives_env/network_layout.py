"""The Layout of Nine Lives: lanes are its places, each with the mover's side and the enemy's.

This is version 1. A trained network knows its inputs by place, so new ones go in `long_layout.py`.
"""

from ninecommon.layout import ZERO, Count, Layout, Number, Place, Pointer

from .cards.features import COLUMNS
from .encodings import COMPACT_COLUMN, COMPACT_FIELDS
from .engine.actions import GROUP_START, MULLIGAN_GROUP
from .engine.constants import LANES, MAX_NUMBER
from .engine.state import LANE_MARKS
from .engine.vocabulary import CLAWS, NEIGHBOURS, NINE_LIVES
from .events import EVENTS
from .moves import MOVES

ENV_VERSION = 1
_SIDES = ("mine", "theirs")
_SIDE_NUMBERS = (
    "lives",
    "purr",
    "max_purr",
    "power_used",
    "wake",
    "fatigue",
    "light_held",
    "hand_size",
    "deck_size",
    "trap_count",
    "item_count",
    "fallen_count",
    "dig_size",
)
_MINION_NUMBERS = ("attack", "health", "full_health", "passing_attack", "asleep")
_MOST_COUNTED = 30
_MARKS = ("my_marks", "their_marks")


def _number(path: str) -> Number:
    """Zero for a lane past the edge."""
    if path not in COMPACT_COLUMN:
        return ZERO
    return Number(COMPACT_COLUMN[path], 1 / COMPACT_FIELDS[path].scale)


def _capped(path: str, cap: int) -> Number:
    """A number's low range, where a point or two decides things."""
    return Number(COMPACT_COLUMN[path], 1 / cap, 1.0) if path in COMPACT_COLUMN else ZERO


def _keywords(minion: str, *keywords: int) -> list[Number]:
    return [_capped(f"{minion}.keywords[{keyword}]", 1) for keyword in keywords]


def _cards(prefix: str) -> tuple[int, ...]:
    fields = COMPACT_FIELDS.items()
    return tuple(COMPACT_COLUMN[p] for p, field in fields if field.card and p.startswith(prefix))


def _lane(lane: int) -> Place:
    numbers = [_number(f"lit[{(lane - turns) % LANES}]") for turns in range(3)]
    numbers.append(_number(f"choosing_lane[{lane}]"))
    for side in _SIDES:
        minion = f"{side}.lanes[{lane}]"
        numbers += [_number(f"{minion}.{name}") for name in _MINION_NUMBERS]
        numbers += _keywords(minion, CLAWS, NINE_LIVES, NEIGHBOURS)
        numbers += [_capped(f"{minion}.health", 3)]
        numbers += [_number(f"{side}.part_{stat}[{lane}]") for stat in ("attack", "health")]
        for beside in (f"{side}.lanes[{lane - 1}]", f"{side}.lanes[{lane + 1}]"):
            numbers.append(_capped(f"{beside}.health", 1))
            numbers += _keywords(beside, CLAWS, NEIGHBOURS)
    for side, marks in zip(_SIDES, _MARKS, strict=True):
        minion = f"{side}.lanes[{lane}]"
        numbers += [_capped(f"{minion}.{stat}", 1) for stat in ("attack", "health")]
        numbers += [_number(f"{marks}.lanes[{lane}].{mark.name}") for mark in LANE_MARKS.fields]
    cards = tuple(COMPACT_COLUMN[f"{side}.lanes[{lane}].card"] for side in _SIDES)
    return Place(cards, tuple(numbers))


def _pointer(move: str) -> Pointer:
    verb, *words = move.split()
    aim = words.pop() if words and not words[-1].isdigit() else ""
    slot = words[0] if words else 0
    card = {
        "play": f"own.hand[{slot}].card",
        "mulligan": f"own.hand[{slot}].card",
        "item": f"mine.items[{slot}]",
        "dig": f"own.dig[{slot}]",
        "power": "mine.hero",
        "choose": "choosing",
    }.get(verb)
    paths = f"own.hand[{slot}].charge", f"own.hand[{slot}].twin", f"my_marks.cost_change[{slot}]"
    numbers = tuple(_number(path) if verb in ("play", "mulligan") else ZERO for path in paths)
    return Pointer(
        kind=f"{verb} {aim.rstrip('0123456789')}",
        card=None if card is None else COMPACT_COLUMN[card],
        numbers=(*numbers, _number("mine.purr")),
        place=int(aim[-1]) if aim[-1:].isdigit() else None,
        side=int(aim.startswith("their")),
    )


def _whole(path: str, sign: int = 1) -> tuple[Number]:
    return (Number(COMPACT_COLUMN[path], sign, _MOST_COUNTED),)


def _minions(side: str) -> tuple[Number, ...]:
    return tuple(_capped(f"{side}.lanes[{lane}].health", 1) for lane in range(LANES))


_COUNTS = (
    Count("by_wake", _whole("mine.wake"), 4),
    Count("by_friends", _minions("mine"), 2),
    Count("by_enemies", _minions("theirs"), 2),
    Count("by_hand", _whole("mine.hand_size"), 4),
    Count("by_enemy_hand", _whole("theirs.hand_size"), 3),
    Count("by_traps", _whole("mine.trap_count"), 1),
    Count("by_fallen", _whole("mine.fallen_count"), 3),
    Count("by_missing_lives", _whole("mine.lives", -1), -20),
    Count("by_purr", _whole("mine.purr"), 4),
    Count("if_wake", _whole("mine.wake"), 4),
    Count("if_gathering", _minions("mine"), 2),
)
_GAME_NUMBERS = [p for p in COMPACT_FIELDS if p.startswith(("phase", "first", "turn", "yard_"))]

LAYOUT = Layout(
    version=ENV_VERSION,
    fields=tuple(COMPACT_FIELDS),
    moves=MOVES,
    card_columns=COLUMNS,
    numbers=(
        *map(_number, _GAME_NUMBERS),
        *(_number(f"{side}.{name}") for side in _SIDES for name in _SIDE_NUMBERS),
        *(_capped(f"{side}.lives", 8) for side in _SIDES),
        *(_capped("mine.purr", purr) for purr in (1, 2, 4)),
        *(_capped(f"{side}.lives", cap) for side in _SIDES for cap in (4, 14)),
        *(_number(path) for path in COMPACT_FIELDS if ".aura_cost" in path),
    ),
    bags={
        "hand": _cards("own.hand"),
        "deck": _cards("own.deck_list"),
        "mine": _cards("mine.hero") + _cards("mine.items") + _cards("own.traps"),
        "theirs": _cards("theirs.hero") + _cards("theirs.items") + _cards("their_hand"),
        "shown": _cards("theirs.shown"),
    },
    places=tuple(map(_lane, range(LANES))),
    sides=len(_SIDES),
    pointers=tuple(map(_pointer, MOVES)),
    subsets=range(*GROUP_START[MULLIGAN_GROUP : MULLIGAN_GROUP + 2]),
    counts=_COUNTS,
    events=EVENTS.words,
    lives=tuple((Number(COMPACT_COLUMN[f"{side}.lives"], 1, MAX_NUMBER),) for side in _SIDES[::-1]),
)
