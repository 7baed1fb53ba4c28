"""One game as one record, and one seat's view of it as another.

A list is an array and a count. Entries past the count are zero, so equal views have equal bytes.
"""

from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.records import Field, Record

from .constants import (
    DIG_OPTIONS,
    FULL_LIVES,
    GRANT_SLOTS,
    HAND_SIZE,
    LANES,
    MAX_PURR,
    MOVES_PER_TURN,
    PILE_SIZE,
    PLANK_SIZE,
    SEAT_SPOTS,
    SHOWN_MEMORY,
    STACK_DEPTH,
    TRAP_SLOTS,
    TURN_MEMORY,
    WAITING_DEATHS,
    WAITING_DIGS,
    WAITING_EVENTS,
    WAITING_TRIGGERS,
)
from .grammar import REMEMBERED
from .vocabulary import HAND_TYPES, MINION_KEYWORDS, DigSource, Modifier, Phase, YardRule

MINION = Record(
    Field("card", "the minion, or 0 for an empty lane", card=True),
    Field("attack", "own attack with auras, without the light or Neighbours", scale=6),
    Field("health", "health left", scale=6),
    Field("full_health", "where healing stops", scale=6),
    Field("passing_attack", "the part of `attack` that ends with the turn", scale=6),
    Field("asleep", "1 if asleep, 2 if it will sleep through its owner's next turn too"),
    Field("gathered", "1 if it came out with Gathering met"),
    Field(
        "keywords",
        "Rush, Claws, Nine Lives, Neighbours, Charge: 1 if held, 2 if until end of turn, "
        "4 if from an aura",
        MINION_KEYWORDS,
    ),
)

HAND_CARD = Record(
    Field("card", "the card, or 0 if absent or hidden", card=True),
    Field("charge", "Charge gained", scale=4),
    Field("twin", "1 for an Echo twin"),
    Field("known", "1 if both seats know it"),
    Field("held", "bells of its holder spent in hand, given for hidden cards too", scale=6),
)

SIDE = Record(
    Field("hero", "the class, as its power: 1 Yard, 2 Robo, 3 Basement, 4 Moon", card=True),
    Field("lives", "the owner's lives", scale=FULL_LIVES),
    Field("purr", "purr left", scale=MAX_PURR),
    Field("max_purr", "purr at the start of the turn", scale=MAX_PURR),
    Field("power_used", "1 if used this turn"),
    Field("wake", "Wake", scale=12),
    Field("fatigue", "damage of the last empty draw", scale=5),
    Field("light_held", "1 if the light stays after this player's next bell"),
    Field("hand_size", "cards in hand", scale=HAND_SIZE),
    Field("deck_size", "cards in the deck", scale=30),
    Field("trap_count", "traps set", scale=TRAP_SLOTS),
    Field("item_count", "items on the plank", scale=PLANK_SIZE),
    Field("fallen_count", "cards in the fallen", scale=12),
    Field("shown_count", "entries of `shown`", scale=SHOWN_MEMORY),
    Field("dig_size", "options of the open dig or item offer", scale=DIG_OPTIONS),
    Field(
        "dig_source",
        "0 none, 1 dump, 2 deck, 3 enemy deck, 4 fallen, 5 items",
        scale=len(DigSource),
    ),
    Field("waiting_count", "digs waiting to open", scale=2),
    Field("last_spell", "the last spell cast", card=True),
    Field("last_twin", "1 if that spell was a twin"),
    Field("items", "the plank", PLANK_SIZE, card=True),
    Field("trap_gathered", "1 if that trap was set with Gathering met", TRAP_SLOTS),
    Field("part_attack", "Spare Part attack by lane", LANES, scale=4),
    Field("part_health", "Spare Part health by lane", LANES, scale=4),
    Field("lanes", "the minions", LANES, MINION),
    Field("waiting_digs", "their sources, in order", WAITING_DIGS, scale=len(DigSource)),
    Field("shown", "the latest cards played, fired or burnt", SHOWN_MEMORY, card=True),
    Field("fallen", "dead minions, oldest first", PILE_SIZE, card=True),
)

