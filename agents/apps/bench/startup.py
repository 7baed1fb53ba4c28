"""How long a new process takes to play its first moves."""

import os
import subprocess
import sys
import tempfile
import time

_FIRST_MOVES = """
import ninelives_env
batch = ninelives_env.Batch(1)
batch.step(batch.random_actions())
env = ninelives_env.env()
env.reset()
env.step(env.last()[0]["action_mask"].argmax())
"""


def startup_seconds() -> dict[str, float]:
    """With nothing compiled, and then again."""
    seconds = {}
    with tempfile.TemporaryDirectory() as cache:
        for name in ("first", "later"):
            started = time.perf_counter()
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", _FIRST_MOVES], env=environment, check=True)
            seconds[name] = round(time.perf_counter() - started, 2)
    return seconds
