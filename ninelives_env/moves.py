"""Moves as text and as action indices, and the words for an illegal one."""

import numpy as np

from ninecommon.moves import IllegalMove as IllegalMove
from ninecommon.moves import MoveList

from .engine import actions
from .engine.constants import DIG_OPTIONS, HAND_SIZE, LANES, MOVES_PER_TURN, PLANK_SIZE
from .engine.legal import Refusal


def _mulligan_text(swapped: int) -> str:
    return "mulligan" + "".join(f" {i}" for i in range(actions.MULLIGAN_CARDS) if swapped >> i & 1)


AIM_NAMES = [*(f"{side}{lane}" for side in ("my", "their") for lane in range(LANES)), "me", "them"]
_AIMED = [
    *(f"play {index}" for index in range(HAND_SIZE)),
    *(f"item {index}" for index in range(PLANK_SIZE)),
    "power",
]
MOVES = (
    *(f"{source} {aim}".strip() for source in _AIMED for aim in ["", *AIM_NAMES]),
    *(f"choose {aim}" for aim in AIM_NAMES),
    *(f"dig {option}" for option in range(DIG_OPTIONS)),
    *map(_mulligan_text, range(1 << actions.MULLIGAN_CARDS)),
    "bell",
)
MOVE_LIST = MoveList(MOVES)
move_to_action = MOVE_LIST.move_to_action
action_to_move = MOVE_LIST.action_to_move
checked_action = MOVE_LIST.checked_action
moves_in = MOVE_LIST.moves_in

REASONS = {
    Refusal.GAME_OVER: "the game is over",
    Refusal.ITEM_FIRST: "a key item must be taken first, with `dig`",
    Refusal.MULLIGAN_FIRST: "the mulligan comes first",
    Refusal.CHOOSE_FIRST: "a `choose` is due first",
    Refusal.OUT_OF_MOVES: f"after {MOVES_PER_TURN} moves in a turn only the bell is legal",
    Refusal.NO_SUCH_CARD: "the hand has no such card",
    Refusal.NO_SUCH_ITEM: "the plank has no such item",
    Refusal.POWER_USED: "the power has been used this turn",
    Refusal.TOO_DEAR: "it costs more purr than is left",
    Refusal.TRAPS_FULL: "three traps are set already",
    Refusal.NO_SPELL_YET: "no spell has been cast yet",
    Refusal.NO_TARGET: "it has no legal target or lane",
    Refusal.NOTHING_TO_CHOOSE: "no choice is pending",
    Refusal.NO_DIG: "no dig is open",
    Refusal.MULLIGAN_OVER: "the mulligan is over",
    Refusal.NEEDS_UNMET: "what the card needs does not hold",
    Refusal.OPTION_FIRST: "an option must be taken first, with `dig`",
}


def illegal_move(action: int, refusal: int, mask: np.ndarray) -> IllegalMove:
    reason = REASONS.get(Refusal(refusal))
    if reason is None:
        group = actions.GROUP_OF[action]
        member = {actions.DIG_GROUP: "option", actions.MULLIGAN_GROUP: "swap"}.get(group, "target")
        alike = moves_in(mask & (group == actions.GROUP_OF))
        reason = f"that is not a legal {member}; try {', '.join(alike)}"
    return IllegalMove(f"{MOVES[action]!r} is illegal: {reason}")
