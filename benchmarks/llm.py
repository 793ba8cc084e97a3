"""What a language model buys on the three real test sets.

The model is a real one behind `--llm-url`, or the model-labelled answers of `llm_replay.csv` behind
a stand-in server. Positions are those of the judge step, with the default budget.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from argsift import ArgumentMap, load_model, map_arguments
from argsift.judging.judge import Judged, judge_topics
from argsift.llm.asking import COMMENT_BYTES, Asker, excerpt
from argsift.llm.options import DEFAULT_BUDGET, DEFAULT_URL
from argsift.llm.positions import judged_with, second_readings
from argsift.maps.llm_use import LlmUse
from argsift.models.judgements_cache import Judgements
from argsift.stances import CON, MIXED, NONE, PRO
from argsift.surveys.questions import Question
from argsift.text.languages import ENGLISH
from argsift_lab.corpora.readers import READERS
from argsift_lab.export.measuring import split_comments
from tests.chat_server import StandInServer, data_of

CORPORA = ("deliberationbank", "cofe", "room_for_debate")
REPLAY = Path(__file__).with_name("llm_replay.csv")
KEPT = Path("runs/llm")  # what the local models said, so that a second run is quick
SAMPLE_SHARES = {PRO: 0.4, CON: 0.4, NONE: 0.2}
SAMPLE_NAMING_BUDGET = 48  # eight points, twelve quotes and a summary
POINTS_LISTED, QUOTES_LISTED = 4, 3  # on each side, and of each point
SEED = 0


def read_test_part(mirror: Path, corpus: str) -> pd.DataFrame:
    rows = READERS[corpus](mirror / corpus).query("split == 'test'")
    return rows.assign(corpus=corpus).reset_index(drop=True)


def sampled(rows: pd.DataFrame, size: int) -> pd.DataFrame:
    parts = [
        rows[rows["label"] == label].sample(round(share * size), random_state=SEED)
        for label, share in SAMPLE_SHARES.items()
    ]
    return pd.concat(parts, ignore_index=True)


@contextmanager
def remembering(name: str) -> Iterator[Judgements]:
    """Give the local models, with all that they said in earlier runs."""
    KEPT.mkdir(parents=True, exist_ok=True)
    model = Judgements(load_model(), map(pq.read_table, KEPT.glob("*.parquet")), progress=True)
    try:
        yield model
    finally:
        pq.write_table(model.table(), KEPT / f"{name}.parquet")


@contextmanager
def replaying(rows: pd.DataFrame) -> Iterator[str]:
    """Serve the stored answers, and give the server's address."""
    stored = pd.read_csv(REPLAY, dtype=str)
    rows = rows.astype({"item": str}).merge(stored, on=["corpus", "item"])
    texts = rows["sentence"].map(lambda text: excerpt(text, COMMENT_BYTES))
    answers = rows["position"].set_axis([rows["topic"], texts]).to_dict()

    def answer(request: dict[str, Any]) -> object:
        data = data_of(request)
        # It has none to the built-in examples of a trial, so they do not count.
        return {"position": answers.get((data["question"], data["comment"]))}

    with StandInServer(answer) as server:
        yield server.url


def judged_twice(rows: pd.DataFrame, model: Judgements, asker: Asker) -> tuple[Judged, Judged]:
    """Judge without the language model, and with it. Neither sees the gold labels."""
    questions = {topic: Question(topic, True, "", False) for topic in rows["topic"]}
    comments = pd.DataFrame(
        {"comment": rows.index, "topic": rows["topic"], "text": rows["sentence"]}
    )
    unknown = pd.Series(None, rows.index, "str")
    comments = comments.assign(
        label=unknown, closed_answer=unknown, campaign=None, language=ENGLISH
    )
    sentences = split_comments(rows).join(comments[["topic", "language"]], on="comment")
    judge = partial(judge_topics, questions, sentences=sentences, model=model)
    alone = judge(comments)
    readings = second_readings(asker, alone.comments, questions, model)
    return alone, judged_with(readings, judge, comments)


