"""The compile cache outlives damaged files and a full disk."""

import errno
import importlib.util
import os
import sys

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from ninecommon.engine.jit import Kernel
from ninecommon.engine.sources import sources_of

DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "bad machine code": lambda content: content.replace(b"text", b"tuxt"),
}


@pytest.fixture
def cache_hits(tmp_path, monkeypatch):
    """Runs a small kernel as a new process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    source = tmp_path / "toy.py"
    source.write_text("def double(number: int) -> int:\n    return 2 * number\n")

    def run():
        spec = importlib.util.spec_from_file_location("toy", source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "toy", module)
        spec.loader.exec_module(module)
        kernel = Kernel(module.double)
        assert kernel(21) == 42
        return kernel.compiled.stats.cache_hits.total()

    return run


def fill_the_disk(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", refuse)


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [*(("nbc", damage) for damage in DAMAGE), *(("nbi", damage) for damage in [*DAMAGE][:3])],
)
def test_a_damaged_file_is_compiled_again_and_replaced(cache_hits, tmp_path, suffix, damage):
    cache_hits()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [cache_hits(), cache_hits()] == [0, 1]


@pytest.mark.parametrize("empty_index", [False, True])
def test_a_full_disk_leaves_it_uncached(cache_hits, tmp_path, monkeypatch, capsys, empty_index):
    if empty_index:
        cache_hits()
        next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    fill_the_disk(monkeypatch)
    assert [cache_hits(), cache_hits()] == [0, 0]
    said = capsys.readouterr().err
    assert said.count("No space left on device") == 1
    assert str(tmp_path) in said


def test_a_compiled_file_may_import_from_a_built_in_module(tmp_path):
    source = tmp_path / "toy.py"
    source.write_text("from itertools import pairwise\nfrom math import prod\n")
    assert {"toy.py", "jit.py"} <= {file.name for file in sources_of(source, None)}
