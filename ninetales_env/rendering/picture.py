"""A view as an RGB image."""

import textwrap

import numpy as np
from PIL import Image, ImageDraw

from ninecommon.core import Json
from ninecommon.drawing import CHALK, GOLD, NIGHT, draw_card, font

from ..cards.card_pool import CardPool
from ..engine.constants import CAMP_SLOTS
from .captions import choice_line, hand_lines, headline, player_line, slot_lines, spell_caption

WIDTH, HEIGHT = 1280, 752
_MARGIN, _GAP = 12, 6
_CARD_WIDTH, _CARD_HEIGHT = (WIDTH - 2 * _MARGIN) // CAMP_SLOTS, 144
_HAND_PLACES = 2 * CAMP_SLOTS
_NOTE_LETTERS = 160


def _cards(pen: ImageDraw.ImageDraw, top: int, cards: list[list[str]]) -> None:
    for index, lines in enumerate(cards):
        row, column = divmod(index, CAMP_SLOTS)
        left, y = _MARGIN + column * _CARD_WIDTH, top + row * _CARD_HEIGHT
        draw_card(pen, (left, y, left + _CARD_WIDTH - _GAP, y + _CARD_HEIGHT - _GAP), lines)


def _hand(names: list[str], pool: CardPool) -> list[list[str]]:
    """The last place lists the cards that have none."""
    shown = names if len(names) <= _HAND_PLACES else names[: _HAND_PLACES - 1]
    cards, rest = [hand_lines(name, pool) for name in shown], names[len(shown) :]
    return [*cards, [f"{len(rest)} more", "", ", ".join(rest)]] if rest else cards


def as_picture(view: Json, pool: CardPool) -> np.ndarray:
    image = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    pen, seat = ImageDraw.Draw(image), view["seat"]
    pen.text((_MARGIN, 10), headline(view), GOLD, font(18))
    for owner, line_top, camp_top in ((1 - seat, 44, 70), (seat, 420, 272)):
        pen.text((_MARGIN, line_top), player_line(view, owner), CHALK, font(15))
        slots = range(pool.settings.camp_size)
        _cards(pen, camp_top, [slot_lines(view, owner, slot, pool) for slot in slots])
    spells = "; then ".join(spell_caption(view, spell) for spell in reversed(view["cascade"]))
    notes = textwrap.wrap(spells or choice_line(view), _NOTE_LETTERS, max_lines=2)
    pen.text((_MARGIN, 222), "\n".join(notes), GOLD, font(15))
    _cards(pen, HEIGHT - _MARGIN - 2 * _CARD_HEIGHT, _hand(view["players"][seat]["hand"], pool))
    return np.array(image)
