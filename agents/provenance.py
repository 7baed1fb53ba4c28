"""What a result records about where it came from."""

import platform
from importlib.metadata import version


def versions(*packages: str) -> dict[str, str]:
    named = ("ninelives-rl", "numba", "numpy", *packages)
    return {"python": platform.python_version()} | {name: version(name) for name in named}