SECRETS = Record(
    Field("hand", "the hand", HAND_SIZE, HAND_CARD),
    Field("traps", "set traps, oldest first", TRAP_SLOTS, card=True),
    Field("dig", "options of the open dig or item offer", DIG_OPTIONS, card=True),
    Field("deck_list", "cards left in the deck, sorted by row", PILE_SIZE, card=True),
)

LANE_MARKS = Record(
    Field("silenced", "1 if its aura, triggers and Farewell Gift are gone"),
    Field("aura_attack", "the part of its `attack` that auras give", scale=6),
    Field("aura_health", "the part of its `full_health` that auras give", scale=6),
)

MARKS = Record(
    Field("lanes", "on the minions", LANES, LANE_MARKS),
    Field("cost_change", "on each hand card, or 0 if the card is hidden", HAND_SIZE, scale=4),
    Field("aura_cost", "what auras add to a minion, a spell and a trap", HAND_TYPES, scale=4),
)

DECK = Record(Field("cards", "bottom card first", PILE_SIZE, card=True))

GRANT = Record(
    Field("card", "whose steps granted it, or 0 for a free slot", card=True),
    Field("ability", "which of the abilities that the card grants, from 0"),
    Field("bells", "turns until it ends, this one included, or 0 if it stays", scale=2),
    Field("attack", "of a buff that ends, or the amount of a change of cost", scale=6),
    Field("health", "of a buff that ends", scale=6),
    Field("spent", "1 if it is once a turn and has triggered"),
)

TRAITS = Record(
    Field("keywords", "a bit for each Keyword after Echo"),
    Field("aura_keywords", "the same, from auras"),
    Field("spent", "a bit for each printed ability that is once a turn and has triggered"),
    Field("grants", "granted abilities, oldest first", GRANT_SLOTS, GRANT),
)

HAND_BUFF = Record(
    Field("attack", "added as the minion comes out, or 0 if the card is hidden", scale=4),
    Field("health", "the same", scale=4),
    Field("keywords", "the same: a bit for each Keyword"),
)

DIG_FILTER = Record(
    Field("card", "whose dig it is, or 0 if it has no filter", card=True),
    Field("ability", "which of the abilities that the card grants holds the filter"),
)

EXTRAS = Record(
    Field("armour", "the owner's", scale=8),
    Field("spells_cast", "in the match", scale=8),
    Field("cards_drawn", "this turn", scale=2),
    Field("damage_taken", "by the owner this turn", scale=6),
    Field("modifiers", "what auras add, by Modifier", len(Modifier), scale=2),
    Field("traits", "of the minion in each lane, and then of the owner", LANES + 1, TRAITS),
    Field("hand_buffs", "on each hand card", HAND_SIZE, HAND_BUFF),
    Field("played_count", "entries of `played`", scale=3),
    Field("played_before_count", "entries of `played_before`", scale=3),
    Field("died_count", "entries of `died`", scale=3),
    Field("played", "cards played this turn; 0 stands for a trap", TURN_MEMORY, card=True),
    Field("played_before", "the same for the player's last turn", TURN_MEMORY, card=True),
    Field("died", "minions and tokens that died this turn", TURN_MEMORY, card=True),
    Field("dig_filters", "for each of `waiting_digs`", WAITING_DIGS, DIG_FILTER),
)

ASKED = Record(
    Field("question", "what `choosing` waits for: -1 an option, 0 its choice, 1 its second"),
    Field("option", "the option taken, from 0"),
    Field("aim", "the choice made, as the member of a `play` group; 0 if none", scale=12),
    Field("charge", "of the spell", scale=4),
    Field("twin", "1 if the spell is an Echo twin"),
)

AURA_COST = Record(
    Field("change", "what auras with filters add to the card's cost"),
    Field("uses", "a bit for each grant, by owner and slot, that playing the card uses up"),
)

