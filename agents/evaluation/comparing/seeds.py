"""Means over seeds, with Student's 95% interval."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import stdtrit

Line = Sequence[tuple[float, float]]


def over_seeds(values: Sequence[float]) -> dict[str, Any]:
    """One seed says nothing of the spread, so it has no interval."""
    mean, count = float(np.mean(values)), len(values)
    if count == 1:
        return {"mean": mean, "interval": None}
    reach = float(stdtrit(count - 1, 0.975) * np.std(values, ddof=1) / count**0.5)
    return {"mean": mean, "interval": [mean - reach, mean + reach]}


def mean_curve(lines: Sequence[Line]) -> list[dict[str, Any]]:
    """At each point of any line, over the stretch that all of them cover."""
    columns = [np.transpose(sorted(line)) for line in lines if line]
    if not columns:
        return []
    start, end = max(x[0] for x, _ in columns), min(x[-1] for x, _ in columns)
    places = sorted({place for x, _ in columns for place in x.tolist() if start <= place <= end})
    return [
        {"at": place, **over_seeds([float(np.interp(place, x, y)) for x, y in columns])}
        for place in places
    ]
