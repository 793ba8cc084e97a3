"""The distinct things that a topic's sentences say, which is what points are made of."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from argsift.models.model import distinct_sentences
from argsift.models.protocol import Model
from argsift.surveys.questions import Question

NO_POINT = -1


@dataclass(frozen=True)
class Statements:
    """One for each distinct text and stance, sorted, so that the order of rows is moot."""

    question: Question
    model: Model
    # `text`, `stance`, `language`, `confidence`, `sentences` (how many say it), `form_text`
    # and `says_something`
    table: pd.DataFrame
    vectors: np.ndarray
    of_sentence: pd.Series  # each sentence's statement
    comments: sparse.csr_array  # by statement and comment: whether the comment says it

    def embed(self, texts: list[str]) -> np.ndarray:
        return _embed(self.question, self.model, texts)

    def comment_counts(self, rows: np.ndarray, clusters: np.ndarray) -> np.ndarray:
        """How many comments each cluster of the statements `rows` has."""
        shape = (clusters.max(initial=-1) + 1, len(self.table))
        members = sparse.csr_array((np.ones(len(rows), bool), (clusters, rows)), shape=shape)
        return np.diff((members @ self.comments).indptr)


class Names(NamedTuple):
    """By point."""

    texts: list[str]
    vectors: np.ndarray


class Placement(NamedTuple):
    """Where statements go. Points are the row numbers of `points`, padded with `NO_POINT`."""

    points: pd.DataFrame  # `stance`, `name`, `parent_name` and `candidate`
    counted: np.ndarray  # by statement: its own point, then others that it also makes
    further: np.ndarray  # by statement: points that it is only near
    centrality: np.ndarray
    scores: np.ndarray  # with a code frame, for `counted`; otherwise NaN
    threshold: float


def statements_of(question: Question, sentences: pd.DataFrame, model: Model) -> Statements:
    codes, _ = distinct_sentences(list(sentences["text"]))
    # Someone's own spelling of a text stands for it before a form letter's does.
    rows = sentences.assign(code=codes).sort_values(["code", "form_text", "text", "language"])
    grouped = rows.groupby(["stance", "code"])
    table = grouped.agg(
        text=("text", "first"),
        language=("language", "first"),
        confidence=("confidence", "max"),
        sentences=("text", "size"),
        form_text=("form_text", "all"),
        says_something=("says_something", "any"),
    ).reset_index()
    of_sentence = grouped.ngroup()
    comments, distinct_comments = pd.factorize(rows["comment"])
    said = sparse.csr_array(
        (np.ones(len(rows), bool), (of_sentence.to_numpy(), comments)),
        shape=(len(table), len(distinct_comments)),
    )
    vectors = _embed(question, model, list(table["text"]))
    return Statements(question, model, table, vectors, of_sentence, said)


def _embed(question: Question, model: Model, texts: list[str]) -> np.ndarray:
    if not texts:
        return np.zeros((0, 1), np.float32)
    vectors = model.encoder_for(question.multilingual).embed(question.text, texts)
    return vectors.astype(np.float32, copy=False)
