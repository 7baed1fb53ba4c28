"""A policy's `temperature` option."""

from numbers import Real
from typing import Any

import numpy as np

from ninecommon.validation import quote

MAX_TEMPERATURE = 100


def checked_temperature(given: Any) -> float:
    is_number = isinstance(given, Real) and not isinstance(given, bool)
    if not (is_number and 0 <= given <= MAX_TEMPERATURE):
        expected = f"a number from 0 to {MAX_TEMPERATURE}"
        raise ValueError(f"temperature: expected {expected}, not {quote(given)}")
    return float(given)


def tempered(probabilities: np.ndarray, temperature: float) -> np.ndarray:
    """Each row as if its logits were divided by `temperature`. At 0, its likeliest move alone."""
    if temperature == 0:
        return np.eye(probabilities.shape[1])[probabilities.argmax(axis=1)]
    if temperature == 1:
        return probabilities
    odds = (probabilities / probabilities.max(axis=1, keepdims=True)).astype(float)
    odds **= 1 / temperature
    return odds / odds.sum(axis=1, keepdims=True)
