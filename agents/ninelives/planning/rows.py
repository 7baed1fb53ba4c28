"""Compact observations as the records that the look-ahead reads."""

import numpy as np

from ninecommon.card_pool import BasePool
from ninelives_env.core import CORE
from ninelives_env.engine.state import OBSERVATION


def records_of(rows: np.ndarray, cards: BasePool, legal: np.ndarray | None = None) -> np.ndarray:
    """From rows of any version."""
    return OBSERVATION.over(CORE.as_version(rows, CORE.latest, cards, legal))
