"""A view as plain text."""

import textwrap

from ..cards.card_pool import CardPool
from .captions import Json, hand_lines, headline, lane_lines, option_lines, player_lines

_CELL = 18


def _row(cells: list[str]) -> str:
    fitted = (textwrap.shorten(cell, _CELL, placeholder="..") for cell in cells)
    return "|" + "|".join(cell.center(_CELL) for cell in fitted) + "|"


def _lanes(player: Json, lanes: range) -> list[str]:
    columns = [lane_lines(player, lane) for lane in lanes]
    return [_row(list(cells)) for cells in zip(*columns, strict=True)]


def as_text(view: Json, pool: CardPool) -> str:
    seat, lanes = view["seat"], range(pool.settings.lanes)
    mine, theirs = view["players"][seat], view["players"][1 - seat]
    labels = (f" {lane} LIGHT " if lane == view["light"] else f" {lane} " for lane in lanes)
    lines = [
        headline(view),
        *(f"  {line}" for line in option_lines(view)),
        *player_lines(view, 1 - seat),
        *_lanes(theirs, lanes),
        "+" + "+".join(label.center(_CELL, "-") for label in labels) + "+",
        *_lanes(mine, lanes),
        *player_lines(view, seat),
    ]
    for index, entry in enumerate(mine["hand"]):
        name, numbers, text = hand_lines(entry, view["hand_costs"][index], pool)
        lines.append(f"  {index}: {name} ({numbers}) {text}".rstrip())
    return "\n".join(filter(None, lines))
