"""What only a GPU needs: CUDA graphs, and rollouts whose games stay on the device."""

import copy
import gc
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Generic, Protocol, TypeVar, cast

import torch
from torch import Tensor, nn

from ninelives_agents.training.rollout import Collector

Result = TypeVar("Result")
Inputs = Tensor | tuple["Inputs", ...] | None

PLAIN_CALLS = 2  # these compile kernels and allocate state, which a capture cannot
_STREAMS_IN_POOL = 32
_streams = weakref.WeakKeyDictionary[object, torch.cuda.Stream]()  # by live graph


def _tensors(inputs: Inputs) -> list[Tensor]:
    if isinstance(inputs, Tensor):
        return [inputs]
    return [tensor for part in inputs or () for tensor in _tensors(part)]


def _unshared_stream() -> torch.cuda.Stream:
    """A graph that is destroyed frees the cuBLAS workspace of the stream that it was captured on.

    Torch's new streams come round again from a small pool, so some may be taken.
    """
    for _ in range(_STREAMS_IN_POOL):
        if (stream := torch.cuda.Stream()) not in _streams.values():
            return stream
    raise RuntimeError("every CUDA stream has a graph")


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Destroying any graph aborts a capture, and a dead cycle may hold one."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Graphed(Generic[Result]):
    """Replays a function as one CUDA graph, so that Python does not launch its kernels one by one.

    Its inputs have fixed shapes, and its result is overwritten by the next call. The graph holds
    addresses, so whatever else the function reads must only change in place.
    """

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function = function
        self._calls = 0
        self._stream = _streams[self] = _unshared_stream()

    def _warm_up(self, *inputs: Inputs) -> Result:
        """On a side stream, as torch asks."""
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self._stream):
            result = self._function(*inputs)
        torch.cuda.current_stream().wait_stream(self._stream)
        return result

    def _capture(self, *inputs: Inputs) -> None:
        self._inputs, self._graph = copy.deepcopy(inputs), torch.cuda.CUDAGraph()
        with (
            _no_garbage_collection(),
            # NCCL's watchdog thread makes CUDA calls of its own meanwhile.
            torch.cuda.graph(self._graph, stream=self._stream, capture_error_mode="thread_local"),
        ):
            self._result = self._function(*self._inputs)  # recorded, not run

    def __call__(self, *inputs: Inputs) -> Result:
        self._calls += 1
        if self._calls <= PLAIN_CALLS:
            return self._warm_up(*inputs)
        if self._calls == PLAIN_CALLS + 1:
            self._capture(*inputs)
        for kept, given in zip(_tensors(self._inputs), _tensors(inputs), strict=True):
            kept.copy_(given)
        self._graph.replay()
        return self._result


def graphed_on(
    device: torch.device, function: Callable[..., Result], wanted: bool = True
) -> Callable[..., Result]:
    return Graphed(function) if wanted and device.type == "cuda" else function


class _GpuBatch(Protocol):
    def step(self, actions: Tensor, check: bool) -> None: ...


class GpuCollector(Collector):
    """For a batch on the GPU. After its first rollouts, it replays one CUDA graph."""

    graphs = True
    _rollout: Callable[[], None] | None = None

    def _advance(self, actions: Tensor) -> None:
        cast(_GpuBatch, self.batch).step(actions, check=False)  # `sample` gives only legal actions

    def _play(self, network: nn.Module, opponent: nn.Module) -> None:
        if not self._rollout:  # in a cycle, the graph and its memory would outlive the collector
            play = partial(Collector._play, weakref.proxy(self), network, opponent)
            self._rollout = Graphed(play) if self.graphs else play
        self._rollout()


def places_for_games(device: torch.device, asked: str) -> list[str]:
    """The devices that the games could be on, given that the network is on `device`."""
    if asked == "cuda" and device.type != "cuda":
        raise ValueError("games_on: the games can be on a GPU only when the network is")
    if asked == "auto" and device.type == "cuda":
        return ["cpu", str(device)]
    return [str(device) if asked == "cuda" else "cpu"]


def fastest(collectors: list[Collector], network: nn.Module, opponent: nn.Module) -> Collector:
    """All play the same games, so the choice changes nothing but speed."""

    def seconds(collector: Collector) -> float:
        start = collector.state_dict()
        for _ in range(PLAIN_CALLS + 2):  # all but the last compile or record
            started = time.perf_counter()
            collector.collect(network, opponent).done.sum().item()  # waits for the GPU
            elapsed = time.perf_counter() - started
        collector.load_state_dict(start)
        return elapsed

    return collectors[0] if len(collectors) == 1 else min(collectors, key=seconds)
