"""The plots of the results page."""

import base64
import io

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

MODES = ["pairs", "clustered"]


def threshold_curves(thresholds: pd.DataFrame) -> str:
    figure, panels = _panels(MODES, "Threshold", "Dev F-mean")
    for panel, mode in zip(panels, MODES, strict=True):
        for system, curve in thresholds[thresholds["mode"] == mode].groupby("system", sort=False):
            (line,) = panel.plot(curve.groupby("threshold")["f_mean"].mean(), label=system)
            chosen = curve[curve["chosen"]]
            panel.scatter(chosen["threshold"], chosen["f_mean"], color=line.get_color(), s=14)
    return _image(figure)


def learning_curves(scores: pd.DataFrame) -> str:
    """Each system's name ends in its number of training topics."""
    modes = [mode for mode in MODES if (scores["metric"] == f"f_mean_{mode}").any()]
    figure, panels = _panels(modes, "Training topics", "Test F-mean")
    parts = scores["system"].str.extract(r"(?P<system>.*), topics: (?P<topics>\d+)")
    scores = scores.assign(system=parts["system"], topics=parts["topics"].astype(int))
    for panel, mode in zip(panels, modes, strict=True):
        rows = scores[scores["metric"] == f"f_mean_{mode}"].sort_values("topics")
        for system, curve in rows.groupby("system"):
            panel.plot(curve["topics"], curve["value"], marker="o", markersize=4, label=system)
        panel.set_xticks(rows["topics"].unique())
    return _image(figure)


def _panels(modes: list[str], across: str, up: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = list(figure.subplots(1, len(modes), sharey=True, squeeze=False)[0])
    for panel, mode in zip(panels, modes, strict=True):
        panel.set(title=mode.capitalize(), xlabel=across)
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    panels[0].set_ylabel(up)
    return figure, panels


def _image(figure: Figure) -> str:
    image = io.BytesIO()
    # A fixed salt and no date, so that the same results give the same bytes.
    with matplotlib.rc_context({"svg.hashsalt": "argsift", "text.parse_math": False}):
        legend = figure.axes[0].get_legend_handles_labels()
        figure.legend(*legend, loc="outside lower center", ncols=3, frameon=False)
        figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
