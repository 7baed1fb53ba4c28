"""Deck files: text as players paste it. Each game adds its own limits."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .files import read_plain_text
from .validation import INVISIBLE, Problems, nearest, unknown, word_key

MAX_BYTES = 100_000

# Cards that have a `name` and may be a `token`, found by any spelling of it.
CardsByName = Mapping[str, Any]

_LONGEST_LINE = 300  # of which the rest can only be a comment
_MOST_TITLES = 20
_COUNT_HEADINGS = ("count", "qty", "quantity", "copies", "amount")
_NAME_HEADINGS = ("name", "card", "card_name")
_TIMES = "x\u00d7\u0445*"  # with the multiplication sign and the Cyrillic letter
_COUNTED = [
    re.compile(rf"(?P<count>\d{{1,9}})(?: ?[{_TIMES},;|])? (?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<count>\d{{1,9}}) ?[{_TIMES},;|]?(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?\(?[{_TIMES}] ?(?P<count>\d{{1,9}})\)?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)[ ,;|]\(?(?P<count>\d{1,9})\)?"),
]
_QUOTES = re.compile('["\u201c\u201d](")?')
# What may stand round a count and a name, and what is left of each.
_TRIMMINGS = [
    (_QUOTES, r"\1"),
    (re.compile(r"^\| ?| ?\|$| //.*"), ""),
    (re.compile(rf"^[{_TIMES}](?=\d)", re.IGNORECASE), ""),  # x2 Hiss
    (re.compile(r"(?<=\d) ?[-\u2013\u2014:] | ?[-\u2013\u2014:|] (?=\d+$)"), " "),  # Hiss: 2
    (re.compile(r"^[-*\u2022] "), ""),
    (re.compile(r"^(\d+)[.,]00?(?=[ ,;|x])|(?<=\d)[.,]00?$"), r"\1"),  # 2.0
    (re.compile(rf"^(\d+ ?[{_TIMES}]?) ?[(\[]\d+[)\]]", re.IGNORECASE), r"\1"),  # 2x (cost)
    (re.compile(r"^(\d.+) [(\[]\w+[)\]](?: \d+)?$"), r"\1"),  # a cost or a set at the end
]
# Other games export a list as comments, above a code that only they can read.
_EXPORTED_CARD = re.compile(rf"#+ ?(\d+ ?(?:[{_TIMES}] |[{_TIMES}]? ?\(\d+\)).+)", re.IGNORECASE)
_DECK_CODE = re.compile(r"[A-Za-z0-9+/]{16,}=*")
_SECTION_WORDS = re.compile(
    r"(?:minion|creature|unit|spell|trap|card|neutral|class|other|deck|total|drop|cost)s?"
    r"|quick|slow|main|mainboard|legendary|legendaries|name|count|qty|quantity|copies|and|mana|purr"
)


def _trimmed(text: str) -> list[str]:
    """The text, and then with one more trimming taken off at a time."""
    texts = [text.strip(" ,;")]
    for pattern, rest in _TRIMMINGS:
        texts.append(pattern.sub(rest, texts[-1]).strip(" ,;"))
    return list(dict.fromkeys(texts))


def _counted(text: str) -> list[tuple[int, str]]:
    matches = filter(None, (pattern.fullmatch(text) for pattern in _COUNTED))
    return [(int(match["count"]), match["name"].strip(" ,;|")) for match in matches]


def _card_in(line: str, pool: CardsByName) -> tuple[int, str] | None:
    """A line's count and card. A name may hold digits, quotes, an x or a #."""
    for part in (line, *(line[: mark.start()] for mark in re.finditer("#", line))):
        for text in _trimmed(part):
            for count, name in ((1, text), *_counted(text)):
                if name in pool:
                    return count, pool[name].name
    return None


def _without_comment(line: str) -> str:
    return _QUOTES.sub(r"\1", line.partition("#")[0]).strip(" ,;")


def _is_section(line: str, groups: set[str]) -> bool:
    """Such as `Spells (10)`, `Late game:` or a rule of dashes."""
    text = _without_comment(line).casefold()
    words = set(re.findall(r"[^\W\d_]+", re.sub(r"\bx\d|\dx\b", "", text))) - groups
    return text.startswith("//") or text.endswith(":") or all(map(_SECTION_WORDS.fullmatch, words))


def _table_as_list(lines: list[str]) -> list[str]:
    """Under headings such as `Name,Cost,Qty`, each row as its count and name alone."""
    for above, line in enumerate(lines[:_MOST_TITLES]):
        for delimiter in ",;\t|":
            keys = [word_key(cell.strip('"')) for cell in line.split(delimiter)]
            counts = [i for i, key in enumerate(keys) if key in _COUNT_HEADINGS]
            names = [i for i, key in enumerate(keys) if key in _NAME_HEADINGS]
            if counts and names:
                as_entry = partial(_row_as_entry, delimiter, counts[0], names[0])
                return [*lines[:above], "", *map(as_entry, lines[above + 1 :])]
    return lines


