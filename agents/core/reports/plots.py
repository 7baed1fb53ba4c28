"""Matplotlib figures as inline SVG whose labels stay text, in any script."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from ninecommon.labels import short_labels

PLAIN, HIGH, LOW = "#44546a", "#c2410c", "#1d63b8"
PHONE_INCHES = 3.6  # a screen of 390 px shows this at full size

_LONGEST_LABEL = 32
_PHONE_LINE = 18  # characters
_LINE_INCHES = 0.17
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
    return short_labels([label], _LONGEST_LABEL)[label]


def plot_labels(labels: Sequence[str]) -> list[str]:
    """Short enough to leave room for the plot, and no two alike."""
    return [*map(short_labels(labels, _LONGEST_LABEL).__getitem__, labels)]


def label_rows(axes: Any, labels: Sequence[str]) -> None:
    """Rows 0, 1, 2... from the top down. A phone's figure wraps the labels, and grows to fit."""
    figure, shown = axes.figure, plot_labels(labels)
    if figure.get_figwidth() <= PHONE_INCHES:
        shown = [textwrap.fill(label, _PHONE_LINE) for label in shown]
        lines = 1 + max((label.count("\n") for label in shown), default=0)
        figure.set_figheight(max(figure.get_figheight(), interval_inches(lines * len(shown))[1]))
    axes.set_yticks(np.arange(len(shown)), shown)
    axes.set_ylim(len(shown) - 0.3, -0.7)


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
    label_rows(axes, labels)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)


def interval_inches(rows: int) -> tuple[float, float]:
    """A size for `draw_intervals`."""
    return 7, 0.8 + _LINE_INCHES * rows
