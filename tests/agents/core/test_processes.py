"""Every worker meets Ctrl-C, its own death and its parent's in the same way."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from commands import has_ended, run, start, wait_until
from ninelives_agents.core.processes import Remote, Workers

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")

STUCK = """
import ctypes, os

def stick(task):
    os.write(1, b"%d\\n" % os.getpid())
    ctypes.PyDLL(None).sleep(600)  # in C, holding the GIL
"""
PARENT = """
import sys
from contextlib import closing
from ninelives_agents.core.processes import Workers
from stuck import stick

def tasks():
    yield 0
    if sys.argv[1] == "starting":
        print("started", flush=True)
    yield 1

try:
    with closing(Workers(stick, 2)) as workers:
        list(workers.run(tasks()))
except KeyboardInterrupt:
    sys.exit(130)
"""
BOT_IN_A_SCRIPT = """
from ninelives_agents.core.processes import Remote
import pkgutil

class Mine:
    name = "found"

if __name__ == "__main__":
    print(Remote(pkgutil.resolve_name, ["__main__:Mine"]).call("__call__", "__main__:Mine.name"))
"""


def parent_in(folder, stage):
    """Its script has no `if __name__`, which the workers must not need."""
    (folder / "stuck.py").write_text(STUCK)
    (folder / "parent.py").write_text(PARENT)
    return start("parent.py", stage, cwd=folder, start_new_session=True)


def test_each_task_comes_back_with_its_result():
    with closing(Workers(abs, 2)) as workers:
        assert dict(workers.run(range(-5, 0))) == {-n: n for n in range(1, 6)}


def test_a_lone_worker_is_this_process():
    assert list(Workers(lambda task: os.getpid(), 1).run("a")) == [("a", os.getpid())]


@pytest.mark.parametrize(
    ("host", "task", "message"),
    [(os._exit, 3, "exited.*exit code 3.*fewer workers"), (int, "x", "raised: ValueError")],
)
def test_a_failed_worker_is_one_error(host, task, message):
    with closing(Workers(host, 2)) as workers, pytest.raises(OSError, match=message):
        list(workers.run([task]))


def test_a_worker_outlives_the_thread_that_made_it():
    def make():
        remote = Remote(abs)
        remote.call("__call__", 0)
        return remote

    with ThreadPoolExecutor(1) as thread:
        remote = thread.submit(make).result()
    assert remote.call("__call__", -1) == 1
    remote.kill()


@linux_only
@pytest.mark.parametrize("how", ["ctrl_c", "kill"])
def test_workers_end_quietly_with_their_parent(how, tmp_path):
    with parent_in(tmp_path, "working") as parent:
        workers = [int(parent.stdout.readline()) for _ in range(2)]
        os.killpg(parent.pid, signal.SIGINT if how == "ctrl_c" else signal.SIGKILL)
        assert parent.communicate(timeout=60)[0] == ""
    assert parent.returncode == (130 if how == "ctrl_c" else -signal.SIGKILL)
    wait_until(lambda: all(map(has_ended, workers)))


@linux_only
def test_a_worker_is_deaf_to_ctrl_c_from_its_start():
    remote = Remote(abs)
    os.kill(remote._process.pid, signal.SIGINT)
    assert remote.call("__call__", -1) == 1
    remote.kill()


def test_a_bot_in_the_users_script_is_found(tmp_path):
    (tmp_path / "script.py").write_text(BOT_IN_A_SCRIPT)
    assert run("script.py", cwd=tmp_path, env=os.environ) == "found\n"
