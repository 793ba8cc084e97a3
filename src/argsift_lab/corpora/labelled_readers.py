"""Readers that join real comments to the model's labels in data/labels, which hold no text.

In a `_sides` corpus, `topic` is a model-written question and `label` the comment's side on it. In
a `_claims` corpus, `label` says whether it makes `point` (pro), denies it (con) or neither. A
`_matches` corpus is the same, but its point is a clause of another comment, as a map's names are.
"""

import hashlib
from pathlib import Path

import pandas as pd

from argsift.stances import ARGUMENT
from argsift_lab.corpora.cells import read_cells
from argsift_lab.corpora.comment_readers import argq30k, room_for_debate

LABELS = Path(__file__).parents[3] / "data" / "labels"
# What each conversation asked, in our words.
POLIS_QUESTIONS = {
    "american-assembly.bowling-green": "How could Bowling Green be improved?",
    "brexit-consensus": "What should happen about Brexit?",
    "football-concussions": "What should be done about concussions in football?",
    "scoop-hivemind.affordable-housing": "How can housing be made affordable?",
    "scoop-hivemind.biodiversity": "How should New Zealand protect its biodiversity?",
    "scoop-hivemind.freshwater": "How should New Zealand look after its fresh water?",
    "scoop-hivemind.taxes": "How should the tax system change?",
    "scoop-hivemind.ubi": "What do you think of a universal basic income?",
}
POLIS_DEV = ["scoop-hivemind.freshwater", "scoop-hivemind.ubi"]


def polis(folder: Path) -> pd.DataFrame:
    """Answers to open questions, so without sides. `point` is the main one that each makes."""
    rows = _polis_statements(folder, "polis_points.csv")
    return rows.assign(label=ARGUMENT, point=rows["point"].replace("", None))


def polis_sides(folder: Path) -> pd.DataFrame:
    return _sides(_polis_statements(folder, "polis_claims.csv"))


def polis_claims(folder: Path) -> pd.DataFrame:
    return _claims(_polis_statements(folder, "polis_claims.csv"))


def polis_subjects(folder: Path) -> pd.DataFrame:
    """`point` is a bare subject, which a statement in either direction is about."""
    return _claims(_polis_statements(folder, "polis_claims.csv"), kind="subject")


def room_for_debate_sides(folder: Path) -> pd.DataFrame:
    return _sides(_newspaper_comments(folder, "room_for_debate_claims.csv"))


def room_for_debate_claims(folder: Path) -> pd.DataFrame:
    return _claims(_newspaper_comments(folder, "room_for_debate_claims.csv"))


def room_for_debate_sentences(folder: Path) -> pd.DataFrame:
    """Single sentences of the comments, each with its own side and, if it makes one, its point."""
    return _newspaper_sentences(folder, "room_for_debate_sentences.csv")


def room_for_debate_points(folder: Path) -> pd.DataFrame:
    """Whole debates, coded into points. A sentence that makes none of them is `none`."""
    return _newspaper_sentences(folder, "room_for_debate_points.csv")


def room_for_debate_reasons(folder: Path) -> pd.DataFrame:
    """The sentences that make a point, which also shows their side."""
    return room_for_debate_points(folder).dropna(subset="point")


def room_for_debate_matches(folder: Path) -> pd.DataFrame:
    return _matches(room_for_debate(folder), "room_for_debate")


def polis_matches(folder: Path) -> pd.DataFrame:
    return _matches(polis(folder), "polis")


def argq30k_matches(folder: Path) -> pd.DataFrame:
    return _matches(argq30k(folder), "argq30k")


def digest(text: str) -> str:
    """Names a corpus's topic or text in a table of data/labels, which may not hold it."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def excerpts(texts: pd.Series, starts: pd.Series, ends: pd.Series) -> list[str]:
    spans = zip(texts, starts.astype(int), ends.astype(int), strict=True)
    return [text[start:end] for text, start, end in spans]


def _matches(corpus: pd.DataFrame, name: str) -> pd.DataFrame:
    corpus = corpus.drop_duplicates("sentence").drop(columns="label")
    corpus = corpus.set_index(corpus["sentence"].map(digest).rename(None))
    labels = read_cells(LABELS / "matches.csv")
    rows = labels[labels["corpus"] == name].join(corpus, on="text", how="inner")
    sources = rows["claim"].map(corpus["sentence"])
    return rows.assign(
        item=rows.index.astype(str),
        sentence=excerpts(rows["sentence"], rows["start"], rows["end"]),
        point=excerpts(sources, rows["claim_start"], rows["claim_end"]),
    )


def _newspaper_sentences(folder: Path, labels: str) -> pd.DataFrame:
    rows = _newspaper_comments(folder, labels)
    return rows.assign(
        item=rows["item"] + "_" + rows["start"],
        topic=rows["question"],
        sentence=excerpts(rows["sentence"], rows["start"], rows["end"]),
        point=rows["point"].replace("", None),
    )


def _polis_statements(folder: Path, labels: str) -> pd.DataFrame:
    statements = pd.concat(
        read_cells(folder / name / "comments.csv").assign(conversation=name, topic=question)
        for name, question in POLIS_QUESTIONS.items()
    )
    statements = statements.rename(columns={"comment-id": "item", "comment-body": "sentence"})
    rows = read_cells(LABELS / labels).merge(statements, on=["conversation", "item"])
    return rows.assign(
        item=rows["conversation"] + "_" + rows["item"],
        document=rows["conversation"],
        split=rows["conversation"].isin(POLIS_DEV).map({True: "dev", False: "train"}),
    )


def _newspaper_comments(folder: Path, labels: str) -> pd.DataFrame:
    comments = room_for_debate(folder)[["item", "topic", "sentence", "document", "split"]]
    return read_cells(LABELS / labels).merge(comments, on="item")


def _sides(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[rows["kind"] == "question"]
    return rows.assign(topic=rows["claim"])


def _claims(rows: pd.DataFrame, kind: str = "point") -> pd.DataFrame:
    rows = rows[rows["kind"] == kind]
    return rows.assign(point=rows["claim"])
