"""numba-cuda's cache of kernels, made to survive a damaged file and a full disk."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba.cuda.dispatcher import CUDACache, CUDACacheImpl
from numba.cuda.serialize import dumps

from ninecommon.engine.disk_cache import Checksummed, print_once

NOT_KEPT = "The rules compiled for the GPU cannot be kept: set NUMBA_CACHE_DIR."


class _Kernels(Checksummed, CUDACacheImpl):
    dumps = staticmethod(dumps)


class KernelCache(CUDACache):
    """Its files are named for `function`. It calls `on_miss` before a kernel is compiled."""

    _impl_class = _Kernels

    def __init__(self, function: Callable[..., None], on_miss: Callable[[], None]) -> None:
        super().__init__(function)
        self._on_miss = on_miss

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            if (kernel := super().load_overload(signature, target_context)) is not None:
                return kernel
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
        self._on_miss()
        return None

    def save_overload(self, signature: Any, kernel: Any) -> None:
        try:
            super().save_overload(signature, kernel)
        except Exception:  # a full disk, or a damaged index that could not be cleared
            print_once(NOT_KEPT)
