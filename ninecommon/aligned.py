"""Arrays that start on a cache line. NumPy's need not, and a vector across two lines is slow."""

from math import prod

import numpy as np
from numpy.typing import DTypeLike

from .engine.instructions import CACHE_LINE


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """There is a line to spare at each end, which a vector's load may overrun."""
    size = prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + 3 * CACHE_LINE, np.uint8)
    start = CACHE_LINE + -room.ctypes.data % CACHE_LINE
    return room[start : start + size].view(dtype).reshape(shape)