FRAME = Record(
    Field("anchors", "a reference for each Anchor that it remembers", REMEMBERED, np.int64),
    Field("striker", "a reference to the minion behind `strike_hits`", of=np.int64),
    Field("it", "a bit for each spot and hand card that the last step reached", of=np.int32),
    Field("step", "the next step to run", of=np.int32),
    Field("end", "the end of its steps", of=np.int32),
    Field("kind", "a FrameKind"),
    Field("dying", "1 if it is part of a death, which no other death cuts into"),
    Field("stage", "how far the bell has got"),
    Field("seat", "whose effect it is"),
    Field("card", "whose steps these are"),
    Field("gathered", "1 if Gathering was met"),
    Field("charge", "added to damage"),
    Field("follow_up", "1 if a twin or a Ghost is due after the steps"),
    Field("option", "of a choose-one"),
    Field("roll", "the option that chance picked"),
    Field("repeats", "rounds left of a repeat; at the bell, how far the lane has got"),
    Field("hits", "left of damage that is split"),
    Field("replays", "further runs of its Purrcry or Farewell Gift"),
    Field("given", "the event's amount, or the numbers kept with a grant", 2),
    Field("strike_hits", "hits on the waiting owner that traps have yet to answer"),
    Field("other_hits", "the same, from anything but a strike"),
)

EVENT = Record(
    Field("source", "a reference to who acted", of=np.int64),
    Field("victim", "a reference to who was acted on", of=np.int64),
    Field("kind", "an Event"),
    Field("amount", "of damage, healing or armour"),
)

DUE = Record(
    Field("holder", "a reference to whose ability it is", of=np.int64),
    Field("source", "the event's", of=np.int64),
    Field("victim", "the event's", of=np.int64),
    Field("ability", "in the pool's table", of=np.int32),
    Field("amount", "the event's"),
    Field("depth", "of the stack as it fell due", of=np.int8),
    Field("last_words", "1 if its minion was about to die", of=np.int8),
)

DEATH = Record(
    Field("card", "the minion"),
    Field("spot", "where it stood", of=np.int8),
    Field("gathered", "for its Farewell Gift, or NO_GIFT if it was silenced", of=np.int8),
)
NO_GIFT = -1

BOOST = Record(
    Field("attack", "summed over all auras"),
    Field("health", "the same"),
    Field("keywords", "a bit each"),
)

BOOSTS = Record(Field("spots", "a boost for each", 2 * SEAT_SPOTS, BOOST))

STRIKE = Record(
    Field("damage", "of each hit"),
    Field("minion_lanes", "a bit for each lane where it hit a minion", of=np.int8),
    Field("owner_lanes", "a bit for each lane where it hit the owner", of=np.int8),
)

GAME = Record(
    Field("random", "the random state", 1, np.uint64),
    Field("heard", "a bit for each Event that something may be listening for", of=np.int32),
    Field("event_count", "events yet to be heard; 0 between moves"),
    Field("due_count", "triggers yet to start; 0 between moves"),
    Field("steps", "run in this move; 0 between moves"),
    Field("unsettled", "1 if lives and health are yet to be checked; 0 between moves"),
    Field("stale", "what has changed since the auras were worked out; 0 between moves"),
    Field("asked", "what has been chosen so far for `choosing`", of=ASKED),
    Field("phase", "a Phase"),
    Field("result", "a Result"),
    Field("first", "the seat that started"),
    Field("active", "the seat to move"),
    Field("turn", "0 before the first"),
    Field("moves", "made this turn"),
    Field("light", "the lit lane"),
    Field("choosing", "the card or item that waits for a `choose`", card=True),
    Field("choosing_lane", "the lane of its minion, or -1"),
    Field("yard_rules", "a flag each", len(YardRule)),
    Field("depth", "frames on the stack; 0 between moves"),
    Field("death_start", "the oldest waiting death"),
    Field("death_count", "deaths waiting"),
    Field("between_turns", "1 from the bell to the next draw"),
    Field("preview", "a Preview"),
    Field("threat", "damage summed by a Threat preview", of=np.int32),
    Field("last_id", "the newest minion's", of=np.int32),
    Field("ids", "by spot: tells a minion from a later one in its lane", 2 * SEAT_SPOTS, np.int32),
    Field("sides", "what both seats see", 2, SIDE),
    Field("secrets", "what one seat sees", 2, SECRETS),
    Field("decks", "what neither sees", 2, DECK),
    Field("standing", "the bits from AURA on, in `vocabulary.py`"),
    Field("marks", "what effects have left on minions and hands; all 0 if `standing` is", 2, MARKS),
    # These two are all 0, and are neither read nor copied, unless the game is EXTENDED.
    Field("extras", "what the wider grammar keeps", 2, EXTRAS),
    Field("aura_costs", "by seat and hand card", 2 * HAND_SIZE, AURA_COST),
    # Nothing from here on outlives a move.
    Field("volley", "the latest strikes by lane, then the second strikes", 2 * LANES, STRIKE),
    Field("doer", "a reference to who gets the credit for the deaths to settle", of=np.int64),
    Field("stack", "effects in progress", STACK_DEPTH, FRAME),
    Field("boosts", "what the auras add up to", of=BOOSTS),
    Field("reached", "the places that selectors have found", 2 * PILE_SIZE + 2 * SEAT_SPOTS),
    Field("deaths", "a ring", WAITING_DEATHS, DEATH),
    Field("events", "in order", WAITING_EVENTS, EVENT),
    Field("due", "the next trigger last", WAITING_TRIGGERS, DUE),
)

