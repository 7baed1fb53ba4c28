"""Objects that live in other processes, which can be killed whatever they are doing."""

import ctypes
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

Task = TypeVar("Task")

# A fork starts at once and inherits the loaded kernels. Elsewhere it is not safe.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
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
    """Have the kernel send that signal when the parent ends, even if it was killed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, how)


def _serve(host: Any, pipe: Any, parent: int) -> None:
    end_with_parent()
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)  # Ctrl-C is for the parent, and `kill` reaches what the host starts
    while os.getppid() == parent:
        try:
            method, arguments = pipe.recv()
        except EOFError:
            return
        try:
            reply = getattr(host, method)(*arguments)
        except BaseException as error:  # `sys.exit` included
            reply = error if isinstance(error, Fault) else Fault.of(error)
        with suppress(OSError, ValueError):
            sys.stdout.flush()  # a kill would lose what the host printed
        pipe.send(reply)


class Remote:
    """Calls the methods of a copy of `host` in a process of its own."""

    def __init__(self, host: Any) -> None:
        self.pipe, far_end = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_serve, args=(host, far_end, os.getpid()))
        self._process.start()
        far_end.close()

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
            code = self._process.exitcode
            how = f"exit code {code}" if code >= 0 else f"signal {-code}"
            raise Fault("exited", f"its process ended with {how}") from None
        if isinstance(reply, Fault):
            raise reply
        return reply

    def kill(self) -> None:
        if self.alive:
            with suppress(AttributeError, OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.join()
            self.pipe.close()


class Workers:
    """Up to `count` copies of `host`, started as they are needed."""

    def __init__(self, host: Callable[[Any], Any], count: int) -> None:
        self._host = host
        self._count = count
        self._idle: list[Remote] = []
        self._busy: dict[Any, tuple[Remote, Any]] = {}

    def _finished(self) -> Iterator[tuple[Any, Any]]:
        for pipe in wait(list(self._busy)):
            worker, task = self._busy.pop(pipe)
            self._idle.append(worker)
            try:
                yield task, worker.receive()
            except Fault as fault:
                raise OSError(f"a worker {fault.kind}: {fault.cause}") from None

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Any]]:
        """Each task with `host(task)`, in the order that they finish."""
        for task in tasks:
            worker = self._idle.pop() if self._idle else Remote(self._host)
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
