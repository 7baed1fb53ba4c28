import os
import tempfile

import pytest

from commands import TINY_RUN, run

# Numba reads this on import. Without it, a write past an array's end would go unnoticed.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

_SLOW_FILES = (
    "lookahead_training",
    "ranks",
    "wheel",
    "training",
    "js_client",
    "js_core",
    "bench",
    "cuda",
    "play_browser",
    "exploit",
)


def pytest_collection_modifyitems(items):
    """Slow files go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in _SLOW_FILES)


@pytest.fixture(scope="session", autouse=True)
def _no_litter():
    """torchrun and Stable-Baselines3 leave folders behind. Sockets need a short path."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("TMPDIR", folder)
        patch.setenv("SB3_LOGDIR", folder)
        yield


@pytest.fixture(scope="session")
def finished_run(tmp_path_factory):
    """The folder of a tiny training run. Copy it before changing it."""
    run_dir = tmp_path_factory.mktemp("finished") / "run"
    run("train.py", *TINY_RUN, f"run_dir={run_dir}")
    return run_dir
