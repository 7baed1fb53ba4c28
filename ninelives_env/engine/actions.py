"""The flat action space, in groups such as the 13 ways to play one hand card."""

import numpy as np

from .constants import DIG_OPTIONS, HAND_SIZE, LANES, PLANK_SIZE, STARTER_HAND

# What a move can aim at, from the mover's side.
AIM_NONE = 0
AIM_MINE = 1
AIM_THEIRS = AIM_MINE + LANES
AIM_ME = AIM_THEIRS + LANES
AIM_THEM = AIM_ME + 1
AIMS = AIM_THEM + 1

# The groups before these are the hand cards.
ITEM_GROUP = HAND_SIZE
POWER_GROUP = ITEM_GROUP + PLANK_SIZE
CHOOSE_GROUP, DIG_GROUP, MULLIGAN_GROUP, BELL_GROUP, GROUPS = range(
    POWER_GROUP + 1, POWER_GROUP + 6
)

MULLIGAN_CARDS = STARTER_HAND + 1

# `choose` always aims, so its members are the aims less one.
GROUP_SIZE = np.array([AIMS] * CHOOSE_GROUP + [AIMS - 1, DIG_OPTIONS, 1 << MULLIGAN_CARDS, 1])
GROUP_START = np.cumsum(GROUP_SIZE) - GROUP_SIZE
GROUP_OF = np.repeat(np.arange(GROUPS), GROUP_SIZE)
ACTIONS = len(GROUP_OF)
BELL = ACTIONS - 1
