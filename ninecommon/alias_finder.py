"""Makes the paths in `aliases.py` work, for imports, `module:name` strings, pickles and `-m`.

An old path gives the very module that the new one does, and nothing loads until it is asked for.
"""

import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from types import CodeType, ModuleType
from typing import Any

from .aliases import ALIASES

_OWNERS = {path.rpartition(".")[0] for path in ALIASES}  # each has lost a name or a module


def current_module(path: str) -> str | None:
    """None for a path that neither the table nor a package in it accounts for."""
    if path in ALIASES:
        return None if ":" in ALIASES[path] else ALIASES[path]
    package, _, name = path.rpartition(".")
    moved = current_module(package) if package else None
    return moved and f"{moved}.{name}"


class _LostNames:
    """A module's `__getattr__`. It looks under each path that the module has had."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self.paths: list[str] = []

    def __call__(self, name: str) -> Any:
        for path in self.paths:
            if target := ALIASES.get(f"{path}.{name}"):
                return pkgutil.resolve_name(target if ":" in target else f"{target}:")
        raise AttributeError(f"module {self._module.__name__!r} has no attribute {name!r}")


def _answer_for(path: str, module: ModuleType) -> None:
    if path in _OWNERS:
        vars(module).setdefault("__getattr__", _LostNames(module)).paths.append(path)


class _StayedLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _answer_for(self.name, module)


class _MovedLoader(SourceFileLoader):
    def __init__(self, old: str, current: ModuleSpec) -> None:
        super().__init__(old, str(current.origin))
        self._current = current.name

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(self._current)  # `import` gives what is left here
        _answer_for(self.name, sys.modules[self.name])

    def get_code(self, fullname: str) -> CodeType:
        """For `python -m`."""
        run = f"import runpy; runpy.run_module({self._current!r}, None, '__main__', True)"
        return compile(run, "<alias>", "exec")


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if moved := current_module(name):
            current = find_spec(moved)
            return current and ModuleSpec(name, _MovedLoader(name, current), origin=current.origin)
        if name not in _OWNERS:
            return None
        others = (finder for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, (finder.find_spec(name, path) for finder in others)), None)
        if spec and type(spec.loader) is SourceFileLoader:
            spec.loader = _StayedLoader(name, spec.loader.path)
        return spec


def install() -> None:
    """`ninecommon` calls this, and each of our other packages imports that."""
    sys.meta_path.insert(0, _Finder())  # first, or a moved package's modules would load twice
    for path in _OWNERS & sys.modules.keys():  # those whose import led here
        _answer_for(path, sys.modules[path])
