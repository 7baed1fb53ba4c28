"""A view as an RGB image."""

import numpy as np
from PIL import Image, ImageDraw

from ninecommon.drawing import CHALK, GOLD, NIGHT, draw_card, font

from ..cards.card_pool import CardPool
from ..engine.constants import HAND_SIZE
from .captions import Json, hand_lines, headline, lane_lines, option_lines, player_lines

WIDTH, HEIGHT = 960, 576
_MARGIN = 12
_LIGHT = "#5a5430"
_LANE_HEIGHT, _HAND_HEIGHT = 104, 170


def _lanes(pen: ImageDraw.ImageDraw, view: Json, lanes: int, top: int) -> None:
    width = (WIDTH - 2 * _MARGIN) // lanes
    for lane in range(lanes):
        left = _MARGIN + lane * width
        if lane == view["light"]:
            pen.rectangle((left, top - 6, left + width, top + 2 * _LANE_HEIGHT + 16), _LIGHT)
        for row, seat in enumerate((1 - view["seat"], view["seat"])):
            y = top + row * (_LANE_HEIGHT + 10)
            box = (left + 6, y, left + width - 6, y + _LANE_HEIGHT)
            draw_card(pen, box, lane_lines(view["players"][seat], lane))


def as_picture(view: Json, pool: CardPool) -> np.ndarray:
    image = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    pen = ImageDraw.Draw(image)
    seat = view["seat"]
    pen.text((_MARGIN, 10), headline(view), GOLD, font(18))
    pen.text((_MARGIN, 44), "\n".join(player_lines(view, 1 - seat)), CHALK, font(15))
    _lanes(pen, view, pool.settings.lanes, top=100)
    pen.text((_MARGIN, 338), "\n".join(player_lines(view, seat)), CHALK, font(15))
    width, top = (WIDTH - 2 * _MARGIN) // HAND_SIZE, HEIGHT - _MARGIN - _HAND_HEIGHT
    for index, entry in enumerate(view["players"][seat]["hand"]):
        left = _MARGIN + index * width
        lines = hand_lines(entry, view["hand_costs"][index], pool)
        draw_card(pen, (left, top, left + width - 5, top + _HAND_HEIGHT), lines)
    if options := option_lines(view):  # over the hand, which cannot be played meanwhile
        box = (WIDTH // 3, HEIGHT - _HAND_HEIGHT // 2 - _MARGIN, WIDTH - _MARGIN, HEIGHT - _MARGIN)
        draw_card(pen, box, ["Choose one", "", "  ".join(options)])
    return np.array(image)
