import os
import subprocess
import sys

import numpy as np
import pytest

import ninelives_env
from ninelives_agents import load_bot
from ninelives_agents.matches.interval import score_interval
from ninelives_agents.matches.match import play_match
from ninelives_env import Game, action_to_move
from random_play import random_pool, random_states
from support import RULE_CARDS, game_with

QUICK = ("random", "greedy", "default")
ours = pytest.mark.parametrize("name", QUICK)


class FirstMove:
    """A user's bot, with `move` only."""

    def __init__(self, seed, cards):
        self.seed, self.cards = seed, cards

    def move(self, view):
        return view["legal_moves"][0]


@pytest.mark.parametrize(
    ("name", "most_moves"),
    [
        *((name, np.inf) for name in QUICK),
        ("scripted", 60),
        ("mcts@rollouts=32", 60),
        ("lookahead", 60),
    ],
)
@pytest.mark.filterwarnings("ignore:.*trained on other cards")
@pytest.mark.parametrize("seed", range(4))
def test_move_and_act_agree_and_are_legal(name, most_moves, seed):
    cards = random_pool(seed) if seed else None
    by_view, by_array = (load_bot(name, seed=seed, cards=cards) for _ in range(2))
    for game, moves in random_states(seed, cards):
        if not game.over and len(moves) < most_moves:
            move = by_view.move(game.view(game.to_move))
            seen = game.observe(game.to_move, "compact")
            action = by_array.act(seen["observation"][None], seen["action_mask"][None])[0]
            assert move == action_to_move(action)
            assert move in game.legal_moves()


@ours
def test_a_bot_refuses_what_it_cannot_answer(name):
    game, bot = Game(seed=0), load_bot(name)
    with pytest.raises(ValueError, match="no legal move"):
        bot.move(game.view(1 - game.to_move))
    seen = game.observe(game.to_move)
    with pytest.raises(ValueError, match="expected compact observations"):
        bot.act(seen["observation"][None], seen["action_mask"][None])


@pytest.mark.parametrize(
    ("mine", "theirs", "best"),
    [
        ({"class": "moon"}, {"lives": 1}, "power them"),
        ({"lives": 2, "purr": 2}, {"lanes": {3: "Ghost"}}, "power my3"),
        ({"class": "basement", "lanes": ["Ghost"]}, {}, "bell"),
        ({"items": ["Wind-up Mouse"], "purr": 0}, {"lives": 2}, "item 0 my2"),
    ],
)
def test_greedy_takes_the_plainly_best_move(mine, theirs, best):
    assert load_bot("greedy", cards=RULE_CARDS).move(game_with(mine, theirs).view(0)) == best


def test_greedy_looks_through_a_second_choice():
    game = game_with({"items": ["Magnet"], "purr": 0, "lanes": ["Kitten"]}, {"lives": 2})
    bot = load_bot("greedy", cards=RULE_CARDS)
    for _ in range(3):
        game.play(bot.move(game.view(0)))
    assert game.winner == 0


def test_a_users_class_is_built_with_the_seed_and_cards():
    bot = load_bot(f"{__name__}:FirstMove", seed=4, cards=RULE_CARDS)
    assert (bot.seed, bot.cards) == (4, RULE_CARDS)


@pytest.mark.parametrize(
    ("name", "message"),
    [("gredy", "nearest is 'greedy'"), ("absent:Bot", "No module"), ("json:JSONDecoder", "`move`")],
)
def test_an_unknown_bot_is_explained(name, message):
    with pytest.raises(ValueError, match=message):
        load_bot(name)


def test_the_env_and_exported_bots_run_without_torch():
    script = (
        "import sys; sys.modules['torch'] = None; import ninelives_env, ninelives_agents;"
        "game = ninelives_env.Game(seed=0);"
        "print(ninelives_agents.load_bot('default').move(game.view(game.to_move)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ
    )
    assert done.stdout.startswith("dig "), done.stderr


def test_a_pair_is_one_deal_from_both_seats():
    bot = FirstMove(0, None)
    match = play_match(bot, bot, ninelives_env, pairs=12, seed=0)
    np.testing.assert_equal(match.rewards[:, 0], -match.rewards[:, 1])
    assert set(match.rewards[:, 0]) == {1, -1}
    assert match.score == 0.5


def test_a_match_credits_the_side_that_wins():
    greedy, random = load_bot("greedy"), load_bot("random")
    assert play_match(greedy, random, ninelives_env, pairs=20, seed=0).summary()["wins"] > 30
    assert play_match(random, greedy, ninelives_env, pairs=20, seed=0).summary()["losses"] > 30


@pytest.mark.parametrize(("chance", "luck"), [(0.5, 0), (0.7, 0.3), (0.97, 0), (0.5, 0.5)])
def test_the_interval_covers_the_true_score_about_95_times_in_100(chance, luck):
    """`luck` makes the two games of a pair go the same way."""
    rng = np.random.default_rng(0)
    chances = chance + luck * rng.choice([-1, 1], size=(2000, 200, 1))
    matches = (rng.random((2000, 200, 2)) < chances).mean(axis=2)
    covered = [low <= chance <= high for low, high in map(score_interval, matches)]
    assert 0.93 < np.mean(covered) < 0.985


def test_a_clean_sweep_still_has_an_interval():
    low, high = score_interval(np.ones(10))
    assert (0.6 < low < 0.8, high) == (True, 1)


def test_the_random_bot_takes_the_legal_move_that_its_draw_falls_on():
    batch = ninelives_env.Batch(50, seed=0)
    for _ in range(9):
        batch.step(batch.random_actions())
    draws, moves = np.random.default_rng(4).random(50), map(np.flatnonzero, batch.action_mask)
    expected = [legal[int(draw * len(legal))] for draw, legal in zip(draws, moves, strict=True)]
    assert load_bot("random", seed=4).act(batch.observation, batch.action_mask).tolist() == expected
