"""Logs of random games, as another engine would write them."""

import json

from ninelives_env import Game
from random_play import random_states
from recorded_views import minimal


def whole(game):
    position = game.position() | {"turn_seconds": game.view(0)["turn_seconds"]}
    del position["random_state"]
    return position


def sorted_decks(game):
    position = whole(game)
    for player in position["players"]:
        player["deck"].sort()
    return position


def few_keys(game):
    """Only what a view must have."""
    position = minimal(game.view(0) | game.position())
    return {key: position[key] for key in ("turn", "active", "light", "yard_rules", "players")}


def movers_view(game):
    return game.view(game.to_move)


def one_seats_view(game):
    return game.view(0)


def log_lines(pool, seeds, write=whole, **setup):
    """`setup` is for `Game`."""
    lines = []
    for seed in seeds:
        for game, moves in random_states(seed, pool, lambda **keys: Game(**keys | setup)):
            if moves:
                lines[-1]["move"] = moves[-1]
            lines.append({"position": write(game), "legal_moves": game.legal_moves()})
    return lines


def save(path, lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines), encoding="utf-8")
    return path
