"""Which files a compiled function is made from.

Numba's disk cache notices neither edits to a callee's file nor its bounds-check switch.
"""

import ast
import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import numba

_OUR_PACKAGES = ("ninecommon", "ninelives_", "ninetales_")
_ENGINE = "engine"


@cache
def _engine_files(folder: Path) -> frozenset[Path]:
    return frozenset([*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")])


def _imported_files(file: Path, package: str | None) -> Iterator[tuple[Path, str | None]]:
    """Our modules that a file takes names from. They are loaded before it defines a function."""
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), package)
            for name in [parent, *(f"{parent}.{alias.name}" for alias in node.names)]:
                module = sys.modules.get(name) if name.startswith(_OUR_PACKAGES) else None
                if module and module.__file__:
                    yield Path(module.__file__), module.__package__


@cache
def sources_of(file: Path, package: str | None) -> frozenset[Path]:
    """The file, the compiled files that it imports, and the whole of each engine that they use."""
    if file.parent.name == _ENGINE:
        return _engine_files(file.parent)
    sources = {file, *_engine_files(Path(__file__).parent)}
    for other, its_package in _imported_files(file, package):
        if other.parent.name == _ENGINE or b"engine.jit import" in other.read_bytes():
            sources |= sources_of(other, its_package)
    return frozenset(sources)


@cache
def _digest(sources: frozenset[Path]) -> str:
    digest = hashlib.sha256(str(vars(numba.config)["BOUNDSCHECK"]).encode())
    for content in sorted(source.read_bytes() for source in sources):
        digest.update(content)
    return digest.hexdigest()[:12]


def cache_key(file: Path, package: str | None) -> str:
    return _digest(sources_of(file, package))
