"""Settling, before a run starts, how much of the GPU it can trust."""

from collections.abc import Callable
from functools import cache, partial

import torch

from ninecommon.console import complain, say
from ninelives_agents.core.processes import Fault, Remote
from ninelives_agents.training.gpu_trial import GpuTrial
from ninelives_agents.training.ranks import CPU, Ranks, on_every_rank, pick_device
from ninelives_agents.training.speedups import PLAIN, Speedups, speedups_asked

_TRIAL_SECONDS = 300  # with compiling


def _fault_in(trial: GpuTrial, device: torch.device, speedups: Speedups) -> str | None:
    """Each has a process of its own, as CUDA does not recover from a bad address or capture."""
    remote = Remote(trial)
    try:
        error = remote.call("run", device, speedups, seconds=_TRIAL_SECONDS)
    except Fault as fault:
        return fault.cause
    finally:
        remote.kill()
    if error:
        raise ValueError(error)
    return None


def speedups_that_pass(
    asked: Speedups, fault_in: Callable[[Speedups], str | None]
) -> Speedups | None:
    """All at once, or else added one by one. None if the GPU fails without any."""
    fault_in = cache(fault_in)
    if not fault_in(asked):
        return asked
    if fault := fault_in(PLAIN):
        complain(f"warning: the GPU failed its check: {fault}")
        return None
    kept = PLAIN
    for name, value in asked._asdict().items():
        if fault := fault_in(more := kept._replace(**{name: value})):
            failed, instead = more.option(name), kept.option(name)
            complain(f"warning: {failed} failed its check: {fault}. Going on with {instead}")
        else:
            kept = more
    return kept


def checked_ranks(trial: GpuTrial) -> Ranks:
    """On a GPU only if every rank is, as their weights must stay equal."""
    options = trial.options
    device = pick_device(options.device)
    speedups: Speedups | None = speedups_asked(options, device)
    if speedups and device.type == "cuda" and options.check_gpu:
        say(f"Checking {device} against the CPU (check_gpu=false skips this)")
        speedups = speedups_that_pass(speedups, partial(_fault_in, trial, device))
    usable = on_every_rank(device.type == "cuda" and speedups is not None)
    if speedups and (all(usable) or device == CPU):
        if device != CPU:
            say(f"Using {' '.join(map(speedups.option, speedups._fields))}")
        return Ranks(device, options.threads, speedups)
    reason = (
        f"rank {usable.index(False)} has no GPU that works" if speedups else "the GPU does not work"
    )
    if options.device == "cuda":
        raise ValueError(f"device: {reason}; device=auto would train on the CPU")
    complain(f"warning: {reason}. Going on with device=cpu")
    return Ranks(CPU, options.threads)
