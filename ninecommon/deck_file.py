"""Deck files: text as players paste it. Each game adds its own limits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from .validation import Problems, unknown

MAX_BYTES = 100_000

# Cards that have a `name`, found by any spelling of it.
CardsByName = Mapping[str, Any]

_TIMES = "x\u00d7\u0445*"  # with the multiplication sign and the Cyrillic letter
_COUNTED = [
    re.compile(rf"(?P<count>\d{{1,9}})(?: ?[{_TIMES},;])? (?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<count>\d{{1,9}}) ?[{_TIMES},;]?(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?\(?[{_TIMES}] ?(?P<count>\d{{1,9}})\)?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)[ ,;]\(?(?P<count>\d{1,9})\)?"),
]


def _readings(line: str) -> list[tuple[int, str]]:
    """Each way to read a line as a count and a name. A name may hold digits, an x or a #."""
    readings = []
    texts = [line, *(line[: mark.start()] for mark in re.finditer("#", line[:200]))]
    for text in (text.strip(" ,;") for text in texts):
        readings.append((1, text))
        matches = filter(None, (pattern.fullmatch(text) for pattern in _COUNTED))
        readings += [(int(match["count"]), match["name"].strip(" ,;")) for match in matches]
    return readings


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip(" ,;")


def deck_lines(text: str, source: str) -> dict[int, str]:
    """The lines that say something, by their numbers."""
    if len(text) > MAX_BYTES:
        raise ValueError(f"{source}: larger than the limit of {MAX_BYTES:,} bytes")
    text = unicodedata.normalize("NFC", text).removeprefix("\ufeff")
    tidy = (" ".join(line.split()) for line in text.splitlines())
    return {number: line for number, line in enumerate(tidy, 1) if _without_comment(line)}


def take_headings(
    lines: dict[int, str], word: str, pool: CardsByName, value: str = ".+"
) -> dict[int, str]:
    """Take lines such as `class: moon` out, and give their values. `word`, `value`: patterns."""
    heading = re.compile(f"(?:{word}) ?[:=,; ] ?({value})", re.IGNORECASE)
    values = {}
    for number, line in list(lines.items()):
        match = heading.fullmatch(_without_comment(line))
        if match and not any(name in pool for _, name in _readings(line)):
            del lines[number]
            values[number] = match[1]
    return values


def count_copies(
    lines: dict[int, str],
    source: str,
    pool: CardsByName,
    size: int,
    max_copies: int,
    fault_of: Callable[[str], str | None],
    problems: Problems,
) -> Counter[str]:
    """The copies of each card. `fault_of` says why the deck may not hold a card, if it may not."""
    copies: Counter[str] = Counter()
    titles = []
    for number, line in lines.items():
        place = f"{source}: line {number}"
        known = [(count, pool[name].name) for count, name in _readings(line) if name in pool]
        if known:
            count, name = known[0]
            copies[name] += count
            if fault := fault_of(name):
                problems.add(place, fault)
            elif copies[name] > max_copies:
                excess = f"{copies[name]} copies of {name!r}, and the limit is {max_copies}"
                problems.add(place, excess)
            continue
        # A title stands above the cards. If the deck comes out short, it was a misspelt card.
        _, *counted = _readings(_without_comment(line))
        guess = counted[0][1] if counted else _without_comment(line)
        has_copies = line[0].isdigit() and counted and counted[0][0] <= max_copies
        if copies or has_copies:
            problems.add(place, unknown("card", guess, pool))
        else:
            titles.append((place, guess))
    if copies.total() < size:
        for place, guess in titles:
            problems.add(place, f"if this is no title, {unknown('card', guess, pool)}")
    if copies.total() != size:
        problems.add(source, f"{copies.total()} cards, and a deck has {size}")
    return copies
