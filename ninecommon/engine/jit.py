"""How engine functions are compiled: once each, for the types in their annotations."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

import numba
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from .disk_cache import DiskCache, print_once
from .rule_compiler import KernelCompiler, RuleCompiler
from .sources import cache_key, sources_of

Params = ParamSpec("Params")
Result = TypeVar("Result")

_PLAIN_TYPES = {
    int: numba.int64,
    bool: numba.boolean,
    float: numba.float64,
    type(None): numba.void,
    tuple[int, int, int]: numba.types.UniTuple(numba.int64, 3),
}
_RULE_OPTIONS = {"no_cpython_wrapper": True, "pipeline_class": RuleCompiler}
_uncompiled_rules: list[Any] = []


def _origin(function: Callable[..., Any]) -> tuple[Path, str | None]:
    return Path(function.__code__.co_filename), function.__globals__.get("__package__")


def _dispatcher(function: Callable[..., Any], **options: Any) -> Any:
    function.__qualname__ += f"_{cache_key(*_origin(function))}"  # names the cache files
    jit: Any = numba.njit
    dispatcher = jit(function, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
    try:
        dispatcher._cache = DiskCache(function)
    except RuntimeError:
        print_once("There is nowhere to keep the compiled rules: set NUMBA_CACHE_DIR.")
    return dispatcher


def signature_of(function: Callable[..., Any]) -> Any:
    """Left to itself, Numba compiles a copy for each integer width and constant passed in."""
    hints = get_type_hints(function, include_extras=True)
    types = {name: _PLAIN_TYPES.get(hint) or hint.__metadata__[0] for name, hint in hints.items()}
    return types.pop("return")(*types.values())


def _compile(dispatcher: Any) -> None:
    dispatcher.compile(signature_of(dispatcher.py_func))
    dispatcher.disable_compile()


class _OnCacheMiss(event.Listener):
    """Compiles the rules that a kernel can reach, which leaves out the other game's."""

    def __init__(self, kernel: Callable[..., Any]) -> None:
        self._sources = sources_of(*_origin(kernel))

    def on_start(self, event: event.Event) -> None:
        print_once("Compiling the game's rules. This takes under a minute, and only once.")
        rules = [each for each in _uncompiled_rules if _origin(each.py_func)[0] in self._sources]
        _uncompiled_rules[:] = [each for each in _uncompiled_rules if each not in rules]
        for dispatcher in rules:
            _compile(dispatcher)

    def on_end(self, event: event.Event) -> None:
        pass


def rule(function: Callable[Params, Result]) -> Callable[Params, Result]:
    """Mark a function that only compiled code calls. Define it after the rules that it calls."""
    dispatcher = _dispatcher(function, **_RULE_OPTIONS)
    _uncompiled_rules.append(dispatcher)
    return dispatcher


def inline_rule(function: Callable[Params, Result]) -> Callable[Params, Result]:
    """A rule on the hot path, copied into its callers at the price of compile time."""
    dispatcher = _dispatcher(function, forceinline=True, **_RULE_OPTIONS)
    _uncompiled_rules.append(dispatcher)
    return dispatcher


def generic(function: Callable[Params, Result]) -> Callable[Params, Result]:
    """A helper for records or arrays of any size, compiled once for each. It may call no rule."""
    return register_jitable(_nrt=False, forceinline=True)(function)


class Kernel(Generic[Params, Result]):
    """A compiled function that Python calls. It is loaded on first use and releases the GIL."""

    def __init__(self, function: Callable[Params, Result]) -> None:
        self.py_func = function
        self._dispatcher = _dispatcher(function, nogil=True, pipeline_class=KernelCompiler)

    @cached_property
    def compiled(self) -> Callable[Params, Result]:
        listener = _OnCacheMiss(self.py_func)
        with global_compiler_lock, event.install_listener("numba:compile", listener):
            if not self._dispatcher.signatures:  # from Python 3.12, two threads can both get here
                _compile(self._dispatcher)
        return self._dispatcher

    def __call__(self, *args: Params.args, **kwargs: Params.kwargs) -> Result:
        return self.compiled(*args, **kwargs)
