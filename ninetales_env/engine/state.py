"""One game as one record, and one seat's view of it as another.

A list is an array and a count. Entries past the count are zero, so equal views have equal bytes.
Nothing hidden is ever written to a SIDE: it waits in SECRETS until the rules reveal it.
"""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.move_sets import move_set_records
from ninecommon.engine.records import Field, Record

from .actions import ACTIONS
from .constants import (
    CAMP_SLOTS,
    CASCADE_SIZE,
    CHAIN_LENGTH,
    GONE,
    HAND_SIZE,
    MAX_RACES,
    OPENING_CARDS,
    PILE_SIZE,
)
from .vocabulary import KEYWORDS, Phase

SLOT = Record(
    Field("card", "the creature, or 0 if the slot is empty or face down", card=True),
    Field("face_down", "1 for a card in preparation or a waiting spell"),
    Field("since", "the turn on which the slot was taken", scale=12),
    Field("progress", "preparation that any card here would have lost by now", scale=6),
    Field("attack", "attack", scale=5),
    Field("health", "health left", scale=5),
    Field("full_health", "where healing stops", scale=5),
    Field("passing_attack", "the part of `attack` that ends with the turn", scale=5),
    Field("stunned", "1 if it cannot fight this turn"),
    Field("attacking", "1 if shown as an attacker"),
    Field("blocking", "1 if shown as a blocker"),
    Field("blocked", "1 for an attacker that was blocked, even if the blocker has gone"),
    Field("foe", "1 + the enemy slot that it fights, or 0", scale=CAMP_SLOTS),
    Field("keywords", "Smash, Soar, Venom, Drain, Shield, Rooted", KEYWORDS),
)

SIDE = Record(
    Field("health", "the player's health", scale=20),
    Field("points", "action points", scale=4),
    Field("level", "the camp's level", scale=3),
    Field("played", "cards played from the hand this turn", scale=4),
    Field("hand_size", "cards in hand", scale=5),
    Field("deck_size", "cards in the deck", scale=40),
    Field("cemetery_size", "cards in the cemetery", scale=12),
    Field("races", "1 for each race that this player has shown", MAX_RACES),
    Field("camp", "the slots", CAMP_SLOTS, SLOT),
    Field("cemetery", "oldest first", PILE_SIZE, card=True),
)

SECRETS = Record(
    Field("levels", "level-ups made in the open secret choice"),
    Field("swapped", "1 for each hand card chosen in the mulligan", OPENING_CARDS),
    Field("attacks", "1 for each slot chosen to attack", CAMP_SLOTS),
    Field("blocks", "by slot: 1 + the attacker chosen for it, or 0", CAMP_SLOTS, scale=CAMP_SLOTS),
    Field("preparation", "left, by face-down slot", CAMP_SLOTS, scale=5),
    Field("camp", "the face-down cards, by slot", CAMP_SLOTS, card=True),
    Field("hand", "the hand", HAND_SIZE, card=True),
    Field("deck_list", "cards left in the deck, sorted by row", PILE_SIZE, card=True),
)

DECK = Record(Field("cards", "bottom card first", PILE_SIZE, card=True))

CASCADE = Record(
    Field("length", "spells waiting to resolve", scale=3),
    Field("choosing", "1 if the newest waits for its target"),
    Field("seats", "who cast each; in an observation, 1 for the enemy", CASCADE_SIZE),
    Field("aims", "1 + each one's aim from its caster's side, or 0", CASCADE_SIZE, scale=GONE),
    Field("cards", "oldest first", CASCADE_SIZE, card=True),
)

EFFECT = Record(
    Field("card", "whose steps these are"),
    Field("trigger", "a Trigger"),
    Field("seat", "whose effect it is"),
    Field("aim", "its creature's slot or its spell's target, or GONE"),
)

