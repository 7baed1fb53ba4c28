"""Facts about the machine and the software, for sizing work and for recording with results."""

import os
import platform
from importlib.metadata import version


def usable_cores() -> list[int]:
    if hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def versions(*packages: str) -> dict[str, str]:
    named = ("ninelives-rl", "numba", "numpy", *packages)
    return {"python": platform.python_version()} | {name: version(name) for name in named}
