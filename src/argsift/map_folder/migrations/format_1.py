"""Opening a map of format 1, which has no positions and keeps its points only as CSV."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from argsift.map_folder.migrations.format_2 import upgraded_run
from argsift.maps.tables import (
    CLUSTER_COLUMNS,
    POSITION_COLUMNS,
    SENTENCE_COLUMNS,
    MapTables,
    shaped,
)
from argsift.stances import CON, PRO
from argsift.storage.safe_csv import unguarded
from argsift.surveys.reading import CELL_KEYS
from argsift.surveys.table_rows import SKIPPED_COLUMNS
from argsift.text.languages import ENGLISH

PAGE_DATA = re.compile(r'<script type="application/json" id="data">(.*?)</script>', re.DOTALL)


def from_format_1(folder: Path, run: dict[str, Any]) -> MapTables:
    sentences = pd.read_parquet(folder / "sentences.parquet")
    texts = pd.read_parquet(folder / "texts.parquet")
    # Only the page says which sentences of a document make up one comment, and in which order
    # a point's quotes go.
    found = PAGE_DATA.search((folder / "report.html").read_text(encoding="utf-8"))
    if found is None:
        raise ValueError("report.html has lost its data")
    page = json.loads(found[1])
    sentences["comment"] = page["sentences"]["comment"]
    for topic in page["topics"]:
        order = topic["sentences"]
        sentences.loc[order, "centrality"] = [1 - place / len(order) for place in range(len(order))]

    positions = sentences.groupby("comment").agg(
        dict.fromkeys(("source", "row", "id", "topic", "group"), "first")
        | {"start": "min", "end": "max"}
    )
    positions = positions.join(_positions_from_sentences(sentences)).reset_index()
    positions = positions.merge(texts[["source", "row", "text"]], on=["source", "row"], how="left")
    positions = positions.assign(
        text=[one.text[one.start : one.end] for one in positions.itertuples()],
        person=positions["comment"],
        decided_by="model",
        text_position=positions["position"],
        model_position=positions["position"],
        language=ENGLISH,
    )
    topics = positions.drop_duplicates(["source", "row"])[["source", "row", "topic"]]

    settings = run["settings"]
    as_judged = {"sides": True}
    run = run | {
        "upgraded_from": 1,
        "options": settings,
        "topics": {
            topic: claim | as_judged | {"threshold": settings["threshold"]}
            for topic, claim in run["topics"].items()
        },
        "noun": page["noun"],
        "groups": {"group": settings["group_by"]} if settings["group_by"] else {},
    }
    clusters = _read_csv(folder / "clusters.csv", CLUSTER_COLUMNS)
    return MapTables(
        sentences=shaped(sentences.assign(typical=sentences["cluster"].notna()), SENTENCE_COLUMNS),
        clusters=clusters.fillna({"key_phrases": ""}),
        skipped=_read_csv(folder / "skipped.csv", SKIPPED_COLUMNS),
        run=upgraded_run(run),
        positions=shaped(positions, POSITION_COLUMNS),
        texts=texts.merge(topics, on=["source", "row"], how="left"),
        cells=pd.DataFrame(columns=CELL_KEYS),
    ).recounted()


def _positions_from_sentences(sentences: pd.DataFrame) -> pd.DataFrame:
    """`position` and `confidence` by comment: those of its surest argument."""
    ranked = sentences.assign(is_argument=sentences["stance"].isin([PRO, CON]))
    surest = ranked.sort_values(["is_argument", "confidence"]).groupby("comment").last()
    return surest[["stance", "confidence"]].rename(columns={"stance": "position"})


def _read_csv(path: Path, columns: dict[str, str]) -> pd.DataFrame:
    rows = pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""])
    return shaped(rows.map(unguarded, na_action="ignore"), columns)
