import copy
import pickle

import numpy as np
import pytest

from both_games import LIVES, TALES, each_game
from commands import ROOT
from ninelives_env import Batch, IllegalMove, load_cards, move_to_action
from ninelives_env.engine.actions import BELL
from ninelives_env.engine.state import GAME
from support import RULE_CARDS, game_with, pool_from

ARRAYS = ("observation", "action_mask", "to_move", "rewards", "done", "truncated")


def outputs(batch, games=slice(None)):
    return [getattr(batch, name)[games].tobytes() for name in ARRAYS]


def history(batch, steps=120, games=slice(None)):
    seen = [outputs(batch, games)]
    for _ in range(steps):
        batch.step(batch.random_actions())
        seen.append(outputs(batch, games))
    return seen


@each_game
@pytest.mark.parametrize("encoding", ["compact", "features"])
def test_a_batch_plays_as_its_games_do_one_by_one(subject, encoding):
    batch, ended = subject.package.Batch(8, seed=1, yard_rules=None, encoding=encoding), 0
    games = [batch.game(index) for index in range(8)]
    while ended < 8:
        actions = batch.random_actions()
        batch.step(actions)
        for index, game in enumerate(games):
            game.play(actions[index])
            rewards = {None: [0, 0], 0: [1, -1], 1: [-1, 1]}[game.winner]
            assert (batch.done[index], batch.rewards[index].tolist()) == (game.over, rewards)
            if game.over:
                ended += 1
                game = games[index] = batch.game(index)
                assert game.position()["phase"] == subject.phases[0]
            seen = game.observe(game.to_move, encoding)
            assert batch.to_move[index] == game.to_move
            assert np.array_equal(batch.observation[index], seen["observation"])
            assert np.array_equal(batch.action_mask[index], seen["action_mask"])


@each_game
def test_games_depend_on_the_seed_and_their_index_only(subject):
    expected = history(subject.package.Batch(5, seed=7))
    assert history(subject.package.Batch(5, seed=7, threads=2)) == expected
    assert history(subject.package.Batch(5, seed=7, threads=8)) == expected
    assert history(subject.package.Batch(40, seed=7, threads=3), games=slice(5)) == expected
    assert history(subject.package.Batch(5, seed=8)) != expected
    assert (
        subject.package.Batch(5, seed=7).game(0).position()
        == subject.package.Game(seed=7).position()
    )


@each_game
@pytest.mark.parametrize(
    ("bad", "message"),
    [(None, "is illegal: "), (-1, "integer from 0 to"), (2**40, "integer from 0 to")],
)
def test_one_illegal_action_changes_no_game(subject, bad, message):
    batch = subject.package.Batch(4, seed=0)
    actions = batch.random_actions()
    actions[2] = bad or subject.illegal_action(batch.game(2))
    batch.action_mask[2] = 1  # the engine's own legality counts, not this array
    before, seen = batch.get_state(), outputs(batch)
    with pytest.raises(IllegalMove, match=f"game 2: .*{message}"):
        batch.step(actions)
    np.testing.assert_equal(batch.get_state(), before)
    assert outputs(batch) == seen


@each_game
@pytest.mark.parametrize("actions", [[168], [168.0, 168.0], [[168, 168]], ["dig 0", "dig 0"]])
def test_actions_must_be_one_integer_a_game(subject, actions):
    with pytest.raises(IllegalMove, match="expected 2 integers"):
        subject.package.Batch(2).step(actions)


@each_game
@pytest.mark.parametrize(
    "arguments",
    [{"size": 0}, {"size": 10**9}, {"threads": 0}, {"encoding": "x"}, {"seed": -1}, {"first": 2}],
)
def test_a_bad_argument_is_named(subject, arguments):
    with pytest.raises(ValueError, match=f"^{next(iter(arguments))}: "):
        subject.package.Batch(**{"size": 2} | arguments)


