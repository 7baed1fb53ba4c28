"""Where each kind of move starts among the action indices."""

from .constants import CAMP_SLOTS, HAND_SIZE, OPENING_CARDS, THEM

MULLIGAN = 0  # plus a bit for each card swapped
PLAY = MULLIGAN + (1 << OPENING_CARDS)
CAST_HAND = PLAY + HAND_SIZE
CAST_CAMP = CAST_HAND + HAND_SIZE
TARGET = CAST_CAMP + CAMP_SLOTS  # plus an aim
ATTACK = TARGET + THEM + 1
BLOCK = ATTACK + CAMP_SLOTS  # plus blocker * CAMP_SLOTS + attacker
LEVEL = BLOCK + CAMP_SLOTS * CAMP_SLOTS
PASS = LEVEL + 1
CONFIRM = PASS + 1
ACTIONS = CONFIRM + 1
