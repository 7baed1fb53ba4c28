"""Long names, cut short."""

import itertools

import pytest

from ninecommon.labels import short_labels
from ninelives_env import Game, Replay

LONG = "a_folder_with_a_very_long_name/and_another_one_below_it/and_a_third_one_below_that"


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["greedy", "greedy2"], ["greedy", "greedy2"]),
        ([f"/{LONG}/seed={n}/policy" for n in (1, 2)], ["seed=1/policy", "seed=2/policy"]),
        (
            [f"/home/{run}/{LONG}" for run in ("old_try", "new_try")],
            ["home/old_try", "home/new_try"],
        ),
        ([f"{run}/{LONG}" for run in ("a", "b")], ["a/a_folder_with_a…", "b/a_folder_with_a…"]),
        ([f"{LONG}/policy"], ["…below_that/policy"]),
        (["Grandmother of the Whole Yard"], ["Grandmother of th…"]),
    ],
)
def test_a_label_keeps_what_tells_it_apart(names, shown):
    assert [*short_labels(names, 18).values()] == shown


@pytest.mark.parametrize("length", [8, 18, 80])
def test_no_two_labels_are_the_same(length):
    names = [LONG, *(f"{a}/{LONG}/{b}" for a, b in itertools.product("xy", repeat=2))]
    labels = short_labels(names, length).values()
    assert len(set(labels)) == len(names)
    assert max(map(len, labels)) <= length


def test_a_replay_keeps_two_paths_apart_that_end_alike():
    old, new = Replay.of(Game(seed=0), (f"old/{LONG}", f"new/{LONG}")).players
    assert ("old/" in old, "new/" in new) == (True, True)
