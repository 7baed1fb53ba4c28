"""What a designer should know about a pool that is valid."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

_REASONS_SHOWN = 2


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
