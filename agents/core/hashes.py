"""Short hashes of data, files and packages, for telling when work must be done again."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def hash_of_files(paths: Iterable[Path]) -> str:
    hashes = []
    for path in paths:
        with suppress(OSError), path.open("rb") as file:
            hashes.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digest(sorted(hashes))


def hash_of_packages(*names: str) -> str:
    """Of their source and data."""
    found = (path for name in names for path in Path(str(files(name))).rglob("*"))
    return hash_of_files(path for path in found if "__pycache__" not in path.parts)
