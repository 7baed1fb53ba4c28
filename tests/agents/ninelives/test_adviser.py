"""Where hints and marked mistakes come from."""

from ninelives_agents.ninelives.replays.adviser import adviser_for
from ninelives_env import Game
from playing import CARDS, table


def test_following_the_advice_finds_a_win_of_several_moves_on_unknown_cards():
    mine = {"purr": 4, "hand": ["Jolt", "Aunt"], "lanes": ["Brute"]}
    game, adviser = table(mine, {"lives": 6, "lanes": {4: "Brute"}}), adviser_for(CARDS)
    opinion = adviser.opinion(game)
    assert set(opinion.chances) == set(game.legal_moves())
    assert opinion.chance > 0.999 > opinion.chances["bell"]
    while not game.over and game.to_move == 0:
        game.play(adviser.opinion(game).best)
    assert game.winner == 0


def test_the_advice_rests_on_the_movers_view_alone():
    game = Game(seed=2)
    adviser = adviser_for(game.cards)
    while game.turn < 6:
        opinion = adviser.opinion(game)
        assert adviser.opinion(game.redeal(game.to_move, seed=game.turn)) == opinion
        game.play(opinion.best)
