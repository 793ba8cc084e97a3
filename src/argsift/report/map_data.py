"""What the map page's script is given: columns of numbers, and each distinct text once."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from argsift.stances import NONE

if TYPE_CHECKING:
    from argsift.mapping.points import TopicPoints

SURE_FROM = 0.7


def page_data(
    sentences: pd.DataFrame, topics: Mapping[str, "TopicPoints"], noun: str
) -> dict[str, Any]:
    text_codes, texts = pd.factorize(sentences["text"])
    comments = sentences.drop_duplicates("comment")
    source_codes, sources = pd.factorize(comments["source"])
    group_codes, groups = pd.factorize(comments["group"], sort=True)
    doubtful = (sentences["stance"] != NONE) & (sentences["confidence"] < SURE_FROM)
    return {
        "noun": noun,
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
            "comment": sentences["comment"].tolist(),
            "stance": "".join(sentences["stance"].str[0]),
            "doubtful": doubtful.astype(int).tolist(),
        },
        "topics": [
            _topic(topic, sentences[sentences["topic"] == topic], points)
            for topic, points in topics.items()
        ],
    }


def _topic(topic: str, rows: pd.DataFrame, points: "TopicPoints") -> dict[str, Any]:
    """Sentences are listed with the most typical arguments first, and levels follow that order."""
    typical = (points.centrality + 0.2 * rows["confidence"]).reindex(rows.index).round(4)
    order = typical.sort_values(ascending=False, kind="stable").index
    arguments = order[order.isin(points.centrality.index)]
    return {
        "name": topic,
        "sentences": order.tolist(),
        "main": points.main,
        "further": {sentence: own for sentence, own in points.further.items() if own},
        "levels": [
            {
                "points": level.points[["stance", "name", "key_phrases", "comments"]].to_dict(
                    "records"
                ),
                "membership": level.membership.reindex(arguments, fill_value=-1).tolist(),
            }
            for level in points.levels
        ],
    }
