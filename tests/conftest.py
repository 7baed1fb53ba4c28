import os

import pytest

from commands import TINY_RUN, run

# Numba reads this on import. Without it, a write past an array's end would go unnoticed.
os.environ["NUMBA_BOUNDSCHECK"] = "1"


@pytest.fixture(scope="session")
def finished_run(tmp_path_factory):
    """The folder of a tiny training run. Copy it before changing it."""
    run_dir = tmp_path_factory.mktemp("finished") / "run"
    run("train.py", *TINY_RUN, f"run_dir={run_dir}")
    return run_dir
