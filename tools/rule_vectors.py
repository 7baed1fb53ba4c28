"""Test vectors for another engine: small cases of the rules, played out as a log."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from ninelives_agents.ninelives.verifying.log import LOG_FORMAT
from ninelives_env import CardPool, Game, load_cards
from ninelives_env.network_layout import ENV_VERSION
from ninelives_env.positions.schema import Position

FILE = "docs/vectors/rules.jsonl"
CARDS = Path(__file__).parents[1] / "docs/vectors/cards.yaml"
CASES = Path(__file__).with_suffix(".yaml")
_PLAYER = {"class": "yard", "purr": 4, "deck": ["Cat"]}


def _without_defaults(game: Game) -> dict[str, Any]:
    position = Position.model_validate(game.position())
    written = position.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    for player in written["players"]:
        for key in ("lanes", "parts", "held", "aura_cost", "traps_gathered"):
            if not any(player.get(key, ())):
                player.pop(key, None)
    del written["random_state"]
    return written | {"turn_seconds": game.view(0)["turn_seconds"]}


def _lines(name: str, case: dict[str, Any], pool: CardPool) -> Iterator[dict[str, Any]]:
    players = [_PLAYER | case.pop(side, {}) for side in ("my", "their")]
    moves = case.pop("play")
    game = Game.from_position({"turn": 5, "light": 4, "players": players} | case, pool, seed=0)
    luck = game.position()["random_state"]
    for move in (*moves, None):
        line = {"format": LOG_FORMAT, "env_version": ENV_VERSION, "match": name}
        line |= {"position": _without_defaults(game), "legal_moves": game.legal_moves()}
        yield line | ({"move": move} if move else {})
        if move:
            game.play(move)
    if game.position()["random_state"] != luck:
        raise ValueError(f"{name}: uses chance, so another engine could not repeat it")


def as_log(pool: CardPool | None = None) -> str:
    pool, cases = pool or load_cards(CARDS, builtin=False), yaml.safe_load(CASES.read_text("utf-8"))
    lines = (line for name, case in cases.items() for line in _lines(name, case, pool))
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
