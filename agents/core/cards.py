"""What `ninelives cards` says of any game's pool: its listing, and notes on its decks."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

_REASONS_SHOWN = 2


class Line(NamedTuple):
    price: int  # its cost, or its preparation
    name: str
    kind: str
    text: str


def print_pool(groups: dict[str, list[Line]], settings: Iterable[tuple[str, Any]]) -> None:
    """`groups` is by heading. One card a line, so that `grep` and `diff` work on it."""
    lines = [line for group in groups.values() for line in group]
    width = max(cell_len(line.name) for line in lines)
    for heading, group in groups.items():
        print(heading)
        for price, name, kind, text in group:
            print(f"{price:>3}  {set_cell_size(name, width)}  {kind:<5}  {text}".rstrip())
        print()
    print("Settings:", ", ".join(f"{name} {value}" for name, value in settings))


def notes_on_decks(
    kinds: Iterable[str], starters: tuple[str, ...], deal: Callable[[tuple[str, str]], Any]
) -> Iterator[str]:
    """Each class or race that cannot fill a deck, and each starter deck that is no longer legal."""
    for name in (*kinds, *starters):
        try:
            deal((name, name))
        except ValueError as error:
            # Each line begins with the argument's name or the deck's path.
            reasons = [line.partition(": ")[2] or line for line in str(error).splitlines()]
            lead = f"the starter deck {name} is no longer legal: " if name in starters else ""
            more = "; and more" * (len(reasons) > _REASONS_SHOWN)
            yield lead + "; ".join(reasons[:_REASONS_SHOWN]) + more