GAME = Record(
    Field("random", "the random state", 1, np.uint64),
    Field("phase", "a Phase"),
    Field("result", "a Result"),
    Field("initiative", "the seat that goes first this turn"),
    Field("active", "the seat to move"),
    Field("turn", "0 in the mulligan"),
    Field("passes", "made in a row"),
    Field("sides", "what both seats see", 2, SIDE),
    Field("secrets", "what one seat sees", 2, SECRETS),
    Field("cascade", "the spells cast and not yet resolved", of=CASCADE),
    Field("decks", "what neither sees", 2, DECK),
    # These are all 0 between moves.
    Field("beaten", "a bit for each seat that has lost"),
    Field("resolving", "1 once the cascade takes no more answers"),
    Field("turn_due", "1 from a turn's end to the next one's start"),
    Field("chain_next", "the next effect to run"),
    Field("chain_end", "effects set off so far"),
    # Nothing from here on outlives a move.
    Field("chain", "effects in the order they were set off", CHAIN_LENGTH, EFFECT),
    Field("dealt_count", "entries of `dealt`"),
    Field("dealt", "a deck being made up", 2 * PILE_SIZE + HAND_SIZE + CAMP_SLOTS + CASCADE_SIZE),
)
LASTING_WORDS = GAME.offset("chain")

SLOT_HINT = Record(
    Field("card", "the creature, or the observer's own face-down card", card=True),
    Field("attacking", "1 if shown as an attacker, or chosen as one by the observer"),
    Field("engaged", "1 if it blocks or is blocked, counting the observer's choices"),
    Field("foe_attack", "of the creature that it fights", scale=5),
    Field("foe_health", "the same", scale=5),
    Field("dies", "1 if that fight would kill it"),
    Field("kills", "1 if that fight would kill its foe"),
    Field("aimed_at", "1 if it is the newest spell's target"),
)

SIDE_HINT = Record(
    Field("creatures", "in the camp", scale=4),
    Field("face_down", "cards in the camp", scale=4),
    Field("at_home", "creatures that are free to block", scale=4),
    Field("total_attack", "of the creatures", scale=12),
    Field("best_attack", "among them", scale=5),
    Field("best_health", "among them", scale=5),
    Field("damage_due", "to this player, if the fight were now", scale=8),
    Field("health_after", "this player's, after that damage", scale=20),
    Field("aimed_at", "1 if this player is the newest spell's target"),
    Field("slots", "by slot", CAMP_SLOTS, SLOT_HINT),
)

OBSERVATION = Record(
    Field("phase", "one-hot, in the order of a turn", len(Phase)),
    Field("result", "0 live, 1 won, 2 lost, 3 draw, 4 cut off", scale=4),
    Field("initiative", "1 if the observer has it"),
    Field("active", "1 if it is the observer's move"),
    Field("turn", "0 in the mulligan", scale=12),
    Field("passes", "made in a row"),
    Field("mine", "the observer's side", of=SIDE),
    Field("theirs", "the enemy's side", of=SIDE),
    Field("own", "what only the observer sees", of=SECRETS),
    Field("cascade", "the spells cast and not yet resolved", of=CASCADE),
    # The rest follows from the fields above.
    Field("newest_spell", "the top of the cascade", card=True),
    Field("hints", "the observer's side, then the enemy's", 2, SIDE_HINT),
)

MOVE_SET, MASK = move_set_records(ACTIONS)

State = Annotated[Any, numba.from_dtype(GAME.dtype)]
Side = Annotated[Any, numba.from_dtype(SIDE.dtype)]
Slot = Annotated[Any, numba.from_dtype(SLOT.dtype)]
Effect = Annotated[Any, numba.from_dtype(EFFECT.dtype)]
SideHint = Annotated[Any, numba.from_dtype(SIDE_HINT.dtype)]
SlotHint = Annotated[Any, numba.from_dtype(SLOT_HINT.dtype)]
Observation = Annotated[Any, numba.from_dtype(OBSERVATION.dtype)]
MoveSet = Annotated[Any, numba.from_dtype(MOVE_SET.dtype)]
States = Annotated[np.ndarray, numba.from_dtype(GAME.dtype)[::1]]
Observations = Annotated[np.ndarray, numba.from_dtype(OBSERVATION.dtype)[::1]]
MoveSets = Annotated[np.ndarray, numba.from_dtype(MOVE_SET.dtype)[::1]]
Masks = Annotated[np.ndarray, numba.from_dtype(MASK.dtype)[::1]]
