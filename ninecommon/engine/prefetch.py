"""Asking the CPU for a record before it is needed. A batch does not fit in its near caches."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from .instructions import CACHE_LINE

PARTS = 4  # a CPU keeps only some 20 fetches going, so a record's are spread over other work
_FOR_WRITING, _KEEP_NEAR, _DATA = 1, 3, 1


def _fetch(builder: Any, start: Any, offset: Any) -> None:
    int32, pointer = ir.IntType(32), cgutils.voidptr_t
    kind = ir.FunctionType(ir.VoidType(), [pointer, int32, int32, int32])
    fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    address = builder.bitcast(builder.gep(start, [offset]), pointer)
    builder.call(fetch, [address, *map(int32, (_FOR_WRITING, _KEEP_NEAR, _DATA))])


@intrinsic(prefer_literal=True)
def prefetch(typing_context: Any, record: Any, words: Any, part: Any) -> Any:
    """`prefetch(record, words, part)`: start fetching one of the PARTS of a constant length."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        size = -(-2 * words.literal_value // (CACHE_LINE * PARTS)) * CACHE_LINE
        start, long = builder.bitcast(arguments[0], cgutils.voidptr_t), ir.IntType(64)
        skipped = builder.mul(arguments[2], long(size))
        for offset in range(0, size, CACHE_LINE):
            _fetch(builder, start, builder.add(skipped, long(offset)))

    return numba.void(record, words, numba.int64), generate


@intrinsic
def prefetch_at(typing_context: Any, array: Any, place: Any) -> Any:
    """`prefetch_at(array, place)`: start fetching one entry, which may be past the end."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(array)(context, builder, arguments[0]).data
        _fetch(builder, start, arguments[1])

    return numba.void(array, numba.int64), generate
