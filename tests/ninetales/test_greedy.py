"""9Tales' greedy bot."""

import numpy as np
import pytest
from tales_support import game_with

from ninelives_agents.bots.ninetales_greedy import GreedyBot
from ninetales_env import Batch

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


def test_it_beats_random_play():
    batch, bot, scores = Batch(64, seed=0, skip_forced=True), GreedyBot(0), []
    while len(scores) < 200:
        chosen = bot.act(batch.observation, batch.action_mask)
        batch.step(np.where(batch.to_move == 0, chosen, batch.random_actions()))
        scores += list((batch.rewards[batch.done, 0] + 1) / 2)
    assert np.mean(scores) > 0.8
