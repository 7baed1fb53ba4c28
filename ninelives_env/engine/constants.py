"""The numbers of the published rules, and the engine's capacities. Settings can change some."""

LANES = 5
FULL_LIVES = 25
MAX_PURR = 8
HAND_SIZE = 8
TRAP_SLOTS = 3
PLANK_SIZE = 3
DIG_OPTIONS = 3
STARTER_HAND = 3
GATHERING_LANES = 3
WAKE_PER_GHOST = 3
DOWNPOUR_PERIOD = 3
MOVES_PER_TURN = 60

PILE_SIZE = 64  # a deck, or the fallen
SHOWN_MEMORY = 32
WAITING_DIGS = 8
WAITING_DEATHS = 64
STACK_DEPTH = 16
CHAIN_DEPTH = 10  # no trigger starts under this many effects in progress
WAITING_EVENTS = 36
WAITING_TRIGGERS = 32
GRANT_SLOTS = 4
TURN_MEMORY = 12  # cards played, or minions dead, in one turn
MAX_REPEATS = 100
STEPS_PER_MOVE = 2000
MAX_NUMBER = 9999  # every number in play stops here, well inside int16

MAX_CARDS = 10_000
STEPS_PER_EFFECT = 16
MAX_OPTIONS = DIG_OPTIONS  # of a choose-one, which the `dig` moves answer
MAX_TRIGGERS = 4
MAX_GRANTED = 16  # abilities that one card's steps can grant

# A spot is a place on the table: seat * SEAT_SPOTS + lane, with the owner after the last lane.
SEAT_SPOTS = 8
OWNER = LANES
ALL_LANES = (1 << LANES) - 1
NOWHERE = -1
NOBODY = 0  # the id of no minion, and the reference to nothing