def _row_as_entry(delimiter: str, count_at: int, name_at: int, line: str) -> str:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    try:
        count, name = float(cells[count_at].replace(",", ".")), cells[name_at]
    except (IndexError, ValueError):
        return line
    if not count.is_integer():
        return line
    return f"{count:.0f} {name}" if count else ""


def deck_text(path: Path) -> str:
    """A wrong guess at its encoding gives names that no pool has, so it cannot pass unseen."""
    return read_plain_text(path, MAX_BYTES)[0]


def deck_lines(text: str, source: str, pool: CardsByName) -> dict[int, str]:
    """The lines that say something, by their numbers."""
    if len(text) > MAX_BYTES:
        raise ValueError(f"{source}: larger than the limit of {MAX_BYTES:,} bytes")
    typed = _table_as_list(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).splitlines())
    tidy = {n: " ".join(s.split())[:_LONGEST_LINE] for n, s in enumerate(typed, 1)}
    lines = {number: line for number, line in tidy.items() if _without_comment(line)}
    exported = {n: card[1] for n, line in tidy.items() if (card := _EXPORTED_CARD.fullmatch(line))}
    if not exported or any(_card_in(line, pool) for line in lines.values()):
        return lines
    others = {number: line for number, line in lines.items() if not _DECK_CODE.fullmatch(line)}
    return dict(sorted((others | exported).items()))


def take_headings(
    lines: dict[int, str], word: str, pool: CardsByName, value: str = ".+"
) -> dict[int, str]:
    """Take lines such as `class: moon` out, and give their values. `word`, `value`: patterns."""
    heading = re.compile(f"(?:{word}) ?[:=,; ] ?({value})", re.IGNORECASE)
    values = {}
    for number, line in list(lines.items()):
        match = heading.fullmatch(_without_comment(line))
        if match and not _card_in(line, pool):
            del lines[number]
            values[number] = match[1]
    return values


class _Stray(NamedTuple):
    """A line that names no card: a title, a heading or a misspelt card."""

    copies: int
    name: str
    signs: int  # of being a card: it has a number of copies, and it is near a card's name


def _stray(line: str, pool: CardsByName, max_copies: int) -> _Stray:
    text = _trimmed(_without_comment(line))[-1]
    count, name = next((c for c in _counted(text) if c[0] <= max_copies), (1, text))
    has_copies = name != text and not text.endswith(")")  # as a heading counts its cards
    return _Stray(count, name, has_copies + bool(nearest(name, pool)))


def count_copies(
    lines: dict[int, str],
    source: str,
    pool: CardsByName,
    size: int,
    max_copies: int,
    groups: Iterable[str],
    fault_of: Callable[[str], str | None],
    problems: Problems,
) -> Counter[str]:
    """The copies of each card.

    `groups` are the classes or races, which may head a part of the list. `fault_of` says why the
    deck may not hold a card that is no token, if it may not.
    """
    copies: Counter[str] = Counter()
    group_words = {word for group in groups for word in group.split("_")}
    titles: dict[int, _Stray] = {}
    misspelt = 0
    for number, line in lines.items():
        place = f"{source}: line {number}"
        if known := _card_in(line, pool):
            count, name = known
            copies[name] += count
            if pool[name].token:
                problems.add(place, f"{name!r} is a token, which no deck may hold")
            elif fault := fault_of(name):
                problems.add(place, fault)
            elif copies[name] > max_copies:
                excess = f"{copies[name]} copies of {name!r}, and the limit is {max_copies}"
                problems.add(place, excess)
        elif not _is_section(line, group_words):
            stray = _stray(line, pool, max_copies)
            # Above the cards stand titles, so it takes more there to be sure of a card.
            if stray.signs >= (1 if copies or misspelt else 2) or len(titles) == _MOST_TITLES:
                misspelt += stray.copies
                problems.add(place, unknown("card", stray.name, pool))
            else:
                titles[number] = stray
    for number, stray in list(titles.items()):
        if stray.signs and copies.total() + misspelt < size:
            misspelt += stray.copies
            del titles[number]
            problems.add(f"{source}: line {number}", unknown("card", stray.name, pool))
    total = copies.total() + misspelt
    if size not in (total, copies.total()):
        title = f"; line {max(titles)} names no card, and is taken for a title" if titles else ""
        problems.add(source, f"{total} cards, and a deck has {size}{title * (total < size)}")
    return copies
