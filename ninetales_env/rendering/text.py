"""A view as plain text, with all that a person needs to choose a move."""

import textwrap
from collections.abc import Iterator

from ninecommon.core import Json

from ..cards.card_pool import CardPool
from .captions import (
    choice_line,
    hand_lines,
    headline,
    player_line,
    side_name,
    slot_lines,
    spell_caption,
)

_WIDTH = 100
_INDENT = 10
_NEWEST_DEAD = 3


def _entry(label: str, text: str) -> str:
    start, rest = f"  {label}".ljust(_INDENT), " " * _INDENT
    return textwrap.fill(text.strip(), _WIDTH, initial_indent=start, subsequent_indent=rest)


def _card(label: str, lines: list[str]) -> str:
    name, numbers, text = lines
    return _entry(label, f"{name} ({numbers}) {text}")


def _side(view: Json, seat: int, pool: CardPool) -> Iterator[str]:
    yield player_line(view, seat)
    for slot, entry in enumerate(view["players"][seat]["camp"]):
        if entry:
            yield _card(f"{side_name(view, seat)}{slot}", slot_lines(view, seat, slot, pool))
    if newest := view["players"][seat]["cemetery"][: -_NEWEST_DEAD - 1 : -1]:
        yield _entry("", f"Newest in the cemetery: {', '.join(newest)}")


def as_text(view: Json, pool: CardPool) -> str:
    seat = view["seat"]
    lines = [headline(view), *_side(view, 1 - seat, pool), *_side(view, seat, pool)]
    if hand := view["players"][seat]["hand"]:
        lines.append("Your hand")
        lines += [_card(str(index), hand_lines(name, pool)) for index, name in enumerate(hand)]
    if view["cascade"]:
        lines.append("Spells waiting, in the order that they will resolve")
    for order, spell in enumerate(reversed(view["cascade"]), 1):
        caption = spell_caption(view, spell)
        lines.append(_entry(f"{order}.", f"{caption}: {pool.text(spell['card'])}"))
    return "\n".join(filter(None, [*lines, choice_line(view)]))
