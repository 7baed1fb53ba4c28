import copy
import pickle

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import ninelives_env
from ninelives_agents import load_bot
from ninelives_agents.bots.features import FeaturesBot
from ninelives_env import Batch, IllegalMove, features_of, load_cards, vector_env
from ninelives_env.registration import GYMNASIUM_ID, PETTINGZOO_ID


class Scorer(FeaturesBot):
    """A stand-in for a network, whose moves depend on its features alone."""

    shift = 0

    def choose(self, features, legal):
        turn = np.rint(features * 10).astype(int).sum(1) + self.shift
        return np.array(
            [row.nonzero()[0][n % row.sum()] for row, n in zip(legal, turn, strict=True)]
        )


def any_legal(infos, random):
    return (infos["action_mask"] * (1 + random.random(infos["action_mask"].shape))).argmax(1)


def trace(envs, infos, steps=60):
    random, seen = np.random.default_rng(0), []
    for _ in range(steps):
        *results, infos = envs.step(any_legal(infos, random))
        seen.append(results)
    return seen


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_each_game_goes_as_in_the_one_seat_env_and_on_to_the_next(mode):
    envs, random = vector_env(4, Scorer(), autoreset_mode=mode), np.random.default_rng(1)
    observations, infos = envs.reset(seed=5)
    singles = [ninelives_env.single_agent_env(Scorer()) for _ in range(4)]

    def deal(game):
        """The next game of the same random stream, as a batch deals it."""
        batch = Batch(4, seed=5)
        for action in moves[game]:
            actions = batch.random_actions()
            actions[game] = ninelives_env.move_to_action(action)
            batch.step(actions)
        return singles[game].reset(options={"position": batch.game(game).position()})[0]

    moves, waiting, endings = [[] for _ in singles], np.zeros(4, bool), []
    np.testing.assert_equal(observations, np.array([deal(game) for game in range(4)]))
    while len(endings) < 10:
        actions = any_legal(infos, random)
        observations, rewards, terminated, truncated, infos = envs.step(actions)
        assert envs.observation_space.contains(observations)
        for game, single in enumerate(singles):
            expected = (
                (deal(game), 0, False, False) if waiting[game] else single.step(actions[game])
            )
            assert (rewards[game], terminated[game], truncated[game]) == expected[1:4]
            seen = expected[0]
            if terminated[game]:
                endings.append(rewards[game])
                moves[game] += single.game.history()[1]
                if mode == "SameStep":
                    np.testing.assert_equal(infos["final_obs"][game], seen)
                    seen = deal(game)
            np.testing.assert_equal(observations[game], seen)
            masks = single.action_masks() | single.game.over
            np.testing.assert_equal(infos["action_mask"][game], masks)
        np.testing.assert_equal(envs.state(), np.array([single.state() for single in singles]))
        waiting = terminated & (mode == "NextStep")
        if mode == "Disabled" and terminated.any():
            with pytest.raises(IllegalMove, match="over"):
                envs.step(actions)
            observations, infos = envs.reset(options={"reset_mask": terminated})
            for game in terminated.nonzero()[0]:
                np.testing.assert_equal(observations[game], deal(game))
    assert {-1, 1} <= set(endings)


def test_in_self_play_the_reward_is_for_the_seat_that_stepped():
    envs, batch = (
        vector_env(16, "self", encoding="compact", autoreset_mode="SameStep"),
        Batch(16, 3),
    )
    observations, infos = envs.reset(seed=3)
    ended = 0
    while ended < 16:
        np.testing.assert_equal(
            (observations, infos["to_move"]), (batch.observation, batch.to_move)
        )
        actions, movers = batch.random_actions(), batch.to_move.copy()
        batch.step(actions)
        observations, rewards, terminated, _, infos = envs.step(actions)
        np.testing.assert_equal(
            (rewards, terminated), (batch.rewards[range(16), movers], batch.done)
        )
        ended += terminated.sum()


