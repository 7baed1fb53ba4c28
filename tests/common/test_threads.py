"""Sharing out a range among threads."""

import pytest

from ninecommon.threads import in_threads


@pytest.mark.parametrize(("size", "threads"), [(1, 2), (5, 8), (4096, 2), (1001, 3)])
def test_the_pieces_cover_the_range_once(size, threads):
    covered = []
    in_threads(lambda first, end: covered.extend(range(first, end)), size, threads)
    assert sorted(covered) == list(range(size))


def test_an_error_reaches_the_caller_and_the_threads_go_on():
    def fail(first, end):
        raise KeyError(first)

    for _ in range(3):
        with pytest.raises(KeyError):
            in_threads(fail, 100, 2)
