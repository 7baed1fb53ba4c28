"""The bots that look ahead, and the judge, on cards that ask questions and with other settings."""

import numpy as np
import pytest

import ninelives_env
from ninelives_agents import load_bot
from ninelives_agents.matches.match import play_match
from ninelives_agents.ninelives.judging.absurd import Absurdity
from ninelives_agents.ninelives.judging.judge import judge
from ninelives_agents.ninelives.planning.advice import score_moves
from ninelives_env import Batch, move_to_action
from support import game_with, genre_pool, minion, rule_cards_with
from wild_pools import wild_pool

pytestmark = pytest.mark.filterwarnings("ignore:.*was trained on other cards")

BOTS = ["greedy", "scripted", "mcts@rollouts=32", "search:easy@rollouts=16"]
BOTS += ["lookahead", "master@rollouts=16"]
CARDS = rule_cards_with("""
    - name: Riddler
      type: minion
      cost: 1
      attack: 0
      health: 1
      purrcry: "choose one: (draw) or (damage (attack of chosen_friend) to second chosen character)"
    - {name: Helmet, type: spell, cost: 1, cast: gain_armour 3}
    - {name: Venom, type: spell, cost: 1, cast: give poison to chosen_minion}
    - {name: Blessing, type: spell, cost: 1, cast: "grant chosen_friend (farewell: draw)"}
    - {name: Pep Talk, type: spell, cost: 1, cast: buff +1/+1 to all minions in my hand}
""")


def riddle():
    """Only the second option, through the strong sleeper and at the owner, wins."""
    lanes = {0: minion("Cat", attack=1, asleep=True), 1: minion("Cat", attack=6, asleep=True)}
    mine = {"purr": 1, "hand": ["Riddler"], "lanes": lanes}
    return game_with(mine, {"lives": 4, "armour": 2, "lanes": {0: "Cat"}}, cards=CARDS, turn=5)


def rows_of(game):
    seen = game.observe(0, "compact", version=2)
    return seen["observation"][None], seen["action_mask"][None] != 0


@pytest.mark.parametrize("name", BOTS)
def test_a_win_that_takes_three_answers_is_found(name):
    game, bot, moves = riddle(), load_bot(name, seed=0, cards=CARDS), []
    while not game.over and game.to_move == 0:
        moves.append(bot.move(game.view(0)))
        game.play(moves[-1])
    assert (game.winner, moves[1:]) == (0, ["dig 1", "choose my1", "choose them"])


def test_the_judge_and_the_coach_see_that_win_from_its_first_move_and_its_option():
    game, streams = riddle(), np.zeros(1, np.uint64)
    for winning, idle in [("play 0 my2", "bell"), ("dig 1", "dig 0")]:
        actions = [move_to_action(winning), move_to_action(idle)]
        verdicts = judge(*rows_of(game), CARDS, np.random.default_rng(0))
        assert verdicts.wins[0, actions].tolist() == [True, False]
        assert (score_moves(CARDS, *rows_of(game), streams)[0, actions] >= 39).tolist() == [1, 0]
        game.play(winning)


@pytest.mark.parametrize(
    ("hand", "move", "kind"),
    [
        (["Helmet"], "play 0", 0),
        (["Venom"], "play 0 my0", 0),
        (["Venom"], "play 0 their4", Absurdity.SELF_HARM),
        (["Blessing"], "play 0 my0", 0),
        (["Pep Talk", "Cat"], "play 0", 0),
        (["Pep Talk"], "play 0", Absurdity.WASTED_CARD),
    ],
)
def test_a_gain_that_only_the_wider_grammar_has_is_not_absurd(hand, move, kind):
    mine = {"purr": 1, "hand": hand, "lanes": {0: "Wall"}}
    game = game_with(mine, {"lanes": {4: "Wall"}}, cards=CARDS, turn=5)
    verdicts = judge(*rows_of(game), CARDS, np.random.default_rng(0))
    assert verdicts.absurd[0, move_to_action(move)] == kind


@pytest.mark.parametrize("name", BOTS[:2])
def test_they_beat_random_play_on_the_genre_pool(name):
    bots = [load_bot(each, seed=0, cards=genre_pool()) for each in (name, "random")]
    assert play_match(*bots, ninelives_env, pairs=10, seed=0, cards=genre_pool()).score >= 0.9


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("version", [1, 2])
def test_every_bot_and_the_judge_get_through_senseless_cards_and_settings(seed, version):
    cards, random = wild_pool(2 * seed + 1), np.random.default_rng(seed)
    batch = Batch(2, seed, cards=cards, yard_rules=None, version=version)
    bots = [load_bot(name, seed=seed, cards=cards) for name in BOTS]
    for step in range(60):
        legal = batch.action_mask != 0
        assert not (judge(batch.observation, legal, cards, random).wins & ~legal).any()
        actions = bots[step % len(bots)].act(batch.observation, batch.action_mask)
        assert legal[np.arange(2), actions].all()
        batch.step(actions)
