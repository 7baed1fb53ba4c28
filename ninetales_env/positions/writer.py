"""From a game record, or one seat's observation of it, to JSON data."""

from typing import Any

import numpy as np

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..engine.state import CASCADE, SECRETS, SIDE
from ..engine.vocabulary import Keyword, Phase, Result
from ..moves import AIM_NAMES
from .schema import POSITION_FORMAT

Json = dict[str, Any]

_KEYWORDS = tuple(map(spelled, Keyword))
_OTHER_WINNER: dict[int, int] = {
    Result.SEAT_0_WON: Result.SEAT_1_WON,
    Result.SEAT_1_WON: Result.SEAT_0_WON,
}


def _camp_card(slot: Json, index: int, secrets: Json | None, pool: CardPool) -> Json | None:
    if slot["face_down"]:
        return {
            "card": secrets and pool.names[secrets["camp"][index]],
            "face_down": True,
            "since": slot["since"],
            "preparation": secrets and secrets["preparation"][index],
            "progress": slot["progress"],
        }
    if not slot["card"]:
        return None
    return {
        "card": pool.names[slot["card"]],
        "face_down": False,
        **{k: slot[k] for k in ("since", "attack", "health", "full_health", "passing_attack")},
        "keywords": [word for word, held in zip(_KEYWORDS, slot["keywords"], strict=True) if held],
        **{key: bool(slot[key]) for key in ("stunned", "attacking", "blocking", "blocked")},
        "foe": slot["foe"] - 1 if slot["foe"] else None,
    }


def _choice(secrets: Json) -> Json:
    return {
        "mulligan": [index for index, swapped in enumerate(secrets["swapped"]) if swapped],
        "attackers": [slot for slot, attacks in enumerate(secrets["attacks"]) if attacks],
        "blocks": [[slot, foe - 1] for slot, foe in enumerate(secrets["blocks"]) if foe],
        "levels": secrets["levels"],
    }


def _player(side: Json, secrets: Json | None, deck: list[Any], pool: CardPool) -> Json:
    """`secrets` is None for the enemy in a view."""
    names, held = pool.names, side["hand_size"]
    return {
        **{key: side[key] for key in ("health", "points", "level", "played")},
        "shown_races": [r for r, shown in zip(pool.races, side["races"], strict=False) if shown],
        "hand": [names[row] for row in secrets["hand"][:held]] if secrets else [None] * held,
        "deck": deck,
        "cemetery": [names[row] for row in side["cemetery"][: side["cemetery_size"]]],
        "camp": [_camp_card(slot, i, secrets, pool) for i, slot in enumerate(side["camp"])],
        "choice": secrets and _choice(secrets),
    }


def _table(record: Any, phase: int, result: int, seat_0: int, pool: CardPool) -> Json:
    """The keys that positions and views share. `seat_0` is the seat that the record calls 0."""
    cascade = CASCADE.unpack(record["cascade"])
    spells = zip(cascade["cards"], cascade["seats"], cascade["aims"], strict=True)
    return {
        "version": POSITION_FORMAT,
        "game": "ninetales",
        "turn": int(record["turn"]),
        "phase": spelled(Phase(phase)),
        "passes": int(record["passes"]),
        "result": spelled(Result(result)) if result else None,
        "cascade": [
            {"card": pool.names[row], "seat": seat ^ seat_0, "target": (None, *AIM_NAMES)[aim]}
            for row, seat, aim in spells
            if row
        ],
    }


def write_position(state: np.ndarray, pool: CardPool) -> Json:
    game, players = state[0], []
    for seat in range(2):
        side = SIDE.unpack(game["sides"][seat])
        rows = game["decks"][seat]["cards"][: side["deck_size"]].tolist()
        deck = [pool.names[row] for row in reversed(rows)]
        players.append(_player(side, SECRETS.unpack(game["secrets"][seat]), deck, pool))
    return _table(game, int(game["phase"]), int(game["result"]), 0, pool) | {
        "initiative": int(game["initiative"]),
        "active": int(game["active"]),
        "players": players,
        "random_state": f"{int(game['random'][0]):016x}",
    }


def write_view(observation: np.ndarray, seat: int, pool: CardPool) -> Json:
    """Made from the observation alone, so that it cannot hold more."""
    seen = observation[0]
    mine, theirs = SIDE.unpack(seen["mine"]), SIDE.unpack(seen["theirs"])
    own = SECRETS.unpack(seen["own"])
    deck = sorted(pool.names[row] for row in own["deck_list"][: mine["deck_size"]])
    players = [
        _player(mine, own, deck, pool),
        _player(theirs, None, [None] * theirs["deck_size"], pool),
    ]
    result = int(seen["result"])
    if seat == 1:
        result = _OTHER_WINNER.get(result, result)
    return _table(seen, int(seen["phase"].argmax()), result, seat, pool) | {
        "initiative": seat if seen["initiative"] else 1 - seat,
        "active": seat if seen["active"] else 1 - seat,
        "players": players[::-1] if seat else players,
        "seat": seat,
    }
