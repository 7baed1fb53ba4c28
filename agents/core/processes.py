"""Worker processes. They leave Ctrl-C to their parent, and end when it does.

Each is a fork of a nursery: a process that has loaded the game, and nothing that starts threads.
The parent itself cannot be forked, as onnxruntime's threads and torch's do not survive that.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.reduction import recv_handle, send_handle
from types import ModuleType
from typing import Any, Generic, TypeVar

import numpy as np

from ninecommon.console import escape_unshowable_letters
from ninelives_agents.core.games import game_package
from ninelives_agents.core.script import script_for

Task = TypeVar("Task")
Result = TypeVar("Result")

_SPAWN = multiprocessing.get_context("spawn")
_FORK = multiprocessing.get_context("fork") if sys.platform == "linux" else _SPAWN
_NURSERY_LOCK = threading.Lock()
_SET_PARENT_DEATH_SIGNAL = 1
_LONGEST_CAUSE = 400


class Fault(Exception):
    """A call that gave no usable answer. `kind` is raised, hung, exited or illegal."""

    def __init__(self, kind: str, cause: str) -> None:
        self.kind = kind
        self.cause = "".join(c if c.isprintable() else " " for c in cause[:_LONGEST_CAUSE])
        super().__init__(kind, self.cause)

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        place = traceback.extract_tb(error.__traceback__)[-1]
        what = traceback.format_exception_only(error)[-1].strip()
        return cls("raised", f"{what} ({os.path.basename(place.filename)}, line {place.lineno})")


def end_with_parent(how: int = 9) -> None:
    """Have the kernel send that signal when the thread that started this process ends."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, how)


def _start(context: Any, loop: Callable[..., None], pipe: Connection, *arguments: Any) -> Any:
    process = context.Process(target=_run, args=(loop, pipe, os.getpid(), *arguments), daemon=True)
    process.start()
    pipe.close()
    return process


def _run(loop: Callable[..., None], pipe: Connection, parent: int, *arguments: Any) -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.current_process().daemon = False  # or it could start no process
    with suppress(EOFError, ConnectionError):  # the parent has gone
        if os.getppid() == parent:
            loop(pipe, *arguments)


def _serve(pipe: Connection, has_workers: bool) -> None:
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)  # so that `kill` reaches what the host starts
    if has_workers and _FORK is not _SPAWN:
        _nurseries[os.getpid()] = _Nursery(_FORK)  # while this process is still fit to fork
    folder, sys.path, sys.argv, environment, sys.modules["__main__"] = pipe.recv()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    np.random.seed()  # noqa: NPY002 (or all forks would draw alike)
    escape_unshowable_letters()
    host = pipe.recv()
    while True:
        method, arguments = pipe.recv()
        try:
            reply = getattr(host, method)(*arguments)
        except BaseException as error:  # `sys.exit` included
            reply = error if isinstance(error, Fault) else Fault.of(error)
        with suppress(OSError, ValueError):
            sys.stdout.flush()  # a kill would lose what the host printed
        pipe.send(reply)


def _nurse(pipe: Connection) -> None:
    """Starts a worker and gives its id, or kills one and gives its exit code."""
    workers = {}
    while True:
        match pipe.recv():
            case "start", game, has_workers:
                far_end = type(pipe)(recv_handle(pipe))
                if game:
                    game_package(game).Game(seed=0).view(0)
                worker = _start(_FORK, _serve, far_end, has_workers)
                workers[worker.pid] = worker
                pipe.send(worker.pid)
            case "kill", process_id, seconds:
                worker = workers.pop(process_id)
                worker.join(seconds)
                with suppress(AttributeError, OSError):
                    os.killpg(process_id, signal.SIGKILL)
                worker.kill()
                worker.join()
                pipe.send(worker.exitcode)