@each_game
def test_state_pickles_and_copies_carry_on_identically(subject):
    batch = subject.package.Batch(6, seed=2, threads=2, yard_rules=None)
    while not batch.done.any():
        batch.step(batch.random_actions())
    restored = subject.package.Batch(6, seed=99, yard_rules=None)
    restored.set_state(batch.get_state())
    twins = [restored, copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    expected = history(batch)
    for twin in twins:
        assert history(twin) == expected


def test_a_state_from_another_batch_is_refused():
    with pytest.raises(ValueError, match="state: games"):
        Batch(3).set_state(Batch(4).get_state())
    with pytest.raises(ValueError, match="state: cards"):
        Batch(3).set_state(Batch(3, cards=RULE_CARDS).get_state())


@pytest.mark.parametrize(("ours", "theirs"), [(LIVES, TALES), (TALES, LIVES)])
def test_the_other_games_state_position_and_view_are_refused_by_name(ours, theirs):
    package, other = ours.package, theirs.package.Game(seed=0)
    for attempt in (
        lambda: package.Batch(1).set_state(theirs.package.Batch(1).get_state()),
        lambda: package.Batch(1, positions=[other.position()]),
        lambda: package.Game.from_position(other.position()),
        lambda: package.observe_view(other.view(0)),
    ):
        with pytest.raises(ValueError, match=r"is of (the game|Nine Lives)"):
            attempt()


@pytest.mark.parametrize("field", ["hand_size", "hero", "items", "fallen"])
@pytest.mark.parametrize("value", [-1, 30_000])
def test_a_damaged_state_is_refused_before_the_engine_sees_it(field, value):
    batch = Batch(3, seed=0)
    before, damaged = batch.get_state(), batch.get_state()
    GAME.over(damaged["games"])["sides"][field][2, 1] = value
    with pytest.raises(ValueError, match=f"sides.{field} is outside"):
        batch.set_state(damaged)
    np.testing.assert_equal(batch.get_state(), before)


def test_a_state_and_a_pickle_of_format_1_go_on_as_they_were():
    """The fixture holds a state, and the observations 0 and 20 random steps on."""
    fixtures = ROOT / "tests/fixtures"
    stored = dict(np.load(fixtures / "batch_state_v1.npz"))
    stored |= {"version": stored["version"].item(), "cards": stored["cards"].item()}
    restored = Batch(2, cards=load_cards(fixtures / "cards_v1.yaml", builtin=False))
    restored.set_state(stored)
    unpickled = Batch.__new__(Batch)
    old_records = {"_words": stored["games"], "_position_words": stored["games"][:1]}
    unpickled.__setstate__(copy.deepcopy(restored.__getstate__()) | old_records)
    width = stored["observation"].shape[1]
    for batch in (restored, unpickled):
        np.testing.assert_equal(batch.observation[:, :width], stored["observation"])
        for _ in range(20):
            batch.step(batch.random_actions())
        np.testing.assert_equal(batch.observation[:, :width], stored["later_observation"])
    features = restored.game(0).observe(0)["observation"]
    np.testing.assert_equal(features[: len(stored["later_features"])], stored["later_features"])


def test_games_start_and_restart_from_their_positions():
    wins = game_with({"lanes": ["Kitten"]}, {"lives": 1}).position()
    is_cut_off = game_with(turn=100).position()
    batch = Batch(3, seed=0, cards=RULE_CARDS, positions=[wins, is_cut_off])
    assert batch.game(0).position() == wins
    start = batch.observation.copy()
    for _ in range(2):
        batch.step([BELL] * 3)
        assert batch.rewards.tolist() == [[1, -1], [0, 0], [1, -1]]
        assert (batch.done.tolist(), batch.truncated.tolist()) == ([True] * 3, [False, True, False])
        np.testing.assert_equal(batch.observation, start)


def test_a_finished_position_cannot_start_a_batch():
    over = game_with(phase="over", result="draw").position()
    with pytest.raises(ValueError, match=r"positions\[0\]: this game is over"):
        Batch(1, cards=RULE_CARDS, positions=[over])


@each_game
def test_skipping_forced_moves_leaves_only_real_choices(subject):
    batch = subject.package.Batch(32, seed=0, skip_forced=True)
    for _ in range(100):
        actions, game = batch.random_actions(), batch.game(0)
        batch.step(actions)
        assert batch.action_mask.sum(axis=1).min() > 1
        game.play(actions[0])
        while len(game.legal_moves()) == 1:
            game.play(game.legal_moves()[0])
        assert batch.done[0] == game.over
        assert game.over or batch.game(0).position() == game.position()


def test_random_actions_are_uniform_over_the_legal_ones():
    game = game_with({"hand": ["Yarn Ball"], "dig": ["Box", "Candle"]})
    batch = Batch(9000, seed=0, cards=RULE_CARDS, positions=[game.position()])
    actions, counts = np.unique(batch.random_actions(), return_counts=True)
    assert actions.tolist() == [move_to_action(move) for move in game.legal_moves()]
    assert np.abs(counts - 1000).max() < 120


def test_a_game_takes_at_most_4_kb():
    batch = Batch(100)
    sizes = {a.ctypes.data: a.nbytes for a in vars(batch).values() if isinstance(a, np.ndarray)}
    assert 3000 < sum(sizes.values()) / 100 <= 4000


def test_settings_reach_the_batch():
    batch = Batch(4, seed=0, cards=pool_from("settings: {max_turns: 1}", builtin=True))
    for move in ("dig 0", "dig 0", "mulligan", "mulligan", "bell"):
        batch.step([move_to_action(move)] * 4)
    assert batch.truncated.all()


@each_game
def test_features_spell_out_each_block_as_its_mean_card(subject):
    batch, features = subject.package.Batch(16, seed=0), subject.package.Game.core.features()
    for _ in range(40):
        batch.step(batch.random_actions())
    cards = features.tables(batch.cards)[2]
    for compact, found in zip(
        batch.observation, subject.package.features_of(batch.observation), strict=True
    ):
        expected = []
        for paths, columns in features.parts:
            expected += [compact[features.column[p]] / features.fields[p].scale for p in paths]
            for block in features.blocks.values():
                rows = compact[block][compact[block] != 0]
                expected += list(cards[rows][:, columns].sum(axis=0) / max(len(rows), 1))
        np.testing.assert_allclose(found, np.clip(expected, -4, 4), atol=1e-5)


def test_a_batch_of_basic_cards_holds_extras_only_for_positions_that_have_them():
    position = {"players": [{"class": "yard", "armour": 3}, {"class": "moon"}]}
    armoured = Batch(2, positions=[position])
    armoured.step(armoured.random_actions())
    assert armoured.game(1).position()["players"][0]["armour"] == 3
    with pytest.raises(ValueError, match="has extras that this batch's cards never give"):
        Batch(2).set_state(armoured.get_state())
