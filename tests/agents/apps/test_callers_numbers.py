"""The game that sends a view has the last word on its numbers."""

import copy

import numpy as np
import pytest
from fastapi.testclient import TestClient

from ninelives_agents import load_bot
from ninelives_agents.apps.serving.advisers import Advisers, SearchLimits
from ninelives_agents.apps.serving.app import create_app
from ninelives_agents.apps.serving.decision import Decision
from ninelives_env import LAYOUT, load_campaign, load_cards, observe_view
from ninelives_env.campaigns.loader import CAMPAIGNS
from ninelives_env.positions.rehearsal import observe_for_planning
from ninelives_env.positions.schema import Position
from overruling import OVERRULING_VIEWS, POOL, UNBOOSTED, view_of
from random_play import random_pool
from recorded_views import movers_views, small_view

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")
each_view = pytest.mark.parametrize(
    ("view", "winning"), OVERRULING_VIEWS.values(), ids=OVERRULING_VIEWS
)


@pytest.fixture(scope="module")
def ask():
    with (
        Advisers({"hard": "hard"}, POOL, SearchLimits()) as advisers,
        TestClient(create_app(advisers), "http://localhost") as client,
    ):
        yield lambda view: client.post("/move", json={"bot": "hard", "view": view}).json()


def decision_of(view, pool=POOL):
    return Decision(Position.model_validate(view), pool)


def numbers_in(view, *fields):
    observation = observe_view(view, POOL, "compact", version=2)["observation"]
    np.testing.assert_equal(decision_of(view).observation, observation)
    return [observation[LAYOUT.fields.index(field)] for field in fields]


@each_view
def test_a_tier_is_held_to_the_bell_only_by_the_callers_winning_blow(ask, view, winning):
    advice = ask(view)
    weighed = {one["move"] for one in advice["alternatives"] if one["probability"]}
    assert weighed == ({"bell"} if view["winning_blow"] else {"bell", "play 0"})
    assert advice["move"] == load_bot("hard", cards=POOL).move(view) == winning


@each_view
@pytest.mark.parametrize("name", ["greedy", "scripted", "master"])
def test_a_bot_that_looks_ahead_finds_the_callers_win(name, view, winning):
    bot = load_bot(name, cards=POOL)
    assert bot.move(view) == bot.move(decision_of(view).view()) == winning


@pytest.mark.parametrize(("attack", "wins"), [(1, False), (2, True)])
def test_a_winning_blow_that_is_left_out_comes_from_the_callers_numbers(attack, wins):
    assert decision_of(view_of({"attack": attack}, hand_costs=[1])).view()["winning_blow"] == wins


@pytest.mark.parametrize(
    ("kitten", "expected"),
    [
        ({}, [2, 2, 1, 1]),
        ({"attack": 5}, [5, 1, 0, 1]),
        ({"aura_attack": 0}, [1, 1, 0, 0]),
        ({"attack": 7, "health": 4, "aura_attack": 3}, [7, 4, 3, 0]),
    ],
)
def test_auras_are_worked_out_only_where_the_view_gives_no_number(kitten, expected):
    minion = ("mine.lanes[0].attack", "mine.lanes[0].health", "my_marks.lanes[0].aura_attack")
    view = view_of(kitten, mine={"purr": 2})
    assert numbers_in(view, *minion, "my_marks.aura_cost[1]") == expected


def test_an_aura_that_our_cards_lack_stands_too():
    kitten = {"card": "Kitten", "attack": 3, "aura_attack": 2}
    kitten |= {"keywords": ["claws"], "aura_keywords": ["claws"]}
    view = small_view({"lanes": [kitten]}, {"lives": 6, "lanes": []}, legal_moves=["bell"], light=4)
    assert numbers_in(view, "mine.lanes[0].attack", "mine.lanes[0].keywords[1]") == [3, 4]
    assert decision_of(view).view()["winning_blow"]


@pytest.mark.parametrize(("cost", "moves"), [(0, ["play 0", "bell"]), (2, ["bell"])])
def test_moves_that_are_left_out_follow_the_callers_costs(cost, moves):
    view = view_of(UNBOOSTED, hand_costs=[cost], legal_moves=None, mine={"purr": cost // 2})
    mask = observe_view(view, POOL)["action_mask"]
    assert [LAYOUT.moves[a] for a in mask.nonzero()[0]] == moves
    assert decision_of(view).view()["legal_moves"] == moves


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_view_of_our_own_is_planned_from_as_it_is(seed):
    pool = random_pool(seed)
    for view in movers_views(range(2), pool):
        seen = observe_view(view, pool, "compact", version=2)
        np.testing.assert_equal(observe_for_planning(copy.deepcopy(view), pool), [*seen.values()])


def test_the_service_takes_every_encounter_and_the_engines_greatest_numbers(ask):
    games = [one.game(0) for name in CAMPAIGNS for one in load_campaign(name).encounters]
    views = [game.view(game.to_move) for game in games]
    assert max(player["lives"] for view in views for player in view["players"]) >= 30
    most = dict.fromkeys(("lives", "purr", "max_purr", "wake", "fatigue"), 9999)
    for view in (*views, small_view(most, most)):
        assert ask(view)["move"] in view["legal_moves"]
        assert decision_of(view, load_cards()).view()["legal_moves"] == view["legal_moves"]


def test_a_later_keyword_from_an_aura_that_our_cards_lack_is_planned_with():
    kitten = {"card": "Kitten", "keywords": ["double_strike"], "aura_keywords": ["double_strike"]}
    view = small_view({"lanes": [kitten]}, {"lives": 2}, legal_moves=["bell"])
    assert decision_of(view).view()["winning_blow"]
