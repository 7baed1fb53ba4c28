"""A view as an RGB image."""

import textwrap
from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..cards.card_pool import CardPool
from ..engine.constants import HAND_SIZE, LANES
from .captions import Json, hand_lines, headline, lane_lines, player_lines

WIDTH, HEIGHT = 960, 576
_MARGIN = 12
_NIGHT, _SLATE, _LIGHT = "#141a2b", "#26304a", "#5a5430"
_CHALK, _GOLD, _DIM = "#eef0f5", "#ffd766", "#9aa5bf"
_LANE_HEIGHT, _HAND_HEIGHT = 104, 170


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)


def _card(pen: ImageDraw.ImageDraw, box: tuple[int, int, int, int], lines: list[str]) -> None:
    left, top, right, bottom = box
    pen.rounded_rectangle(box, 8, _SLATE if lines[0] else None, _CHALK if lines[0] else _DIM)
    y = top + 8
    for text, size, colour in zip(lines, (14, 16, 11), (_CHALK, _GOLD, _DIM), strict=True):
        for line in textwrap.wrap(text, int((right - left - 12) / (0.52 * size))):
            if y + size < bottom:
                pen.text((left + 7, y), line, colour, _font(size))
            y += size + 3


def _lanes(pen: ImageDraw.ImageDraw, view: Json, top: int) -> None:
    width = (WIDTH - 2 * _MARGIN) // LANES
    for lane in range(LANES):
        left = _MARGIN + lane * width
        if lane == view["light"]:
            pen.rectangle((left, top - 6, left + width, top + 2 * _LANE_HEIGHT + 16), _LIGHT)
        for row, seat in enumerate((1 - view["seat"], view["seat"])):
            y = top + row * (_LANE_HEIGHT + 10)
            box = (left + 6, y, left + width - 6, y + _LANE_HEIGHT)
            _card(pen, box, lane_lines(view["players"][seat], lane))


def as_picture(view: Json, pool: CardPool) -> np.ndarray:
    image = Image.new("RGB", (WIDTH, HEIGHT), _NIGHT)
    pen = ImageDraw.Draw(image)
    seat = view["seat"]
    pen.text((_MARGIN, 10), headline(view), _GOLD, _font(18))
    pen.text((_MARGIN, 44), "\n".join(player_lines(view, 1 - seat)), _CHALK, _font(15))
    _lanes(pen, view, top=100)
    pen.text((_MARGIN, 338), "\n".join(player_lines(view, seat)), _CHALK, _font(15))
    width, top = (WIDTH - 2 * _MARGIN) // HAND_SIZE, HEIGHT - _MARGIN - _HAND_HEIGHT
    for index, entry in enumerate(view["players"][seat]["hand"]):
        left = _MARGIN + index * width
        lines = hand_lines(entry, view["hand_costs"][index], pool)
        _card(pen, (left, top, left + width - 5, top + _HAND_HEIGHT), lines)
    return np.array(image)
