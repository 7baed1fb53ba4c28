"""The question that a card, power or item has asked and that waits for its answer."""

from typing import Any

import numpy as np

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..cards.kit import MAGNET
from ..engine import kernels
from ..engine.actions import AIM_NONE
from ..engine.constants import NOWHERE
from ..engine.grammar import Question
from ..engine.state import ASKED
from ..engine.tables import NO_CARD
from ..engine.vocabulary import CardType, Phase
from ..moves import AIM_NAMES
from .extras_writer import Json
from .origins import origin_row, write_origin
from .schema import Choice, Position


def write_choice(game: Any, pool: CardPool) -> Json | None:
    row, lane = int(game["choosing"]), int(game["choosing_lane"])
    if row == NO_CARD:
        return None
    asked = ASKED.unpack(game["asked"])
    choice: Json = {"lane": None if lane == NOWHERE else lane, "item": None}
    origin = write_origin(row, pool.names)
    if lane == NOWHERE or "card" not in origin:
        choice |= origin
    if lane == NOWHERE or any(asked.values()) or pool.table[0]["cards"][row]["options"]:
        choice["question"] = spelled(Question(asked["question"]))
    answers = asked | {
        "aim": asked["aim"] and AIM_NAMES[asked["aim"] - 1],
        "twin": bool(asked["twin"]),
    }
    return choice | {
        key: answers[key] for key in ("option", "aim", "charge", "twin") if answers[key]
    }


def _asking_row(game: Any, position: Position, choice: Choice, pool: CardPool) -> int:
    row = origin_row(choice, pool)
    if choice.lane is not None:
        minion = int(game["sides"][position.active]["lanes"][choice.lane]["card"])
        if minion == NO_CARD or position.phase != Phase.PLAY:
            raise ValueError(f"the mover has no minion in play in lane {choice.lane}")
        if row not in (NO_CARD, minion) and pool.at(row) is not MAGNET:
            raise ValueError(f"only {MAGNET.name} and a minion's own Purrcry choose for a lane")
        return row or minion
    if row == NO_CARD:
        raise ValueError("needs a lane, or one of card, item and power")
    if pool.table[0]["cards"][row]["in_lane"]:
        raise ValueError(f"lane: is missing, and {pool.names[row]!r} needs it")
    if position.phase != Phase.PLAY:
        raise ValueError("none is due unless the phase is 'play'")
    return row


def _question(choice: Choice, printed: Any) -> Question:
    if choice.question is not None:
        return choice.question
    if choice.aim:
        return Question.SECOND
    is_open = printed["options"] and "option" not in choice.model_fields_set
    return Question.OPTION if is_open else Question.CHOICE


def read_choice(state: np.ndarray, position: Position, pool: CardPool) -> None:
    """Into a game that is otherwise complete."""
    game, table, choice = state[0], pool.table[0], position.choice
    assert choice
    row = _asking_row(game, position, choice, pool)
    name, printed = pool.names[row], table["cards"][row]
    question = _question(choice, printed)
    aim = AIM_NAMES.index(choice.aim) + 1 if choice.aim else AIM_NONE
    if choice.option and (choice.option >= printed["options"] or question == Question.OPTION):
        raise ValueError(f"option: {name!r} cannot have taken option {choice.option}")
    first = table["selectors"][printed["choices"][2 * choice.option]]
    can_aim = question == Question.SECOND and (first["held_aims"] | first["empty_aims"]) >> aim & 1
    if choice.aim and not can_aim:
        raise ValueError(f"aim: {name!r} cannot have chosen {choice.aim}")
    if (choice.charge or choice.twin) and printed["type"] != CardType.SPELL:
        raise ValueError("only a spell has charge or twin here")
    game["choosing"] = row
    game["choosing_lane"] = NOWHERE if choice.lane is None else choice.lane
    game["asked"]["words"] = (question, choice.option, aim, choice.charge, choice.twin)
    if not kernels.pending_choices(state, pool.table):
        raise ValueError(f"{name!r} has nothing to choose")