def test_an_opponent_may_learn_or_be_replaced_between_steps():
    envs = vector_env(8, Scorer(), encoding="compact")
    _, infos = envs.reset(seed=0)
    same, learning, replaced = (copy.deepcopy(envs) for _ in range(3))
    learning.opponent.shift = 1
    replaced.opponent = "random"
    first, *others = (trace(each, infos, 10)[-1][0] for each in (envs, same, learning, replaced))
    assert [np.array_equal(first, other) for other in others] == [True, False, False]


def test_a_function_of_the_view_plays_as_its_bot_does():
    pair = [vector_env(2, opponent) for opponent in (Scorer(), Scorer().move)]
    np.testing.assert_equal(*(trace(envs, envs.reset(seed=0)[1], 10) for envs in pair))


def test_a_seed_and_a_pickle_repeat_the_games_and_results_are_fresh_arrays():
    envs = vector_env(8, "random", encoding="compact")
    _, infos = envs.reset(seed=7)
    revived = pickle.loads(pickle.dumps(envs))
    played = trace(envs, infos)
    assert not np.array_equal(played[0][0], played[-1][0])
    np.testing.assert_equal(trace(revived, infos), played)
    np.testing.assert_equal(trace(envs, envs.reset(seed=7)[1]), played)
    assert not np.array_equal(envs.reset()[0], envs.reset()[0])


def test_a_cut_off_is_a_truncation(tmp_path):
    (tmp_path / "short.yaml").write_text("settings: {max_turns: 2}\ncards: []")
    envs = vector_env(4, "random", cards=tmp_path / "short.yaml", encoding="compact")
    _, rewards, terminated, truncated = zip(*trace(envs, envs.reset(seed=0)[1]), strict=True)
    assert (np.any(rewards), np.any(terminated), np.any(truncated, 0).all()) == (False, False, True)


@pytest.mark.parametrize("wrong", [0, -1, 2**40])
def test_an_illegal_action_moves_no_game_or_forfeits_its_own(wrong):
    strict, lenient = (vector_env(3, "random", illegal=illegal) for illegal in ("raise", "forfeit"))
    actions = strict.reset(seed=0)[1]["action_mask"].argmax(1)
    lenient.reset(seed=0)
    before, actions[1] = strict.state(), wrong
    with pytest.raises(IllegalMove, match="game 1: "):
        strict.step(actions)
    np.testing.assert_equal(strict.state(), before)
    np.testing.assert_equal(lenient.step(actions)[1:3], ([0, -1, 0], [False, True, False]))


def test_after_an_opponents_illegal_move_the_learner_cannot_take_its_seat():
    envs = vector_env(8, lambda view: "item 2 them")
    with pytest.raises(IllegalMove, match="the opponent's move: game"):
        envs.reset(seed=0)
    with pytest.raises(RuntimeError, match="reset"):
        envs.step(np.zeros(8, int))


@pytest.mark.parametrize(
    "option", [{"num_envs": 0}, {"opponent": 3}, {"autoreset_mode": "next"}, {"illegal": "skip"}]
)
def test_a_bad_argument_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        vector_env(**option)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_gymnasium_makes_and_wraps_it_by_its_id(mode):
    assert GYMNASIUM_ID == "NineLives-v1"
    options = {"opponent": load_bot("random"), "illegal": "forfeit"}
    single = gymnasium.make(GYMNASIUM_ID, **options)
    assert single.step(single.reset(seed=0)[1]["action_mask"].argmax())[1] == 0
    assert single.unwrapped.state_space.contains(single.unwrapped.state())
    envs = RecordEpisodeStatistics(
        gymnasium.make_vec(GYMNASIUM_ID, 4, autoreset_mode=mode, **options)
    )
    assert isinstance(envs.unwrapped, vector_env)
    envs.reset(seed=0)
    assert envs.step(np.zeros(4, int))[4]["episode"]["r"].tolist() == [-1] * 4


def both_kinds(**options):
    modes = None, "sync"
    return [
        gymnasium.make_vec(GYMNASIUM_ID, 3, mode, opponent=Scorer(), **options) for mode in modes
    ]


