"""The ranks under `torchrun`, and the threads of each."""

import atexit
import ctypes
import io
import os
import platform
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

import torch
from torch import Tensor, distributed

from ninecommon.console import complain
from ninelives_agents.core.machine import usable_cores
from ninelives_agents.training.speedups import PLAIN, Speedups

Item = TypeVar("Item")
Result = TypeVar("Result")

CPU = torch.device("cpu")
_MOST_THREADS = 2  # more would queue for the GIL; ranks have one each
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def keep_freed_memory() -> None:
    """Else glibc hands each large tensor back to the kernel, and the next one faults in anew."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        libc.mallopt(_M_TRIM_THRESHOLD, 256 << 20)


def pick_device(asked: str) -> torch.device:
    if asked == "cuda" and not torch.cuda.is_available():
        raise ValueError("device: torch finds no CUDA device")
    if asked == "cpu" or not torch.cuda.is_available():
        return CPU
    rank, gpus = int(os.environ.get("LOCAL_RANK", 0)), torch.cuda.device_count()
    ranks = max(rank + 1, int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    if ranks <= gpus:
        return torch.device("cuda", rank)
    reason = f"each of this machine's {ranks} ranks needs a GPU, and torch finds {gpus}"
    if asked == "cuda":
        raise ValueError(f"device: {reason}; give torchrun --nproc-per-node={gpus}")
    complain(f"warning: {reason}. Going on with device=cpu")
    return CPU


@contextmanager
def _in_contact() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:  # gloo has no narrower kind
        raise ConnectionError(
            "another rank has stopped, or was silent for `rank_timeout`. If the run had begun, "
            f"start all ranks again with resume=DIR.\n{str(error).splitlines()[0]}"
        ) from error


def on_every_rank(own: Item) -> list[Item]:
    """What each gave, for all to see."""
    if not distributed.is_initialized():
        return [own]
    given = [own] * distributed.get_world_size()
    with _in_contact():
        distributed.all_gather_object(given, own)
    return given


class Ranks:
    """As this rank sees them. Its threads have a core each, which beats splitting small ops."""

    def __init__(
        self, device: torch.device, threads: int | None, speedups: Speedups = PLAIN
    ) -> None:
        self.device, self.speedups = device, speedups
        self.rank = distributed.get_rank() if distributed.is_initialized() else 0
        self.world_size = distributed.get_world_size() if distributed.is_initialized() else 1
        self.is_main = self.rank == 0  # which writes the logs and checkpoints
        self.cores = max(1, len(usable_cores()) // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
        self.threads = (threads or min(self.cores, _MOST_THREADS)) if device.type == "cpu" else 1
        self._helpers = ThreadPoolExecutor(
            self.threads, initializer=torch.set_num_threads, initargs=(1,)
        )
        torch.set_num_threads(1)
        keep_freed_memory()
        self._gpus = None  # the group for gradients on GPUs. All else goes by gloo.
        if device.type == "cuda":
            torch.cuda.set_device(device)
            torch.set_float32_matmul_precision("high")
            self._gpus = distributed.new_group(backend="nccl") if self.world_size > 1 else None

    def in_threads(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        jobs = [self._helpers.submit(work, item) for item in items[1:]]
        return [work(items[0]), *(job.result() for job in jobs)]

    def _summed(self, values: Tensor) -> Tensor:
        if self.world_size > 1:
            with _in_contact():
                distributed.all_reduce(values, group=self._gpus if values.is_cuda else None)
        return values

    def mean(self, by_thread: list[Tensor]) -> Tensor:
        """Over the threads of all ranks."""
        return self._summed(torch.stack(by_thread).mean(0)) / self.world_size

    def totals(self, *numbers: float) -> list[float]:
        return self._summed(torch.tensor(numbers, dtype=torch.float64)).tolist()

    def gather(self, own: Any) -> list[Any]:
        """Every rank's, for the main rank. Sent as `torch.save` bytes, as uint64 won't pickle."""
        if self.world_size == 1:
            return [own]
        packed = io.BytesIO()
        torch.save(own, packed)
        gathered: Any = [None] * self.world_size if self.is_main else None
        with _in_contact():
            distributed.gather_object(packed.getvalue(), gathered)
        return [torch.load(io.BytesIO(each), weights_only=True) for each in gathered or ()]


def join_ranks(seconds: float) -> None:
    """Once, if `torchrun` started this process. A rank waits that long for another."""
    if int(os.environ.get("WORLD_SIZE", 1)) > 1 and not distributed.is_initialized():
        with _in_contact():
            distributed.init_process_group("gloo", timeout=timedelta(seconds=seconds))
        atexit.register(distributed.destroy_process_group)
