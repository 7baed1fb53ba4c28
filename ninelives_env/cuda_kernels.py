"""The batch kernels, compiled again for CUDA with one thread a game. There is no second engine."""

import warnings
from collections.abc import Callable
from dis import get_instructions
from functools import cache
from types import FunctionType
from typing import Any

from numba import cuda
from numba.core.dispatcher import Dispatcher
from numba.cuda.codegen import CUDACodeLibrary
from numba.cuda.core.errors import NumbaPerformanceWarning

from ninecommon.engine.disk_cache import print_once
from ninecommon.engine.jit import signature_of
from ninecommon.engine.spelling import spell_out

from .cuda_cache import NOT_KEPT, KernelCache
from .engine import batch_kernels

_THREADS_PER_BLOCK = 64

# numba-cuda lists a function's module once for each chain of calls that reaches it, and NVVM reads
# them all: some 13,000 for the 230 rules of a step.
_with_repeats = CUDACodeLibrary.modules.fget
CUDACodeLibrary.modules = property(lambda library: [*dict.fromkeys(_with_repeats(library))])


@cuda.jit(device=True)
def _no_prefetch(record: Any, words: int, part: int) -> None:
    """A GPU hides the wait for memory by running other games."""


@cache
def _device_function(function: Any, may_inline: bool = True) -> Any:
    """The same code and signature, with each rule that it names swapped for its device twin."""
    names = dict(function.__globals__)
    used = (op.argval for op in get_instructions(function) if op.opname == "LOAD_GLOBAL")
    rules = {name: names[name] for name in used if isinstance(names.get(name), Dispatcher)}
    for name, rule in rules.items():
        names[name] = _device_function(rule.py_func, "forceinline" in rule.targetoptions)
    names["prefetch"] = _no_prefetch
    twin = FunctionType(function.__code__, names, function.__name__)
    compiled = cuda.jit(signature_of(function), device=True)(twin)
    if rules and not may_inline:  # NVVM would copy it into every caller, which takes minutes
        (result,) = compiled.overloads.values()
        result.library.get_function(result.fndesc.llvm_func_name).attributes.add("noinline")
    return compiled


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


def _unbuilt(games: int, arguments: Any) -> None:
    """Stands for a kernel until the disk is found to lack it, as making one compiles its rules."""


@cache
def _compiled(kernel: Any) -> Any:
    def build() -> None:
        print_once("Compiling the rules for the GPU. This takes about a minute, and only once.")
        dispatcher.py_func = one_thread_a_game(kernel)

    named = FunctionType(_unbuilt.__code__, globals())
    named.__qualname__ = kernel.py_func.__qualname__  # which ends in a hash of its sources
    dispatcher = cuda.jit(named, lto=False)  # there is nothing to link, and it would compile twice
    try:
        dispatcher._cache = KernelCache(named, build)
    except RuntimeError:
        print_once(NOT_KEPT)
        build()
    return dispatcher


def device_view(tensor: Any, dtype: Any) -> Any:
    """A tensor's memory as a Numba array, of records if `dtype` is one."""
    if dtype.names:
        return cuda.as_cuda_array(tensor.view(-1), sync=False).view(dtype)
    return cuda.as_cuda_array(tensor, sync=False)


def launch(kernel: Any, games: int, stream: int, arguments: tuple[Any, ...]) -> None:
    """Queue a kernel on a torch stream, given by its handle. It does not wait."""
    blocks = -(-games // _THREADS_PER_BLOCK)
    with warnings.catch_warnings(action="ignore", category=NumbaPerformanceWarning):  # few games
        configured = _compiled(kernel)[blocks, _THREADS_PER_BLOCK, cuda.external_stream(stream)]
    configured(games, arguments)


def select_device(index: int) -> None:
    cuda.select_device(index)
