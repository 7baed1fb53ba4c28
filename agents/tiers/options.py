"""The settings of `ninelives tiers`. `configs/tiers.yaml` explains each."""

from typing import Annotated

from pydantic import Field

from ninelives_agents.core.options import MAX_SEED, Games, Options

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=100_000)]


class CourseOptions(Options):
    updates: Annotated[int, Field(ge=0, le=10_000_000)]
    games: Count
    minibatch: Count
    learning_rate: Annotated[float, Field(gt=0)]
    plain_share: Annotated[float, Field(gt=0, le=1)]
    varied_share: Share = 0.0


class CheckOptions(Options):
    games: Games
    least_gap: Share
    gap_spread: Share
    class_lead: Annotated[float, Field(le=1)]
    against_random: Share
    against_source: Share
    absurd_rate: Annotated[float, Field(gt=0)]
    wins_taken: Share
    dial_elo: Annotated[float, Field(gt=0)]
    model_bytes: Annotated[int, Field(ge=1)]
    against_greedy: Share = 0.0  # a game's file in `configs/game` may set these two
    secret_repeats: Share = 1.0


class TiersOptions(Options):
    run_dir: str
    out: str
    network: str | None
    cards: str | None
    builtin_cards: bool
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    threads: Annotated[int, Field(ge=1, le=1024)] | None
    cache: str | None
    gap: Annotated[float, Field(gt=0.5, lt=1)]
    select_games: Games
    fit_games: Games
    least_blocks: Annotated[int, Field(ge=0, le=64)]
    finish: CourseOptions
    weaken: CourseOptions
    checks: CheckOptions
