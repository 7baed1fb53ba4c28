"""A pool as plain text, one card a line so that `grep` and `diff` work on it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size


class Line(NamedTuple):
    price: int  # its cost, or its preparation
    name: str
    kind: str
    text: str


def print_pool(groups: dict[str, list[Line]], settings: Iterable[tuple[str, Any]]) -> None:
    """`groups` is by heading."""
    lines = [line for group in groups.values() for line in group]
    width = max(cell_len(line.name) for line in lines)
    for heading, group in groups.items():
        print(heading)
        for price, name, kind, text in group:
            print(f"{price:>3}  {set_cell_size(name, width)}  {kind:<5}  {text}".rstrip())
        print()
    print("Settings:", ", ".join(f"{name} {value}" for name, value in settings))
