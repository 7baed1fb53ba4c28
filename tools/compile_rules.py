"""Fills Numba's disk cache with every kernel whose module's needs are installed."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from ninecommon.engine.jit import Kernel

PACKAGES = ("ninecommon", "ninelives_env", "ninetales_env", "ninelives_agents")


def kernels_of(package: str) -> Iterator[Kernel]:
    folder = Path(import_module(package).__path__[0])
    for path in sorted(folder.rglob("*.py")):
        if "\n@Kernel" in path.read_text("utf-8"):
            module = ".".join([package, *path.relative_to(folder).with_suffix("").parts])
            with suppress(ModuleNotFoundError):
                names = vars(import_module(module))
                yield from (value for value in names.values() if isinstance(value, Kernel))


if __name__ == "__main__":
    for kernel in [kernel for package in PACKAGES for kernel in kernels_of(package)]:
        _ = kernel.compiled
