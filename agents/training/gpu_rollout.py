"""Rollouts that stay on the GPU, and the choice between them and games on the CPU."""

import time
from functools import partial
from importlib.util import find_spec
from typing import Any

import torch
from torch import Tensor, nn

from ninelives_agents.training.graphs import Graphed
from ninelives_agents.training.rollout import Collector


class GpuCollector(Collector):
    """For a batch on the GPU. After its first rollouts, it replays one CUDA graph."""

    batch: Any  # the game's CUDA batch, whose arrays are tensors
    _graph: Any = None

    def _advance(self, actions: Tensor) -> None:
        self.batch.step(actions, check=False)  # `sample` gives only legal actions

    def _play(self, learner: nn.Module, past: nn.Module) -> None:
        self._graph = self._graph or Graphed(partial(super()._play, learner, past))
        self._graph()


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
        for _ in range(4):  # all but the last compile or record
            started = time.perf_counter()
            collector.collect(learner, past).done.sum().item()  # waits for the GPU
            elapsed = time.perf_counter() - started
        collector.load_state_dict(start)
        return elapsed

    return collectors[0] if len(collectors) == 1 else min(collectors, key=seconds)
