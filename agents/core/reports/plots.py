"""Matplotlib figures as inline SVG whose labels stay text, in any script."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

PLAIN, HIGH, LOW = "#44546a", "#c2410c", "#1d63b8"

_LONGEST_LABEL = 32
_STYLE: Any = {
    "svg.fonttype": "none",  # the browser draws the letters, from any font that has them
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def svg_of(draw: Callable[[Any], object], inches: tuple[float, float], name: str) -> str:
    """The same drawing gives the same text. `name` keeps its ids apart from other figures'."""
    with matplotlib.rc_context(_STYLE | {"svg.hashsalt": name}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        figure = Figure(inches, layout="constrained")
        draw(figure.subplots())
        file = io.StringIO()
        figure.savefig(file, format="svg", metadata=_NO_METADATA)
    text = file.getvalue()
    return re.sub(r'<g id="[^"]*"', "<g", text[text.index("<svg") :])


def short_label(label: str) -> str:
    """Short enough to leave room for the plot."""
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def draw_intervals(
    axes: Any,
    labels: Sequence[str],
    values: Sequence[float],
    intervals: Sequence[Sequence[float]],
    colours: Sequence[str] | str = PLAIN,
) -> None:
    """A dot and a bar for each label, from the top down."""
    places = np.arange(len(labels))
    axes.hlines(places, *np.reshape(intervals, (-1, 2)).T, colors=colours)
    axes.scatter(values, places, s=14, c=colours, zorder=3)
    axes.set_yticks(places, [short_label(label) for label in labels])
    axes.set_ylim(len(labels) - 0.3, -0.7)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)


def interval_inches(rows: int) -> tuple[float, float]:
    """A size for `draw_intervals`."""
    return 7, 0.8 + 0.17 * rows
