"""The distinct things that a question's sentences say, which is what points are made of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from argsift.grouping.matching import Matcher
from argsift.models.model import distinct_sentences


@dataclass(frozen=True)
class Statements:
    """One for each distinct text and side, sorted, so that the order of rows is moot."""

    matcher: Matcher
    # `text`, `stance`, `lean`, `concedes`, `language`, `form_text`, and `sentences` that say it
    table: pd.DataFrame
    vectors: np.ndarray
    of_sentence: pd.Series  # each sentence's statement
    comments: sparse.csr_array  # by statement and comment: whether the comment says it

    @property
    def everything(self) -> np.ndarray:
        return np.arange(len(self.table))

    def texts(self, rows: np.ndarray | pd.Series) -> list[str]:
        return list(self.table["text"].iloc[rows])

    def comment_counts(self, rows: np.ndarray, groups: np.ndarray, size: int = 0) -> np.ndarray:
        """Count the comments in each group of the statements `rows`."""
        shape = (max(groups.max(initial=-1) + 1, size), len(self.table))
        members = sparse.csr_array((np.ones(len(rows), bool), (groups, rows)), shape=shape)
        return np.diff((members @ self.comments).indptr)


def statements_of(
    sentences: pd.DataFrame, matcher: Matcher, earlier: Sequence[str] = ()
) -> Statements:
    """`earlier` texts of the collection show what it has in common, where `sentences` are few."""
    codes, _ = distinct_sentences(list(sentences["text"]))
    rows = sentences.assign(code=codes, leaning=np.sign(sentences["lean"] - 0.5).fillna(0))
    # Someone's own spelling of a text stands for it before a form letter's does.
    rows = rows.sort_values(["code", "form_text", "text", "language"])
    grouped = rows.groupby(["stance", "leaning", "code"])
    table = grouped.agg(
        text=("text", "first"),
        language=("language", "first"),
        lean=("lean", "median"),
        concedes=("concedes", "all"),
        sentences=("text", "size"),
        form_text=("form_text", "all"),
    ).reset_index()
    of_sentence = grouped.ngroup()
    comments, distinct_comments = pd.factorize(rows["comment"])
    said = sparse.csr_array(
        (np.ones(len(rows), bool), (of_sentence.to_numpy(), comments)),
        shape=(len(table), len(distinct_comments)),
    )
    matcher = matcher.centred_on([*table["text"], *earlier])
    return Statements(matcher, table, matcher.embed(list(table["text"])), of_sentence, said)
