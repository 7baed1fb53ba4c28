"""Checks that every game's card schema makes."""

import unicodedata
from typing import Annotated

import pydantic

from .validation import INVISIBLE, MAX_NAME_LENGTH, name_key, printable, quote


def _tidy_name(name: str) -> str:
    # Marks that embed a direction would reach past the name, to the rest of a line.
    name = INVISIBLE.sub(lambda mark: mark[0] if printable(mark[0]) == mark[0] else "", name)
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name_key(name) or printable(name) != name:
        raise ValueError(f"{quote(name)} is blank or has control characters")
    return name


Name = Annotated[
    str, pydantic.Field(max_length=MAX_NAME_LENGTH), pydantic.AfterValidator(_tidy_name)
]


def check_fields(what: str, given: set[str], needed: set[str], optional: set[str]) -> None:
    if needed - given:
        raise ValueError(f"{min(needed - given)}: is missing, and {what} needs it")
    if given - needed - optional:
        raise ValueError(f"{min(given - needed - optional)}: does not belong on {what}")
