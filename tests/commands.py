"""Running the project's commands as a user does."""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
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


def _as_main(arguments, cwd, log):
    os.chdir(cwd)
    with open(log, "w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")


def _run_forked(*arguments, cwd=ROOT):
    """In a new process that has torch loaded already: its import is half of a tiny run."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["torch._dynamo", "torch.utils.tensorboard", "onnx", "numba"])
    with tempfile.NamedTemporaryFile("r") as log:
        process = context.Process(target=_as_main, args=([*map(str, arguments)], cwd, log.name))
        process.start()
        process.join(timeout=600)
        process.kill()
        return log.read(), process.exitcode


def run(*arguments, fails=False, **options):
    """Gives what the command printed."""
    if Path(arguments[0]).name == "train.py" and options.keys() <= {"cwd"}:
        output, code = _run_forked(*arguments, **options)
    else:
        process = start(*arguments, **options)
        output, code = process.communicate(timeout=600)[0], process.returncode
    assert code is not None, output
    assert (code != 0) == fails, output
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
