"""A network's operations on short vectors, with which a layer's sums stay in registers.

Written as loops over records, LLVM stores each partial sum, as it cannot rule out overlap.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from ninecommon.engine.jit import generic
from ninecommon.engine.vectors import INDEX, Vector, repeated, shuffled
from ninecommon.engine.vectors import add as add
from ninecommon.engine.vectors import load_at as load_at
from ninecommon.engine.vectors import store_at as store_at
from ninecommon.engine.vectors import to_floats as to_floats

load: Callable[[Any], Any]
store: Callable[[Any, Any], None]
zeros_like: Callable[[Any], Any]
zeros: Callable[[int], Any]
add_product: Callable[[Any, Any, Any], Any]
where_positive: Callable[[Any, Any], Any]
total: Callable[[Any], Any]
_halves: Callable[[Any], tuple[Any, Any]]
_joined: Callable[[Any, Any], Any]


def _vector_in(record: Any) -> Vector:
    return Vector(record.typeof("values").dtype, record.typeof("values").nitems)


@intrinsic
def _load(typing_context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = context.get_value_type(signature.return_type)
        return builder.load(builder.bitcast(arguments[0], kind.as_pointer()), align=2)

    return _vector_in(record)(record), generate


@intrinsic
def _store(typing_context: Any, record: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        place, values = arguments
        builder.store(values, builder.bitcast(place, values.type.as_pointer()), align=2)

    return (numba.void(record, vector), generate) if vector == _vector_in(record) else None


@intrinsic
def _zeros(typing_context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_value_type(signature.return_type)(None)

    return _vector_in(record)(record), generate


@intrinsic(prefer_literal=True)
def _float_zeros(typing_context: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_value_type(signature.return_type)(None)

    if isinstance(count, numba.types.IntegerLiteral):
        return Vector(numba.float32, count.literal_value)(count), generate
    return None


@intrinsic
def _add_product(typing_context: Any, start: Any, vector: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        summed, values, scale = arguments
        if factor != vector:
            scale = repeated(builder, scale, vector.count)
        shape = ir.FunctionType(values.type, [values.type] * 3)
        name = f"llvm.fmuladd.v{vector.count}f32"
        function = cgutils.get_or_insert_function(builder.module, shape, name)
        return builder.call(function, [values, scale, summed])

    factor = vector if factor == vector else numba.float32
    return start(start, vector, factor), generate


@intrinsic
def _where_positive(typing_context: Any, test: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        compare = builder.fcmp_ordered if test.dtype == numba.float32 else builder.icmp_signed
        zeros = arguments[0].type(None)
        return builder.select(compare(">", arguments[0], zeros), arguments[1], zeros)

    return (vector(test, vector), generate) if test == vector else None


@intrinsic
def _total(typing_context: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (values,) = arguments
        while (half := values.type.count // 2) > 0:
            low, high = list(range(half)), list(range(half, 2 * half))
            values = builder.fadd(shuffled(builder, values, low), shuffled(builder, values, high))
        return builder.extract_element(values, INDEX(0))

    return numba.float32(vector), generate


@intrinsic
def _split(typing_context: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        halves = [shuffled(builder, arguments[0], [*range(n, n + half)]) for n in (0, half)]
        return context.make_tuple(builder, signature.return_type, halves)

    half = vector.count // 2
    return numba.types.UniTuple(Vector(vector.dtype, half), 2)(vector), generate


@intrinsic
def _join(typing_context: Any, low: Any, high: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.shuffle_vector(*arguments, ir.VectorType(INDEX, count)([*range(count)]))

    count = 2 * low.count
    return Vector(low.dtype, count)(low, low), generate


_halves, _joined = _split, _join
load, store, zeros_like = _load, _store, _zeros  # of a record whose one field is `values`
zeros = _float_zeros  # of a constant count
add_product = _add_product  # the first plus the second times the third, a vector or a number
where_positive = _where_positive  # the second where the first is above 0, and 0 elsewhere
total = _total


@generic
def relu(vector: Any) -> Any:
    return where_positive(vector, vector)


@generic
def dot(vector: Any, weights: Any) -> Any:
    return total(add_product(zeros_like(weights), vector, load(weights)))


@generic
def _add_every_other(start: Any, inputs: Any, weights: Any, first: int) -> Any:
    """Half the columns at a time, as WebAssembly's engines have too few registers for all."""
    low, high = _halves(start)
    for pair in range(len(inputs.values) // 2):
        index = numba.uintp(2 * pair + first)
        low = add_product(low, _halves(load(weights[index]))[0], inputs.values[index])
    for pair in range(len(inputs.values) // 2):
        index = numba.uintp(2 * pair + first)
        high = add_product(high, _halves(load(weights[index]))[1], inputs.values[index])
    return _joined(low, high)


@generic
def add_layer(start: Any, inputs: Any, weights: Any) -> Any:
    """`start` plus `inputs.values @ weights`, in two sums so that a CPU can overlap them."""
    even = _add_every_other(start, inputs, weights, 0)
    return add(even, _add_every_other(zeros_like(weights[0]), inputs, weights, 1))


@generic
def sum_of_rows(table: Any, rows: Any, first: int, end: int) -> Any:
    summed = zeros_like(table[0])
    for place in range(first, end):
        summed = add(summed, load(table[rows[numba.uintp(place)]]))
    return summed
