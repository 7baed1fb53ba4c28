"""The settings of `ninelives record`. `configs/record.yaml` explains each."""

from typing import Annotated

from pydantic import Field

from ninelives_agents.core.options import MAX_GAMES, MAX_SEED, DealOptions, GameOptions


class RecordOptions(DealOptions):
    game: GameOptions
    agent: str
    opponent: str | None
    games: Annotated[int, Field(ge=1, le=MAX_GAMES)]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    cards: str | None
    builtin_cards: bool
    skip_forced: bool
    out: str
    variant: str | None = None
    version: Annotated[int, Field(ge=1)] = 1
