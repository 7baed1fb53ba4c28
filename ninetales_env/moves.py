"""Moves as text and as action indices, and the words for an illegal one."""

from collections.abc import Sequence

from ninecommon.moves import IllegalMove as IllegalMove
from ninecommon.moves import MoveList

from .engine.constants import CAMP_SLOTS, HAND_SIZE, OPENING_CARDS
from .engine.legal import Refusal

_SLOTS = range(CAMP_SLOTS)
_MOVES_SUGGESTED = 8
AIM_NAMES = (*(f"{side}{slot}" for side in ("my", "their") for slot in _SLOTS), "them")


def _mulligan_text(swapped: int) -> str:
    return "mulligan" + "".join(f" {i}" for i in range(OPENING_CARDS) if swapped >> i & 1)


MOVE_LIST = MoveList(
    [
        *map(_mulligan_text, range(1 << OPENING_CARDS)),
        *(f"{verb} {index}" for verb in ("play", "cast hand") for index in range(HAND_SIZE)),
        *(f"cast camp {slot}" for slot in _SLOTS),
        *(f"target {aim}" for aim in AIM_NAMES),
        *(f"attack {slot}" for slot in _SLOTS),
        *(f"block {slot} {attacker}" for slot in _SLOTS for attacker in _SLOTS),
        *("level", "pass", "confirm"),
    ]
)
MOVES = MOVE_LIST.texts
move_to_action = MOVE_LIST.move_to_action
action_to_move = MOVE_LIST.action_to_move

_REASONS = {
    Refusal.GAME_OVER: "the game is over",
    Refusal.TARGET_FIRST: "the spell just cast needs its `target` first",
    Refusal.WRONG_MOMENT: "this is not the moment for it",
    Refusal.NO_SUCH_CARD: "the hand has no such card",
    Refusal.TOO_MANY_SWAPS: "that is more cards than may be exchanged",
    Refusal.TOO_FEW_POINTS: "it costs more action points than are left",
    Refusal.CAMP_FULL: "the camp is full",
    Refusal.OUT_OF_PLAYS: "the limit of cards played in one turn is reached",
    Refusal.NOT_A_SPELL: "there is no spell there",
    Refusal.NOT_READY: "the spell needs more preparation",
    Refusal.TOO_SLOW: "only a quick spell can be cast now",
    Refusal.NOTHING_TO_CANCEL: "the spell can only be cast as an answer",
    Refusal.NO_TARGET: "the spell has no legal target",
    Refusal.BAD_TARGET: "the spell cannot target that",
    Refusal.CANNOT_ATTACK: "that slot holds no ready creature, or it is Rooted or stunned",
    Refusal.CANNOT_BLOCK: "that slot holds no ready creature, or it is attacking or stunned",
    Refusal.ALREADY_CHOSEN: "that creature is chosen already",
    Refusal.NO_ATTACKER: "that enemy slot holds no attacker",
    Refusal.ALREADY_BLOCKED: "that attacker has a blocker already",
    Refusal.OUT_OF_REACH: "only a creature with Soar can block one with Soar",
    Refusal.TOP_LEVEL: "the camp's level is the highest number that the game holds",
}
_WITH_SUGGESTIONS = (Refusal.TARGET_FIRST, Refusal.WRONG_MOMENT, Refusal.BAD_TARGET)


def illegal_move(action: int, refusal: int, legal: Sequence[str] = ()) -> IllegalMove:
    reason = _REASONS[Refusal(refusal)]
    if refusal in _WITH_SUGGESTIONS and legal:
        more = ", ..." if len(legal) > _MOVES_SUGGESTED else ""
        reason += f"; try {', '.join(legal[:_MOVES_SUGGESTED])}{more}"
    return IllegalMove(f"{MOVES[action]!r} is illegal: {reason}")
