"""9Tales' greedy bot."""

import numpy as np
import pytest

from ninelives_agents.ninetales.greedy import GreedyBot
from ninetales_env import STARTER_DECKS, Batch
from tales_support import game_with

CHARGING = [{"card": name, "attacking": True} for name in ("Giant", "Grunt")]


def moves_of(game, seeds=8):
    view = game.view(game.to_move)
    return {GreedyBot(seed, game.cards).move(view) for seed in range(seeds)}


@pytest.mark.parametrize(
    ("mine", "theirs", "position", "move"),
    [
        ({"hand": ["Grunt", "Blast"]}, {"health": 3}, {}, "cast hand 1"),
        ({"hand": ["Slay", "Grunt"]}, {}, {}, "play 1"),
        ({"hand": ["Giant"], "points": 4}, {}, {}, "level"),
        ({"hand": ["Grunt"]}, {}, {"turn": 3}, "pass"),
        ({"hand": ["Deny"]}, {}, {"cascade": [{"card": "Ambush", "seat": 1}]}, "cast hand 0"),
        (
            {"camp": ["Grunt"]},
            {"camp": ["Wall", "Grunt"]},
            {"cascade": [{"card": "Zap", "seat": 0}]},
            "target their1",
        ),
        ({"camp": ["Grunt"]}, {}, {"phase": "attackers"}, "attack 0"),
        ({"camp": ["Grunt"], "health": 5}, {"camp": ["Giant"]}, {"phase": "attackers"}, "confirm"),
        ({"camp": ["Wall"]}, {"camp": CHARGING[:1]}, {"phase": "defenders"}, "confirm"),
        ({"camp": ["Wall"], "health": 4}, {"camp": CHARGING}, {"phase": "defenders"}, "block 0 0"),
    ],
)
def test_plain_decisions(mine, theirs, position, move):
    assert moves_of(game_with(mine, theirs, **position)) == {move}


def test_a_close_secret_choice_is_drawn():
    game = game_with({"camp": ["Grunt"]}, {"camp": ["Giant"]}, phase="attackers")
    assert moves_of(game, seeds=16) == {"attack 0", "confirm"}


def score(games, decks=None, against_random=False):
    """Seat 0's, over the first game of each row."""
    batch, bot = Batch(games, seed=0, decks=decks, skip_forced=True), GreedyBot(0)
    live, rewards = np.ones(games, bool), 0.0
    while live.any():
        actions, by_greedy = batch.random_actions(), live & (batch.to_move < 2 - against_random)
        actions[by_greedy] = bot.act(batch.observation[by_greedy], batch.action_mask[by_greedy])
        batch.step(actions)
        rewards += batch.rewards[live, 0].sum()
        live &= ~batch.done
    return (rewards / games + 1) / 2


def test_it_beats_random_play():
    assert score(200, against_random=True) > 0.85


@pytest.mark.parametrize("deck", STARTER_DECKS)
def test_the_starter_decks_are_roughly_level(deck):
    assert 0.35 < score(300, (deck, "starter")) < 0.65
