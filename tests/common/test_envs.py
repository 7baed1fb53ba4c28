import copy
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as conformance
from pettingzoo.test.state_test import state_test
from pettingzoo.utils import turn_based_aec_to_parallel

from both_games import LIVES, TALES, each_game
from ninecommon.engine.chance import seed_streams
from ninecommon.seeding import first_stream
from ninelives_env import IllegalMove
from support import RULE_CARDS, game_with

encodings = pytest.mark.parametrize("encoding", ["features", "compact"])
pytestmark = pytest.mark.filterwarnings("ignore:Observation .*(NumPy array|should be)")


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


def started(subject, position=None, **options):
    env = subject.package.env(**options)
    env.reset(seed=0, options={"position": position})
    return env


@each_game
@encodings
def test_pettingzoo_api_and_seed_tests(subject, encoding):
    conformance.api_test(subject.package.env(yard_rules=None, encoding=encoding), num_cycles=500)
    conformance.seed_test(lambda: subject.package.env(encoding=encoding))


@each_game
def test_pettingzoo_render_test(subject):
    conformance.render_test(subject.package.env)


@each_game
@encodings
def test_pettingzoo_state_test(subject, encoding):
    envs = [subject.package.env(illegal="forfeit", encoding=encoding) for _ in range(2)]
    state_test(envs[0], turn_based_aec_to_parallel(envs[1]))


@each_game
@encodings
@pytest.mark.filterwarnings("ignore:.*alternative render modes")
@pytest.mark.parametrize("opponent", ["random", "greedy"])
def test_gymnasium_check_env(subject, encoding, opponent):
    check_env(subject.package.single_agent_env(opponent, illegal="forfeit", encoding=encoding))


@each_game
def test_the_winner_gets_one_the_loser_minus_one_and_a_draw_nothing(subject):
    winners = set()
    for seed in range(8):
        env = started(subject, encoding="compact")
        endings, _ = finish(env, seed)
        winners.add(env.game.winner)
        rewards = {0: (1, -1), 1: (-1, 1), None: (0, 0)}[env.game.winner]
        assert endings == {f"player_{seat}": (rewards[seat], True, False) for seat in (0, 1)}
    assert winners - {None}


@each_game
def test_both_rewards_come_with_the_finishing_move(subject):
    replay = subject.package.Replay.of(subject.won_by_its_last_move(0))
    *earlier, move = replay.moves
    env = started(subject, replay.game(len(earlier)).position())
    env.step(np.int64(subject.package.move_to_action(move)))
    assert env.rewards == {"player_0": 1, "player_1": -1}
    with pytest.raises(IllegalMove, match="only action is None"):
        env.step(move)


@each_game
def test_a_cut_off_truncates_with_no_reward(subject, tmp_path):
    (tmp_path / "short.yaml").write_text("settings: {max_turns: 2}")
    env = started(subject, cards=tmp_path / "short.yaml")
    assert set(finish(env)[0].values()) == {(0, False, True)}


@each_game
@pytest.mark.parametrize("action", ["masked", "too high", -1, None, 1.5])
def test_an_illegal_action_raises_and_changes_nothing(subject, action):
    env = started(subject)
    moves = subject.package.LAYOUT.moves
    action = {"masked": subject.illegal_action(env.game), "too high": len(moves)}.get(
        action, action
    )
    before, agent, last = env.game.position(), env.agent_selection, env.last()
    with pytest.raises(IllegalMove):
        env.step(action)
    assert (env.game.position(), env.agent_selection) == (before, agent)
    np.testing.assert_equal(env.last(), last)


@each_game
def test_a_forfeit_is_zero_sum(subject):
    env = started(subject, illegal="forfeit", first=1)
    env.step(subject.illegal_action(env.game))
    assert finish(env)[0] == {"player_0": (1, True, False), "player_1": (-1, True, False)}


@each_game
@pytest.mark.parametrize("call", ["step", "observe", "last", "agent_iter", "state", "render"])
def test_use_before_reset_says_so(subject, call):
    arguments = {"step": [0], "observe": ["player_0"]}.get(call, [])
    with pytest.raises(RuntimeError, match=r"reset\(\) first"):
        getattr(subject.package.env(), call)(*arguments)


@each_game
def test_an_unseeded_reset_continues_the_stream_and_leaves_global_state_alone(subject):
    before = random.getstate(), np.random.get_state()[1].tobytes()  # noqa: NPY002
    envs = started(subject), started(subject)
    assert envs[0].game.position() == subject.package.Game(seed=0).position()
    for env in envs:
        env.reset()
    assert (
        envs[0].game.position()
        == envs[1].game.position()
        != subject.package.Game(seed=0).position()
    )
    assert (random.getstate(), np.random.get_state()[1].tobytes()) == before  # noqa: NPY002


