"""The Layout of version 2. Each list of numbers is version 1's with more at its end, so a network
of version 1 grows into it with zero weights.
"""

from dataclasses import replace

from ninecommon.layout import ZERO, Flag, Input, Number, Place, Pointer

from .cards.grammar_features import LATER_KEYWORDS
from .cards.steps import GIVEN_KEYWORDS
from .encodings import EXTRAS, LONG_COLUMNS, LONG_FEATURES
from .engine.constants import DIG_OPTIONS, GRANT_SLOTS, OWNER
from .engine.vocabulary import Modifier
from .network_layout import LAYOUT

_COLUMN, _FIELDS = LONG_FEATURES.column, LONG_FEATURES.fields
_SIDE_NUMBERS = (
    *("armour", "spells_cast", "cards_drawn", "damage_taken"),
    *("played_count", "played_before_count", "died_count"),
    *(f"modifiers[{modifier}]" for modifier in Modifier),
)
_GRANTS_READ = 2  # the numbers of later slots are seldom set


def _number(path: str) -> Number:
    return Number(_COLUMN[path], 1 / _FIELDS[path].scale)


def _is_set(path: str) -> Number:
    return Number(_COLUMN[path], 1, 1)


def _traits(holder: int) -> list[Input]:
    """Of both sides' minions in a lane, or of both owners."""
    inputs: list[Input] = []
    for traits in (f"{side}.traits[{holder}]" for side in EXTRAS):
        for held in (_COLUMN[f"{traits}.{name}"] for name in ("keywords", "aura_keywords")):
            inputs += [Flag(held, int(keyword)) for keyword in LATER_KEYWORDS]
        inputs.append(_is_set(f"{traits}.spent"))
        grants = [f"{traits}.grants[{slot}]" for slot in range(GRANT_SLOTS)]
        inputs += [_is_set(f"{grant}.card") for grant in grants]
        for grant in grants[:_GRANTS_READ]:
            inputs += [_number(f"{grant}.{name}") for name in ("bells", "attack", "health")]
    return inputs


def _pointer(move: str, pointer: Pointer) -> Pointer:
    """`dig` also answers a choose-one, with no card to tell its options apart."""
    verb, *words = move.split()
    slot = int(words[0]) if words and words[0].isdigit() else 0
    buff = f"my_extras.hand_buffs[{slot}]"
    buffs: list[Input] = [_number(f"{buff}.{stat}") for stat in ("attack", "health")]
    buffs += [Flag(_COLUMN[f"{buff}.keywords"], int(keyword)) for keyword in GIVEN_KEYWORDS]
    if verb not in ("play", "mulligan"):
        buffs = [ZERO] * len(buffs)
    question = _is_set("asked.question")
    options = [question if (verb, slot) == ("dig", n) else ZERO for n in range(DIG_OPTIONS)]
    asked = question if verb == "choose" else ZERO
    return pointer._replace(numbers=(*pointer.numbers, *buffs, *options, asked))


def _cards(side: str, *lists: str) -> tuple[int, ...]:
    starts = tuple(f"{side}.{name}" for name in lists)
    return tuple(_COLUMN[path] for path, f in _FIELDS.items() if f.card and path.startswith(starts))


_BAGS = {
    "choosing": (_COLUMN["choosing"],),
    "my_grants": _cards("my_extras", "traits"),
    "their_grants": _cards("their_extras", "traits"),
    "my_turn": _cards("my_extras", "played[", "died"),
}
LONG_LAYOUT = replace(
    LAYOUT,
    version=2,
    fields=tuple(_FIELDS),
    card_columns=LONG_COLUMNS,
    numbers=(
        *LAYOUT.numbers,
        *(_number(path) for path in _FIELDS if path.startswith("asked.")),
        *(_number(f"{side}.{name}") for side in EXTRAS for name in _SIDE_NUMBERS),
        *_traits(OWNER),
    ),
    bags=_BAGS | LAYOUT.bags,
    later_bags=len(_BAGS),
    places=tuple(
        Place(place.cards, (*place.numbers, *_traits(lane)))
        for lane, place in enumerate(LAYOUT.places)
    ),
    pointers=tuple(map(_pointer, LAYOUT.moves, LAYOUT.pointers)),
    lives=tuple(
        (lives, lives._replace(column=_COLUMN[f"{side}.armour"]))
        for (lives,), side in zip(LAYOUT.lives, EXTRAS[::-1], strict=True)
    ),
)
LAYOUTS = (LAYOUT, LONG_LAYOUT)
