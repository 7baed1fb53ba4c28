import copy
import pickle
import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as conformance
from pettingzoo.test.state_test import state_test
from pettingzoo.utils import turn_based_aec_to_parallel

import ninelives_env
from ninelives_env import Game, IllegalMove
from ninelives_env.engine.actions import BELL
from support import RULE_CARDS, game_with

encodings = pytest.mark.parametrize("encoding", ["features", "compact"])
pytestmark = pytest.mark.filterwarnings("ignore:Observation .*(NumPy array|should be)")
WINNING = game_with({"lanes": ["Kitten"]}, {"lives": 1}).position()


def finish(env, seed=0):
    """Each agent's total reward and how it ended, and the observations on the way."""
    chooser, endings, seen = random.Random(seed), {}, []
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        assert env.observation_space(agent).contains(observation)
        np.testing.assert_equal(info["action_mask"], observation["action_mask"])
        seen.append(observation["observation"].tobytes())
        if terminated or truncated:
            endings[agent] = reward, terminated, truncated
            env.step(None)
        else:
            assert reward == 0
            env.step(chooser.choice(observation["action_mask"].nonzero()[0]))
    return endings, seen


def started(position=None, **options):
    env = ninelives_env.env(cards=RULE_CARDS if position else None, **options)
    env.reset(seed=0, options={"position": position})
    return env


@encodings
def test_pettingzoo_api_and_seed_tests(encoding):
    conformance.api_test(ninelives_env.env(yard_rules=None, encoding=encoding), num_cycles=500)
    conformance.seed_test(lambda: ninelives_env.env(encoding=encoding))


def test_pettingzoo_render_test():
    conformance.render_test(ninelives_env.env)


@encodings
def test_pettingzoo_state_test(encoding):
    envs = [ninelives_env.env(illegal="forfeit", encoding=encoding) for _ in range(2)]
    state_test(envs[0], turn_based_aec_to_parallel(envs[1]))


@encodings
@pytest.mark.filterwarnings("ignore:.*alternative render modes")
@pytest.mark.parametrize("opponent", ["random", "greedy"])
def test_gymnasium_check_env(encoding, opponent):
    check_env(ninelives_env.single_agent_env(opponent, illegal="forfeit", encoding=encoding))


@pytest.mark.parametrize("seed", range(8))
def test_the_winner_gets_one_and_the_loser_minus_one(seed):
    env = started()
    endings, _ = finish(env, seed)
    winner = env.unwrapped.game.winner
    assert endings == {
        f"player_{winner}": (1, True, False),
        f"player_{1 - winner}": (-1, True, False),
    }


def test_both_rewards_come_with_the_finishing_move():
    env = started(WINNING)
    env.step(np.int64(BELL))
    assert env.rewards == {"player_0": 1, "player_1": -1}
    with pytest.raises(IllegalMove, match="only action is None"):
        env.step(BELL)


def test_a_cut_off_truncates_with_no_reward():
    env = started(game_with(turn=100).position())
    env.step(BELL)
    assert set(finish(env)[0].values()) == {(0, False, True)}


@pytest.mark.parametrize("action", [BELL, -1, 188, None, 1.5])
def test_an_illegal_action_raises_and_changes_nothing(action):
    env = started()
    before, agent, last = env.game.position(), env.agent_selection, env.last()
    with pytest.raises(IllegalMove):
        env.step(action)
    assert (env.game.position(), env.agent_selection) == (before, agent)
    np.testing.assert_equal(env.last(), last)


def test_a_forfeit_is_zero_sum():
    env = started(illegal="forfeit", first=1)
    env.step(BELL)
    assert finish(env)[0] == {"player_0": (1, True, False), "player_1": (-1, True, False)}


@pytest.mark.parametrize("call", ["step", "observe", "last", "agent_iter", "state", "render"])
def test_use_before_reset_says_so(call):
    arguments = {"step": [0], "observe": ["player_0"]}.get(call, [])
    with pytest.raises(RuntimeError, match=r"reset\(\) first"):
        getattr(ninelives_env.env(), call)(*arguments)


def test_an_unseeded_reset_continues_the_stream_and_leaves_global_state_alone():
    before = random.getstate(), np.random.get_state()[1].tobytes()  # noqa: NPY002
    envs = started(), started()
    assert envs[0].game.position() == Game(seed=0).position()
    for env in envs:
        env.reset()
    assert envs[0].game.position() == envs[1].game.position() != Game(seed=0).position()
    assert (random.getstate(), np.random.get_state()[1].tobytes()) == before  # noqa: NPY002


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copied_env_goes_on_identically(clone):
    env, single = started(yard_rules=None), ninelives_env.single_agent_env()
    single.reset(seed=1)
    for _ in range(9):
        env.step(env.last()[0]["action_mask"].argmax())
        single.step(single.action_masks().argmax())
    twin, single_twin = clone(env), clone(single)
    assert finish(twin) == finish(env)
    for each in (env, twin):
        each.reset()
    assert twin.game.position() == env.game.position()
    action = single.action_masks().nonzero()[0][-1]
    np.testing.assert_equal(single_twin.step(action), single.step(action))


def test_observations_are_fresh_copies():
    env = started()
    first = env.last()[0]
    kept = copy.deepcopy(first)
    env.step(first["action_mask"].argmax())
    env.last()
    np.testing.assert_equal(first, kept)


def test_the_state_is_both_observations():
    env = started()
    halves = [env.observe(agent)["observation"] for agent in env.possible_agents]
    np.testing.assert_equal(np.split(env.state(), 2), halves)


def test_renderings_show_the_movers_view_only(capsys):
    position = game_with(
        {"hand": ["Ghost"], "lanes": ["Kitten"]}, {"hand": ["Yarn Ball"]}
    ).position()
    text = started(position, render_mode="ansi").render()
    assert ("Ghost" in text, "Kitten" in text, "Yarn Ball" in text) == (True, True, False)
    started(position, render_mode="human")
    assert capsys.readouterr().out.strip() == text
    picture = started(position, render_mode="rgb_array").render()
    for seat, looks_the_same in ((1, True), (0, False)):
        position["players"][seat]["hand"] = ["Kitten"]
        other = started(position, render_mode="rgb_array").render()
        assert np.array_equal(other, picture) == looks_the_same


def test_the_one_seat_env_reports_a_win_and_a_loss_on_the_opponents_move():
    views = []
    env = ninelives_env.single_agent_env(
        lambda view: views.append(view) or "bell", cards=RULE_CARDS
    )
    env.reset(options={"position": WINNING})
    assert env.step(BELL)[1:4] == (1, True, False)
    env.reset(options={"position": game_with({"lives": 1}, {"lanes": ["Kitten"]}).position()})
    assert env.step(BELL)[1:4] == (-1, True, False)
    assert [view["seat"] for view in views] == [1]
    assert not env.action_masks().any()
    with pytest.raises(IllegalMove, match=r"call reset"):
        env.step(BELL)


def test_an_opponents_illegal_move_is_blamed_on_it():
    with pytest.raises(IllegalMove, match="the opponent's move"):
        ninelives_env.single_agent_env(lambda view: "bell", first=1).reset()
