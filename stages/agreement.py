"""Score the annotators of a set of pairs against each other."""

from pathlib import Path

import pandas as pd

from argsift.crowd.options import AgreementOptions
from argsift.errors import InputError
from argsift.tables import write_table
from argsift_lab.corpora.own import with_labels
from argsift_lab.evaluation.human_performance import alphas, split_half_scores
from stages.script import params, run


def main(name: str, prepared: Path, out: Path) -> None:
    entry = AgreementOptions(**params("agreements")[name])
    votes, pairs = pd.read_parquet(prepared / f"{entry.votes}.parquet"), None
    if votes.empty:
        return write_table(out, votes)
    votes["label"] = votes["label"].str.casefold()
    grades = dict(with_labels(votes, {**entry.labels}, entry.votes)[["label", "score"]].to_numpy())
    if entry.items:
        pairs = pd.read_parquet(prepared / f"{entry.items}.parquet")
        if len(unknown := votes["item"][~votes["item"].isin(pairs["item"])]):
            raise InputError(f"{entry.items} has no item {unknown.iloc[0]!r}, which has votes.")
    repeats = pd.DataFrame(split_half_scores(votes, grades, pairs, entry.options, entry.repeats))
    return write_table(out, repeats.assign(**alphas(votes, grades), protocol="split_half"))


if __name__ == "__main__":
    run(main)
