"""Reading files within a limit, and writing them so that a crash never leaves a part."""

import errno
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# What Excel and Notepad save as, with Western or Cyrillic settings. Each code page more makes the
# guess for a short file worse.
_SAVED_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251")
_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise ValueError(f"{path}: cannot be read: {error.strerror}") from None
    if len(content) > max_bytes:
        raise ValueError(f"{path}: larger than the limit of {max_bytes:,} bytes")
    return content


def _decoded(path: Path, content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path}: line {line}: not UTF-8 text; save the file as UTF-8") from None


def read_text(path: Path, max_bytes: int) -> str:
    """JSON or YAML, which are Unicode by their standards."""
    content = read_bytes(path, max_bytes)
    return _decoded(path, content, json.detect_encoding(content))


def read_plain_text(path: Path, max_bytes: int) -> tuple[str, str]:
    """A CSV file or a list, and its encoding, which is a guess unless it starts with `utf`."""
    import chardet  # slow to import

    content = read_bytes(path, max_bytes)
    found = chardet.detect(content, max_bytes=max_bytes, include_encodings=_SAVED_ENCODINGS)
    encoding = (found["encoding"] or "utf-8").lower()
    return _decoded(path, content, encoding), encoding


def error_text(error: Exception) -> str:
    """Its message, without the `[Errno 2]` that Python puts before the system's."""
    if not (isinstance(error, OSError) and error.strerror):
        return str(error)
    return f"{error.strerror}: {error.filename!r}" if error.filename else error.strerror


@contextmanager
def writing(path: str | Path) -> Iterator[None]:
    """Names the file in the error of a failed write, as on a full disk. The system names none."""
    try:
        yield
    except OSError as error:
        if error.filename or error.errno not in _WRITE_FAULTS:
            raise
        raise OSError(error.errno, os.strerror(error.errno), str(path)) from error


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with writing(path), partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
