"""Time each kind of edit, with its new counts, on a made-up map: python -m benchmarks.edits"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from argsift import ArgumentMap, Review
from argsift.argument_map import public_map
from argsift.map_folder.stored_map import StoredMap
from argsift.maps.run import ModelsUsed, QuestionRun, Run
from argsift.maps.tables import (
    CLUSTER_COLUMNS,
    POSITION_COLUMNS,
    SENTENCE_COLUMNS,
    MapTables,
    shaped,
)
from argsift.models.judgements_cache import NO_JUDGEMENTS
from argsift.surveys.options import MapOptions
from argsift.surveys.reading import CELL_KEYS
from argsift.surveys.table_rows import SKIPPED_COLUMNS

TOPIC = "the proposal"
POINTS = 400
SENTENCES_PER_COMMENT = 3


def made_up_map(comments: int) -> ArgumentMap:
    """No model is needed: an edit's cost depends only on the sizes of the tables."""
    generator = np.random.default_rng(0)
    count = comments * SENTENCES_PER_COMMENT
    points = generator.zipf(1.3, (3, count)) % POINTS + 1
    points[1:] += (points[0] - points[1:]) % 2  # onto the same side, which is odd or even
    has = generator.random((3, count)) < [[0.7], [0.1], [0.3]]
    has[1:] &= has[0] & (points[1:] != points[0]) & (points[1:] <= POINTS)
    sentences = pd.DataFrame(
        {
            "comment": np.arange(count) // SENTENCES_PER_COMMENT,
            "text": [
                f"Sentence {one} makes its point in about as many words as most do."
                for one in range(count)
            ],
            "stance": np.where(has[0], np.where(points[0] % 2, "pro", "con"), "none"),
            "cluster": pd.Series(points[0]).where(has[0]),
            "also_clusters": pd.Series(points[1]).astype("str").where(has[1]),
            "further_clusters": pd.Series(points[2]).astype("str").where(has[2]),
            "centrality": generator.random(count),
        }
    )
    positions = sentences.groupby("comment", as_index=False).agg(
        text=("text", " ".join), position=("stance", "first")
    )
    for table in (sentences, positions):
        table[["source", "topic", "language"]] = "comments.csv", TOPIC, "en"
        table["row"], table["id"] = table["comment"] + 1, table["comment"].astype("str")
        table["confidence"] = generator.random(len(table))
    positions = positions.assign(
        person=positions["comment"], decided_by="model", model_position=positions["position"]
    )
    clusters = sentences.groupby("cluster", as_index=False)[["topic", "stance", "text"]].first()
    cells = positions[["source", "row", "id", "text"]].set_axis([*CELL_KEYS, "id", "text"], axis=1)
    names: dict[str, Any] = dict.fromkeys(
        ["folder", "fingerprint", "classification", "similarity"], "none"
    )
    tables = MapTables(
        sentences=shaped(sentences, SENTENCE_COLUMNS),
        clusters=shaped(clusters.assign(name=clusters["text"], key_phrases=""), CLUSTER_COLUMNS),
        skipped=shaped(pd.DataFrame(), SKIPPED_COLUMNS),
        run=Run(
            models=ModelsUsed(**names, max_tokens=0, argument_threshold=0),
            settings=MapOptions(topic=TOPIC),
            topics={TOPIC: QuestionRun(text=TOPIC, sides=True, threshold=0.5)},
        ),
        positions=shaped(positions, POSITION_COLUMNS),
        texts=positions[["source", "row", "id", "text", "topic"]].astype({"row": "Int64"}),
        cells=cells,
    ).recounted()
    return public_map(StoredMap(tables, tables, (), NO_JUDGEMENTS))


def edits(review: Review, turn: int) -> Iterator[dict[str, Any]]:
    """One of each kind, on the largest points."""
    points = review.map.clusters.query("stance == 'pro'").nlargest(2, "sentences")
    largest, second = points["cluster"]
    rows = review.map.sentences[review.map.sentences["cluster"] == largest]
    quotes, comments = list(rows["sentence"]), list(rows["comment"].unique())
    yield {"action": "rename_point", "point": second, "name": f"Renamed {turn}"}
    yield {"action": "move_quotes", "quotes": quotes[:1], "point": second}
    yield {"action": "set_further_point", "quotes": quotes[1:2], "point": second}
    yield {"action": "set_side", "quotes": quotes[2:3], "stance": "con"}
    yield {"action": "pin_quotes", "quotes": quotes[3:4]}
    yield {"action": "split_point", "point": largest, "quotes": quotes[4:54], "name": f"{turn}"}
    yield {"action": "add_point", "topic": TOPIC, "stance": "con", "name": f"Added {turn}"}
    yield {"action": "set_position", "comment": comments[-1], "position": "con"}
    yield {"action": "exclude_comment", "comment": comments[-2]}
    yield {"action": "hide_point", "point": second}
    yield {"action": "undo"}
    yield {"action": "merge_points", "points": [second], "into": largest}
    comment = review.sample(TOPIC)["comment"][turn]
    yield {"action": "check_comment", "comment": comment, "position": "pro"}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.edits", description=__doc__)
    parser.add_argument("--comments", type=int, default=10_000)
    parser.add_argument("--turns", type=int, default=20, help="each makes one edit of each kind")
    arguments = parser.parse_args()
    wall, cpu = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        made_up_map(arguments.comments).save(Path(name, "map"))
        with Review(Path(name, "map")) as review:
            review.draw_sample(TOPIC, max(100, arguments.turns))
            for turn in range(arguments.turns):
                for edit in edits(review, turn):
                    started, used = time.perf_counter(), time.thread_time()
                    review.apply(edit)
                    _ = review.map
                    wall[edit["action"]].append(1000 * (time.perf_counter() - started))
                    cpu[edit["action"]].append(1000 * (time.thread_time() - used))
    print(
        "| Edit | Median, ms | Slowest, ms | Median CPU, ms | Most CPU, ms |\n|---|--:|--:|--:|--:|"
    )
    for action in wall:
        figures = [summary(times[action]) for times in (wall, cpu) for summary in (np.median, max)]
        print(f"| `{action}` | {' | '.join(f'{figure:.0f}' for figure in figures)} |")


if __name__ == "__main__":
    main()
