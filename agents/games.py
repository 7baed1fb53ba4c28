"""How the tools meet a game: through its package, which offers the names below."""

import importlib
from collections.abc import Callable
from typing import Any, Protocol, cast

from ninecommon.layout import Layout
from ninecommon.validation import unknown

GAMES = ("ninelives",)


class GamePackage(Protocol):
    LAYOUT: Layout
    Batch: Callable[..., Any]
    load_cards: Callable[..., Any]
    as_pool: Callable[..., Any]
    observe_view: Callable[..., Any]
    move_to_action: Callable[[str], int]
    features_of: Callable[..., Any]
    vary_cards: Callable[..., Any]
    winning_actions: Callable[..., Any]


def game_package(name: str) -> GamePackage:
    if name not in GAMES:
        raise ValueError(f"game: {unknown('game', name, GAMES)}")
    return cast(GamePackage, importlib.import_module(f"{name}_env"))


def pool_from_options(game: str, cards: str | None, builtin_cards: bool) -> Any:
    """What the commands' `cards=` and `builtin_cards=` mean."""
    return game_package(game).load_cards(*([cards] if cards else []), builtin=builtin_cards)