@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
def test_a_list_of_seeds_deals_and_renders_as_sync_vector_env_does(mode):
    ours, sync = both_kinds(render_mode=mode, disable_env_checker=True, yard_rules=None)
    assert isinstance(ours, vector_env)
    for seeds, mask in ([7, 3, 7], [True] * 3), ((1, None, 2), [True, False, True]):
        first, second = (
            envs.reset(seed=seeds, options={"reset_mask": np.array(mask)})[0]
            for envs in (ours, sync)
        )
        np.testing.assert_equal(first, second)
    for name in ("action_masks", "state", "action_space", "render" if mode else "render_mode"):
        np.testing.assert_equal(ours.call(name), sync.call(name))


def test_seeds_may_be_some_of_a_list_or_go_with_a_mask():
    envs, seeded = (vector_env(3, "self", encoding="compact") for _ in range(2))
    first = envs.reset(seed=[4, None, None])[0]
    np.testing.assert_equal(first[0], Batch(1, seed=4).observation[0])
    assert not np.array_equal(first[1], first[2])
    second = envs.reset(seed=9, options={"reset_mask": np.array([False, True, False])})[0]
    np.testing.assert_equal(second, np.array([first[0], seeded.reset(seed=9)[0][1], first[2]]))
    for wrong in [1, 2], [1, 2, -3], [1, 2, "3"], 1.5:
        with pytest.raises(ValueError, match="seed: expected"):
            envs.reset(seed=wrong)


def test_a_list_of_seeds_also_seeds_a_named_opponent():
    envs = vector_env(4, "random", encoding="compact")
    np.testing.assert_equal(
        *(trace(envs, envs.reset(seed=s)[1]) for s in ([0, 1, 2, 3], np.arange(4)))
    )


def test_a_position_starts_the_games_and_the_later_ones_are_dealt():
    player = {"class": "yard", "lives": 1, "lanes": ["Kitten"]}
    position = {"turn": 3, "players": [player, {"class": "moon", "lives": 1}]}
    ours, sync = both_kinds()
    np.testing.assert_equal(
        *(e.reset(seed=0, options={"position": position})[0] for e in (ours, sync))
    )
    bells = np.full(3, ninelives_env.move_to_action("bell"))
    assert ours.step(bells)[2].all()
    assert ours.step(bells)[4]["action_mask"][:, ninelives_env.move_to_action("dig 0")].all()


def test_make_vec_takes_the_options_of_the_one_seat_env_too(tmp_path):
    options = {"scenario": "night_trek/1", "max_episode_steps": 2, "replay_dir": tmp_path}
    envs = gymnasium.make_vec(GYMNASIUM_ID, 2, opponent="random", copy=False, **options)
    _, infos = envs.reset(seed=[0, 1])
    assert [game.position()["players"][1]["lives"] for game in envs.get_attr("game")] == [15, 15]
    assert trace(envs, infos, 2)[-1][3].all()


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="this PettingZoo has no registry")
def test_pettingzoo_makes_it_by_its_id():
    assert PETTINGZOO_ID == "ninelives/nine_lives-v1"
    env = pettingzoo.make("aec", PETTINGZOO_ID, first=1)
    env.reset(seed=0)
    assert env.state_space.contains(env.state())


def test_features_come_from_compact_rows_of_the_same_pool(tmp_path):
    compact, spelled = (Batch(8, seed=0, encoding=name) for name in ("compact", "features"))
    np.testing.assert_equal(features_of(compact.observation), spelled.observation)
    with pytest.raises(ValueError, match="expected rows of"):
        features_of(spelled.observation)
    (tmp_path / "one.yaml").write_text(
        "cards: [{name: Tom, type: minion, cost: 1, attack: 1, health: 1}]"
    )
    with pytest.raises(ValueError, match="names a card"):
        features_of(compact.observation, load_cards(tmp_path / "one.yaml", builtin=False))
