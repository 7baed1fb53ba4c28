"""The settings of `ninelives tiers`. `configs/tiers.yaml` explains each."""

from typing import Annotated, Any

from pydantic import Field, model_validator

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


class TuneOptions(Options):
    decisions: Annotated[int, Field(ge=0)]
    varied_share: Share


class CheckOptions(Options):
    games: Games
    least_gap: Share
    gap_spread: Share
    class_lead: Annotated[float, Field(le=1)]
    against_random: Share
    against_source: Share
    absurd_rate: Annotated[float, Field(gt=0)]
    wins_taken: Share
    threats_stopped: Share
    threats_stopped_if_weak: Share
    dial_elo: Annotated[float, Field(gt=0)]
    model_bytes: Annotated[int, Field(ge=1)]
    against_greedy: Share = 0.0  # a game's file in `configs/game` may set these two
    secret_repeats: Share = 1.0


class TiersOptions(Options):
    run_dir: str | None
    start: str | None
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
    style_games: Games
    least_blocks: Annotated[int, Field(ge=0, le=64)]
    foresight_width: Annotated[int, Field(ge=0, le=8192)]
    tune: TuneOptions
    teach: CourseOptions
    finish: dict[str, float | None]
    weaken: dict[str, float | None]
    checks: CheckOptions

    @model_validator(mode="before")
    @classmethod
    def _with_released_courses(cls, given: Any) -> Any:
        """`finish` and `weaken` were two courses. Their settings now go to `teach`."""
        courses = [given.get(name) for name in ("teach", "weaken", "finish")]
        if not all(isinstance(course, dict) for course in courses):
            return given
        weaken, finish = ({k: v for k, v in c.items() if v is not None} for c in courses[1:])
        teach = courses[0] | weaken | finish
        if all(isinstance(course.get("updates"), int) for course in (weaken, finish)):
            teach["updates"] += weaken["updates"]
        return given | {"teach": teach}
