"""The styles, and how each grows weaker: by fewer lines tried, then by a novice's judgement."""

from collections.abc import Mapping, Sequence

import numpy as np

from ninecommon.validation import unknown, word_key
from ninelives_agents.ninelives.lookahead.efforts import QUICK
from ninelives_agents.ninelives.lookahead.taste import TASTE

Settings = dict[str, float]  # values for the fields of an EFFORT and a TASTE

PLAIN = "plain"
_LEANINGS: dict[str, Settings] = {
    PLAIN: {},
    "rush": {"damage": 0.08, "open_attack": 0.07, "lives": -0.02},
    "control": {"their_board": 0.06, "lives": 0.04, "damage": -0.045, "open_attack": -0.02},
    "trickster": {"traps": 0.7, "hand": 0.13, "items": 0.25},
}
STYLES = tuple(_LEANINGS)
# It races the enemy's owner, and reaches for the class power and the cheapest cards first.
_NOVICE: Settings = {
    "doubt": 1.0, "damage": 0.1, "open_attack": 0.05, "own_board": 0.01,
    "traps": 0.05, "danger": 8.0, "thrift": 0.3, "power_first": 1.2,
}  # fmt: skip
_HOARDING: Settings = {"hand": 0.25, "items": 0.25}
_NO_SEARCH: Settings = {"width": 0, "rollouts": 0}
_SHORT_SIGHTED = 0.1  # the weakness from which it sees one move at a time
_BOLDER = 2.0  # its style from there on, as a style costs strength


def style_named(name: object) -> str:
    if (key := word_key(str(PLAIN if name is None else name))) not in STYLES:
        raise ValueError(f"style: {unknown('style', str(name), STYLES)}")
    return key


def between(
    place: float, places: Sequence[float], levels: Sequence[Mapping[str, float]]
) -> Settings:
    """Each setting, in a line between its values at the two nearest of the rising `places`."""
    return {
        name: float(np.interp(place, places, [level[name] for level in levels]))
        for name in levels[0]
    }


def taste_of(style: str) -> Settings:
    return {field.name: _LEANINGS[style].get(field.name, 0.0) for field in TASTE.fields}


def settings_of(style: str, weakness: float) -> Settings:
    """From the bot at its best, at 0, to the novice at 1, and on to one that hoards its cards."""
    best = QUICK | taste_of(style)
    bold = {name: _BOLDER * amount for name, amount in taste_of(style).items()}
    hasty = best | bold | _NO_SEARCH | {"danger": _NOVICE["danger"]}
    novice = hasty | {name: bold[name] + more for name, more in _NOVICE.items()}
    hoarder = novice | {name: novice[name] + more for name, more in _HOARDING.items()}
    return between(weakness, (0, _SHORT_SIGHTED, 1, 2), (best, hasty, novice, hoarder))
