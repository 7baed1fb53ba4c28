"""The trainer's settings, checked before a run starts. `configs/` explains each.

A default here is what a checkpoint from before that setting was trained with.
"""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue

from ninelives_agents.core.games import describe
from ninelives_agents.core.options import MAX_SEED, DealOptions, GameOptions, Options
from ninelives_agents.policy.options import ModelOptions, UserModel, model_class

Positive = Annotated[float, Field(gt=0)]
Weight = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]

MAX_OPPONENTS = 64
# They fit a run to its machine, and do not change what it is.
MACHINE_OPTIONS = (
    *("device", "games_on", "compile", "graphs", "bf16", "check_gpu"),
    *("threads", "checkpoint_seconds"),
)


def _one_or_several(given: Any) -> Any:
    if isinstance(given, list) and not 0 < len(set(map(str, given))) == len(given) <= MAX_OPPONENTS:
        raise ValueError(f"expected a bot, or a list of 1 to {MAX_OPPONENTS} different ones")
    return given


class PPOOptions(Options):
    games: Annotated[int, Field(ge=2, le=1_000_000)]
    steps: Annotated[int, Field(ge=1, le=4096)]
    epochs: Count
    minibatches: Count
    learning_rate: Positive
    final_learning_rate: Weight
    entropy: Weight
    final_entropy: Weight
    gae_lambda: Share
    clip: Positive
    value_weight: Weight
    max_gradient_norm: Positive
    averaging: Share
    discount: Share = 1.0
    weight_decay: Weight = 0.0
    init_rate_factor: Positive = 1.0


class LeagueOptions(Options):
    share: Annotated[float, Field(ge=0, lt=1)]
    size: Count
    add_every: Count
    switch_every: Count


class EvalOptions(Options):
    opponents: list[str]
    games: Annotated[int, Field(ge=2, multiple_of=2)]
    every: Count


class VariationOptions(Options):
    cards: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    share: Share = 0.0
    renew_every: Count | None = None
    grammar: Literal["basic", "whole"] | None = None


class CoachOptions(Options):
    weight: Weight = 0.0
    final_weight: Weight = 0.0
    regret: Weight = 0.0
    drills: Share = 0.0
    drills_only: bool = False
    teacher: str | None = None

    @property
    def is_on(self) -> bool:
        return self.weight + self.final_weight > 0


class MMDOptions(Options):
    magnet: Weight = 0.0
    proximal: Weight = 0.0

    @property
    def is_on(self) -> bool:
        return self.magnet + self.proximal > 0


class TrainOptions(DealOptions):
    game: GameOptions
    # Picked first, or a fault would be reported once for each kind.
    model: Annotated[
        ModelOptions | UserModel,
        BeforeValidator(lambda data: model_class(data).model_validate(data)),
    ]
    ppo: PPOOptions
    league: LeagueOptions
    eval: EvalOptions
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    decisions: Count
    cards: str | None
    builtin_cards: bool
    device: Literal["auto", "cpu", "cuda"]
    games_on: Literal["auto", "cpu", "cuda"]
    threads: Annotated[int, Field(ge=1, le=1024)] | None
    checkpoint_seconds: Weight
    variation: VariationOptions = VariationOptions()
    coach: CoachOptions = CoachOptions()
    mmd: MMDOptions = MMDOptions()
    variant: str | None = None
    minutes: Positive | None = None
    init: str | None = None
    opponent: Annotated[str | list[str] | None, BeforeValidator(_one_or_several)] = None
    hooks: str | None = None
    hooks_args: dict[str, JsonValue] = Field({})
    compile: bool = False
    graphs: bool = True
    bf16: bool = True
    check_gpu: bool = True
    method: Literal["plain", "lookahead"] = "plain"
    version: Count | None = 1  # of the observation; None until the Learner settles it

    @property
    def play(self) -> Literal["best", "sample"]:
        """How the policy picks a move. A variant is a guessing game, so there it must draw one."""
        return "sample" if self.variant else describe(self.game.name).play

    @property
    def opponents(self) -> list[str]:
        return [self.opponent] if isinstance(self.opponent, str) else self.opponent or []

    @property
    def varies_cards(self) -> bool:
        """Decks that the user chose are never varied."""
        return self.decks is None and self.variation.cards * self.variation.share > 0