def print_scores(corpus: str, rows: pd.DataFrame) -> None:
    """`Right` is a mean over the two sides. The last two columns count comments."""
    found = rows.groupby("label")[["alone", "helped"]].mean()
    right, no_side = found.drop(NONE).mean(), found.loc[NONE]
    gained = rows["helped"].astype(int) - rows["alone"]
    print(
        f"| {corpus} | {len(rows):,} | {right['alone']:.3f} | {right['helped']:.3f} "
        f"| {no_side['alone']:.2f}, {no_side['helped']:.2f} "
        f"| {(gained > 0).sum()} | {(gained < 0).sum()} |"
    )


def print_positions(name: str, rows: pd.DataFrame, llm: str, url: str) -> None:
    with remembering(name) as model:
        use = LlmUse(model=llm, url=url, budget=DEFAULT_BUDGET)
        asker = Asker.of_server(use, model, progress=True)
        alone, helped = (
            judged.comments["position"].replace(MIXED, NONE) == rows["label"]
            for judged in judged_twice(rows, model, asker)
        )
    scored = rows.assign(alone=alone, helped=helped)
    for corpus, part in scored.groupby("corpus", sort=False):
        print_scores(str(corpus), part)
    if scored["corpus"].nunique() > 1:
        print_scores("all", scored)
    print_use(asker.use, len(rows))


def print_use(use: LlmUse, comments: int) -> None:
    rate = 1000 * use.requests / comments
    print(*use.account(), f"Requests: {use.requests}, or {rate:.0f} per 1,000.", flush=True)


def print_points(title: str, made: ArgumentMap) -> None:
    print(f"\n{title}: {len(made.clusters)} points")
    by_size = made.clusters.sort_values(["stance", "comments"], ascending=False)
    for point in by_size.groupby("stance").head(POINTS_LISTED).itertuples():
        print(f"{point.stance}, {point.comments} comments: {point.name}")
        quotes = made.sentences["text"][made.sentences["cluster"] == point.cluster]
        for quote in quotes.sample(frac=1, random_state=SEED).head(QUOTES_LISTED):
            print(f"    {quote}")


def print_names(rows: pd.DataFrame, llm: str, url: str, budget: int) -> None:
    """List a map's points for a reader to judge. Positions are given, so that there is no trial."""
    comments, topic = rows[["sentence", "label"]], rows["topic"].iloc[0]
    with remembering("names") as model:
        columns: dict[str, Any] = {"text_column": "sentence", "position_column": "label"}
        mapped = partial(map_arguments, comments, topic, model=model, progress=True, **columns)
        print_points(f"A map of {len(rows):,} comments, alone", mapped())
        helped = mapped(llm=llm, llm_url=url, llm_budget=budget, out=KEPT / "map")
    print_points(f"With {llm} and a budget of {budget}", helped)
    use = LlmUse(**helped.run["llm"])
    print(*use.drafts.values())
    print_use(use, len(rows))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.llm", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder with the corpora")
    parser.add_argument("--llm", help="a real model's name; without it, answers are replayed")
    parser.add_argument("--llm-url", default=DEFAULT_URL)
    parser.add_argument(
        "--sample",
        type=int,
        metavar="N",
        help="judge N comments of each set as one collection, and name the points of 2N",
    )
    arguments = parser.parse_args()
    llm, url, size = arguments.llm, arguments.llm_url, arguments.sample
    collections = {corpus: read_test_part(arguments.mirror, corpus) for corpus in CORPORA}
    to_name, budget = collections[CORPORA[0]], DEFAULT_BUDGET
    if size:
        # One collection needs only one trial, which would otherwise be most of the requests.
        parts = [sampled(rows, size) for rows in collections.values()]
        collections = {"sample": pd.concat(parts, ignore_index=True)}
        to_name, budget = sampled(to_name, 2 * size), SAMPLE_NAMING_BUDGET

    print("| Set | Comments | Right alone | With it | No side found | Made right | Made wrong |")
    for name, rows in collections.items():
        if llm:
            print_positions(name, rows, llm, url)
        else:
            with replaying(rows) as replay_url:
                print_positions(name, rows, "replay", replay_url)
    if llm:
        print_names(to_name, llm, url, budget)


if __name__ == "__main__":
    main()
