"""`tiers.json`: the ratings of a folder of tiers, and the evidence for them."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

import pydantic

from ninecommon.formats import read_json_model
from ninelives_agents.core.games import NINE_LIVES

TIERS_FORMAT = 1
TIERS_FILE = "tiers.json"
TIERS = NINE_LIVES.tiers
ANCHOR = "greedy"


class Tier(pydantic.BaseModel):
    name: Annotated[str, pydantic.Field(pattern=r"^\w+$")]  # and its folder's
    elo: pydantic.FiniteFloat
    interval: tuple[float, float]
    sha256: dict[str, str]
    weakness: float
    model_bytes: int
    milliseconds_a_move: float
    conduct: dict[str, int]


class Check(pydantic.BaseModel):
    name: str
    of: str
    figure: float
    must_be: str
    limit: float
    passed: bool

    def __str__(self) -> str:
        return (
            f"{self.name} of {self.of} is {self.figure:g}; it must be {self.must_be} {self.limit:g}"
        )


class TiersManifest(pydantic.BaseModel):
    format: int = TIERS_FORMAT
    game: str
    env_version: int
    cards_hash: str
    versions: dict[str, str]
    anchor: str
    tiers: list[Tier]  # weakest first
    training: dict[str, Any]
    making: dict[str, Any]
    matches: list[dict[str, Any]]
    dial: list[dict[str, Any]] = []
    styles: dict[str, list[float]] = {}  # the look-ahead bot's Elo at each level, weakest first
    checks: list[Check] = []

    @pydantic.model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if len(self.tiers) < 2:
            raise ValueError("tiers: expected two or more")
        return self

    def neighbours(self) -> list[tuple[Tier, Tier]]:
        """Each two tiers that are next in rating, the lower first."""
        return list(pairwise(sorted(self.tiers, key=lambda tier: tier.elo)))


def read_tiers(folder: Path) -> TiersManifest:
    return read_json_model(folder / TIERS_FILE, TiersManifest, TIERS_FORMAT)
