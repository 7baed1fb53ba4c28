import shutil
import sys
import types

import numpy as np
import pytest

from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.ninelives.bots import search
from ninelives_agents.ninelives.bots.search import SearchBot
from ninelives_agents.ninelives.planning import policy_rollouts
from ninelives_env import Game, action_to_move, move_to_action
from ninelives_env.engine.state import BASIC_OBSERVATION
from random_play import random_states
from support import RULE_CARDS, game_with

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")

STORED_POLICY = ROOT / "tests/fixtures/run_v1/policy"
UNDER_ATTACK = {"lives": 5, "purr": 1, "hand": ["Wall"]}, {"lanes": {3: "Ox"}}


class LivesPolicy:
    """Rings the bell with this chance, and values a game by its lives. Each row takes 1 ms."""

    cards, game = RULE_CARDS, "ninelives"

    def __init__(self, bell=0.5):
        self.bell, self.rows = bell, 0

    def clock(self):
        return self.rows / 1000

    def evaluate(self, observations, action_masks):
        self.rows += len(observations)
        odds = (action_masks != 0) * (1 - self.bell) / np.count_nonzero(action_masks, 1)[:, None]
        odds[:, move_to_action("bell")] = self.bell
        seen = BASIC_OBSERVATION.over(np.ascontiguousarray(observations))
        return odds, (seen["mine"]["lives"] - seen["theirs"]["lives"]) / 50


def test_search_overrules_a_policy_whose_move_loses():
    view = game_with(*UNDER_ATTACK).view(0)
    bot = SearchBot(LivesPolicy(), 0)
    assert bot.move(view) == "play 0 my3"
    ranking = bot.rank(view)
    assert ranking[0] == ("play 0 my3", pytest.approx(0.3, abs=0.03))
    assert [chance for _, chance in ranking[1:]] == [0] * 5


def test_a_sure_policy_is_not_searched_but_never_misses_a_win():
    policy = LivesPolicy(bell=1 - 1e-7)
    bot = SearchBot(policy, 0)
    assert bot.move(game_with({"hand": ["Cat"]}).view(0)) == "bell"
    assert policy.rows == 1
    view = game_with({"hand": ["Zap", "Zap"], "purr": 2}, {"lives": 4}).view(0)
    assert bot.move(view) == "play 0 them"
    assert bot.rank(view)[0] == ("play 0 them", 1)


@pytest.mark.parametrize("seconds", [0.001, 0.1, 0.4])
def test_search_keeps_to_its_time(seconds, monkeypatch):
    policy = LivesPolicy(bell=0.1)
    for module in (search, policy_rollouts):
        monkeypatch.setattr(module, "time", types.SimpleNamespace(perf_counter=policy.clock))
    view = game_with({"hand": ["Cat", "Rusher"]}, {"hand": ["Cat"] * 4, "class": "moon"}).view(0)
    assert SearchBot(policy, 0).rank(view, seconds)[0][0] in view["legal_moves"]
    assert seconds / 2 < policy.clock() <= seconds


def test_a_move_that_only_the_view_allows_ranks_last():
    view = game_with({"hand": ["Cat"]}).view(0) | {"legal_moves": ["item 2", "bell"]}
    assert SearchBot(LivesPolicy(), 0).rank(view)[-1] == ("item 2", 0)


def test_move_and_act_agree_and_rankings_are_in_order():
    by_view, by_array, ranker = (load_bot("search:default", 1, rollouts=12) for _ in range(3))
    for game, moves in random_states(1):
        if game.over or len(moves) == 40:
            break
        view, seen = game.view(game.to_move), game.observe(game.to_move, "compact")
        action = by_array.act(seen["observation"][None], seen["action_mask"][None])[0]
        assert by_view.move(view) == action_to_move(action)
        ranked, chances = zip(*ranker.rank(view), strict=True)
        assert sorted(ranked) == sorted({*ranked} & {*view["legal_moves"]})
        assert [1, *chances, 0] == sorted([1, *chances, 0], reverse=True)
    with pytest.raises(ValueError, match="no legal move"):
        ranker.rank(Game(seed=0, first=0).view(1))


def test_options_come_as_arguments_or_in_the_name():
    for name, options in [("mcts", {"rollouts": 20}), ("mcts@rollouts=20", {})]:
        assert load_bot(name, **options).planner.rollouts == 20
    bot = load_bot(f"search:{STORED_POLICY}@rollouts:20@seconds=0.5")
    assert (bot.rollouts, bot.seconds) == (20, 0.5)


def test_a_folder_may_be_named_like_an_option(tmp_path):
    folder = shutil.copytree(STORED_POLICY, tmp_path / "run@lr=3")
    assert load_bot(str(folder)).manifest == load_bot(STORED_POLICY).manifest
    assert load_bot(f"search:{folder}@rollouts=5").rollouts == 5


def test_expert_with_search_is_still_the_policys_own_search():
    bot = load_bot("search:expert", seconds=0.2)
    assert (bot.policy.manifest, bot.seconds) == (load_bot("expert").manifest, 0.2)


def test_a_users_module_may_be_called_search_and_take_options(tmp_path, monkeypatch):
    source = "class Mine:\n def __init__(self, seed, cards, depth=1): self.depth = depth\n move = 0"
    (tmp_path / "search.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        assert load_bot("search:Mine@depth=3").depth == 3
    finally:
        sys.modules.pop("search", None)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("greedy", {"rollouts": 5}, "takes no options, but was given 'rollouts'"),
        ("default@seconds=1", {}, "unknown option 'seconds'"),
        ("mcts", {"seconds": 1}, r"unknown option 'seconds' \(one of: rollouts\)"),
        ("mcts@rollouts=0", {}, "rollouts: expected a whole number"),
        ("mcts@rollouts=many", {}, "rollouts: expected a whole number"),
        ("mcts@rollouts=5", {"rollouts": 6}, "given twice"),
        ("mcts@rollouts=5@rollouts=6", {}, "given twice"),
        ("search:default@seconds=nan", {}, "seconds: expected a number above 0"),
        ("search:default", {"seconds": 0}, "seconds: expected a number above 0"),
        ("search:greedy", {}, "unknown policy 'greedy'"),
        ("search:", {}, "unknown policy"),
    ],
)
def test_a_bad_option_is_explained(name, options, message):
    with pytest.raises(ValueError, match=message):
        load_bot(name, **options)
