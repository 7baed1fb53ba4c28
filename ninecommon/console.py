"""Printing what users typed or named, on any console."""

import io
import sys

from .validation import printable


def say(text: object) -> None:
    """Print with nothing that a terminal would obey."""
    print(printable(text, lines=True), flush=True)


def complain(text: object) -> None:
    print(printable(text, lines=True), file=sys.stderr, flush=True)


def escape_unshowable_letters() -> None:
    """Else a name that the console's code page lacks would end a command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
