"""Write a model folder: its parts' weights, their tuned thresholds and a card."""

from pathlib import Path

import pandas as pd

from argsift.models.model import model_from
from argsift.models.thresholds import Cutoffs
from argsift_lab.export.calibration import tune_thresholds
from argsift_lab.export.entry import Export
from argsift_lab.export.folder import assemble, write_manifest
from argsift_lab.export.similarity_mix import tune_cluster_threshold
from argsift_lab.export.terms import credit_lines, restrictions
from stages.script import entry, run


def main(name: str, adapters: Path, mix: Path, out: Path) -> None:
    export = entry(Export, f"exports.{name}")
    recipes = export.recipes
    corpora = {part: pd.read_parquet(mix / f"{part}.parquet")["corpus"] for part in recipes}
    terms = {part: credit_lines(corpora[part]) for part in recipes}
    manifest = assemble(recipes, terms, adapters, out)
    model, rows = model_from(out, manifest), pd.read_parquet(mix / "tuning.parquet")
    tuned = tune_thresholds(model, rows).model_dump()
    by_point = rows[rows["tunes"] == "clusters"]
    cutoffs = Cutoffs(cluster_threshold=tune_cluster_threshold(model, by_point))
    tuned["similarity"] = manifest.similarity.model_copy(update={"cutoffs": cutoffs})
    facts = {
        "languages": export.languages,
        "tested_languages": export.tested_languages,
        "point_wording": export.mix.point_wording,
        "name_wording": export.mix.name_wording,
        "restrictions": restrictions(sorted(set(pd.concat(corpora.values())))),
    }
    write_manifest(manifest.model_copy(update=tuned | facts), out)


if __name__ == "__main__":
    run(main)
