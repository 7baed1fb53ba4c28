"""Guessing, for a bot that looks ahead, what a version 1 observation leaves out."""

import numpy as np

from .cards.card_pool import CardPool
from .engine.actions import DIG_GROUP, GROUP_START
from .engine.constants import LANES
from .engine.grammar import Question
from .engine.state import OBSERVATION


def fill_in(rows: np.ndarray, pool: CardPool, masks: np.ndarray | None) -> None:
    """Minions get their printed keywords, unless silenced. Armour and grants stay at none."""
    if not pool.table["extended"][0]:
        return
    seen, printed = OBSERVATION.over(rows), pool.table["cards"][0]["traits"]
    for side, whose in (("mine", "my"), ("theirs", "their")):
        keeps = seen[f"{whose}_marks"]["lanes"]["silenced"] == 0
        keywords = seen[f"{whose}_extras"]["traits"]["keywords"]
        keywords[:, :LANES] = printed[seen[side]["lanes"]["card"]] * keeps
    if masks is not None:
        digs = masks[:, GROUP_START[DIG_GROUP] : GROUP_START[DIG_GROUP + 1]].any(axis=1)
        seen["asked"]["question"][digs & (seen["choosing"] != 0)] = Question.OPTION
