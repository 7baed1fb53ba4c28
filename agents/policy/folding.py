"""Fixing one input of an ONNX model, so that the runtime computes what rests on it only once."""

from functools import lru_cache

import numpy as np

# Field numbers in onnx.proto. The base install has no `onnx` package to spell them.
_IR_VERSION, _GRAPH, _INITIALIZER = 1, 7, 5
_DIMS, _DATA_TYPE, _NAME, _RAW_DATA = 1, 2, 8, 9
_INT32 = 6
_IR_WITH_FIXED_INITIALIZERS = 3  # from 4 on, a caller may override one, which bars folding


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    return _varint(number << 3 | 2) + _varint(len(value)) + value


@lru_cache(maxsize=16)
def _shared(model: bytes) -> bytes:
    """Equal models become one object, so that a cache keyed on them need not compare bytes."""
    return model


def with_fixed_input(model: bytes, name: str, values: np.ndarray) -> bytes:
    """For an int32 input. Protobuf merges a message that is appended to another."""
    tensor = b"".join(_field(_DIMS, size) for size in values.shape) + _field(_DATA_TYPE, _INT32)
    tensor += _field(_NAME, name.encode()) + _field(_RAW_DATA, values.astype("<i4").tobytes())
    graph = _field(_GRAPH, _field(_INITIALIZER, tensor))
    return _shared(model + graph + _field(_IR_VERSION, _IR_WITH_FIXED_INITIALIZERS))
