"""`tiers.json`: the ratings of a folder of tiers, and the evidence for them."""

import json
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

import pydantic

from ninecommon.validation import problems_in, read_text

TIERS_FORMAT = 1
TIERS_FILE = "tiers.json"
TIERS = ("beginner", "easy", "medium", "hard", "expert")
ANCHOR = "greedy"
_MAX_BYTES = 4_000_000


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
    path = folder / TIERS_FILE
    try:
        data = json.loads(read_text(path, _MAX_BYTES))
        if isinstance(data, dict) and data.get("format") != TIERS_FORMAT:
            found = f"format {data.get('format')!r}, and this release reads {TIERS_FORMAT}"
            raise ValueError(f"{path}: {found}; upgrade ninelives-rl")
        return TiersManifest.model_validate(data)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"{path}: not valid JSON: {error}") from None
    except pydantic.ValidationError as error:
        raise ValueError(f"{path}: {'; '.join(problems_in(error))}") from None
