import pickle

import numpy as np
import pytest

from both_games import WHOLE_GRAMMAR, all_seen_by, each_game
from ninelives_env import Batch, Game, vector_env
from ninelives_env.engine.actions import BELL

ARRAYS = ("observation", "action_mask", "to_move", "rewards", "done", "truncated")
ENDS_AT_THE_BELL = {"turn": 100, "players": [{"class": "yard"}, {"class": "moon"}]}


def outputs(batch, games=slice(None)):
    return [getattr(batch, name)[games].tobytes() for name in ARRAYS]


def played(batch, steps):
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


def positions_of(batch):
    return [batch.game(index).position() for index in range(len(batch))]


def hidden_hand(game):
    return str(game.position()["players"][1 - game.to_move]["hand"])


@each_game
def test_a_seeded_reset_gives_a_new_batchs_games(subject):
    batch = played(subject.package.Batch(6, seed=1, encoding="features"), 50)
    batch.reset(seed=2)
    new = subject.package.Batch(6, seed=2, encoding="features")
    assert outputs(batch) == outputs(new)
    assert positions_of(played(batch, 50)) == positions_of(played(new, 50))


@each_game
@pytest.mark.parametrize("as_mask", [False, True])
def test_a_reset_of_some_games_leaves_the_others_and_their_rewards(subject, as_mask):
    batch = subject.package.Batch(6, seed=1)
    while not batch.done[0]:
        played(batch, 1)
    others, before = outputs(batch, slice(4)), positions_of(batch)
    batch.reset(games=[])
    batch.reset(games=np.arange(6) >= 4 if as_mask else [4, 5])
    assert outputs(batch, slice(4)) == others
    assert positions_of(batch)[:4] == before[:4]
    assert [batch.game(index).turn for index in (4, 5)] == [0, 0]
    batch.reset(games=[0])
    assert not batch.done[0]
    assert not batch.rewards[0].any()
    assert positions_of(batch)[0] != before[0]


@pytest.mark.parametrize("bad", [{"games": [3]}, {"games": [True]}, {"games": [0.5]}, {"seed": -1}])
def test_a_bad_reset_is_named_and_changes_nothing(bad):
    batch = played(Batch(3, seed=0), 5)
    before = batch.get_state()
    with pytest.raises(ValueError, match=f"^{next(iter(bad))}: "):
        batch.reset(**bad)
    np.testing.assert_equal(batch.get_state(), before)


@each_game
@pytest.mark.parametrize("encoding", ["compact", "features"])
def test_the_state_is_both_seats_observations(subject, encoding):
    for version in {1, subject.package.Game.core.latest}:
        batch = played(subject.package.Batch(5, seed=0, encoding=encoding, version=version), 30)
        for index, state in enumerate(batch.state()):
            views = [batch.game(index).observe(seat, encoding, version) for seat in (0, 1)]
            np.testing.assert_equal(state, np.hstack([view["observation"] for view in views]))


def check_redeals(subject):
    package, cards = subject.package, subject.pool(0)
    source = played(package.Batch(3, seed=0, cards=cards), 14)
    options = {"cards": cards, "positions": positions_of(source), "redeal": True}
    batch = pickle.loads(pickle.dumps(package.Batch(6, seed=1, **options)))
    assert positions_of(package.Batch(2, seed=1, **options)) == positions_of(batch)[:2]
    assert positions_of(package.Batch(2, seed=2, **options)) != positions_of(batch)[:2]
    hands, starting = [], range(6)
    while len(hands) < 18:
        for index in starting:
            game, original = batch.game(index), source.game(index % 3)
            assert all_seen_by(game, game.to_move) == all_seen_by(original, original.to_move)
            seen = game.observe(game.to_move, "compact")
            np.testing.assert_equal(batch.observation[index], seen["observation"])
            np.testing.assert_equal(batch.action_mask[index], seen["action_mask"])
            hands.append(hidden_hand(game))
        starting = np.flatnonzero(played(batch, 1).done)
    assert len(set(hands)) == len(hands)


@each_game
def test_each_start_from_a_position_has_new_hidden_cards_and_looks_the_same(subject):
    check_redeals(subject)


def test_positions_of_the_whole_grammar_are_dealt_afresh():
    check_redeals(WHOLE_GRAMMAR)


def test_a_gpu_batch_refuses_to_deal_afresh():
    with pytest.raises(ValueError, match=r"^redeal: only a batch on the CPU"):
        Batch(1, positions=[ENDS_AT_THE_BELL], redeal=True, device="cuda")


def test_only_positions_are_dealt_afresh():
    with pytest.raises(ValueError, match=r"^redeal: "):
        Batch(1, redeal=True)


@pytest.mark.parametrize("redeal", [False, True])
def test_the_vector_env_plays_its_positions_as_a_batch_does(redeal):
    options = {"positions": positions_of(played(Batch(3, seed=0), 30)), "redeal": redeal}
    batch, ended = Batch(5, seed=4, encoding="compact", **options), 0
    envs = vector_env(5, "self", encoding="compact", autoreset_mode="SameStep", **options)
    envs.reset(seed=4)
    while ended < 12:
        np.testing.assert_equal(envs.state(), batch.state())
        actions = batch.random_actions()
        envs.step(actions)
        batch.step(actions)
        ended += batch.done.sum()
    seen, _ = envs.reset(seed=[1, 2, 3, 4, 5])
    np.testing.assert_equal(seen, Batch(5, **options).observation)


def test_against_an_opponent_a_position_is_the_learners_to_move():
    theirs = Game(seed=0, first=1).position()
    with pytest.raises(ValueError, match=r"positions\[1\]: against an opponent, seat 0"):
        vector_env(2, "random", positions=[ENDS_AT_THE_BELL, theirs])


def test_a_position_with_extras_leaves_the_next_games_deal_alone():
    armoured = ENDS_AT_THE_BELL | {"players": [{"class": "yard", "armour": 3}, {"class": "moon"}]}
    later = []
    for position in (ENDS_AT_THE_BELL, armoured):
        envs = vector_env(8, "self", autoreset_mode="SameStep")
        envs.reset(seed=0, options={"position": position})
        later.append(envs.step(np.full(8, BELL))[0])
    np.testing.assert_equal(*later)
