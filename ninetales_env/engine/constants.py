"""The engine's capacities. The numbers of the rules are settings, which stay within these."""

CAMP_SLOTS = 8
HAND_SIZE = 40
PILE_SIZE = 60  # a deck, or a cemetery
CASCADE_SIZE = 16
OPENING_CARDS = 6
CHAIN_LENGTH = 128  # effects that one event may set off; any more are dropped
MAX_NUMBER = 999  # every number in play stops here, so a camp's sum fits int16

MAX_RACES = 12
MAX_CARDS = 5000
STEPS_PER_CARD = 16

NO_CARD = 0
NOWHERE = -1

# An aim is seen from one seat: its own slots, the enemy's slots, the enemy, then itself.
THEM = 2 * CAMP_SLOTS
ME = THEM + 1
GONE = ME + 1  # a target that has left the camp
ALL_SLOTS = (1 << CAMP_SLOTS) - 1
