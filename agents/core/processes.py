"""Worker processes. They leave Ctrl-C to their parent, and end when it does."""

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
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, Generic, TypeVar

from ninecommon.console import escape_unshowable_letters

Task = TypeVar("Task")
Result = TypeVar("Result")

_CONTEXT = multiprocessing.get_context("spawn")  # onnxruntime's threads do not survive a fork
_STARTING = threading.Lock()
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


def _serve(pipe: Connection, parent: int) -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)  # so that `kill` reaches what the host starts
    multiprocessing.current_process().daemon = False  # or it could start no process
    escape_unshowable_letters()
    with suppress(EOFError, ConnectionError):  # the parent has gone
        host = pipe.recv()
        while os.getppid() == parent:
            method, arguments = pipe.recv()
            try:
                reply = getattr(host, method)(*arguments)
            except BaseException as error:  # `sys.exit` included
                reply = error if isinstance(error, Fault) else Fault.of(error)
            with suppress(OSError, ValueError):
                sys.stdout.flush()  # a kill would lose what the host printed
            pipe.send(reply)


def _start(process: BaseProcess, bots: Collection[str]) -> None:
    """Spawning runs the user's script again, unless it is hidden. Only a bot in it needs that."""
    with _STARTING:
        if sys.platform != "win32":  # the child inherits this, and so is deaf to Ctrl-C at once
            resource_tracker.ensure_running()  # first, as it unblocks the signal
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        script = sys.modules["__main__"]
        if not any(bot.startswith("__main__:") for bot in bots):
            sys.modules["__main__"] = ModuleType("__main__")
        try:
            process.start()
        finally:
            sys.modules["__main__"] = script


class Remote:
    """Calls the methods of a copy of `host` in a process of its own, which may load `bots`."""

    def __init__(self, host: object, bots: Collection[str] = ()) -> None:
        self.pipe, far_end = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_serve, args=(far_end, os.getpid()), daemon=True)
        self._keeper = ThreadPoolExecutor(1)  # the caller's own thread may end too soon
        self._keeper.submit(_start, self._process, bots).result()
        far_end.close()
        self._killing = threading.Lock()  # another thread may be waiting for its answer
        with suppress(OSError):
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
            self._process.join(1)
            self.kill()
            code = self._process.exitcode or 0
            how = f"exit code {code}" if code >= 0 else f"signal {-code}"
            raise Fault("exited", f"its process ended with {how}") from None
        if isinstance(reply, Fault):
            raise reply
        return reply

    def call(self, method: str, *arguments: Any, seconds: float | None = None) -> Any:
        self.send(method, *arguments)
        return self.receive(seconds)

    def kill(self) -> None:
        with self._killing:
            if self.alive and self._process.pid:
                with suppress(AttributeError, OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
                self._process.kill()
                self._process.join()
                self.pipe.close()
                self._keeper.shutdown()


class Workers(Generic[Task, Result]):
    """Up to `count` copies of `host`, started as they are needed. A lone one is `host` itself."""

    def __init__(
        self, host: Callable[[Task], Result], count: int, bots: Collection[str] = ()
    ) -> None:
        self._host, self._count, self._bots = host, count, bots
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
            worker = self._idle.pop() if self._idle else Remote(self._host, self._bots)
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