@each_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copied_env_goes_on_identically(subject, clone):
    env, single = started(subject, yard_rules=None), subject.package.single_agent_env()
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


@each_game
def test_observations_are_fresh_copies(subject):
    env = started(subject)
    first = env.last()[0]
    kept = copy.deepcopy(first)
    env.step(first["action_mask"].argmax())
    env.last()
    np.testing.assert_equal(first, kept)


@each_game
def test_an_env_plays_and_shows_what_a_game_does_with_the_next_of_its_seeds(subject):
    env, chooser = started(subject), random.Random(0)
    env.reset()
    game = subject.package.Game(seed=int(np.random.default_rng(0).integers(2**63)))
    while not game.over:
        seen, *_, info = env.last()
        np.testing.assert_equal(seen, game.observe(game.to_move))
        if chooser.random() < 0.5:
            assert env.infos[env.agent_selection] is info
            for seat, agent in enumerate(env.agents):
                np.testing.assert_equal(env.observe(agent), game.observe(seat))
                mask = game.observe(seat)["action_mask"]
                np.testing.assert_equal(env.infos[agent], {"action_mask": mask})
        action = chooser.choice(info["action_mask"].nonzero()[0])
        env.step(chooser.choice([np.int64, np.uint8, int, subject.package.action_to_move])(action))
        game.play(action)
    assert env.game.history() == game.history()


def test_one_games_random_state_is_numpys():
    chooser = random.Random(0)
    seeds = [0, 2**32, 2**63 - 1, 2**63, np.int8(3), *map(chooser.getrandbits, range(1, 80))]
    assert [*map(first_stream, seeds)] == [seed_streams(seed, 1)[0] for seed in seeds]


@each_game
def test_the_state_is_both_observations(subject):
    env = started(subject)
    halves = [env.observe(agent)["observation"] for agent in env.possible_agents]
    np.testing.assert_equal(np.split(env.state(), 2), halves)


def test_renderings_show_the_movers_view_only(capsys):
    position = game_with(
        {"hand": ["Ghost"], "lanes": ["Kitten"]}, {"hand": ["Yarn Ball"]}
    ).position()
    text = started(LIVES, position, cards=RULE_CARDS, render_mode="ansi").render()
    assert ("Ghost" in text, "Kitten" in text, "Yarn Ball" in text) == (True, True, False)
    started(LIVES, position, cards=RULE_CARDS, render_mode="human")
    assert capsys.readouterr().out.strip() == text
    picture = started(LIVES, position, cards=RULE_CARDS, render_mode="rgb_array").render()
    for seat, looks_the_same in ((1, True), (0, False)):
        position["players"][seat]["hand"] = ["Kitten"]
        other = started(LIVES, position, cards=RULE_CARDS, render_mode="rgb_array").render()
        assert np.array_equal(other, picture) == looks_the_same


@each_game
@pytest.mark.parametrize("winner", [0, 1])
def test_the_one_seat_env_reports_an_end_on_either_seats_move(subject, winner):
    game = subject.won_by_its_last_move(winner)
    replay, seats = subject.package.Replay.of(game), []
    moves = iter(replay.moves)
    env = subject.package.single_agent_env(lambda view: seats.append(view["seat"]) or next(moves))
    env.reset(options={"position": replay.start})
    outcomes = [env.step(move)[1:4] for move in moves]
    assert outcomes.pop() == (1 - 2 * winner, True, False)
    assert (set(outcomes), set(seats)) == ({(0, False, False)}, {1})
    assert not env.action_masks().any()
    with pytest.raises(IllegalMove, match=r"call reset"):
        env.step(0)


@each_game
def test_an_opponents_illegal_move_is_blamed_on_it(subject):
    with pytest.raises(IllegalMove, match="the opponent's move"):
        subject.package.single_agent_env(
            lambda view: subject.package.LAYOUT.moves[-1], first=1
        ).reset()


@each_game
def test_a_seeded_reset_seeds_the_opponent_without_loading_it_again(subject):
    def played(env):
        env.reset(seed=3)
        while not env.game.over:
            env.step(env.action_masks().nonzero()[0][-1])
        return env.game.history()

    env = subject.package.single_agent_env("random")
    bot = env._opponent
    assert played(env) == played(env) == played(subject.package.single_agent_env("random"))
    assert env._opponent is bot


def test_9tales_is_registered():
    env = gymnasium.make("NineTales-v1")
    assert env.reset(seed=0)[1]["action_mask"].shape == (len(TALES.package.LAYOUT.moves),)
    assert env.unwrapped.game.position()["game"] == "ninetales"
