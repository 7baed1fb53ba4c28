"""What the commands find and write their files with."""

import json
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ninecommon.card_pool import BasePool
from ninecommon.files import write_atomically as write_atomically
from ninecommon.validation import quote
from ninecommon.yaml_file import yaml_text


def json_bytes(data: Any, indent: int | None = 1) -> bytes:
    return (json.dumps(data, indent=indent, ensure_ascii=False) + "\n").encode()


def cards_text(pool: BasePool) -> str:
    """The whole pool as a card file."""
    return yaml_text(json.loads(pool.json))


@contextmanager
def sole_use(lock: Path, refusal: str, seconds: float = 0) -> Iterator[None]:
    """Makes the lock's folder, and refuses it if another process holds it past `seconds`."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(lock).acquire(seconds)
    except Timeout:
        raise ValueError(refusal) from None
    with held:
        yield


def import_from_working_folder() -> None:
    """That is where a user's `module:Class` usually is."""
    sys.path.append(os.getcwd())


def import_named(option: str, name: str) -> Any:
    """The `module:Class` that the user gave for that option."""
    import_from_working_folder()
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise ValueError(f"{option}: {quote(name)}: {error}") from error
