"""Calling a kernel without Numba's typing of the arguments, which for one game doubles its time."""

from collections.abc import Callable
from functools import cache
from typing import Any

from .engine.jit import Kernel


@cache
def direct(kernel: Kernel) -> Callable[..., Any]:
    """Nothing checks an array's type or layout, so give it only arrays that were made for it."""
    dispatcher: Any = kernel.compiled
    return dispatcher.get_overload(dispatcher.signatures[0])
