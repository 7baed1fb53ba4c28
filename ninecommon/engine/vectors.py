"""Short vectors as values in compiled code, and moving them in and out of arrays. Not for CUDA.

Nothing here checks bounds. A place counts entries from the start of a contiguous array.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, models, register_model

load_at: Callable[[Any, int, Any], Any]
store_at: Callable[[Any, int, Any], None]
stream_at: Callable[[Any, int, Any], None]
end_streaming: Callable[[], None]
add: Callable[[Any, Any], Any]
divide: Callable[[Any, Any], Any]
keep_bits: Callable[[Any, Any], Any]
clip: Callable[[Any, float], Any]
splice: Callable[[Any, Any, int], Any]
to_floats: Callable[[Any], Any]

INDEX = ir.IntType(32)
_WHOLE_MANTISSA = 1.5 * 2**23  # for 2**22 either side of it, float32s are 1 apart


class Vector(numba.types.Type):
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Vector({dtype}, {count})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.count))


def shuffled(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INDEX, len(places))(places))


def repeated(builder: Any, number: Any, count: int) -> Any:
    alone = builder.insert_element(ir.VectorType(number.type, count)(None), number, INDEX(0))
    return shuffled(builder, alone, [0] * count)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(start, [arguments[1]]), kind.as_pointer())


@intrinsic(prefer_literal=True)
def _load_at(typing_context: Any, array: Any, place: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, signature, arguments, kind), align=1)

    if array.layout != "C" or not isinstance(count, Vector | numba.types.IntegerLiteral):
        return None
    length = count.count if isinstance(count, Vector) else count.literal_value
    return Vector(array.dtype, length)(array, numba.int64, count), generate


def _storing(streamed: bool) -> Any:
    @intrinsic
    def store(typing_context: Any, array: Any, place: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            address = _address(context, builder, signature, arguments, arguments[2].type)
            stored = builder.store(arguments[2], address, align=1)
            if streamed:
                stored.align = vector.count * vector.dtype.bitwidth // 8
                stored.set_metadata("nontemporal", builder.module.add_metadata([INDEX(1)]))

        fits = array.layout == "C" and array.dtype == vector.dtype
        return (numba.void(array, numba.int64, vector), generate) if fits else None

    return store


@intrinsic
def _fence(typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.fence("seq_cst")

    return numba.void(), generate


@intrinsic
def _add(typing_context: Any, left: Any, right: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return (builder.fadd if left.dtype == numba.float32 else builder.add)(*arguments)

    return (left(left, right), generate) if left == right else None


@intrinsic
def _divide(typing_context: Any, vector: Any, divisor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, by = arguments
        return builder.fdiv(values, by if is_vector else repeated(builder, by, vector.count))

    is_vector = divisor == vector
    return vector(vector, vector if is_vector else numba.float32), generate


@intrinsic
def _keep_bits(typing_context: Any, vector: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.and_(*arguments)

    return (vector(vector, bits), generate) if vector == bits else None


@intrinsic
def _clip(typing_context: Any, vector: Any, limit: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, most = arguments[0], repeated(builder, arguments[1], vector.count)
        for within, bound in (("<", most), (">", builder.fneg(most))):
            values = builder.select(builder.fcmp_ordered(within, values, bound), values, bound)
        return values

    return vector(vector, numba.float32), generate


@intrinsic
def _splice(typing_context: Any, head: Any, tail: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        places = ir.VectorType(INDEX, head.count)(list(range(head.count)))
        is_head = builder.icmp_signed("<", places, repeated(builder, arguments[2], head.count))
        return builder.select(is_head, *arguments[:2])

    return (head(head, tail, numba.int32), generate) if head == tail else None


@intrinsic
def _to_floats(typing_context: Any, vector: Any) -> Any:
    """Adds each to a float's mantissa, as LLVM would convert them one by one in WebAssembly."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        floats, wide = context.get_value_type(signature.return_type), ir.VectorType(INDEX, count)
        bias = floats([_WHOLE_MANTISSA] * count)
        summed = builder.add(builder.sext(arguments[0], wide), builder.bitcast(bias, wide))
        return builder.fsub(builder.bitcast(summed, floats), bias)

    count = vector.count
    return (Vector(numba.float32, count)(vector), generate) if vector.dtype == numba.int16 else None


load_at = _load_at  # from an array and a place, as many entries as a constant or a vector says
store_at = _storing(streamed=False)
stream_at = _storing(streamed=True)  # past the caches, at an address that the vector's size divides
end_streaming = _fence  # only then can other threads see what was streamed
add = _add
divide = _divide  # floats, by a vector or a number
keep_bits = _keep_bits
clip = _clip  # to a limit either side of 0
splice = _splice  # so many entries of the first vector, and the rest of the second
to_floats = _to_floats  # from int16
