"""The ranks under `torchrun`, and the threads of each."""

import ctypes
import io
import os
import platform
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import torch
from torch import Tensor, distributed

from ninelives_agents.core.machine import usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 2  # more would queue for the GIL; ranks have one each
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def _keep_freed_memory() -> None:
    """Else glibc hands each large tensor back to the kernel, and the next one faults in anew."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        libc.mallopt(_M_TRIM_THRESHOLD, 256 << 20)


def pick_device(asked: str) -> torch.device:
    if asked == "cuda" and not torch.cuda.is_available():
        raise ValueError("device: torch finds no CUDA device")
    if asked == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))


class Ranks:
    """As this rank sees them. Its threads have a core each, which beats splitting small ops."""

    def __init__(self, device: torch.device, threads: int | None) -> None:
        self.device = device
        self.rank = distributed.get_rank() if distributed.is_initialized() else 0
        self.world_size = distributed.get_world_size() if distributed.is_initialized() else 1
        self.is_main = self.rank == 0  # which writes the logs and checkpoints
        self.cores = max(1, len(usable_cores()) // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
        self.threads = (threads or min(self.cores, _MOST_THREADS)) if device.type == "cpu" else 1
        self._helpers = ThreadPoolExecutor(
            self.threads, initializer=torch.set_num_threads, initargs=(1,)
        )
        torch.set_num_threads(1)
        _keep_freed_memory()

    def in_threads(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        jobs = [self._helpers.submit(work, item) for item in items[1:]]
        return [work(items[0]), *(job.result() for job in jobs)]

    def _summed(self, values: Tensor) -> Tensor:
        if self.world_size > 1:
            distributed.all_reduce(values)
        return values

    def mean(self, by_thread: list[Tensor]) -> Tensor:
        """Over the threads of all ranks."""
        return self._summed(torch.stack(by_thread).mean(0)) / self.world_size

    def totals(self, *numbers: float) -> list[float]:
        return self._summed(torch.tensor(numbers, dtype=torch.float64, device=self.device)).tolist()

    def gather(self, own: Any) -> list[Any]:
        """Every rank's, for the main rank. Sent as `torch.save` bytes, as uint64 won't pickle."""
        if self.world_size == 1:
            return [own]
        packed = io.BytesIO()
        torch.save(own, packed)
        gathered: Any = [None] * self.world_size if self.is_main else None
        distributed.gather_object(packed.getvalue(), gathered)
        return [torch.load(io.BytesIO(each), weights_only=True) for each in gathered or ()]


@contextmanager
def joined_ranks(device: torch.device) -> Iterator[None]:
    """Join the other processes, if `torchrun` started this one."""
    if device.type == "cuda":
        torch.cuda.set_device(device)
        torch.set_float32_matmul_precision("high")
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield
        return
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield
    finally:
        distributed.destroy_process_group()
