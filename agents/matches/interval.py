"""The 95% interval of a match's score."""

from math import sqrt
from statistics import NormalDist

import numpy as np

_Z = NormalDist().inv_cdf(0.975)


def score_interval(pair_scores: np.ndarray) -> tuple[float, float]:
    """Wilson's interval, at the sample size that the spread between pairs is worth.

    The two games of a pair share a deal, so they are not independent. One won and one lost pair
    are added when measuring the spread, which keeps a short or one-sided match from showing none.
    """
    score = float(pair_scores.mean(dtype=np.float64))
    padded = np.append(pair_scores.astype(np.float64), [0, 1])
    size = float(len(pair_scores) * padded.mean() * (1 - padded.mean()) / padded.var())
    pull = _Z**2 / size
    centre = (score + pull / 2) / (1 + pull)
    reach = sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(centre - reach, score)), min(1.0, max(centre + reach, score))
