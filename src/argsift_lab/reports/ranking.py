"""Ordering systems by a score, and saying whether the first really beats the rest."""

from dataclasses import dataclass

import pandas as pd

from argsift_lab.reports.wording import better

PARTIAL = "(partial)"


@dataclass(frozen=True)
class Ranking:
    systems: list[str]  # the best first, and after all others those that ran on only some folds
    leads: pd.DataFrame  # the first system's paired differences from the others, where known
    winner: str | None  # the first system, if it clearly beats chance and every full rival


def rank(scores: pd.DataFrame, differences: pd.DataFrame | None = None) -> Ranking:
    """Rank the rows of one corpus, protocol and metric of the score table.

    A lead counts if its paired interval is above zero. Where there is none, the two systems' own
    intervals must not overlap, which is a stricter test.
    """
    if scores.empty:
        return Ranking([], pd.DataFrame(), None)
    way = better(scores["metric"].iloc[0])
    rows = scores.assign(partial=scores["system"].str.contains(PARTIAL, regex=False))
    rows = rows.sort_values(["partial", "value"], ascending=[True, way == "lower"], kind="stable")
    leader, others = rows.iloc[0], rows.iloc[1:].set_index("system")

    leads = pd.DataFrame(columns=["difference", "low", "high", "folds"], dtype=float)
    if differences is not None:
        key = ["corpus", "protocol", "metric", "system"]
        paired = differences[(differences[key] == leader[key]).all(axis=1)].set_index("against")
        leads = paired.loc[others.index.intersection(paired.index, sort=False), leads.columns]

    rivals = others[~others["partial"]]
    least_leads = leads["low"].reindex(rivals.index).fillna(leader["low"] - rivals["high"])
    is_by_chance = leader["low"] <= leader["chance"]
    wins = way == "higher" and len(rivals) > 0 and (least_leads > 0).all() and not is_by_chance
    return Ranking(list(rows["system"]), leads, leader["system"] if wins else None)
