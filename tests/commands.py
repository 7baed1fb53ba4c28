"""Running the project's commands as a user does."""

import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
TINY_RUN = [
    *("device=cpu", "threads=2", "decisions=5120", "variation.cards=20"),
    *("ppo.games=16", "ppo.steps=16", "ppo.minibatches=2"),
    *("league.add_every=3", "league.size=2", "league.switch_every=2"),
    *("eval.games=4", "eval.every=2000"),
    *(f"model.{part}_width=8" for part in ("card", "bag", "pointer", "score", "trunk", "summary")),
]


def start(*arguments, cwd=ROOT, **options):
    command = [sys.executable, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=cwd, text=True, **pipes, **options)


def run(*arguments, fails=False, **options):
    """Gives what the command printed."""
    process = start(*arguments, **options)
    output, _ = process.communicate(timeout=600)
    assert (process.returncode != 0) == fails, output
    assert "Traceback" not in output, output
    return output


def wait_for_checkpoints(run_dir, count, process):
    """Return once the checkpoint has been written that many times."""
    path, writes = run_dir / "checkpoint.pt", set()
    while len(writes) < count:
        assert process.poll() is None, process.communicate()[0]
        if path.exists():
            writes.add(path.stat().st_mtime_ns)
        time.sleep(0.002)
