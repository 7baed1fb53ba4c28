"""Operations on records and bit sets that are one or a few machine instructions.

Written as loops, LLVM cannot tell that two records do not overlap, and Numba compiles the loop
again for each kind of record.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

_WORD, _BYTE, _BIT = ir.IntType(16), ir.IntType(8), ir.IntType(1)
_WORDS_AT_ONCE = 16

copy_record: Callable[[Any, Any], None]
swap_records: Callable[[Any, Any], None]
clear_record: Callable[[Any], None]
count_bits: Callable[[int], int]
spread_bits: Callable[[Any, Any], None]


def _at(builder: Any, record: Any, offset: int, kind: Any) -> Any:
    start = builder.bitcast(record, _BYTE.as_pointer())
    return builder.bitcast(builder.gep(start, [ir.IntType(64)(offset)]), kind.as_pointer())


def _pieces(record_type: Any) -> Iterator[tuple[int, Any]]:
    """The offsets and vector types that cover a record. Each is a power of two long."""
    word, words = 0, record_type.size // 2
    while word < words:
        length = min(_WORDS_AT_ONCE, 1 << (words - word).bit_length() - 1)
        yield 2 * word, ir.VectorType(_WORD, length) if length > 1 else _WORD
        word += length


def _moving(swapping: bool) -> Any:
    @intrinsic
    def move(typing_context: Any, target: Any, source: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            for offset, kind in _pieces(target):
                to, origin = (_at(builder, record, offset, kind) for record in arguments)
                moved = builder.load(origin, align=2)
                if swapping:
                    builder.store(builder.load(to, align=2), origin, align=2)
                builder.store(moved, to, align=2)

        return (numba.void(target, source), generate) if target == source else None

    return move


@intrinsic
def _clear(typing_context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for offset, kind in _pieces(record):
            builder.store(kind(None), _at(builder, arguments[0], offset, kind), align=2)

    return numba.void(record), generate


@intrinsic
def _count(typing_context: Any, members: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        low = builder.trunc(arguments[0], ir.IntType(32))
        return builder.zext(builder.ctpop(low), ir.IntType(64))

    return numba.int64(numba.int64), generate


@intrinsic
def _spread(typing_context: Any, bits: Any, flags: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        long, kind = ir.IntType(64), ir.VectorType(_BYTE, 32)
        for start in range(0, flags.size, 32):
            first = min(start, flags.size - 32)  # the last piece overlaps, to be as wide
            word = builder.load(_at(builder, arguments[0], first // 32 * 4, long), align=4)
            word = builder.trunc(builder.lshr(word, long(first % 32)), ir.IntType(32))
            spread = builder.zext(builder.bitcast(word, ir.VectorType(_BIT, 32)), kind)
            builder.store(spread, _at(builder, arguments[1], first, kind), align=1)

    return numba.void(bits, flags), generate


copy_record, swap_records = _moving(swapping=False), _moving(swapping=True)
clear_record = _clear
count_bits = _count  # of the low 32
spread_bits = _spread  # a byte of the second record for each bit of the first, of 32 or more
