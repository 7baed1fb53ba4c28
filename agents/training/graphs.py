"""Replaying a function as one CUDA graph, so that Python does not launch its kernels one by one."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

_PLAIN_CALLS = 2  # these compile kernels and allocate state, which a capture cannot


class Graphed:
    """A function of tensors of fixed shapes, whose result is overwritten by the next call.

    The graph holds addresses, so whatever else the function reads must only change in place.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._calls = 0
        self._graph: Any = None
        self._inputs: list[Tensor] = []
        self._result: Any = None

    def __call__(self, *inputs: Tensor) -> Any:
        self._calls += 1
        if self._calls <= _PLAIN_CALLS:
            return self._function(*inputs)
        if self._graph is None:
            self._inputs = [given.clone() for given in inputs]
            self._graph = torch.cuda.CUDAGraph()
            # NCCL's watchdog thread makes CUDA calls of its own meanwhile.
            with torch.cuda.graph(self._graph, capture_error_mode="thread_local"):
                self._result = self._function(*self._inputs)  # recorded, not run
        for kept, given in zip(self._inputs, inputs, strict=True):
            kept.copy_(given)
        self._graph.replay()
        return self._result


def graphed_on(device: torch.device, function: Callable[..., Any]) -> Callable[..., Any]:
    return Graphed(function) if device.type == "cuda" else function
