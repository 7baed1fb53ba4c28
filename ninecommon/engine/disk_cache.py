"""Numba's cache of compiled code, made to survive a damaged file and a full disk."""

import pickle
import sys
import zlib
from functools import cache
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


@cache
def print_once(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Checksummed:
    """A mixin for a cache's `_impl_class`, as damaged machine code would crash the process."""

    dumps = staticmethod(dumps)

    def reduce(self, result: Any) -> tuple[int, bytes]:
        content = self.dumps(super().reduce(result))  # type: ignore[misc]
        return zlib.crc32(content), content

    def rebuild(self, target_context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, content = stored
        if zlib.crc32(content) != checksum:
            raise ValueError("the compiled code is damaged")
        return super().rebuild(target_context, pickle.loads(content))  # type: ignore[misc]


class _Results(Checksummed, CompileResultCacheImpl):
    pass


class DiskCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is not kept."""

    _impl_class = _Results

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(signature, target_context)
        except Exception:  # a damaged pickle can raise anything
            try:
                self.flush()
            except OSError as error:
                self._give_up(error)
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            super().save_overload(signature, result)
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.disable()
        print_once(
            f"The compiled rules cannot be kept in {self.cache_path!r}: {error.strerror}. "
            "Set NUMBA_CACHE_DIR to keep them elsewhere."
        )
