"""A GPU made of the CPU, on which our code takes the branches that it would on a real one."""

import itertools
import signal
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from learners import tiny_options
from ninelives_agents.core.games import game_package
from ninelives_agents.training.gpu_trial import GpuTrial
from ninelives_agents.training.methods import method_of
from ninelives_agents.training.model_choice import ModelChoice
from ninelives_agents.training.ranks import Ranks
from ninelives_agents.training.speedups import speedups_asked
from ninelives_env import cuda_batch

GPU = torch.device("cuda", 0)


class StandInGraph(TorchDispatchMode):
    """Like a real one, its capture changes no tensor, and it replays operations on the very
    tensors that it saw, and no Python.
    """

    capturing = None

    def __init__(self):
        super().__init__()
        self.calls = []

    def __enter__(self):
        StandInGraph.capturing = self
        return super().__enter__()

    def __exit__(self, *error):
        StandInGraph.capturing = None
        return super().__exit__(*error)

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        call = partial(operation, *args, **kwargs or {})
        if operation.is_view or operation.namespace == "profiler":
            return call()
        if operation.overloadpacket.__name__.endswith("_"):
            self.calls.append(call)
            return args[0] if torch.is_tensor(args[0]) else None
        result = call()
        is_listing = operation.overloadpacket is torch.ops.aten.nonzero
        assert torch.is_tensor(result), f"{operation} waits for the host"
        assert not is_listing, f"{operation} waits for the host"
        self.calls.append(lambda: result.detach().copy_(call()))
        return result

    @torch.no_grad()
    def replay(self):
        for call in self.calls:
            call()


@dataclass(frozen=True)
class StandInStream:
    number: int

    def wait_stream(self, other):
        pass


class StandInGpu:
    """Keeps a CUDA batch's tensors on the CPU, and calls each kernel for one game at a time."""

    def __init__(self, name):
        self.device = torch.device("cpu")

    def view(self, tensor, dtype):
        return tensor.numpy().reshape(-1).view(dtype) if dtype.names else tensor.numpy()

    def launch(self, kernel, games, *arguments):
        if StandInGraph.capturing:
            return StandInGraph.capturing.calls.append(
                partial(self.launch, kernel, games, *arguments)
            )
        for game in reversed(range(games)):
            kernel(*arguments, game, game + 1)


def stand_in_graphs(patch):
    """Streams come round again after 32, as torch's do."""

    def capture(graph, stream, capture_error_mode):
        graph.stream = stream
        return graph

    streams = itertools.cycle(map(StandInStream, range(32)))
    patch.setattr(torch.cuda, "CUDAGraph", StandInGraph)
    patch.setattr(torch.cuda, "graph", capture)
    patch.setattr(torch.cuda, "Stream", lambda: next(streams))
    patch.setattr(torch.cuda, "current_stream", lambda: StandInStream(-1))
    patch.setattr(torch.cuda, "stream", nullcontext)


def _on_the_cpu(function):
    def moved(value):
        is_gpu = isinstance(value, str | torch.device) and str(value).startswith("cuda")
        return "cpu" if is_gpu else value

    def call(*arguments, pin_memory=False, **options):
        return function(*map(moved, arguments), **{k: moved(v) for k, v in options.items()})

    return call


def stand_in_gpu(patch, count=1, capability=(9, 0)):
    """Every tensor then claims to be on a GPU."""
    stand_in_graphs(patch)
    patch.setattr(cuda_batch, "Gpu", StandInGpu)
    patch.setattr(torch.cuda, "is_available", lambda: True)
    patch.setattr(torch.cuda, "device_count", lambda: count)
    patch.setattr(torch.cuda, "get_device_capability", lambda device: capability)
    patch.setattr(torch.cuda, "set_device", lambda device: None)
    patch.setattr(torch, "set_float32_matmul_precision", lambda precision: None)
    patch.setattr(torch.Tensor, "is_cpu", False, raising=False)
    patch.setattr(torch.Tensor, "is_cuda", True, raising=False)
    patch.setattr(torch.nn.Module, "to", _on_the_cpu(torch.nn.Module.to))
    patch.setattr(torch.Tensor, "to", _on_the_cpu(torch.Tensor.to))
    for name in ("tensor", "as_tensor", "zeros", "autocast"):
        patch.setattr(torch, name, _on_the_cpu(getattr(torch, name)))


def trial_of(*overrides, kind=GpuTrial, resumed=None):
    """Of a tiny run."""
    options = tiny_options("ppo.steps=4", "variation.cards=20", "device=auto", *overrides)
    return kind(options, game_package(options.game.name).load_cards(), ModelChoice(), resumed)


def gpu_learner(*overrides):
    trial = trial_of(*overrides)
    ranks = Ranks(GPU, trial.options.threads, speedups_asked(trial.options, GPU))
    return method_of(trial.options).learner(trial.options, trial.pool, ranks, None, trial.choice)


class CrashingTrial(GpuTrial):
    """For the process that a trial runs in. It dies if asked for graphs."""

    def run(self, device, speedups):
        if speedups.graphs:
            signal.raise_signal(signal.SIGKILL)
        with pytest.MonkeyPatch.context() as patch:
            stand_in_gpu(patch)
            return super().run(device, speedups)
