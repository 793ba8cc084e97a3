"""Soft labels for a student: what a teacher makes of a mix's rows, and of their sentences."""

import pandas as pd

from argsift.models.protocol import Model, under
from argsift.models.wording import as_sentence
from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.export.measuring import split_comments


def soft_labels(rows: pd.DataFrame, teacher: Model) -> pd.DataFrame:
    """`corpus`, `topic`, `sentence` and the teacher's probabilities. No `label` is used."""
    whole = rows[["corpus", "topic", "sentence"]].reset_index(drop=True)
    # A map also reads each sentence of a comment alone, for which no corpus has labels.
    sentences = split_comments(whole)
    apart = whole.loc[sentences["comment"]].assign(
        sentence=list(sentences["text"].map(as_sentence))
    )
    texts = pd.concat([whole, apart]).drop_duplicates(["topic", "sentence"], ignore_index=True)
    judged = [
        teacher.classifier.classify(under(str(topic), part["sentence"])).set_index(part.index)
        for topic, part in texts.groupby("topic")
    ]
    return texts.join(pd.concat(judged)[PROBABILITY_COLUMNS])
