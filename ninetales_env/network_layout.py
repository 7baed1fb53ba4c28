"""The Layout of 9Tales: the 16 camp slots are its places, the mover's first.

A trained network knows its inputs by their place, so new ones go at the end of their list.
"""

from ninecommon.layout import ZERO, Layout, Number, Place, Pointer

from .cards.features import COLUMNS
from .encodings import COMPACT_COLUMN, COMPACT_FIELDS
from .engine.actions import MULLIGAN, PLAY
from .engine.constants import CAMP_SLOTS
from .engine.state import SIDE_HINT, SLOT_HINT
from .engine.vocabulary import KEYWORDS, SHIELD
from .events import EVENTS
from .moves import AIM_NAMES, MOVES

ENV_VERSION = 1
# Each source costs the network time in every decision, so hand cards past these share one.
HAND_SOURCES = 12

_SIDES = ("mine", "theirs")
_SIDE_NUMBERS = ("health", "points", "level", "hand_size", "deck_size", "cemetery_size")
_SLOT_NUMBERS = ("attack", "health", "full_health", "passing_attack", "face_down", "progress")
_SOURCE_NUMBERS = 4


def _number(path: str) -> Number:
    return Number(COMPACT_COLUMN[path], 1 / COMPACT_FIELDS[path].scale)


def _capped(path: str, cap: int) -> Number:
    """A number's low range, where a point or two decides things."""
    return Number(COMPACT_COLUMN[path], 1 / cap, 1.0)


def _cards(prefix: str) -> tuple[int, ...]:
    fields = COMPACT_FIELDS.items()
    return tuple(COMPACT_COLUMN[p] for p, field in fields if field.card and p.startswith(prefix))


def _place(enemy: int, index: int) -> Place:
    slot, hint = f"{_SIDES[enemy]}.camp[{index}]", f"hints[{enemy}].slots[{index}]"
    presence = _capped(f"{slot}.health", 1), _number(f"{slot}.face_down")
    numbers = [
        *(_number(f"{slot}.{name}") for name in (*_SLOT_NUMBERS, "stunned")),
        *(_number(f"{slot}.keywords[{keyword}]") for keyword in range(KEYWORDS)),
        *(_number(f"{hint}.{field.name}") for field in SLOT_HINT.fields if not field.card),
        _capped(f"{slot}.health", 3),
        ZERO if enemy else _number(f"own.preparation[{index}]"),
    ]
    # All places share their weights, so each side's presence and size get inputs of their own.
    own_side = [*presence, _number(f"{slot}.attack"), _number(f"{slot}.health")]
    blank = [ZERO] * len(own_side)
    numbers += blank + own_side if enemy else own_side + blank
    return Place((COMPACT_COLUMN[f"{hint}.card"],), tuple(numbers))


def _source(card: str | None, *paths: str | None) -> tuple[int | None, tuple[Number, ...]]:
    numbers = [ZERO if path is None else _number(path) for path in paths]
    numbers += [ZERO] * (_SOURCE_NUMBERS - len(numbers))
    return None if card is None else COMPACT_COLUMN[card], tuple(numbers)


def _pointer(move: str) -> Pointer:
    words = move.split()
    kind = " ".join(word.rstrip("0123456789") for word in words if not word.isdigit())
    index, *others = [int(word) for word in words if word.isdigit()] or [0]
    source, place = _source(None), None
    if kind in ("mulligan", "play", "cast hand") and index < HAND_SOURCES:
        source = _source(f"own.hand[{index}]", "mine.level")
    elif kind in ("cast camp", "attack", "block"):
        slot = f"mine.camp[{index}]"
        stats = f"{slot}.attack", f"{slot}.health", f"{slot}.keywords[{SHIELD}]"
        source = _source(f"hints[0].slots[{index}].card", None, *stats)
        place = CAMP_SLOTS + others[0] if others else index
    elif words[0] == "target":
        source = _source("newest_spell")
        place = None if words[1] == "them" else AIM_NAMES.index(words[1])
    return Pointer(kind, *source, place=place, side=0)


_TABLE_NUMBERS = ("initiative", "turn", "passes", "cascade.length", "cascade.choosing")
_SUMS = [field.name for field in SIDE_HINT.fields if field.name != "slots"]

LAYOUT = Layout(
    version=ENV_VERSION,
    fields=tuple(COMPACT_FIELDS),
    moves=MOVES,
    card_columns=COLUMNS,
    numbers=(
        *(_number(path) for path in COMPACT_FIELDS if path.startswith("phase")),
        *map(_number, (*_TABLE_NUMBERS, "own.levels")),
        _capped("cascade.length", 1),
        *(_number(f"{side}.{name}") for side in _SIDES for name in _SIDE_NUMBERS),
        *(_number(f"hints[{enemy}].{name}") for enemy in (0, 1) for name in _SUMS),
        *(_capped(f"{side}.health", cap) for side in _SIDES for cap in (4, 10)),
        *(_capped(f"hints[{enemy}].health_after", cap) for enemy in (0, 1) for cap in (1, 6)),
        *(_capped("mine.points", points) for points in (1, 3, 4)),
        *(_capped(f"{side}.deck_size", 4) for side in _SIDES),
        *(_capped(f"{side}.hand_size", 1) for side in _SIDES),
    ),
    bags={
        "hand": _cards("own.hand"),
        "deck": _cards("own.deck_list"),
        "face_down": _cards("own.camp"),
        "newest_spell": _cards("newest_spell"),
        "their_cemetery": _cards("theirs.cemetery"),
    },
    places=tuple(_place(enemy, index) for enemy in (0, 1) for index in range(CAMP_SLOTS)),
    sides=1,
    pointers=tuple(map(_pointer, MOVES)),
    subsets=range(MULLIGAN, PLAY),
    events=EVENTS.words,
)
