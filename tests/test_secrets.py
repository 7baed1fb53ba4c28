"""Nothing that a seat cannot see reaches its view, its observation or its mask."""

import copy
import itertools
import json
import random

import numpy as np
import pytest

from ninelives_env import Game, observe_view
from ninelives_env.engine.vocabulary import CardType
from random_play import random_pool, random_states

ITEMS = ["Magnet", "Candle", "Box", "Collar", "Feather"]


def all_seen_by(game, seat):
    arrays = [game.observe(seat, encoding) for encoding in ("compact", "features")]
    return game.view(seat), [array.tobytes() for seen in arrays for array in seen.values()]


def with_secrets_replaced(game, seat, chooser):
    """Edits the position by the rules' list of what is hidden, with no help from `redeal`."""
    position, cards = game.position(), game.cards
    mine, theirs = position["players"][seat], position["players"][1 - seat]
    names = [name for name in cards if not cards[name].token]
    traps = [name for name in names if cards[name].type == CardType.TRAP]
    chooser.shuffle(mine["deck"])
    theirs["deck"] = chooser.choices(names, k=len(theirs["deck"]))
    theirs["traps"] = chooser.choices(traps, k=len(theirs["traps"]))
    theirs["hand"] = [card if card["known"] else chooser.choice(names) for card in theirs["hand"]]
    options = ITEMS if theirs["dig_source"] == "items" else names
    theirs["dig"] = chooser.sample(options, len(theirs["dig"]))
    if position["phase"] in ("items", "mulligan"):
        theirs["items"] = chooser.sample(ITEMS, len(theirs["items"]))
    del position["random_state"]
    return Game.from_position(position, cards, seed=chooser.randrange(2**32))


@pytest.mark.parametrize("seed", range(16))
def test_changing_what_is_hidden_changes_nothing_seen(seed):
    chooser, phases = random.Random(seed), set()
    for game, moves in random_states(seed, random_pool(seed) if seed % 2 else None):
        phases.add(game.position()["phase"])
        for seat in (0, 1):
            seen = all_seen_by(game, seat)
            assert all_seen_by(with_secrets_replaced(game, seat, chooser), seat) == seen, moves
            assert all_seen_by(game.redeal(seat, seed), seat) == seen, moves
    assert phases == {"items", "mulligan", "play", "over"}


@pytest.mark.parametrize("seed", range(6))
def test_a_redeal_depends_on_the_view_alone_and_can_be_played(seed):
    chooser = random.Random(seed)
    for game, _ in random_states(seed, random_pool(seed) if seed % 2 else None):
        seat = chooser.randrange(2)
        redealt = game.redeal(seat, 5)
        other = with_secrets_replaced(game, seat, chooser)
        assert other.redeal(seat, 5).position() == redealt.position()
        assert Game.from_position(redealt.position(), game.cards).position() == redealt.position()
        while not redealt.over:
            redealt.play(chooser.choice(redealt.legal_moves()))


def test_redeals_vary_the_hidden_hand_and_the_order_of_the_own_deck():
    game = Game(seed=0, first=1)
    players = [game.redeal(0, seed).position()["players"] for seed in range(8)]
    assert len({json.dumps(theirs["hand"]) for _, theirs in players}) == 8
    assert len({tuple(mine["deck"]) for mine, _ in players}) == 8
    assert len({tuple(sorted(mine["deck"])) for mine, _ in players}) == 1


@pytest.mark.parametrize("first", [0, 1])
def test_no_opening_choice_shows_before_both_seats_have_finished(first):
    start, seen = Game(seed=3, first=first), {0: [], 1: []}
    for item, swap in itertools.product(range(3), ["mulligan", "mulligan 1", "mulligan 0 1 2"]):
        starter_varies, other_varies = copy.deepcopy(start), copy.deepcopy(start)
        for move in (f"dig {item}", "dig 0", swap):
            starter_varies.play(move)
        for move in ("dig 0", f"dig {item}"):
            other_varies.play(move)
        seen[1 - first].append(all_seen_by(starter_varies, 1 - first))
        seen[first].append(all_seen_by(other_varies, first))
    for sights in seen.values():
        assert all(sight == sights[0] for sight in sights)


@pytest.mark.parametrize("seed", range(6))
def test_an_observation_is_a_function_of_the_view(seed):
    for game, _ in random_states(seed, random_pool(seed) if seed % 2 else None):
        for seat, encoding in itertools.product((0, 1), ("compact", "features")):
            view = json.loads(json.dumps(game.view(seat)))
            rebuilt = observe_view(view, game.cards, encoding)
            np.testing.assert_equal(rebuilt, game.observe(seat, encoding))
