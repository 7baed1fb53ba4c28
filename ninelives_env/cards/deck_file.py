"""Deck files: text as players paste it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ..engine.vocabulary import CardClass
from ..validation import Problems, Words, read_text, spelled, unknown
from .card_pool import CardPool

MAX_BYTES = 100_000
HEROES = Words("class", (hero for hero in CardClass if hero))

_CLASS_LINE = re.compile(r"class ?[:=,; ] ?(\S+)", re.IGNORECASE)
_TIMES = "x\u00d7\u0445*"  # with the multiplication sign and the Cyrillic letter
_COUNTED = [
    re.compile(rf"(?P<count>\d{{1,9}})(?: ?[{_TIMES},;])? (?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<count>\d{{1,9}}) ?[{_TIMES},;]?(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?\(?[{_TIMES}] ?(?P<count>\d{{1,9}})\)?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)[ ,;]\(?(?P<count>\d{1,9})\)?"),
]


@dataclass(frozen=True)
class Deck:
    """Rows of the card table. With none, each match deals a random legal deck of the class."""

    hero: CardClass
    rows: tuple[int, ...] = ()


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


def _check_card(name: str, copies: int, hero: CardClass, pool: CardPool) -> str | None:
    card, limit = pool[name], pool.settings.max_copies
    if card.token:
        return f"{name!r} is a token, which no deck may hold"
    if card.card_class not in (CardClass.NEUTRAL, hero):
        return f"{name!r} is a {spelled(card.card_class)} card, and the class is {spelled(hero)}"
    if copies > limit:
        return f"{copies} copies of {name!r}, and the limit is {limit}"
    return None


def _find_hero(lines: dict[int, str], source: str, pool: CardPool) -> CardClass:
    """Take the class line out of `lines`."""
    heroes = set()
    for number, line in list(lines.items()):
        match = _CLASS_LINE.fullmatch(_without_comment(line))
        if match and not any(name in pool for _, name in _readings(line)):
            del lines[number]
            try:
                heroes.add(HEROES.parse(match[1]))
            except ValueError as error:
                raise ValueError(f"{source}: line {number}: class: {error}") from None
    if len(heroes) != 1:
        raise ValueError(f"{source}: class: expected one line such as `class: moon`")
    hero: CardClass = heroes.pop()
    return hero


@lru_cache(maxsize=1024)
def parse_deck(text: str, source: str, pool: CardPool) -> Deck:
    if len(text) > MAX_BYTES:
        raise ValueError(f"{source}: larger than the limit of {MAX_BYTES:,} bytes")
    tidy = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
    lines = {number: line for number, line in enumerate(tidy, 1) if _without_comment(line)}
    hero = _find_hero(lines, source, pool)
    problems = Problems()
    copies: Counter[str] = Counter()
    titles = []
    for number, line in lines.items():
        place = f"{source}: line {number}"
        known = [(count, pool[name].name) for count, name in _readings(line) if name in pool]
        if known:
            count, name = known[0]
            copies[name] += count
            if fault := _check_card(name, copies[name], hero, pool):
                problems.add(place, fault)
            continue
        # A title stands above the cards. If the deck comes out short, it was a misspelt card.
        _, *counted = _readings(_without_comment(line))
        guess = counted[0][1] if counted else _without_comment(line)
        has_copies = line[0].isdigit() and counted and counted[0][0] <= pool.settings.max_copies
        if copies or has_copies:
            problems.add(place, unknown("card", guess, pool))
        else:
            titles.append((place, guess))
    if copies.total() < pool.settings.deck_size:
        for place, guess in titles:
            problems.add(place, f"if this is no title, {unknown('card', guess, pool)}")
    if copies.total() != pool.settings.deck_size:
        problems.add(source, f"{copies.total()} cards, and a deck has {pool.settings.deck_size}")
    problems.raise_any()
    return Deck(hero, tuple(sorted(map(pool.row, copies.elements()))))


def read_deck(path: Path, pool: CardPool) -> Deck:
    return parse_deck(read_text(path, MAX_BYTES), str(path), pool)