class _Nursery:
    """One thread does all the asking, so that Ctrl-C cannot part a question from its answer."""

    def __init__(self, context: Any) -> None:
        self._pipe, far_end = context.Pipe()
        self._thread = ThreadPoolExecutor(1)  # also as the caller's own may end too soon
        if context is _SPAWN:
            self.process = self._thread.submit(self._spawn, far_end).result()
        else:
            self.process = _start(context, _nurse, far_end)

    def _spawn(self, far_end: Connection) -> Any:
        if sys.platform != "win32":  # the child inherits this, and so is deaf to Ctrl-C at once
            resource_tracker.ensure_running()  # first, as it unblocks the signal
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            return _start(_SPAWN, _nurse, far_end)  # it would run a script that it could see
        finally:
            sys.modules["__main__"] = script

    def ask(self, *question: Any, far_end: Connection | None = None) -> int:
        def exchange() -> int:
            try:
                self._pipe.send(question)
                if far_end:
                    with far_end:
                        send_handle(self._pipe, far_end.fileno(), self.process.pid)
                return self._pipe.recv()
            except (EOFError, OSError):  # it has died, and its workers with it
                self.process.join()
                return -9

        return self._thread.submit(exchange).result()


_nurseries: dict[int, _Nursery] = {}  # by the process that each serves, as a fork inherits this


class Remote:
    """Calls the methods of a copy of `host` in a process of its own, which may load `bots`."""

    def __init__(
        self, host: object, bots: Collection[str] = (), game: str = "", has_workers: bool = False
    ) -> None:
        surroundings = os.getcwd(), sys.path, sys.argv, dict(os.environ), script_for(bots)
        with _NURSERY_LOCK:
            nursery = _nurseries.get(os.getpid())
            if not (nursery and nursery.process.is_alive()):
                nursery = _nurseries[os.getpid()] = _Nursery(_SPAWN)
        self.pipe, far_end = _SPAWN.Pipe()
        self._nursery, self._exit_code = nursery, 0
        self.process_id = nursery.ask("start", game, has_workers, far_end=far_end)
        self._killing = threading.Lock()  # another thread may be waiting for its answer
        with suppress(OSError):
            self.pipe.send(surroundings)
            self.pipe.send(host)

    @property
    def alive(self) -> bool:
        return not self.pipe.closed

    def send(self, method: str, *arguments: Any) -> None:
        with suppress(OSError):  # it has exited, as `receive` will say
            self.pipe.send((method, arguments))

    def receive(self, seconds: float | None = None) -> Any:
        try:
            if not self.pipe.poll(seconds):
                self.kill()
                raise Fault("hung", f"no answer in {seconds:g} s")
            reply = self.pipe.recv()
        except (EOFError, OSError):
            code = self.kill(1)
            how = f"exit code {code}" if code >= 0 else f"signal {-code}"
            raise Fault("exited", f"its process ended with {how}") from None
        if isinstance(reply, Fault):
            raise reply
        return reply

    def call(self, method: str, *arguments: Any, seconds: float | None = None) -> Any:
        self.send(method, *arguments)
        return self.receive(seconds)

    def kill(self, seconds: float = 0) -> int:
        """Gives its exit code. It has `seconds` to end by itself."""
        with self._killing:
            if self.alive:
                with self.pipe:
                    self._exit_code = self._nursery.ask("kill", self.process_id, seconds)
        return self._exit_code


class Workers(Generic[Task, Result]):
    """Up to `count` copies of `host`, started as they are needed. A lone one is `host` itself."""

    def __init__(
        self, host: Callable[[Task], Result], count: int, bots: Collection[str] = (), game: str = ""
    ) -> None:
        self._host, self._count = host, count
        self._new = partial(Remote, host, bots, game, has_workers=bool(bots))
        self._idle: list[Remote] = []
        self._busy: dict[Any, tuple[Remote, Task]] = {}  # by pipe

    def _finished(self) -> Iterator[tuple[Task, Result]]:
        for pipe in wait(list(self._busy)):
            worker, task = self._busy.pop(pipe)
            self._idle.append(worker)
            try:
                yield task, worker.receive()
            except Fault as fault:
                hint = ". If memory ran out, try fewer workers" * (fault.kind == "exited")
                raise OSError(f"a worker {fault.kind}: {fault.cause}{hint}") from None

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]:
        """Each task with `host(task)`, in the order that they finish."""
        for task in tasks:
            if self._count <= 1:
                yield task, self._host(task)
                continue
            worker = self._idle.pop() if self._idle else self._new()
            self._busy[worker.pipe] = worker, task
            worker.send("__call__", task)
            if len(self._busy) == self._count:
                yield from self._finished()
        while self._busy:
            yield from self._finished()

    def close(self) -> None:
        for worker in [*self._idle, *(worker for worker, _ in self._busy.values())]:
            worker.kill()
        self._idle, self._busy = [], {}
