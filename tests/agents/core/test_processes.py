"""Every worker meets Ctrl-C, its own death and its parent's in the same way."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from commands import ROOT, has_ended, run, start, wait_until
from ninelives_agents.core.processes import Fault, Remote, Workers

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
EVALUATION = """
import sys, threading
from evaluating import evaluated

print("running", __name__)
LOCK, MOVE = threading.Lock(), 0

class First:
    def __init__(self, seed, cards):
        assert sys.modules["__main__"].First is First  # as unpickling one would need

    def move(self, view):
        return view["legal_moves"][MOVE]

class Last(First):
    def move(self, view):
        return view["legal_moves"][MOVE - 1]

class Locked(First):
    def __init__(self, seed, cards):
        LOCK.acquire(blocking=False)

def score(bot, *more):
    results = evaluated("out", f"agent=__main__:{bot}", "opponent=random", "games=20", *more)
    assert not results["forfeits"], results["forfeits"]
    return results["matches"][0]["by"]
"""
BY_VALUE = """
first, last = score("First"), score("Last", "workers=2")
MOVE = -1
assert first != last == score("First", "resume=false")
for bot in ("Locked", "Missing"):
    try:
        score(bot)
    except ValueError as error:
        print(error)
"""


def evaluation_in(folder, *arguments):
    helpers = {"PYTHONPATH": str(ROOT / "tests/helpers")}
    return run(*arguments, cwd=folder, env=os.environ | helpers)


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
    os.kill(remote.process_id, signal.SIGINT)
    assert remote.call("__call__", -1) == 1
    remote.kill()


@pytest.mark.parametrize("in_a_file", [False, True])
def test_a_bot_in_a_notebook_or_an_unguarded_script_plays_as_it_stands(in_a_file, tmp_path):
    (tmp_path / "script.py").write_text(EVALUATION + BY_VALUE)
    output = evaluation_in(tmp_path, *["script.py"] if in_a_file else ["-c", EVALUATION + BY_VALUE])
    assert output.count("running") == 1 + in_a_file  # again only for the class with the lock
    assert "'__main__:Locked': it uses a global that cannot be copied (cannot pickle" in output
    assert "has no attribute 'Missing'" in output


def test_a_guarded_script_may_have_globals_that_cannot_be_copied(tmp_path):
    guarded = 'if __name__ == "__main__": assert score("Locked", "workers=2") == score("First")'
    (tmp_path / "script.py").write_text(EVALUATION + guarded)
    evaluation_in(tmp_path, "script.py")


def asked(expression):
    remote = Remote(eval)
    try:
        return remote.call("__call__", f"(lambda load: {expression})(__import__)")
    finally:
        remote.kill()


def test_a_worker_has_the_surroundings_of_the_moment(tmp_path, monkeypatch):
    asked("0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WEIGHTS", "new")
    monkeypatch.syspath_prepend(tmp_path)
    found = asked("(load('os').getcwd(), load('os').getenv('WEIGHTS'), load('sys').path[0])")
    assert found == (str(tmp_path), "new", str(tmp_path))


def test_workers_draw_apart():
    assert len({asked("load('numpy').random.random()") for _ in range(2)}) == 2


@linux_only
def test_a_worker_starts_with_the_game_and_without_onnxruntime():
    import onnxruntime  # noqa: F401

    Remote(abs, game="ninelives").kill()
    assert asked("{'ninelives_env', 'onnxruntime'} & {*load('sys').modules}") == {"ninelives_env"}


@linux_only
def test_a_dead_nursery_is_replaced():
    remote = Remote(os.getppid)
    os.kill(remote.call("__call__"), signal.SIGKILL)
    wait_until(lambda: has_ended(remote.process_id))
    with pytest.raises(Fault, match="signal 9"):
        remote.call("__call__")
    assert asked("1") == 1
