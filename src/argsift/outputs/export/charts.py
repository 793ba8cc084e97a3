"""The report's bar charts, as PNG images."""

import io
import textwrap
import unicodedata
from functools import cache
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from argsift.outputs.export.findings import Group, Point
from argsift.outputs.remarks import POSITION_NAMES, percent
from argsift.stances import CON, MIXED, NONE, PRO

COLOURS = {PRO: "#1565a8", MIXED: "#7b6a96", CON: "#b4500a", NONE: "#c5ccd3"}
THEME_COLOUR, INK, LINE = "#2f6f62", "#1d2329", "#d9dee3"
FONT = "DejaVu Sans"
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.family": FONT,
    "font.size": 8,
}
WIDTH_INCHES = 6.5
LABELLED_FROM = 0.06  # of a bar; a narrower part has no room for its figure


def positions_chart(groups: list[Group], labels: list[str]) -> io.BytesIO:
    """One bar per group, divided by its people's positions."""
    with matplotlib.rc_context(STYLE):
        figure, axes = _bars([_wrapped(label, 30) for label in labels], row_inches=0.34)
        for row, group in enumerate(groups):
            left = 0.0
            for position, colour in COLOURS.items():
                share = group.positions[position] / max(group.people, 1)
                axes.barh(row, share, left=left, color=colour, edgecolor="white", height=0.75)
                if share >= LABELLED_FROM:
                    ink = INK if position == NONE else "white"
                    middle = left + share / 2
                    axes.text(middle, row, percent(share), ha="center", va="center", color=ink)
                left += share
        axes.set(xlim=(0, 1), xticks=[])
        _legend(figure, list(COLOURS))
        return _png(figure)


def points_chart(points: list[Point], labels: list[str], total: int, noun: str) -> io.BytesIO:
    """One bar per point. The pale part of a bar is what campaigns' letters add."""
    with matplotlib.rc_context(STYLE):
        figure, axes = _bars([_wrapped(label, 56) for label in labels], row_inches=0.33)
        for row, point in enumerate(points):
            colour = THEME_COLOUR if point.stance == NONE else COLOURS[point.stance]
            bar = axes.barh(row, point.comments / total, color=colour, alpha=0.35, height=0.65)
            axes.barh(row, point.without_campaigns / total, color=colour, height=0.65)
            axes.bar_label(bar, [f"{point.comments:,}"], padding=3, color=INK)
        axes.margins(x=0.12)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        axes.set_xlabel(f"Share of all {noun}s", color=INK)
        axes.grid(axis="x", color=LINE)
        axes.set_axisbelow(True)
        _legend(figure, [side for side in (PRO, CON) if any(one.stance == side for one in points)])
        return _png(figure)


def can_draw(text: str) -> bool:
    """The charts' font lacks many scripts, and they are not drawn from right to left."""
    return all(
        ord(character) in _glyphs() and unicodedata.bidirectional(character) not in ("R", "AL")
        for character in text
    )


def without_symbols(text: str) -> str:
    """Drops the emoji and other signs that the font lacks."""
    return "".join(one for one in text if one.isalnum() or ord(one) in _glyphs())


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(get_font(findfont(FONT)).get_charmap())


def _wrapped(label: str, width: int) -> str:
    return textwrap.fill(label, width, max_lines=2, placeholder=" …")


def _bars(labels: list[str], row_inches: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH_INCHES, 0.55 + row_inches * len(labels)), layout="constrained")
    axes = figure.subplots()
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(length=0, colors=INK)
    axes.spines[:].set_visible(False)
    return figure, axes


def _legend(figure: Figure, positions: list[str]) -> None:
    if positions:
        patches = [Patch(color=COLOURS[one], label=POSITION_NAMES[one]) for one in positions]
        figure.legend(handles=patches, loc="outside upper right", ncols=4, frameon=False)


def _png(figure: Figure) -> io.BytesIO:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=200)
    return image
