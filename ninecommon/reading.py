"""What comes of reading a view leniently, when the caller's game is not quite ours."""

from dataclasses import dataclass
from typing import Literal

from .card_pool import BasePool
from .core import Json

Kind = Literal["card", "item", "keyword", "class", "move", "field", "value", "view"]


@dataclass(frozen=True)
class Note:
    """One thing that was not understood."""

    kind: Kind
    field: str
    name: str | None
    detail: str


@dataclass(frozen=True)
class Reading:
    view: Json | None  # for a strict bot of `pool`; None if it would have no move to pick
    pool: BasePool
    callers_moves: dict[str, str]  # by the moves of `view`
    last_resort: str
    not_understood: list[Note]
