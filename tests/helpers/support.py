"""Short ways to set up a game, play it and read it."""

import tempfile
import textwrap
from functools import cache
from pathlib import Path

import pytest

from commands import ROOT
from ninelives_env import Game, IllegalMove, load_cards
from ninelives_env.cards.card_pool import CardPool
from ninelives_env.cards.schema import Card

RULE_CARDS_FILE = ROOT / "tests/ninelives/rules/cards.yaml"
RULE_CARDS = load_cards(RULE_CARDS_FILE, builtin=False)
GENRE_CARDS = ROOT / "benchmarks/genre_cards.csv"


@cache
def genre_pool():
    return load_cards(GENRE_CARDS, builtin=False)


def pool_from(text, *files, builtin=False):
    """A pool of some files with inline YAML on top."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "inline.yaml"
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return load_cards(*files, path, builtin=builtin)


def rule_cards_with(text):
    return pool_from(text, RULE_CARDS_FILE)


def step(verb, to=None, *, when=None, **fields):
    return {"do": verb, "to": to, "if": when, **fields}


def spell_card(*steps, **fields):
    return {"type": "spell", "cost": 0, "cast": steps, **fields}


def minion_card(attack=0, health=5, **fields):
    return {"type": "minion", "cost": 0, "attack": attack, "health": health, **fields}


def with_cards(**cards):
    """The rule cards and some more, each named by its keyword."""
    more = [Card.model_validate({"name": name, **card}) for name, card in cards.items()]
    return CardPool([*RULE_CARDS.values(), *more], RULE_CARDS.settings)


def _filled_in(keys, cards):
    filler = "Filler" if "Filler" in cards else next(n for n in cards if not cards[n].token)
    keys = {"class": "yard", "purr": 8, "deck": [filler] * 10} | (keys or {})
    for key in ("lanes", "parts"):
        if isinstance(keys.get(key), dict):
            keys[key] = [keys[key].get(lane) for lane in range(5)]
    return keys


def game_with(mine=None, theirs=None, *, cards=RULE_CARDS, seed=0, **position):
    """A game from the keys of seat 0, of seat 1 and of the position itself.

    Unless told otherwise, each seat is Yard with 8 purr and ten like cards in its deck, and seat 0
    is to move. `lanes` and `parts` may be dicts by lane.
    """
    players = [_filled_in(mine, cards), _filled_in(theirs, cards)]
    return Game.from_position({"players": players, **position}, cards=cards, seed=seed)


def minion(card, **keys):
    """An entry of `lanes` that differs from the printed card."""
    return {"card": card, **keys}


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def assert_refused(game, move, reason):
    """The move is not listed, raises with the reason (a pattern) and changes nothing."""
    before = game.position()
    assert move not in game.legal_moves(), f"{move!r} is listed as legal"
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)
    assert game.position() == before, f"the refused {move!r} changed the game"


def player(game, seat=0):
    return game.position()["players"][seat]


def lane(game, number, seat=0):
    return player(game, seat)["lanes"][number]


def board(game, seat=0):
    """Card names by lane."""
    return {n: entry["card"] for n, entry in enumerate(player(game, seat)["lanes"]) if entry}


def stats(game, seat=0):
    """(own attack, health) by lane."""
    lanes = enumerate(player(game, seat)["lanes"])
    return {n: (entry["attack"], entry["health"]) for n, entry in lanes if entry}


def parts(game, seat=0):
    """(attack, health) of the Spare Parts by lane."""
    return {n: tuple(part) for n, part in enumerate(player(game, seat)["parts"]) if part}


def hand(game, seat=0):
    return [entry["card"] for entry in player(game, seat)["hand"]]


def lives(game):
    return tuple(keys["lives"] for keys in game.position()["players"])


def light(game):
    return game.position()["light"]


def costs(game, seat=0):
    return game.view(seat)["hand_costs"]


def cast(*steps, mine=None, theirs=None, aim="", **position):
    """The game after seat 0 has cast a free spell with these steps, from the front of its hand."""
    mine = (mine or {}) | {"hand": ["Spell", *(mine or {}).get("hand", [])]}
    game = game_with(mine, theirs, cards=with_cards(Spell=spell_card(*steps)), **position)
    return play(game, f"play 0 {aim}")


def aims(game, move):
    """The legal endings of a move such as `play 0`; "" stands for no target."""
    return {legal[len(move) + 1 :] for legal in game.legal_moves() if legal.startswith(move)}
