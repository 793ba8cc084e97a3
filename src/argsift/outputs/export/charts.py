"""The report's bar charts, as PNG images."""

import io
import math
import textwrap
import unicodedata
from functools import cache
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.patches import Patch

from argsift.outputs.export.tallies import Group
from argsift.outputs.remarks import percent
from argsift.stances import CON, MIXED, NONE, PRO

SIDE_COLOURS = {PRO: "#1565a8", MIXED: "#7b6a96", CON: "#b4500a", NONE: "#c5ccd3"}
PLAIN_COLOUR, INK = "#2f6f62", "#1d2329"
FONT = "DejaVu Sans"
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.family": FONT,
    "font.size": 8,
}
WIDTH_INCHES = 6.5
LABELLED_FROM = 0.06  # of a bar; a narrower part has no room for its figure


class Bar(NamedTuple):
    label: str
    size: float
    colour: str
    pale: int = 0  # of the size


def answer_colours(answers: list[str], sides: dict[str, str]) -> dict[str, Any]:
    """Colour answers by their sides, the outer steps of a scale strongest, or else by order."""
    if not sides:
        shades = matplotlib.colormaps["viridis"](np.linspace(0.1, 0.9, len(answers)))
        return dict(zip(answers, map(to_hex, shades), strict=True))
    colours = {}
    for side, colour in SIDE_COLOURS.items():
        own = [answer for answer in answers if sides.get(answer, NONE) == side]
        if own and answers.index(own[0]) >= len(answers) / 2:
            own.reverse()
        for step, answer in enumerate(own):
            strength = 1 - 0.8 * step / len(own)
            colours[answer] = to_hex(1 - strength * (1 - np.array(to_rgb(colour))))
    return {answer: colours[answer] for answer in answers}


@matplotlib.rc_context(STYLE)
def divided_bars(groups: list[Group], colours: dict[str, Any]) -> io.BytesIO:
    """Draw one bar per group, divided by its people's answers."""
    figure, axes = _bars([_wrapped(group.name, 36) for group in groups], row_inches=0.32)
    for row, group in enumerate(groups):
        left = 0.0
        for answer, colour in colours.items():
            share = group.of(answer) / max(group.base, 1)
            axes.barh(row, share, left=left, color=colour, edgecolor="white", height=0.75)
            if share >= LABELLED_FROM:
                ink = INK if np.mean(to_rgb(colour)) > 0.52 else "white"
                label = group.percent(answer)
                axes.text(left + share / 2, row, label, ha="center", va="center", color=ink)
            left += share
    axes.set(xlim=(0, 1), xticks=[])
    _legend(figure, colours)
    return _png(figure)


@matplotlib.rc_context(STYLE)
def plain_bars(bars: list[Bar], total: int, legend: dict[str, str]) -> io.BytesIO:
    """Draw one bar per count, with its share of the `total`."""
    labels = [_wrapped(bar.label, 56) for bar in bars]
    figure, axes = _bars(labels, row_inches=0.33 if "\n" in "".join(labels) else 0.22)
    for row, (_, count, colour, pale) in enumerate(bars):
        whole = axes.barh(row, count, color=colour, alpha=0.35, height=0.7)
        axes.barh(row, count - pale, color=colour, height=0.7)
        axes.bar_label(whole, [f"{count:,} ({percent(count, total)})"], padding=3, color=INK)
    axes.set(xlim=(0, 1.25 * max(1, *(bar.size for bar in bars))), xticks=[])
    _legend(figure, legend)
    return _png(figure)


def can_draw(text: str) -> bool:
    """The charts' font lacks many scripts, and they are not drawn from right to left."""
    return all(
        ord(character) in _glyphs() and unicodedata.bidirectional(character) not in ("R", "AL")
        for character in text
    )


def without_symbols(text: str) -> str:
    """Drop the emoji and other signs that the font lacks."""
    return "".join(one for one in text if one.isalnum() or ord(one) in _glyphs())


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(get_font(findfont(FONT)).get_charmap())


def _wrapped(label: str, width: int) -> str:
    return textwrap.fill(label, width, max_lines=2, placeholder=" …")


def _bars(labels: list[str], row_inches: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH_INCHES, 0.15 + row_inches * len(labels)), layout="constrained")
    axes = figure.subplots()
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(length=0, colors=INK)
    axes.spines[:].set_visible(False)
    return figure, axes


def _legend(figure: Figure, colours: dict[str, Any]) -> None:
    if colours:
        labels = [_wrapped(name, 24) for name in colours]
        patches = [Patch(color=colour) for colour in colours.values()]
        columns = 7 if sum(map(len, labels)) < 75 else 4
        figure.legend(patches, labels, loc="outside upper right", ncols=columns, frameon=False)
        figure.set_figheight(figure.get_figheight() + 0.3 * math.ceil(len(labels) / columns))


def _png(figure: Figure) -> io.BytesIO:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=200)
    return image
