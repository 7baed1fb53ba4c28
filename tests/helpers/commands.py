"""Running the project's commands as a user does."""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from multiprocessing import forkserver
from pathlib import Path

ROOT = Path(__file__).parents[2]
_TRAINERS = ("train.py", "torch.distributed.run")
TINY_RUN = [
    *("device=cpu", "threads=2", "decisions=5120", "variation.cards=20"),
    *("ppo.games=16", "ppo.steps=16", "ppo.minibatches=2"),
    *("league.add_every=3", "league.size=2", "league.switch_every=2"),
    *("eval.games=4", "eval.every=2000"),
    *(f"model.{part}_width=8" for part in ("card", "bag", "pointer", "score", "trunk", "summary")),
]


def _as_main(arguments, cwd, environment, log):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    with open(log, "w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        sys.path.insert(0, os.getcwd())
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")


class Forked:
    """As much of `Popen` as the tests use, for a fork of a process that has imported `warmed`.

    Starting cold is most of a tiny run. The test of the wheel still does so.
    """

    def __init__(self, arguments, cwd=ROOT):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["warmed"])
        with chdir(Path(__file__).parent):
            forkserver.ensure_running()
        self._log = tempfile.NamedTemporaryFile("r")  # noqa: SIM115 - `communicate` closes it
        job = [*map(str, arguments)], cwd, dict(os.environ), self._log.name
        self._process = context.Process(target=_as_main, args=job)
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def communicate(self, timeout=600):
        self._process.join(timeout)
        with self._log as log:
            if self.returncode is None:
                self._process.kill()
                raise TimeoutError(log.read())
            return log.read(), None


def start(*arguments, cwd=ROOT, **options):
    """The trainer is forked. Any other command is a `Popen`, whose output can be read live."""
    if not options and any(Path(word).name in _TRAINERS for word in arguments[:2]):
        return Forked(arguments, cwd)
    command = [sys.executable, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=cwd, text=True, **pipes, **options)


def run(*arguments, fails=False, **options):
    """Gives what the command printed."""
    forkable = options.keys() <= {"cwd"} and arguments[0] != "-c"
    process = Forked(arguments, **options) if forkable else start(*arguments, **options)
    output, code = process.communicate(timeout=600)[0], process.returncode
    assert (code != 0) == fails, output
    assert "Traceback" not in output, output
    return output


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(process_id):
    try:
        with open(f"/proc/{process_id}/stat") as file:
            return file.read().split()[2] == "Z"
    except OSError:
        return True


def wait_for_checkpoints(run_dir, count, process):
    """Return once the checkpoint has been written that many times."""
    path, writes = run_dir / "checkpoint.pt", set()
    while len(writes) < count:
        assert process.poll() is None, process.communicate()[0]
        if path.exists():
            writes.add(path.stat().st_mtime_ns)
        time.sleep(0.002)
