"""What only a GPU needs: CUDA graphs, and rollouts whose games stay on the device."""

import copy
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Generic, Protocol, TypeVar, cast

import torch
from torch import Tensor, nn

from ninelives_agents.training.rollout import Collector

Result = TypeVar("Result")
Inputs = Tensor | tuple["Inputs", ...] | None

_PLAIN_CALLS = 2  # these compile kernels and allocate state, which a capture cannot


def _tensors(inputs: Inputs) -> list[Tensor]:
    if isinstance(inputs, Tensor):
        return [inputs]
    return [tensor for part in inputs or () for tensor in _tensors(part)]


class Graphed(Generic[Result]):
    """Replays a function as one CUDA graph, so that Python does not launch its kernels one by one.

    Its inputs have fixed shapes, and its result is overwritten by the next call. The graph holds
    addresses, so whatever else the function reads must only change in place.
    """

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function = function
        self._calls = 0

    def __call__(self, *inputs: Inputs) -> Result:
        self._calls += 1
        if self._calls <= _PLAIN_CALLS:
            return self._function(*inputs)
        if self._calls == _PLAIN_CALLS + 1:
            self._inputs, self._graph = copy.deepcopy(inputs), torch.cuda.CUDAGraph()
            # NCCL's watchdog thread makes CUDA calls of its own meanwhile.
            with torch.cuda.graph(self._graph, capture_error_mode="thread_local"):
                self._result = self._function(*self._inputs)  # recorded, not run
        for kept, given in zip(_tensors(self._inputs), _tensors(inputs), strict=True):
            kept.copy_(given)
        self._graph.replay()
        return self._result


def graphed_on(device: torch.device, function: Callable[..., Result]) -> Callable[..., Result]:
    return Graphed(function) if device.type == "cuda" else function


class _GpuBatch(Protocol):
    def step(self, actions: Tensor, check: bool) -> None: ...


class GpuCollector(Collector):
    """For a batch on the GPU. After its first rollouts, it replays one CUDA graph."""

    _graph: Graphed[None] | None = None

    def _advance(self, actions: Tensor) -> None:
        cast(_GpuBatch, self.batch).step(actions, check=False)  # `sample` gives only legal actions

    def _play(self, network: nn.Module, opponent: nn.Module) -> None:
        self._graph = self._graph or Graphed(partial(super()._play, network, opponent))
        self._graph()


def places_for_games(device: torch.device, asked: str) -> list[str]:
    """The devices that the games could be on, given that the network is on `device`."""
    if asked == "cuda" and device.type != "cuda":
        raise ValueError("games_on: the games can be on a GPU only when the network is")
    if asked == "auto" and device.type == "cuda" and find_spec("numba_cuda"):
        return ["cpu", str(device)]
    return [str(device) if asked == "cuda" else "cpu"]


def fastest(collectors: list[Collector], network: nn.Module, opponent: nn.Module) -> Collector:
    """All play the same games, so the choice changes nothing but speed."""

    def seconds(collector: Collector) -> float:
        start = collector.state_dict()
        for _ in range(4):  # all but the last compile or record
            started = time.perf_counter()
            collector.collect(network, opponent).done.sum().item()  # waits for the GPU
            elapsed = time.perf_counter() - started
        collector.load_state_dict(start)
        return elapsed

    return collectors[0] if len(collectors) == 1 else min(collectors, key=seconds)
