"""What both games' pictures are drawn with."""

import textwrap
from functools import cache
from typing import Any

from PIL import ImageDraw, ImageFont

NIGHT, SLATE = "#141a2b", "#26304a"
CHALK, GOLD, DIM = "#eef0f5", "#ffd766", "#9aa5bf"


@cache
def font(size: int) -> Any:
    return ImageFont.load_default(size)


def draw_card(pen: ImageDraw.ImageDraw, box: tuple[int, int, int, int], lines: list[str]) -> None:
    """`lines` are a name, numbers and small print. With no name, the place is empty."""
    left, top, right, bottom = box
    pen.rounded_rectangle(box, 8, SLATE if lines[0] else None, CHALK if lines[0] else DIM)
    y = top + 8
    for text, size, colour in zip(lines, (14, 16, 11), (CHALK, GOLD, DIM), strict=True):
        for line in textwrap.wrap(text, int((right - left - 12) / (0.52 * size))):
            if y + size < bottom:
                pen.text((left + 7, y), line, colour, font(size))
            y += size + 3
