"""The settings of `evaluate.py`. `configs/evaluate.yaml` explains each."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ninecommon.deck_choice import for_both_seats
from ninelives_agents.core.options import MAX_SEED, GameOptions, Games, Options

MAX_BOTS = 64
MAX_REPLAYS = 100_000

Seconds = Annotated[float, Field(gt=0, le=86_400)]


class EvaluateOptions(Options):
    """The keys of `configs/evaluate.yaml`."""

    game: GameOptions
    agent: str
    opponent: str | None
    bots: Annotated[list[str], Field(min_length=2, max_length=MAX_BOTS)] | None
    suite: str | None
    games: Games | None
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    cards: str | None
    builtin_cards: bool
    decks: Annotated[list[Any] | str | None, BeforeValidator(for_both_seats)]
    yard_rules: list[str] | str | None
    anchor: str | None
    tactics: Literal[True, False, "only"] | None
    sequential: bool
    margin: Annotated[float, Field(gt=0, le=400)]
    error_rate: Annotated[float, Field(gt=0, lt=0.5)]
    exploit: Literal[True, False, "both", "scratch", "own_weights", "untrained", "exact"] | None
    train: dict[str, Any]
    workers: Annotated[int, Field(ge=1, le=1024)] | None
    move_seconds: Seconds
    load_seconds: Seconds
    replays: Annotated[int, Field(ge=0, le=MAX_REPLAYS)] = 0
    attackers: Annotated[list[str], Field(max_length=MAX_BOTS)] | None = None
    variant: str | None = None
    resume: bool
    out: str

    @property
    def tries_attackers(self) -> bool:
        """Whether `exploit` looks for the best attack by playing matches."""
        return bool(self.exploit) and self.exploit != "exact"
