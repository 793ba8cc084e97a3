"""Score the annotators of a set of pairs against each other."""

from pathlib import Path

import pandas as pd

from argsift.errors import InputError
from argsift_lab.corpora.own import with_labels
from argsift_lab.evaluation.human_performance import alphas, split_half_scores
from argsift_lab.evaluation.options import Agreement
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(name: str, prepared: Path, out: Path) -> None:
    agreement = entry(Agreement, f"agreements.{name}")
    votes, pairs = pd.read_parquet(prepared / f"{agreement.votes}.parquet"), None
    if votes.empty:
        return write_table(out, votes)
    votes["label"] = votes["label"].str.casefold()
    grades = dict(
        with_labels(votes, {**agreement.labels}, agreement.votes)[["label", "score"]].to_numpy()
    )
    if agreement.items:
        pairs = pd.read_parquet(prepared / f"{agreement.items}.parquet")
        if len(unknown := votes["item"][~votes["item"].isin(pairs["item"])]):
            raise InputError(f"{agreement.items} has no item {unknown.iloc[0]!r}, which has votes.")
    repeats = pd.DataFrame(
        split_half_scores(votes, grades, pairs, agreement.options, agreement.repeats)
    )
    return write_table(out, repeats.assign(**alphas(votes, grades), protocol="split_half"))


if __name__ == "__main__":
    run(main)
