"""From JSON data to a game record, refusing what the engine could not play."""

from typing import Any

import numpy as np
import pydantic

from ninecommon.validation import problems_in, spelled, unknown, word_key

from ..cards.card_pool import CardPool
from ..engine import actions, kernels
from ..engine.constants import CAMP_SLOTS
from ..engine.state import GAME
from ..engine.vocabulary import CardType, Phase, Result, Verb
from ..moves import AIM_NAMES, illegal_move
from .players import PlayerReader, require, row_of
from .schema import Choice, Position

_OPEN_PHASES = (Phase.ACTIONS, Phase.ATTACK_WINDOW, Phase.DEFENCE_WINDOW)


def _try_move(state: np.ndarray, pool: CardPool, seat: int, action: int, path: str) -> None:
    """The engine itself says whether a choice was open to the seat."""
    state["active"] = seat
    if refusal := kernels.advance(state, pool.table, action):
        raise ValueError(f"{path}: {illegal_move(action, refusal)}")


def _check_foes(game: Any) -> None:
    for seat in range(2):
        for index, slot in enumerate(game["sides"][seat]["camp"]):
            if slot["foe"]:
                foe = game["sides"][1 - seat]["camp"][slot["foe"] - 1]
                is_mutual = foe["foe"] == 1 + index and foe["attacking"] != slot["attacking"]
                reason = "an attacker and its blocker must each name the other"
                require(is_mutual, f"players[{seat}].camp[{index}].foe", reason)


def _read_target(state: np.ndarray, pool: CardPool, index: int, target: str) -> int:
    """Gives the aim."""
    path, name = f"cascade[{index}].target", word_key(target)
    if name not in AIM_NAMES:
        raise ValueError(f"{path}: {unknown('target', target, AIM_NAMES)}")
    aim, trial = AIM_NAMES.index(name), GAME.over(state["words"].copy())
    trial["cascade"]["choosing"] = 1
    _try_move(trial, pool, state[0]["cascade"]["seats"][index], actions.TARGET + aim, path)
    return aim


def _read_cascade(state: np.ndarray, position: Position, pool: CardPool) -> int:
    """Gives the seat that it waits for."""
    cascade, spells, limit = state[0]["cascade"], position.cascade, pool.settings.cascade_limit
    require(position.phase in _OPEN_PHASES, "cascade", "no spell is cast in this phase")
    require(not position.passes, "passes", "a spell ends a row of passes")
    for index, spell in enumerate(spells):
        path, is_newest = f"cascade[{index}]", index == len(spells) - 1
        row = row_of(spell.card, f"{path}.card", pool)
        card = pool.at(row)
        require(card.type != CardType.CREATURE, f"{path}.card", "is not a spell")
        require(not index or spell.seat != spells[index - 1].seat, f"{path}.seat", "answers itself")
        cancels = any(step.do == Verb.CANCEL for step in card.cast)
        require(index or not cancels, f"{path}.card", "can only be cast as an answer")
        cascade["cards"][index], cascade["seats"][index] = row, spell.seat
        cascade["length"] += 1
        state[0]["sides"][spell.seat]["races"][pool.races.index(card.race)] = 1
        if spell.target is not None:
            require(card.choice, f"{path}.target", "this spell takes none")
            cascade["aims"][index] = 1 + _read_target(state, pool, index, spell.target)
        elif card.choice:
            require(is_newest, f"{path}.target", "is missing")
            cascade["choosing"] = 1
            require(_has_target(state, pool, spell.seat), f"{path}.card", "has no legal target")
        is_alone = len(spells) == 1 and cascade["choosing"] and position.phase == Phase.ACTIONS
        reason = "a slow spell waits only for its target, alone and in the action phase"
        require(card.type == CardType.QUICK_SPELL or is_alone, f"{path}.card", reason)
    reason = f"resolves as soon as it holds {limit} spells"
    require(len(spells) - cascade["choosing"] < limit, "cascade", reason)
    return spells[-1].seat if cascade["choosing"] else 1 - spells[-1].seat


