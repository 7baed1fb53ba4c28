"""What holds after every move of any game, with built-in cards and with random ones."""

import copy
import json
import random
from collections import Counter

import numba
import pytest

from ninelives_env import LAYOUT, Batch, Game, IllegalMove, load_cards
from ninelives_env.engine import kernels
from random_play import random_pool, random_states

LIMITS = {"hand": 8, "traps": 3, "items": 3, "dig": 3, "deck": 64, "fallen": 64, "waiting_digs": 8}


def check_player(player, cards, live):
    for zone, limit in LIMITS.items():
        assert len(player[zone]) <= limit
        assert None not in player[zone]
    assert live <= player["lives"] <= 25
    assert 0 <= player["max_purr"] <= 8
    assert player["purr"] >= 0
    assert len(set(player["dig"])) == len(player["dig"])
    assert not any(cards[name].token for name in player["deck"] + player["fallen"])
    for minion, part in zip(player["lanes"], player["parts"], strict=True):
        if minion:
            assert part is None
            assert 0 <= minion["attack"] <= 9999
            assert live <= minion["health"] <= minion["full_health"] <= 9999


def check_state(game):
    position = json.loads(json.dumps(game.position()))
    for player in position["players"]:
        check_player(player, game.cards, live=not game.over)
    assert bool(game.legal_moves()) != game.over
    assert not game.observe(1 - game.to_move)["action_mask"].any()
    assert position["turn"] <= 100
    loaded = Game.from_position(position, game.cards)
    assert loaded.position() == position
    return loaded


def check_game(seed, cards):
    follower, before = None, None
    for game, moves in random_states(seed, cards):
        try:
            if follower:
                follower.play(moves[-1])
                assert follower.position() == game.position(), "a loaded position went another way"
            follower = check_state(game)
            wakes = [player["wake"] for player in game.position()["players"]]
            assert all(now >= then for now, then in zip(wakes, before or wakes, strict=True))
            before = wakes
        except Exception as error:
            error.add_note(f"seed {seed}, after {moves}")
            raise


def test_the_tests_run_with_bounds_checks():
    assert numba.config.BOUNDSCHECK
    game = Game(seed=0)
    with pytest.raises(IndexError):
        kernels.advance(game._state, game.cards.table, len(LAYOUT.moves), 0)


@pytest.mark.parametrize("seed", range(25))
def test_invariants_with_the_built_in_cards(seed):
    check_game(seed, load_cards())


@pytest.mark.parametrize("seed", range(25))
def test_invariants_with_random_cards(seed):
    check_game(seed, random_pool(seed))


@pytest.mark.parametrize("seed", range(10))
def test_many_games_of_random_cards_stay_in_bounds_and_end(seed):
    batch = Batch(128, seed=seed, cards=random_pool(seed), yard_rules=None)
    ended = 0
    for _ in range(600):
        batch.step(batch.random_actions())
        assert batch.action_mask.any(axis=1).all()
        assert not batch.rewards.sum(axis=1).any()
        ended += batch.done.sum()
    assert ended > 128


@pytest.mark.parametrize("seed", range(6))
def test_the_mask_is_exactly_what_play_accepts(seed):
    for game, _ in random_states(seed, random_pool(seed) if seed % 2 else None):
        accepted, trial = [], copy.deepcopy(game)
        for move in LAYOUT.moves:
            try:
                trial.play(move)
            except IllegalMove:
                continue
            accepted.append(move)
            trial = copy.deepcopy(game)
        assert accepted == game.legal_moves()


@pytest.mark.parametrize("seed", range(10))
def test_each_card_of_a_deck_is_in_one_zone(seed):
    """With no dig from outside the deck, cards only move, or leave by being shown."""
    game = Game(decks=("yard_gang", "robo_workshop"), seed=seed)
    cards, chooser = game.cards, random.Random(seed)
    dealt = None
    while not game.over:
        player = game.position()["players"][0]
        unplayed = [entry["card"] for entry in player["hand"] if not entry["known"]]
        found = Counter(unplayed + player["deck"] + player["traps"] + player["shown"])
        found = Counter({name: n for name, n in found.items() if not cards[name].token})
        dealt = dealt or found
        assert found == dealt
        assert found.total() == 30
        if len(player["shown"]) > 28:
            break
        legal = [move for move in game.legal_moves() if not move.startswith("item")]
        game.play(chooser.choice(legal))
