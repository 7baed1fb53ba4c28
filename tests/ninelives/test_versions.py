"""Version 2 of the observation is version 1 and more, wherever it is asked for."""

import copy

import gymnasium
import numpy as np
import pettingzoo
import pytest

import ninelives_env
import ninetales_env
from commands import ROOT
from ninelives_env import LAYOUTS, Batch, Game, features_of, load_cards, observe_view
from ninelives_env.core import CORE
from ninelives_env.encodings import LONG_FEATURES, LONG_NUMBERS
from ninelives_env.engine.state import OBSERVATION
from ninelives_env.engine.vocabulary import Keyword

GENRE = load_cards(ROOT / "benchmarks/genre_cards.csv", builtin=False)
SIZES = {"compact": (624, 1133), "features": (4350, LONG_FEATURES.count)}
each_encoding = pytest.mark.parametrize("encoding", SIZES)
pytestmark = pytest.mark.filterwarnings("ignore:.*out of date")


def played(steps=60, **options):
    batch = Batch(32, seed=0, cards=GENRE, **options)
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


@each_encoding
def test_version_2_starts_with_version_1_in_a_batch_a_game_and_a_view(encoding):
    short, long = (played(encoding=encoding, version=v, threads=v) for v in (1, 2))
    size = SIZES[encoding][0]
    assert (short.observation.shape[1], long.observation.shape[1]) == SIZES[encoding]
    np.testing.assert_equal(long.observation[:, :size], short.observation)
    assert long.observation[:, size:].any()
    np.testing.assert_equal(copy.deepcopy(long).observation, long.observation)
    for index, seat in enumerate(long.to_move.tolist()):
        game = long.game(index)
        for seen in (
            game.observe(seat, encoding, version=2),
            observe_view(game.view(seat), GENRE, encoding, version=2),
        ):
            np.testing.assert_equal(seen["observation"], long.observation[index])


def test_a_batch_of_either_version_gives_rows_of_either():
    batches, games = [played(version=v) for v in (1, 2)], np.array([5, 0, 31])
    for batch in batches:
        for other in batches:
            np.testing.assert_equal(batch.compact(games, other.version), other.observation[games])
    with pytest.raises(IndexError):
        batches[0].compact(np.array([32]), 2)


def test_features_come_from_rows_of_their_version_or_a_later_one():
    rows = played(version=2).observation
    for version in (1, 2):
        expected = played(encoding="features", version=version).observation
        np.testing.assert_equal(features_of(rows, GENRE, version), expected)
    with pytest.raises(ValueError, match="expected rows of 1133"):
        features_of(rows[:, :624], GENRE, version=2)
    OBSERVATION.over(rows)["their_extras"]["traits"]["grants"]["card"][3, 2, 1] = 30_000
    with pytest.raises(ValueError, match="names a card"):
        features_of(rows, GENRE, version=2)


def test_each_later_keyword_is_a_feature_of_its_own():
    rows = np.zeros((2, OBSERVATION.words), np.int16)
    held = Keyword.POISON, Keyword.DOCILE
    OBSERVATION.over(rows)["my_extras"]["traits"]["keywords"][1, 2] = sum(1 << k for k in held)
    blank, marked = features_of(rows, GENRE, version=2)[:, SIZES["features"][0] :]
    found = {LONG_NUMBERS[index]: marked[index] for index in np.flatnonzero(marked != blank)}
    assert found == {("my_extras.traits[2].keywords", keyword): 1 for keyword in held}


@each_encoding
@pytest.mark.parametrize("version", [1, 2])
def test_each_id_gives_its_version(encoding, version):
    options, size = {"encoding": encoding, "cards": GENRE}, SIZES[encoding][version - 1]
    table = pettingzoo.make("aec", f"ninelives/nine_lives-v{version}", **options)
    table.reset(seed=0)
    assert table.metadata["name"] == f"nine_lives_v{version}"
    assert table.observation_space("player_0").contains(table.observe("player_0"))
    assert table.state().shape == table.state_space.shape == (2 * size,)
    name, options["opponent"] = f"NineLives-v{version}", "random"
    for env in (
        gymnasium.make(name, **options),
        gymnasium.make_vec(name, 2, **options),
        gymnasium.make_vec(name, 2, max_episode_steps=9, **options),
    ):
        seen, _ = env.reset(seed=0)
        assert seen.shape[-1] == size
        assert env.observation_space.contains(seen)


def test_a_vector_env_shows_version_2_of_its_games_and_of_their_ends():
    options = {"cards": GENRE, "encoding": "compact", "autoreset_mode": "SameStep"}
    short, long = (ninelives_env.vector_env(8, "self", **options, version=v) for v in (1, 2))
    random, ends = np.random.default_rng(0), 0
    for envs in (short, long):
        envs.reset(seed=0)
    for _ in range(150):
        actions = (long.action_masks() * (1 + random.random((8, 188)))).argmax(axis=1)
        (*_, theirs), (seen, _, over, _, infos) = short.step(actions), long.step(actions)
        both = long.state().reshape(8, 2, -1)
        np.testing.assert_equal(seen, both[np.arange(8), infos["to_move"]])
        for row in np.flatnonzero(over):
            assert infos["final_obs"][row].shape == (1133,)
            np.testing.assert_equal(infos["final_obs"][row][:624], theirs["final_obs"][row])
            ends += 1
    assert ends


@pytest.mark.parametrize(
    ("package", "version"), [(ninelives_env, 3), (ninelives_env, 0), (ninetales_env, 2)]
)
def test_a_version_that_the_game_lacks_is_refused(package, version):
    game = package.Game(seed=0)
    for attempt in (
        lambda: package.Batch(1, version=version),
        lambda: package.env(version=version),
        lambda: package.single_agent_env("random", version=version),
        lambda: game.observe(0, version=version),
        lambda: package.observe_view(game.view(0), version=version),
        lambda: package.features_of(package.Batch(1).observation, version=version),
    ):
        with pytest.raises(ValueError, match="version: expected a whole number from 1 to"):
            attempt()


def test_padding_restores_printed_keywords_and_an_open_choice_of_options():
    batch, keywords, options = played(0, version=2), np.zeros(2, int), 0
    for _ in range(120):
        batch.step(batch.random_actions())
        padded = CORE.as_version(batch.observation[:, :624], 2, GENRE, batch.action_mask)
        guess, truth = OBSERVATION.over(padded), OBSERVATION.over(batch.observation)
        asks = [seen["asked"]["question"] == -1 for seen in (guess, truth)]
        np.testing.assert_equal(*asks)
        options += asks[1].sum()
        guessed, held = (seen["their_extras"]["traits"]["keywords"] for seen in (guess, truth))
        keywords += (guessed == held)[held != 0].sum(), (held != 0).sum()
    assert options
    assert keywords[0] > 0.7 * keywords[1] > 0  # the others were given or taken in play


def test_padding_loses_nothing_on_basic_cards():
    batch = Batch(32, seed=0, yard_rules=None, version=2)
    for _ in range(100):
        batch.step(batch.random_actions())
        padded = CORE.as_version(batch.observation[:, :624], 2, batch.cards, batch.action_mask)
        np.testing.assert_equal(padded, batch.observation)


def test_the_layouts_name_their_columns():
    for version, layout in enumerate(LAYOUTS, start=1):
        seen = Game(seed=0).observe(0, "compact", version)["observation"]
        assert (layout.version, len(layout.fields)) == (version, len(seen))
    assert GENRE.all_features.shape[1] == len(LAYOUTS[1].card_columns)
