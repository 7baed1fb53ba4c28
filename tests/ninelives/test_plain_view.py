"""The short cut for the usual view gives what the whole reader gives, or leaves the view to it."""

from contextlib import contextmanager
from itertools import islice

import numpy as np
import pytest

from ninelives_env import load_cards
from ninelives_env.positions.plain_view import read_plain_view
from ninelives_env.positions.reader import parse_view, read_view
from ninelives_env.positions.rehearsal import Rehearsal
from random_play import random_pool, random_states
from support import genre_pool, pool_from

NARROW = "settings: {lanes: 3, hand_size: 6, mulligan: false}"
POOLS = {
    "built in": load_cards,
    "random": lambda: random_pool(1),
    "narrow": lambda: pool_from(NARROW, builtin=True),
}
ODD_VALUES = [
    *(None, True, -10_000, -1, 0, 1, 2, 4, 5, 9999, 10_000, 70_000, 1.0, np.int64(1), b"Kitten"),
    *("", "1", "Kitten", "KITTEN", "Yarn Ball", "Candle", "rush", "poison", "echo", "robo"),
    *("items", "mulligan", "play", "over", "dump", {}, {1: 2}, {"card": "Kitten"}, ()),
    *([], [None], [1, 1], [True], ["rush"], ["Kitten"], ["Candle"], ["dump"], ["lantern"]),
]


def views_of(pool, games):
    for seed in range(games):
        for game, moves in islice(random_states(seed, pool), 80):
            yield game.view(game.to_move if len(moves) % 4 else 1 - game.to_move)


def is_plain(view, pool):
    """If so, the whole reader must agree."""
    state = read_plain_view(view, pool)
    if state is not None:
        assert state.tobytes() == read_view(parse_view(view), pool)[0].tobytes()
    return state is not None


def places_in(data, path=""):
    """The entries of a list share a path, but for the two players."""
    for key in [*data] if isinstance(data, dict) else range(len(data)):
        place = f"{path}.{key if isinstance(key, str) or path == '.players' else '*'}"
        yield place, data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key], place)


@contextmanager
def changed(holder, key, value):
    before, holder[key] = holder[key], value
    yield
    holder[key] = before


def changes_of(value):
    yield from ODD_VALUES
    if isinstance(value, dict):
        yield from (value | {"stray": 0}, dict([*value.items()][1:]))
    if isinstance(value, list):
        yield from (value[1:], value + value[:1], value * 70)


@pytest.mark.parametrize("cards", POOLS)
def test_it_reads_nearly_all_that_a_game_writes(cards):
    pool, left_over = POOLS[cards](), []
    for view in views_of(pool, 4):
        if is_plain(view, pool):
            quick, whole = Rehearsal(view, pool), Rehearsal(parse_view(view), pool)
            assert quick.state.tobytes() == whole.state.tobytes()
        else:
            left_over.append(view)
    assert all(view["choice"] or view["result"] for view in left_over)


def test_it_leaves_the_wider_grammar_alone():
    assert not any(is_plain(view, genre_pool()) for view in islice(views_of(genre_pool(), 1), 9))


@pytest.mark.parametrize("cards", POOLS)
def test_it_takes_no_changed_view_that_the_whole_reader_refuses_or_reads_otherwise(cards):
    pool, verdicts, tried = POOLS[cards](), set(), set()
    for view in views_of(pool, 2):
        for path, holder, key in places_in(view) if is_plain(view, pool) else ():
            kind = path, type(holder[key]), view["phase"] if holder is view else bool(holder[key])
            if kind not in tried:
                tried.add(kind)
                for odd in changes_of(holder[key]):
                    with changed(holder, key, odd):
                        verdicts.add(is_plain(view, pool))
    assert verdicts == {True, False}
