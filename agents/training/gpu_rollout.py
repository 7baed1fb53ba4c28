"""Rollouts that stay on the GPU, and the choice between them and games on the CPU."""

import time
from importlib.util import find_spec
from typing import Any

import torch
from torch import Tensor, nn

from ninelives_agents.training.rollout import Collector


class GpuCollector(Collector):
    """For a batch on the GPU. From the second rollout on, it replays one CUDA graph.

    The graph holds addresses, so weights and game states must only ever change in place.
    """

    _graph: Any = None

    def _advance(self, actions: Tensor) -> None:
        self.batch.step(actions, check=False)  # `sample` gives only legal actions

    def _play(self, learner: nn.Module, past: nn.Module) -> None:
        if self._graph is not None:
            return self._graph.replay()
        super()._play(learner, past)  # compiles the kernels, which a capture cannot
        self._graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self._graph):
            super()._play(learner, past)  # recorded, not run


def places_for_games(device: torch.device, asked: str) -> list[str]:
    """The devices that the games could be on, given that the network is on `device`."""
    if asked == "cuda" and device.type != "cuda":
        raise ValueError("games_on: the games can be on a GPU only when the network is")
    if asked == "auto" and device.type == "cuda" and find_spec("numba_cuda"):
        return ["cpu", str(device)]
    return [str(device) if asked == "cuda" else "cpu"]


def fastest(collectors: list[Collector], learner: nn.Module, past: nn.Module) -> Collector:
    """All play the same games, so the choice changes nothing but speed."""

    def seconds(collector: Collector) -> float:
        start = collector.state_dict()
        for _ in range(2):  # the first is a warm-up
            started = time.perf_counter()
            collector.collect(learner, past).done.sum().item()  # waits for the GPU
            elapsed = time.perf_counter() - started
        collector.load_state_dict(start)
        return elapsed

    return collectors[0] if len(collectors) == 1 else min(collectors, key=seconds)
