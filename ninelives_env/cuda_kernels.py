"""The batch kernels, compiled again for CUDA with one thread a game. There is no second engine."""

from collections.abc import Callable
from dis import get_instructions
from functools import cache
from types import FunctionType
from typing import Any

from numba import cuda
from numba.core.dispatcher import Dispatcher

from ninecommon.engine.jit import signature_of
from ninecommon.engine.spelling import spell_out

from .engine import batch_kernels

_THREADS_PER_BLOCK = 64


@cuda.jit(device=True)
def _no_prefetch(record: Any, words: int) -> None:
    """A GPU hides the wait for memory by running other games."""


@cache
def _device_function(function: Any) -> Any:
    """The same code and signature, with each rule that it names swapped for its device twin."""
    names = dict(function.__globals__)
    for name in (op.argval for op in get_instructions(function) if op.opname == "LOAD_GLOBAL"):
        if isinstance(names.get(name), Dispatcher):
            names[name] = _device_function(names[name].py_func)
    names["prefetch"] = _no_prefetch
    twin = FunctionType(function.__code__, names, function.__name__)
    return cuda.jit(signature_of(function), device=True)(twin)


def one_thread_a_game(kernel: Any) -> Callable[..., None]:
    """A CUDA kernel that takes the number of games, and a tuple of all but `first` and `end`."""
    run = _device_function(kernel.py_func)

    def each_game(games: int, arguments: Any) -> None:
        game = cuda.grid(1)
        if game < games:
            run(*(arguments + (game, game + 1)))  # noqa: RUF005 - Numba takes one star

    return each_game


KERNELS = (
    batch_kernels.step_games,
    batch_kernels.observe_games,
    batch_kernels.screen_actions,
    batch_kernels.sample_actions,
    spell_out,
)


@cache
def _compiled(kernel: Any) -> Any:
    return cuda.jit(one_thread_a_game(kernel))


def device_view(tensor: Any, dtype: Any) -> Any:
    """A tensor's memory as a Numba array, of records if `dtype` is one."""
    if dtype.names:
        return cuda.as_cuda_array(tensor.view(-1), sync=False).view(dtype)
    return cuda.as_cuda_array(tensor, sync=False)


def launch(kernel: Any, games: int, stream: int, arguments: tuple[Any, ...]) -> None:
    """Queue a kernel on a torch stream, given by its handle. It does not wait."""
    blocks = -(-games // _THREADS_PER_BLOCK)
    _compiled(kernel)[blocks, _THREADS_PER_BLOCK, cuda.external_stream(stream)](games, arguments)


def select_device(index: int) -> None:
    cuda.select_device(index)
