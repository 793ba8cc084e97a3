"""The tables of text that argsift and its peers are given."""

from pathlib import Path

import numpy as np
import pandas as pd

from argsift.stances import NONE
from argsift_lab.corpora.readers import READERS, ukp_sentential
from benchmarks.rows import TOPIC

WITH_TOPICS = ["ukp_sentential", "argq30k", "iam", "ibm_evidence", "ce"]


def read(path: Path) -> list[str]:
    return list(pd.read_csv(path, dtype=str, keep_default_na=False)["text"])


def write_sentences(mirror: Path, count: int, path: Path) -> None:
    _write(_shuffled(mirror)["sentence"], count, path)


def write_arguments(mirror: Path, count: int, path: Path) -> None:
    rows = _shuffled(mirror)
    _write(rows["sentence"][rows["label"] != NONE], count, path)


def write_in_pairs(mirror: Path, count: int, path: Path) -> None:
    """Each two sentences have a wording of the topic to themselves."""
    topics = [f"{TOPIC} in district {row // 2}" for row in range(count)]
    texts = list(_shuffled(mirror)["sentence"].head(count))
    pd.DataFrame({"text": texts, "topic": topics}).to_csv(path, index=False)


def write_spliced(mirror: Path, count: int, path: Path) -> None:
    """Made up from the halves of two real sentences, since no corpus has this many on a topic."""
    words = [sentence.split() for sentence in _shuffled(mirror)["sentence"]]
    texts = [
        " ".join(words[one][: len(words[one]) // 2] + words[other][len(words[other]) // 2 :])
        for one, other in np.random.default_rng(0).integers(len(words), size=(2 * count, 2))
    ]
    _write(pd.Series(texts).drop_duplicates(), count, path)


def write_real(mirror: Path, count: int, path: Path) -> None:
    """Whole topics of several corpora, each sentence beside its own topic."""
    rows = pd.concat(READERS[name](mirror / name)[["topic", "sentence"]] for name in WITH_TOPICS)
    rows = rows.drop_duplicates("sentence").head(count)
    rows.rename(columns={"sentence": "text"}).to_csv(path, index=False)


def _shuffled(mirror: Path) -> pd.DataFrame:
    rows = ukp_sentential(mirror / "ukp_sentential")
    return rows[rows["topic"] == TOPIC].sample(frac=1, random_state=0)


def _write(texts: pd.Series, count: int, path: Path) -> None:
    if len(texts) < count:
        raise ValueError(f"The corpus gives {len(texts):,} texts, and {count:,} are needed.")
    texts.head(count).rename("text").to_csv(path, index=False)
