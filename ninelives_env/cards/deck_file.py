"""A deck, and what Nine Lives asks of its file."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from ninecommon.deck_file import MAX_BYTES as MAX_BYTES
from ninecommon.deck_file import count_copies, deck_lines, deck_text, take_headings
from ninecommon.validation import Problems, Words, spelled, word_key

from ..engine.vocabulary import CardClass
from .card_pool import CardPool

HEROES = Words("class", (hero for hero in CardClass if hero))
_EXPORTED_CLASS = re.compile(r"\W{0,2}#+\s*class\s*:\s*(\w+)", re.IGNORECASE)


@dataclass(frozen=True)
class Deck:
    """Rows of the card table. With none, each match deals a random legal deck of the class."""

    hero: CardClass
    rows: tuple[int, ...] = ()


def _fault_of(hero: CardClass, pool: CardPool, name: str) -> str | None:
    card = pool[name]
    if card.card_class not in (CardClass.NEUTRAL, hero):
        return f"{name!r} is a {spelled(card.card_class)} card, and the class is {spelled(hero)}"
    return None


def _find_hero(text: str, lines: dict[int, str], source: str, pool: CardPool) -> CardClass:
    """Take the class line out of `lines`. Without one, a comment such as `# Class: Yard` serves."""
    typed = dict(lines)
    stated = take_headings(lines, "class", pool, r"\S+")
    comments = enumerate(map(_EXPORTED_CLASS.match, text.splitlines()), 1)
    # With no colon and no class, it is a title such as `Class act`.
    sure = {n: v for n, v in stated.items() if ":" in typed[n] or word_key(v) in HEROES.members}
    heroes = set()
    for number, name in (sure or {n: match[1] for n, match in comments if match} or stated).items():
        try:
            heroes.add(HEROES.parse(name))
        except ValueError as error:
            raise ValueError(f"{source}: line {number}: class: {error}") from None
    if not heroes and take_headings(lines, "races?", pool):
        raise ValueError(f"{source}: this is a 9Tales deck, with races and no `class` line")
    if len(heroes) != 1:
        raise ValueError(f"{source}: class: expected one line such as `class: moon`")
    hero: CardClass = heroes.pop()
    return hero


@lru_cache(maxsize=1024)
def parse_deck(text: str, source: str, pool: CardPool) -> Deck:
    lines = deck_lines(text, source, pool)
    hero = _find_hero(text, lines, source, pool)
    problems = Problems()
    size, max_copies = pool.settings.deck_size, pool.settings.max_copies
    fault_of = partial(_fault_of, hero, pool)
    copies = count_copies(lines, source, pool, size, max_copies, HEROES.members, fault_of, problems)
    problems.raise_any()
    return Deck(hero, tuple(sorted(map(pool.row, copies.elements()))))


def read_deck(path: Path, pool: CardPool) -> Deck:
    return parse_deck(deck_text(path), str(path), pool)
