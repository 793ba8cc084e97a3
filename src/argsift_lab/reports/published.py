"""The figures of Reimers et al. 2019, and which of its systems a run has left out."""

import tomllib
from itertools import product
from pathlib import Path

import pandas as pd

_PAPER = tomllib.loads(Path(__file__).with_name("reimers2019.toml").read_text(encoding="utf-8"))
# One row per figure. `topic` is empty for a mean over topics.
PUBLISHED = pd.DataFrame(
    {key: table[key] for key in ("title", "corpus", "protocol")}
    | {"system": system, "entry": entry, "needs": needs}
    | {"topic": topic, "metric": metric, "value": value}
    for table in _PAPER["table"]
    for system, entry, needs, *values in table["rows"]
    for (topic, metric), value in zip(
        product(table.get("topics", [""]), table["metrics"]), values, strict=True
    )
).dropna()


def published(corpus: str, protocol: str) -> pd.DataFrame:
    return PUBLISHED[(PUBLISHED["corpus"] == corpus) & (PUBLISHED["protocol"] == protocol)]


def not_run(scores: pd.DataFrame, corpus: str, protocol: str) -> pd.DataFrame:
    """The paper's systems with no score under their entry's name: what each needs, and how."""
    rows = published(corpus, protocol).drop_duplicates("system").set_index("system")
    rows = rows[(rows["entry"] != "") & ~rows["entry"].isin(scores["name"])]
    needs = rows["needs"].map(_PAPER["needs"]).fillna("minutes")
    return pd.DataFrame({"Needs": needs, "Entry": rows["entry"]})
