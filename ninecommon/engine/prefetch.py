"""Asking the CPU for a record before it is needed. A batch does not fit in its near caches."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from .instructions import CACHE_LINE

_FOR_WRITING, _KEEP_NEAR, _DATA = 1, 3, 1


@intrinsic(prefer_literal=True)
def prefetch(typing_context: Any, record: Any, words: Any) -> Any:
    """`prefetch(record, words)`: start fetching a constant number of words. It changes nothing."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        int32, pointer = ir.IntType(32), cgutils.voidptr_t
        kind = ir.FunctionType(ir.VoidType(), [pointer, int32, int32, int32])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        start = builder.bitcast(arguments[0], pointer)
        for offset in map(int32, range(0, 2 * words.literal_value, CACHE_LINE)):
            hints = map(int32, (_FOR_WRITING, _KEEP_NEAR, _DATA))
            builder.call(fetch, [builder.gep(start, [offset]), *hints])

    return numba.void(record, words), generate
