"""Label a corpus's items from crowd votes."""

from pathlib import Path

import pandas as pd

from argsift.crowd.consolidation import consolidate_votes
from argsift.crowd.options import VoteOptions
from argsift.errors import InputError
from argsift.storage.files import write_json
from argsift_lab.corpora.own import with_labels
from argsift_lab.corpora.voted import Consolidation
from argsift_lab.tables import PAIRS, SENTENCES, write_table
from stages.script import entry, run


def main(name: str, prepared: Path, out: Path, workers: Path, summary: Path) -> None:
    settings = entry(Consolidation, f"consolidate.{name}")
    cast = pd.read_parquet(prepared / f"{settings.votes}.parquet")
    rows = pd.read_parquet(prepared / f"{settings.items}.parquet")
    if len(unknown := cast["item"][~cast["item"].isin(rows["item"])]):
        raise InputError(f"{settings.items} has no item {unknown.iloc[0]!r}, which has votes.")
    if len(repeated := rows["item"][rows["item"].duplicated()]):
        raise InputError(f"{settings.items} has the item {repeated.iloc[0]!r} twice.")
    known = settings.controls
    controls = pd.DataFrame({"item": list(known), "label": list(known.values())}).astype(str)
    result = consolidate_votes(cast, settings.options, controls)
    majority = consolidate_votes(cast, VoteOptions(method="majority")).labels["label"]

    labels = result.labels.set_index("item")["label"]
    labelled = rows.assign(label=rows["item"].map(labels)).dropna(subset="label")
    labelled = with_labels(labelled.set_index("item", drop=False), settings.labels, settings.votes)
    write_table(out, labelled, SENTENCES if "sentence" in rows else PAIRS)
    write_table(workers, result.workers)
    agrees = (result.labels["label"] == majority)[result.labels["label"].notna()]
    write_json(
        summary,
        {
            "votes": len(cast),
            "workers": len(result.workers),
            "items": len(rows),
            "labelled": len(labelled),
            "alpha": result.alpha,
            "agreement_with_majority": float(agrees.mean()),
        },
    )


if __name__ == "__main__":
    run(main)
