"""Operations on records and bit sets that are one or a few machine instructions.

Written as loops, LLVM cannot tell that two records do not overlap, and Numba compiles the loop
again for each kind of record.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

_WORD, _BYTE, _BIT = ir.IntType(16), ir.IntType(8), ir.IntType(1)
WORDS_AT_ONCE = 16
CACHE_LINE = 64

copy_record: Callable[[Any, Any], None]
swap_records: Callable[[Any, Any], None]
copy_words_if: Callable[[Any, Any, int, int], None]
copy_words: Callable[[Any, Any, int, int], None]
clear_record: Callable[[Any], None]
rarely: Callable[[Any], bool]
count_bits: Callable[[int], int]
spread_bits: Callable[[Any, Any], None]
scratch_record: Callable[[Any], Any]
as_record: Callable[[Any, Any], Any]


def _at(builder: Any, record: Any, offset: int, kind: Any) -> Any:
    start = builder.bitcast(record, _BYTE.as_pointer())
    return builder.bitcast(builder.gep(start, [ir.IntType(64)(offset)]), kind.as_pointer())


def _pieces(word: int, words: int) -> Iterator[tuple[int, Any]]:
    """The offsets and vector types that cover a range of words. Each is a power of two long."""
    while word < words:
        length = min(WORDS_AT_ONCE, 1 << (words - word).bit_length() - 1)
        yield 2 * word, ir.VectorType(_WORD, length) if length > 1 else _WORD
        word += length


def _overlapping_pieces(word: int, words: int) -> list[tuple[int, Any]]:
    """As few as can be, for work that may be done twice."""
    pieces = list(_pieces(word, words))
    whole = (words - word) // WORDS_AT_ONCE
    if whole and len(pieces) > whole + 1:
        pieces[whole:] = _pieces(words - WORDS_AT_ONCE, words)
    return pieces


def _moving(swapping: bool) -> Any:
    @intrinsic
    def move(typing_context: Any, target: Any, source: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            for offset, kind in (_pieces if swapping else _overlapping_pieces)(0, target.size // 2):
                to, origin = (_at(builder, record, offset, kind) for record in arguments)
                moved = builder.load(origin, align=2)
                if swapping:
                    builder.store(builder.load(to, align=2), origin, align=2)
                builder.store(moved, to, align=2)

        return (numba.void(target, source), generate) if target == source else None

    return move


@intrinsic(prefer_literal=True)
def _copy_words(typing_context: Any, target: Any, source: Any, first: Any, end: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for offset, kind in _overlapping_pieces(first.literal_value, end.literal_value):
            to, origin = (_at(builder, record, offset, kind) for record in arguments[:2])
            builder.store(builder.load(origin, align=2), to, align=2)

    is_constant = all(isinstance(bound, numba.types.IntegerLiteral) for bound in (first, end))
    return (numba.void(target, source, first, end), generate) if is_constant else None


@intrinsic(prefer_literal=True)
def _copy_words_if(typing_context: Any, target: Any, source: Any, end: Any, flag: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.IntType(16 * end.literal_value)
        to, origin = (_at(builder, record, 0, kind) for record in arguments[:2])
        kept = builder.mul(builder.load(origin, align=2), builder.zext(arguments[3], kind))
        builder.store(kept, to, align=2)

    is_constant = isinstance(end, numba.types.IntegerLiteral)
    return (numba.void(target, source, end, numba.int16), generate) if is_constant else None


@intrinsic
def _clear(typing_context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for offset, kind in _pieces(0, record.size // 2):
            builder.store(kind(None), _at(builder, arguments[0], offset, kind), align=2)

    return numba.void(record), generate


@intrinsic
def _count(typing_context: Any, members: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        low = builder.trunc(arguments[0], ir.IntType(32))
        return builder.zext(builder.ctpop(low), ir.IntType(64))

    return numba.int64(numba.int64), generate


@intrinsic
def _rarely(typing_context: Any, condition: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_BIT, [_BIT, _BIT])
        expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
        return builder.call(expect, [arguments[0], _BIT(0)])

    return numba.boolean(numba.boolean), generate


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


@intrinsic
def _scratch(typing_context: Any, records: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        room = cgutils.alloca_once(builder, ir.ArrayType(_BYTE, records.dtype.size))
        room.align = CACHE_LINE
        return builder.bitcast(room, context.get_value_type(records.dtype))

    return records.dtype(records), generate


@intrinsic
def _as_record(typing_context: Any, words: Any, like: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(words)(context, builder, arguments[0]).data
        return builder.bitcast(start, context.get_value_type(like))

    return like(words, like), generate


scratch_record = _scratch  # one more of an array's kind, on the kernel's stack and not yet cleared
as_record = _as_record  # a row of words, which may hold only the start of the record
copy_record, swap_records = _moving(swapping=False), _moving(swapping=True)
copy_words = _copy_words  # from one constant offset up to another
copy_words_if = _copy_words_if  # up to a constant offset if the flag is 1, and zeros if it is 0
clear_record = _clear
rarely = _rarely  # a condition, with the advice to lay the code out for its being false
count_bits = _count  # of the low 32
spread_bits = _spread  # a byte of the second record for each bit of the first, of 32 or more