BASIC_OBSERVATION = Record(
    Field("phase", "one-hot: item offer, mulligan, play, over", len(Phase)),
    Field("result", "0 live, 1 won, 2 lost, 3 draw, 4 cut off", scale=4),
    Field("first", "1 if the observer started"),
    Field("active", "1 if it is the observer's move"),
    Field("turn", "counted over both players; 0 before the first", scale=30),
    Field("moves", "moves made this turn", scale=MOVES_PER_TURN),
    Field("lit", "one-hot: the lit lane", LANES),
    Field("yard_rules", "Lantern, Downpour, Dumpster, Draught", len(YardRule)),
    Field("choosing", "the card or item that waits for a `choose`", card=True),
    Field("choosing_lane", "one-hot: the lane of its minion", LANES),
    Field("mine", "the observer's side", of=SIDE),
    Field("theirs", "the enemy's side", of=SIDE),
    Field("own", "what only the observer sees", of=SECRETS),
    Field("their_hand", "the enemy's hand, as far as it is known", HAND_SIZE, HAND_CARD),
    Field("my_marks", "what effects have left on the observer's minions and hand", of=MARKS),
    Field("their_marks", "the same for the enemy", of=MARKS),
)

OBSERVATION = Record(
    *BASIC_OBSERVATION.fields,
    Field("asked", "what has been chosen so far for `choosing`", of=ASKED),
    Field("my_extras", "what the wider grammar keeps on the observer's side", of=EXTRAS),
    Field("their_extras", "the same for the enemy", of=EXTRAS),
)

BASIC_WORDS = GAME.offset("extras")
LASTING_WORDS = GAME.offset("volley")

State = Annotated[Any, numba.from_dtype(GAME.dtype)]
Pile = Annotated[np.ndarray, numba.types.NestedArray(numba.int16, (PILE_SIZE,))]
Side = Annotated[Any, numba.from_dtype(SIDE.dtype)]
Minion = Annotated[Any, numba.from_dtype(MINION.dtype)]
Frame = Annotated[Any, numba.from_dtype(FRAME.dtype)]
Grant = Annotated[Any, numba.from_dtype(GRANT.dtype)]
Happening = Annotated[Any, numba.from_dtype(EVENT.dtype)]
Observation = Annotated[Any, numba.from_dtype(OBSERVATION.dtype)]
BasicObservation = Annotated[Any, numba.from_dtype(BASIC_OBSERVATION.dtype)]
States = Annotated[np.ndarray, numba.from_dtype(GAME.dtype)[::1]]
Observations = Annotated[np.ndarray, numba.from_dtype(OBSERVATION.dtype)[::1]]
BasicObservations = Annotated[np.ndarray, numba.from_dtype(BASIC_OBSERVATION.dtype)[::1]]
