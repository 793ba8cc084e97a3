"""What the map page's script is given: columns of numbers, and each distinct text once."""

from typing import Any

import pandas as pd

from argsift.map_tables import MapTables, numbers_in
from argsift.stances import NONE

SURE_FROM = 0.7
CONTEXT_CHARACTERS = 300  # a little more than the page shows


def page_data(tables: MapTables) -> dict[str, Any]:
    sentences, comments = tables.sentences, tables.positions
    text_codes, texts = pd.factorize(sentences["text"])
    source_codes, sources = pd.factorize(comments["source"])
    group_codes, groups = pd.factorize(comments["group"], sort=True)
    doubtful = (sentences["stance"] != NONE) & (sentences["confidence"] < SURE_FROM)
    data = {
        "noun": tables.run["noun"],
        "texts": list(texts),
        "sources": list(sources),
        "groups": list(groups),
        "comments": {
            "source": source_codes.tolist(),
            "row": comments["row"].fillna(0).tolist(),
            "id": comments["id"].fillna("").tolist(),
            "group": group_codes.tolist(),
        },
        "sentences": {
            "text": text_codes.tolist(),
            "comment": pd.Index(comments["comment"]).get_indexer(sentences["comment"]).tolist(),
            "stance": "".join(sentences["stance"].str[0]),
            "doubtful": doubtful.astype(int).tolist(),
        },
        "topics": [_topic(topic, tables) for topic in tables.run["topics"]],
    }
    if "search" in tables.run:
        data["around"] = _around(tables)
    return data


def _topic(topic: str, tables: MapTables) -> dict[str, Any]:
    """Sentences are listed with the most typical arguments first."""
    rows = tables.sentences[tables.sentences["topic"] == topic]
    points = tables.clusters[tables.clusters["topic"] == topic]
    typical = (rows["centrality"] + 0.2 * rows["confidence"]).round(4)
    rows = rows.loc[typical.sort_values(ascending=False, kind="stable").index]
    numbers = pd.Index(points["cluster"])
    further = numbers_in(rows["further_clusters"]).groupby(level=0)
    level = {
        "points": points[["stance", "name", "key_phrases", "comments"]].to_dict("records"),
        "membership": numbers.get_indexer(rows["cluster"]).tolist(),
    }
    return {
        "name": topic,
        "sentences": rows.index.tolist(),
        "main": 0,
        "further": {sentence: numbers.get_indexer(own).tolist() for sentence, own in further},
        "levels": [level],
    }


def _around(tables: MapTables) -> list[tuple[str, str]]:
    """The text before and after each sentence, of which a search takes only some."""
    wholes = tables._texts["text"].tolist()
    around = []
    for comment, start, end in tables.sentences[["comment", "start", "end"]].to_numpy().tolist():
        before = wholes[comment][max(start - CONTEXT_CHARACTERS, 0) : start]
        around.append((before.strip(), wholes[comment][end : end + CONTEXT_CHARACTERS].strip()))
    return around
