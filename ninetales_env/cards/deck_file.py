"""A deck, and what 9Tales asks of its file."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ninecommon.deck_file import count_copies, deck_lines, deck_text, take_headings
from ninecommon.validation import Problems, word_key

from .card_pool import CardPool

_RACE_SEPARATOR = re.compile(r"[,;+&/]|\band\b", re.IGNORECASE)


@dataclass(frozen=True)
class Deck:
    """Rows of the card table. With none, each match deals a random legal deck of the races."""

    races: tuple[str, ...]
    rows: tuple[int, ...] = ()


def _stated_races(heading: str, pool: CardPool) -> set[str] | None:
    """None if the line is only a title that starts with the word."""
    parts = [word_key(part) for part in _RACE_SEPARATOR.split(heading) if part.strip()]
    races = {race for part in parts for race in ([part] if part in pool.races else part.split("_"))}
    return races if races & set(pool.races) else None


def _check_limits(copies: Counter[str], races: Counter[str], pool: CardPool) -> list[str]:
    settings, faults = pool.settings, []
    legendaries = sum(count for name, count in copies.items() if pool[name].legendary)
    if legendaries > settings.max_legendaries:
        faults.append(f"{legendaries} legendary cards, and the limit is {settings.max_legendaries}")
    if len(races) > settings.max_races:
        counts = ", ".join(f"{count} {race}" for race, count in races.most_common())
        limit = f"and the limit is {settings.max_races}"
        faults.append(f"cards of {len(races)} races ({counts}), {limit}")
    return faults


@lru_cache(maxsize=1024)
def parse_deck(text: str, source: str, pool: CardPool) -> Deck:
    """A `races:` line is optional. If there is one, the cards must keep to it."""
    lines = deck_lines(text, source, pool)
    headings = take_headings(lines, "races?", pool)
    if take_headings(dict(lines), "class", pool, "yard|robo|basement|moon"):
        raise ValueError(f"{source}: this is a Nine Lives deck, with a `class`, not a 9Tales deck")
    stated = {race for line in headings.values() for race in _stated_races(line, pool) or ()}

    def fault_of(name: str) -> str | None:
        card = pool[name]
        if stated and card.race not in stated:
            return f"{name!r} is a {card.race} card, and `races` says {', '.join(sorted(stated))}"
        return None

    problems = Problems()
    size, max_copies = pool.settings.deck_size, pool.settings.max_copies
    copies = count_copies(lines, source, pool, size, max_copies, pool.races, fault_of, problems)
    races: Counter[str] = Counter()
    for name, count in copies.items():
        if count and not pool[name].token:
            races[pool[name].race] += count
    problems.add(source, *_check_limits(copies, races, pool))
    problems.raise_any()
    rows = tuple(sorted(map(pool.row, copies.elements())))
    return Deck(tuple(race for race in pool.races if race in races), rows)


def read_deck(path: Path, pool: CardPool) -> Deck:
    return parse_deck(deck_text(path), str(path), pool)
