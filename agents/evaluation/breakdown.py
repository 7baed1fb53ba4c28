"""A bot's results, whole and split by class, matchup, seat and yard rule."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from ninelives_agents.evaluation.chunks import Pair
from ninelives_agents.evaluation.match import summary_of

_SPLITS = ("class", "matchup", "seat", "yard_rule")


def _summary(counts: Counter[tuple[int, ...]]) -> dict[str, Any]:
    kinds = sorted(counts)
    return summary_of(np.repeat(np.array(kinds, np.int8), [counts[k] for k in kinds], axis=0))


def whole(pairs: Counter[Pair]) -> dict[str, Any]:
    counts: Counter[tuple[int, ...]] = Counter()
    for pair, count in pairs.items():
        counts[pair.rewards] += count
    return _summary(counts)


def splits(pairs: Counter[Pair]) -> dict[str, dict[str, Any]]:
    """A yard rule holds for whole pairs. The other splits part a pair, and count single games."""
    groups: dict[str, Any] = {split: defaultdict(Counter) for split in _SPLITS}
    for pair, count in pairs.items():
        for rule in pair.yard_rules or ("none",):
            groups["yard_rule"][rule][pair.rewards] += count
        for seat, reward in enumerate(pair.rewards):
            mine, theirs = pair.classes[seat], pair.classes[1 - seat]
            groups["class"][mine][reward,] += count
            groups["matchup"][f"{mine} v {theirs}"][reward,] += count
            groups["seat"]["first" if seat == pair.first else "second"][reward,] += count
    return {
        split: {name: _summary(group[name]) for name in sorted(group)}
        for split, group in groups.items()
    }
