"""Asking the CPU for a record before it is needed. A batch does not fit in its near caches."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

_CACHE_LINE = 64
_FOR_WRITING, _KEEP_NEAR, _DATA = 1, 3, 1


@intrinsic
def prefetch(typing_context: Any, record: Any, words: Any) -> Any:
    """`prefetch(record, words)`: start fetching the first `words` words. It changes nothing."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        int32, pointer = ir.IntType(32), cgutils.voidptr_t
        kind = ir.FunctionType(ir.VoidType(), [pointer, int32, int32, int32])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        start, count = builder.bitcast(arguments[0], pointer), arguments[1]
        bounds = count.type(0), builder.add(count, count), count.type(_CACHE_LINE)
        with cgutils.for_range_slice(builder, *bounds) as (offset, _):
            hints = map(int32, (_FOR_WRITING, _KEEP_NEAR, _DATA))
            builder.call(fetch, [builder.gep(start, [offset]), *hints])

    return numba.void(record, numba.int64), generate
