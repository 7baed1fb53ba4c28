"""`curve.json`: a run's scores against fixed bots, as it went."""

from pathlib import Path

import pydantic

from ninecommon.console import complain
from ninecommon.formats import read_json_model
from ninelives_agents.core.files import json_bytes, write_atomically

CURVE_FORMAT = 1
CURVE_FILE = "curve.json"


class Point(pydantic.BaseModel):
    decisions: int
    seconds: float
    scores: dict[str, float]


class Curve(pydantic.BaseModel):
    format: int = CURVE_FORMAT
    points: list[Point]


def write_curve(run_dir: Path, points: list[Point]) -> None:
    write_atomically(run_dir / CURVE_FILE, json_bytes(Curve(points=points).model_dump()))


def read_curve(run_dir: Path) -> list[Point]:
    """No run depends on its curve, so one that cannot be read is named and set aside."""
    path = run_dir / CURVE_FILE
    try:
        return read_json_model(path, Curve, CURVE_FORMAT).points if path.exists() else []
    except ValueError as error:
        aside = path.replace(path.with_suffix(".unreadable.json"))
        complain(f"warning: {error}. Going on without its points; it is kept as {aside.name}")
        return []
