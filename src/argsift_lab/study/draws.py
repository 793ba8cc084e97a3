"""From a corpus of any size to a balanced sample in train, dev and test parts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from argsift.errors import InputError
from argsift.stances import NONE
from argsift_lab.study.cleaning import clean, is_punctuation
from argsift_lab.study.options import ContrastiveRecipe, Draw
from argsift_lab.tables import EXTRA

SHARES = {"train": 0.6, "dev": 0.2, "test": 0.2}
# `row` is the sentence's place in its prepared corpus, from 0.
DRAWS = pa.schema(
    dict.fromkeys(["seed", "row"], pa.int64())
    | dict.fromkeys(["corpus", "role", "document", "sentence"], pa.string())
    | {"argument": pa.bool_()},
    metadata={"shape": "study draws", "format": "1"},
)


@dataclass(frozen=True)
class Pool:
    """The sentences that may be drawn, and how many went for each reason."""

    rows: pd.DataFrame
    dropped: dict[str, int]


def cleaned_pool(corpus: pd.DataFrame, only_punctuated: bool) -> Pool:
    rows = pd.DataFrame(
        {
            "row": np.arange(len(corpus)),
            "document": corpus["document"].to_numpy() if "document" in corpus else None,
            "sentence": [clean(sentence) for sentence in corpus["sentence"]],
            "argument": (corpus["label"] != NONE).to_numpy(),
        }
    )

    def is_whole(sentence: str) -> bool:
        ends_well = not only_punctuated or is_punctuation(sentence.rpartition(" ")[2])
        return ends_well and any(map(str.isalnum, sentence))

    whole = rows[rows["sentence"].map(is_whole).astype(bool)]
    distinct = whole.drop_duplicates(["sentence", "argument"])
    agreed = distinct.drop_duplicates("sentence", keep=False)
    dropped = {
        "fragments": len(rows) - len(whole),
        "repeats": len(whole) - len(distinct),
        "conflicts": len(distinct) - len(agreed),
    }
    return Pool(agreed, dropped)


def splits_by_document(pool: Pool, options: Draw) -> bool:
    return options.split == "document" and bool(pool.rows["document"].notna().any())


def draw(name: str, pool: Pool, options: Draw, seed: int) -> pd.DataFrame:
    """Each part has as many arguments as other sentences, in random order."""
    rows = pool.rows.sample(frac=1, random_state=seed)
    arguments = int(rows["argument"].sum())
    size = min(options.rows_a_label, arguments, len(rows) - arguments)
    held_out = round(size * SHARES["test"])
    quotas = {"train": size - 2 * held_out, "dev": held_out, "test": held_out}
    by_document = splits_by_document(pool, options)
    if by_document:
        rows = rows.assign(role=_roles_by_document(rows, seed))
    else:
        rows = rows.groupby("argument").head(size)
        roles = np.repeat(list(quotas), list(quotas.values()))
        rows = rows.assign(role=roles[rows.groupby("argument").cumcount()])

    parts = []
    for role, quota in quotas.items():
        part = rows[rows["role"] == role]
        count = min(quota, part["argument"].sum(), (~part["argument"]).sum())
        if not count:
            raise InputError(
                f"{name} is too small for the study: its {role} part would lack a label. Cleaning "
                f"leaves {arguments:,} arguments and {len(pool.rows) - arguments:,} other sentences"
                + (f" in {rows['document'].nunique():,} documents" if by_document else "")
                + f", and drops {pool.dropped['fragments']:,} fragments (see `only_punctuated`)."
            )
        parts.append(part.groupby("argument").head(count))
    return pd.concat(parts).assign(corpus=name, seed=seed)


def pretraining_rows(
    corpora: dict[str, pd.DataFrame], draws: pd.DataFrame, recipe: ContrastiveRecipe
) -> pd.DataFrame:
    return _unscored_rows(corpora, draws, recipe.rows_a_label, recipe.seed).assign(role="train")


def extra_rows(
    corpora: dict[str, pd.DataFrame], draws: pd.DataFrame, options: Draw, seed: int
) -> pd.DataFrame:
    """Of each corpus, as many rows as the study's own corpora give to training."""
    rows_a_label = round(options.rows_a_label * SHARES["train"])
    return _unscored_rows(corpora, draws, rows_a_label, seed).assign(role=EXTRA)


def _unscored_rows(
    corpora: dict[str, pd.DataFrame], draws: pd.DataFrame, rows_a_label: int, seed: int
) -> pd.DataFrame:
    """A sample of each corpus, without any sentence that the study scores under any seed."""
    scored = draws["sentence"][draws["role"] != "train"]
    parts = []
    for name, corpus in corpora.items():
        rows = cleaned_pool(corpus, only_punctuated=False).rows
        rows = rows[~rows["sentence"].isin(scored)].sample(frac=1, random_state=seed)
        if rows["argument"].nunique() < 2:
            raise InputError(
                f"Cannot train on {name}: it is missing, or lacks either arguments or other "
                "sentences outside the study's dev and test parts."
            )
        size = min(rows_a_label, rows["argument"].value_counts().min())
        parts.append(rows.groupby("argument").head(size).assign(corpus=name))
    return pd.concat(parts).assign(seed=seed)


def _roles_by_document(rows: pd.DataFrame, seed: int) -> np.ndarray:
    """In random order, each document joins the part that is shortest of the labels it holds."""
    documents, known = pd.factorize(rows["document"])
    alone = documents < 0
    documents[alone] = len(known) + np.arange(alone.sum())
    holds = np.zeros((len(known) + alone.sum(), 2))
    np.add.at(holds, (documents, rows["argument"].to_numpy(int)), 1)
    holds /= np.maximum(holds.sum(axis=0), 1)

    shares, filled = np.array(list(SHARES.values())), np.zeros((len(SHARES), 2))
    parts = np.zeros(len(holds), dtype=int)
    for document in np.random.default_rng(seed).permutation(len(holds)):
        parts[document] = np.argmin(filled @ holds[document] / shares)
        filled[parts[document]] += holds[document]
    return np.array(list(SHARES))[parts[documents]]
