"""What earlier releases stored, or showed a model, is still the same. They made the fixtures."""

import lzma
import pickle

import numpy as np
import pytest

from commands import ROOT
from going_on import digest_of
from ninelives_env import LAYOUT, Batch, features_of, observe_view, pool_from_json

FIXTURES = ROOT / "tests/fixtures"
SHOWN = dict(np.load(FIXTURES / "observations_v1.npz"))
PICKLES = {
    f"{name}, format {number}": stored
    for number in (1, 2)
    for name, stored in pickle.loads(
        lzma.decompress((FIXTURES / f"pickles_v{number}.xz").read_bytes())
    ).items()
}


def restored(**options):
    """Games of format 2 with auras, triggers and an open choice. SHOWN is what they showed."""
    stored = {
        key: value if value.ndim else value.item()
        for key, value in np.load(FIXTURES / "batch_state_v2.npz").items()
    }
    cards = pool_from_json(SHOWN["cards"].item())
    batch = Batch(len(stored["games"]), cards=cards, yard_rules=None, **options)
    batch.set_state(stored)
    return batch, stored["goes_on"]


def assert_identical(found, expected):
    np.testing.assert_array_equal(found, expected, strict=True)


@pytest.mark.parametrize("encoding", ["compact", "features"])
def test_the_default_observation_is_the_released_one_exactly(encoding):
    batch, _ = restored(encoding=encoding)
    assert_identical(batch.observation, SHOWN[encoding])
    for index, seat in enumerate(batch.to_move.tolist()):
        game, expected = batch.game(index), SHOWN[encoding][index]
        assert_identical(game.observe(seat, encoding)["observation"], expected)
        seen = observe_view(game.view(seat), batch.cards, encoding)
        assert_identical(seen["observation"], expected)


def test_the_card_table_and_the_names_of_columns_are_the_released_ones():
    cards = pool_from_json(SHOWN["cards"].item())
    assert_identical(cards.features, SHOWN["card_table"])
    assert_identical(features_of(SHOWN["compact"], cards), SHOWN["features"])
    assert list(LAYOUT.fields) == SHOWN["fields"].tolist()
    assert list(LAYOUT.card_columns) == SHOWN["card_columns"].tolist()


def test_a_state_of_format_2_goes_on_move_for_move():
    batch, expected = restored()
    assert batch.get_state()["version"] == 3
    assert digest_of(batch) == expected


@pytest.mark.parametrize("name", PICKLES)
def test_a_pickle_goes_on_move_for_move(name):
    pickled, words, expected = PICKLES[name]
    assert digest_of(pickle.loads(pickled), words) == expected
