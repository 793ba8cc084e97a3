"""What a language model buys on the three real test sets, with the default budget.

The model is a real one behind `--llm-url`, or the model-labelled answers of `llm_replay.csv` behind
a stand-in server. Positions are those of the judge step.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from argsift import load_model, map_arguments
from argsift.judging.judge import Judged, judge_topics
from argsift.llm.asking import COMMENT_BYTES, Asker, excerpt
from argsift.llm.options import DEFAULT_BUDGET, DEFAULT_URL
from argsift.llm.positions import judged_with, second_readings
from argsift.maps.llm_use import LlmUse
from argsift.models.judgements_cache import Judgements
from argsift.stances import MIXED, NONE
from argsift.surveys.questions import Question
from argsift.text.languages import ENGLISH
from argsift_lab.corpora.readers import READERS
from argsift_lab.export.measuring import split_comments
from tests.chat_server import StandInServer, data_of, refusal

CORPORA = ("deliberationbank", "cofe", "room_for_debate")
REPLAY = Path(__file__).with_name("llm_replay.csv")
KEPT = Path("runs/llm")  # what the local models said, so that a second run is quick


def read_test_part(mirror: Path, corpus: str) -> pd.DataFrame:
    return READERS[corpus](mirror / corpus).query("split == 'test'").reset_index(drop=True)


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


def scores(labels: pd.Series, judged: Judged) -> str:
    """Give the share right as a mean over the two sides, and the share of no-side ones found."""
    found = (judged.comments["position"].replace(MIXED, NONE) == labels).groupby(labels).mean()
    return f"{found.drop(NONE).mean():.3f} | {found[NONE]:.2f}"


@contextmanager
def replaying(rows: pd.DataFrame, corpus: str) -> Iterator[str]:
    """Serve the stored answers, and give the server's address."""
    stored = pd.read_csv(REPLAY, dtype=str).query("corpus == @corpus").set_index("item")["position"]
    texts = rows["sentence"].map(lambda text: excerpt(text, COMMENT_BYTES))
    answers = (
        rows["item"].astype(str).map(stored).set_axis([rows["topic"], texts]).dropna().to_dict()
    )

    def answer(request: dict[str, Any]) -> object:
        data = data_of(request)
        if position := answers.get((data["question"], data["comment"])):
            return {"position": position}
        return refusal(404, f"{REPLAY.name} was made for other weights, and lacks a comment.")

    with StandInServer(answer) as server:
        yield server.url


def print_positions(rows: pd.DataFrame, corpus: str, llm: str, url: str) -> None:
    kept = KEPT / f"{corpus}.parquet"
    model = Judgements(load_model(), [pq.read_table(kept)] if kept.exists() else [], progress=True)
    asker = Asker.of_server(LlmUse(model=llm, url=url, budget=DEFAULT_BUDGET), model, progress=True)
    alone, helped = judged_twice(rows, model, asker)
    KEPT.mkdir(parents=True, exist_ok=True)
    pq.write_table(model.table(), kept)
    trial, labels = asker.use.trial, rows["label"]
    assert trial is not None
    print(
        f"| {corpus} | {len(rows):,} | {scores(labels, alone)} | {scores(labels, helped)} "
        f"| {trial.right} of {trial.comments} | {1000 * asker.use.texts_sent / len(rows):.0f} |",
        flush=True,
    )


def print_names(rows: pd.DataFrame, llm: str, url: str) -> None:
    """List one whole map's largest points without the model and with it, for a reader to judge."""
    comments, topic = pd.DataFrame({"text": rows["sentence"]}), rows["topic"].iloc[0]
    mapped = partial(map_arguments, comments, topic, out=KEPT / "map", progress=True)
    for made in (mapped(), mapped(llm=llm, llm_url=url)):
        print(made.clusters.nlargest(15, "comments")[["stance", "comments", "name"]].to_string())
    print(*LlmUse(**made.run["llm"]).account(), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.llm", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder with the corpora")
    parser.add_argument("--llm", help="a real model's name; without it, answers are replayed")
    parser.add_argument("--llm-url", default=DEFAULT_URL)
    arguments = parser.parse_args()
    print("| Set | Comments | Right | No side | Right with it | No side | Trial | Sent per 1,000 |")
    for corpus in CORPORA:
        rows = read_test_part(arguments.mirror, corpus)
        if arguments.llm:
            print_positions(rows, corpus, arguments.llm, arguments.llm_url)
        else:
            with replaying(rows, corpus) as url:
                print_positions(rows, corpus, "replay", url)
    if arguments.llm:
        print_names(read_test_part(arguments.mirror, CORPORA[0]), arguments.llm, arguments.llm_url)


if __name__ == "__main__":
    main()
