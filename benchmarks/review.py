"""Time the review app's edits and the report's opening, in Chromium: python -m benchmarks.review

The map is the sample's, made with the real models and then repeated to size. Each copy has its own
ids and wording, and the copies share 20 sets of points.
"""

import argparse
import math
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pandas as pd
from playwright.sync_api import Page, sync_playwright

from argsift import ArgumentMap, map_arguments
from argsift.argument_map import public_map, tables_of
from argsift.map_folder.stored_map import StoredMap
from argsift.models.judgements_cache import NO_JUDGEMENTS

SAMPLE = Path(__file__).parents[1] / "data/sample/comments.csv"
TOPIC = "Should the town close the High Street to cars?"
SETS_OF_POINTS = 20
REPEATS = 10
# From the request to the next frame after the counts were drawn, with the largest point open.
TIME_EDIT = """async ([action, details]) => {
  const start = performance.now();
  if (!(await edit(action, details))) throw new Error(byId("message").textContent);
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


def repeated(original: ArgumentMap, copies: int) -> ArgumentMap:
    small = tables_of(original)
    step = int(small.clusters["cluster"].max())
    positions: list[pd.DataFrame] = []
    sentences: list[pd.DataFrame] = []
    texts: list[pd.DataFrame] = []
    for copy in range(copies):
        # Wording of the same length keeps the sentences' places.
        shift = {ord("e"): 0x100 + copy % 128, ord("t"): 0x100 + copy // 128}
        for rows, made in [
            (small.positions, positions),
            (small.sentences, sentences),
            (small.texts, texts),
        ]:
            rows = rows.assign(
                text=rows["text"].str.translate(shift),
                id=rows["id"] + f"-{copy}",
                row=rows["row"] + copy * small.positions["row"].max(),
            )
            for column in {"comment", "person"}.intersection(rows):
                rows[column] += copy * len(small.positions)
            made.append(rows)
        sentences[-1]["cluster"] += step * (copy % SETS_OF_POINTS)
    clusters = [
        small.clusters.assign(
            cluster=small.clusters["cluster"] + step * one,
            parent=small.clusters["parent"] + step * (one // 4),
            name=small.clusters["name"] + f" {one}",
        )
        for one in range(SETS_OF_POINTS)
    ]
    all_sentences = pd.concat(sentences, ignore_index=True)
    tables = replace(
        small,
        positions=pd.concat(positions, ignore_index=True),
        sentences=all_sentences.assign(sentence=all_sentences.index),
        clusters=pd.concat(clusters, ignore_index=True),
        texts=pd.concat(texts, ignore_index=True),
    ).recounted()
    return public_map(StoredMap(tables, tables, (), NO_JUDGEMENTS))


def time_edits(page: Page, tables: ArgumentMap, folder: Path) -> None:
    tables.save(folder)
    largest = tables.clusters.nlargest(REPEATS + 1, "comments")["cluster"].tolist()
    quotes = tables.sentences[tables.sentences["cluster"] == largest[0]]
    command = [sys.executable, "-m", "argsift", "review", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            page.goto(f"{server.stdout.readline().split()[-1]}#point={largest[0]}")
            page.wait_for_selector("blockquote")
            times: dict[str, list[float]] = {}
            for turn, quote in enumerate(quotes.head(REPEATS).to_dict("records"), 1):
                edits = {
                    "rename_point": {"point": largest[0], "name": f"Name {turn}"},
                    "move_quotes": {"quotes": [quote["sentence"]], "point": largest[turn]},
                    "set_position": {"comment": quote["comment"], "position": "con"},
                    "exclude_comment": {"comment": quote["comment"]},
                    "merge_points": {"points": [largest[turn]], "into": largest[0]},
                    "undo": {},
                }
                for action, details in edits.items():
                    times.setdefault(action, []).append(page.evaluate(TIME_EDIT, [action, details]))
        finally:
            server.terminate()
    print(f"{len(tables.positions):,} comments, {len(tables.clusters):,} points")
    for action, spans in times.items():
        print(f"  {action}: median {statistics.median(spans):.0f} ms, slowest {max(spans):.0f} ms")


def time_opening(page: Page, tables: ArgumentMap, folder: Path) -> None:
    tables.save(folder)
    report = folder / "report.html"
    start = time.perf_counter()
    page.goto(report.as_uri())
    page.wait_for_selector(".point")
    print(
        f"{len(tables.sentences):,} sentences: the page has {report.stat().st_size / 1e6:.0f} MB "
        f"and opens in {time.perf_counter() - start:.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.review", description=__doc__)
    parser.add_argument("--comments", type=int, default=10_000, help="for the edits")
    parser.add_argument("--sentences", type=int, default=100_000, help="for the report")
    arguments = parser.parse_args()
    small = map_arguments(SAMPLE, topic=TOPIC, group_by="respondent")
    for_edits = repeated(small, math.ceil(arguments.comments / len(small.positions)))
    for_opening = repeated(small, math.ceil(arguments.sentences / len(small.sentences)))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        time_edits(page, for_edits, Path(folder) / "edits")
        time_opening(page, for_opening, Path(folder) / "opening")


if __name__ == "__main__":
    main()
