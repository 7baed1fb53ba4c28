"""`ratings.json`: the measured strength of a look-ahead policy's styles, level by level."""

from itertools import pairwise
from numbers import Real
from pathlib import Path
from typing import Annotated, Any, Self

import pydantic
from pydantic import Field, FiniteFloat

from ninecommon.formats import read_json_model
from ninecommon.validation import quote
from ninelives_agents.ninelives.lookahead.styles import PLAIN, STYLES, Settings, between
from ninelives_agents.ninelives.lookahead.taste import TASTE
from ninelives_agents.ninelives.planning.workspace import MAX_LINES, MAX_ROLLOUTS
from ninelives_agents.policy.manifest import WEIGHTS_FILE, Provenance

RATINGS_FILE = "ratings.json"
RATINGS_FORMAT = 1
# The least and the most of each setting that a level may change. Compiled code trusts them.
SETTING_LIMITS = {
    **{field.name: (-100, 100) for field in TASTE.fields},
    "width": (0, MAX_LINES),
    "rollouts": (0, MAX_ROLLOUTS),
}


class Level(pydantic.BaseModel):
    elo: FiniteFloat
    settings: dict[str, FiniteFloat]

    @pydantic.field_validator("settings")
    @classmethod
    def _within_limits(cls, settings: Settings) -> Settings:
        for name, (least, most) in SETTING_LIMITS.items():
            if not least <= settings.get(name, least - 1) <= most:
                raise ValueError(f"{name}: expected a number from {least} to {most}")
        return {name: settings[name] for name in SETTING_LIMITS}


class Ratings(pydantic.BaseModel):
    format: int = RATINGS_FORMAT
    sha256: str  # of the weights that were rated
    games: int  # for each level
    tiers: Annotated[dict[str, FiniteFloat], Field(min_length=1)]  # Elo on the same scale
    styles: dict[str, Annotated[list[Level], Field(min_length=1)]]  # weakest first

    @pydantic.model_validator(mode="after")
    def _has_each_style_in_order(self) -> Self:
        for style in STYLES:
            levels = self.styles.get(style)
            if not levels or any(lower.elo >= upper.elo for lower, upper in pairwise(levels)):
                raise ValueError(f"styles.{style}: expected levels of rising elo")
        return self

    @property
    def lowest(self) -> float:
        return min(self.highest, *self.tiers.values())

    @property
    def highest(self) -> float:
        return self.styles[PLAIN][-1].elo

    def settings_at(self, rating: Any, style: str) -> Settings:
        """`rating` is Elo, or a tier's name."""
        elo: Any = self.tiers.get(rating.lower()) if isinstance(rating, str) else rating
        is_number = isinstance(elo, Real) and not isinstance(elo, bool)
        if not is_number or not (isinstance(rating, str) or self.lowest <= elo <= self.highest):
            expected = f"a number from {self.lowest:g} to {self.highest:g}, or a tier's name"
            raise ValueError(f"rating: expected {expected}, not {quote(rating)}")
        levels = self.styles[style]
        return between(elo, [level.elo for level in levels], [level.settings for level in levels])


def read_ratings(folder: Path, manifest: Provenance) -> Ratings:
    path = folder / RATINGS_FILE
    if not path.exists():
        raise ValueError(f"rating: {folder} has no {RATINGS_FILE}. `ninelives tiers` writes one")
    ratings = read_json_model(path, Ratings, RATINGS_FORMAT)
    if ratings.sha256 != manifest.sha256.get(WEIGHTS_FILE):
        raise ValueError(f"{path}: sha256: it rates other weights than {WEIGHTS_FILE}")
    return ratings
