"""Short ways to set up a 9Tales game on cards made for the purpose, play it and read it."""

import pytest

from ninetales_env import CardPool, Game, IllegalMove
from ninetales_env.cards.schema import Card, Settings


def step(verb, to=None, **fields):
    return {"do": verb, "to": to, **fields}


def creature(attack, health, preparation=1, **fields):
    stats = {"attack": attack, "health": health, "preparation": preparation}
    return {"type": "creature", **stats, **fields}


def slow(*steps, preparation=1):
    return {"type": "slow_spell", "preparation": preparation, "cast": steps}


def quick(*steps, preparation=1):
    return slow(*steps, preparation=preparation) | {"type": "quick_spell"}


CARDS = {
    "Grunt": creature(2, 2),
    "Wall": creature(1, 5),
    "Giant": creature(5, 5, preparation=4),
    "Token": creature(1, 1, token=True),
    "Zap": quick(step("damage", "chosen_any", amount=2)),
    "Grow": quick(step("buff", "chosen_friend", attack=2, health=2)),
    "Deny": quick(step("cancel")),
    "Ambush": quick(step("damage", "them", amount=1), preparation=3),
    "Blast": slow(step("damage", "them", amount=3)),
    "Slay": slow(step("destroy", "chosen_enemy")),
}


def pool_with(cards=None, **settings):
    named = CARDS | (cards or {})
    made = [Card.model_validate({"name": n, "race": "red"} | card) for n, card in named.items()]
    return CardPool(made, ["red", "green", "blue"], Settings(**settings))


def game_with(mine=None, theirs=None, *, cards=None, settings=None, **position):
    """Seat 0 has the initiative. Unless told otherwise each seat has 2 points and 10 Grunts."""
    players = [{"points": 2, "deck": ["Grunt"] * 10} | (keys or {}) for keys in (mine, theirs)]
    pool = pool_with(cards, **settings or {})
    return Game.from_position({"players": players, **position}, pool, seed=0)


def play(game, moves):
    for move in filter(None, moves.split(", ")):
        game.play(move)
    return game


def finish_turn(game):
    turn = game.turn
    while game.turn == turn and not game.over:
        game.play("pass" if "pass" in game.legal_moves() else "confirm")
    return game


def player(game, seat):
    return game.position()["players"][seat]


def phase(game):
    return game.position()["phase"]


def healths(game):
    return [player(game, seat)["health"] for seat in (0, 1)]


def camp(game, seat):
    """Such as `["Grunt 2/2", None, "Giant in 3"]`, up to the last slot taken."""

    def short(entry):
        if entry["face_down"]:
            return f"{entry['card']} in {entry['preparation']}"
        return f"{entry['card']} {entry['attack']}/{entry['health']}"

    slots = [entry and short(entry) for entry in player(game, seat)["camp"]]
    while slots and slots[-1] is None:
        slots.pop()
    return slots


def refused(game, move, reason):
    before = game.position()
    assert move not in game.legal_moves()
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)
    assert game.position() == before
