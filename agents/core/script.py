"""The user's script or notebook as a worker sees it, for a bot that is named `__main__:Class`."""

import pickle
import re
import runpy
import sys
from collections.abc import Callable, Collection
from functools import partial
from types import ModuleType
from typing import Any

import cloudpickle


def _run_again(file: str | None, name: str, reason: str) -> Any:
    try:
        return runpy.run_path(file or "", run_name="__mp_main__")[name]
    except Exception:
        remedy = "make that in its `__init__`, or move the class to a module"
        raise ImportError(f"it uses a global that cannot be copied ({reason}); {remedy}") from None


class Script(ModuleType):
    """Each class is unpacked when first asked for, so that its imports count as its bot's."""

    def __init__(self, file: str | None, makers: dict[str, Callable[[], Any]]) -> None:
        super().__init__("__main__")
        self.__file__, self._makers = file, makers

    def __getattr__(self, name: str) -> Any:
        if name in self._makers:
            setattr(self, name, self._makers[name]())
        return super().__getattribute__(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return Script, (self.__file__, self._makers)


def script_for(bots: Collection[str]) -> Script:
    """Its classes go by value, as a notebook cannot be run again and a script may not expect it."""
    main, makers = sys.modules["__main__"], dict[str, Callable[[], Any]]()
    if isinstance(main, Script):
        return main
    file = getattr(main, "__file__", None)
    named = {found[1] for bot in bots if (found := re.match(r"__main__:(\w+)", bot))}
    for name, value in list(vars(main).items()) if named else ():
        if name in named or (isinstance(value, type) and value.__module__ == "__main__"):
            try:
                makers[name] = partial(pickle.loads, cloudpickle.dumps(value))
            except Exception as error:  # each kind of object refuses in its own way
                makers[name] = partial(_run_again, file, name, str(error))
    return Script(file, makers)
