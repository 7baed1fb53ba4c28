"""A bot's results, whole and split by class or race, matchup, seat and yard rule."""

from collections import Counter, defaultdict
from itertools import product
from typing import Any

import numpy as np

from ninelives_agents.core.games import DEFAULT_GAME, Ability, describe
from ninelives_agents.matches.chunks import KINDS_JOINED, Pair
from ninelives_agents.matches.match import summary_of


def _summary(counts: Counter[tuple[int, ...]]) -> dict[str, Any]:
    kinds = sorted(counts)
    return summary_of(np.repeat(np.array(kinds, np.int8), [counts[k] for k in kinds], axis=0))


def whole(pairs: Counter[Pair]) -> dict[str, Any]:
    counts: Counter[tuple[int, ...]] = Counter()
    for pair, count in pairs.items():
        counts[pair.rewards] += count
    return _summary(counts)


def by_order_of_play(pairs: Counter[Pair]) -> Counter[tuple[int, int]]:
    """The bot's rewards when it went first and second, as `rate` takes them."""
    counts: Counter[tuple[int, int]] = Counter()
    for pair, count in pairs.items():
        counts[pair.rewards[pair.first], pair.rewards[1 - pair.first]] += count
    return counts


def splits(pairs: Counter[Pair], game: str = DEFAULT_GAME) -> dict[str, dict[str, Any]]:
    """A yard rule holds for whole pairs. The other splits part a pair, and count single games.

    A deck of two races counts under each, and under `deck` as the two together.
    """
    about = describe(game)
    groups: dict[str, Any] = defaultdict(lambda: defaultdict(Counter))
    for pair, count in pairs.items():
        for seat, reward in enumerate(pair.rewards):
            mine, theirs = (pair.classes[side].split(KINDS_JOINED) for side in (seat, 1 - seat))
            named = {
                about.deck_kind: mine,
                "matchup": map(" v ".join, product(mine, theirs)),
                "seat": ["first" if seat == pair.first else "second"],
            }
            if about.mixed_decks:
                named["deck"] = [pair.classes[seat]]
            for split, names in named.items():
                for name in names:
                    groups[split][name][reward,] += count
        if about.has(Ability.YARD_RULES):
            for rule in pair.yard_rules or ("none",):
                groups["yard_rule"][rule][pair.rewards] += count
    return {
        split: {name: _summary(group[name]) for name in sorted(group)}
        for split, group in groups.items()
    }