def _has_target(state: np.ndarray, pool: CardPool, seat: int) -> bool:
    trial = GAME.over(state["words"].copy())
    trial["active"] = seat
    targets = range(actions.TARGET, actions.ATTACK)
    return any(not kernels.advance(trial, pool.table, action) for action in targets)


def _read_choice(state: np.ndarray, pool: CardPool, seat: int, choice: Choice) -> None:
    game, path = state[0], f"players[{seat}].choice"
    active, is_first = int(game["active"]), game["initiative"] == seat
    moves = [
        *[("levels", actions.LEVEL)] * choice.levels,
        *(("attackers", actions.ATTACK + slot) for slot in choice.attackers),
        *(("blocks", actions.BLOCK + slot * CAMP_SLOTS + foe) for slot, foe in choice.blocks),
    ]
    if choice.mulligan:
        reason = "is known only for the seat with the initiative, once it has chosen"
        require(is_first and active != seat, f"{path}.mulligan", reason)
        moves.append(("mulligan", actions.MULLIGAN + sum({1 << i for i in choice.mulligan})))
    if moves:
        require(game["phase"] not in _OPEN_PHASES, path, "nothing is secret in this phase")
        require(is_first or active == seat, path, "the seat with the initiative chooses first")
    for key, action in moves:
        _try_move(state, pool, seat, action, f"{path}.{key}")
    game["active"] = active


def _read(position: Position, pool: CardPool, viewer: int | None) -> np.ndarray:
    state, phase = GAME.zeros(), position.phase
    game = state[0]
    turn = int(phase != Phase.MULLIGAN) if position.turn is None else position.turn
    require((turn == 0) == (phase == Phase.MULLIGAN), "turn", "is 0 in the mulligan, and only then")
    reason = "is given when, and only when, the phase is 'over'"
    require((position.result is not None) == (phase == Phase.OVER), "result", reason)
    reason = f"nobody passes in the phase {spelled(phase)!r}"
    require(phase in _OPEN_PHASES or not position.passes, "passes", reason)
    game["phase"], game["turn"], game["result"] = phase, turn, position.result or Result.NONE
    game["initiative"], game["passes"] = position.initiative, position.passes
    for seat, player in enumerate(position.players):
        PlayerReader(game, seat, pool, is_hidden=viewer == 1 - seat).read(player)
    _check_foes(game)
    game["active"] = position.initiative if position.active is None else position.active
    if position.cascade:
        game["active"] = due = _read_cascade(state, position, pool)
        require(position.active in (None, due), "active", f"the cascade waits for seat {due}")
    for seat, player in enumerate(position.players):
        if player.choice and viewer != 1 - seat:
            _read_choice(state, pool, seat, player.choice)
    return state


def _parse(data: object) -> Position:
    if isinstance(data, Position):
        return data
    players = data.get("players") if isinstance(data, dict) else None
    if isinstance(players, list) and any(isinstance(p, dict) and "class" in p for p in players):
        raise ValueError("it is of Nine Lives, whose players have a `class`, and not of 9Tales")
    try:
        return Position.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError("; ".join(problems_in(error))) from None


def read_position(data: object, pool: CardPool, random_state: np.uint64) -> np.ndarray:
    """`random_state` serves if the position has none."""
    try:
        position = _parse(data)
        state = _read(position, pool, viewer=None)
    except ValueError as error:
        raise ValueError(f"position: {error}") from None
    state["random"] = int(position.random_state, 16) if position.random_state else random_state
    return state


def read_view(data: object, pool: CardPool) -> tuple[np.ndarray, int]:
    """A record that is good only for what the view's seat can see, and that seat."""
    try:
        view = _parse(data)
        if view.seat is None:
            raise ValueError("seat: is missing, so this is a position and not a view")
        return _read(view, pool, view.seat), view.seat
    except ValueError as error:
        raise ValueError(f"view: {error}") from None
