"""Train one of the two adapters of an exported model."""

from pathlib import Path

import pandas as pd

from argsift_lab.training.recipe import ClassifierRecipe, SimilarityRecipe
from stages.script import params, run


def main(name: str, part: str, rows: Path, out: Path) -> None:
    export = params("exports")[name]
    recipe, seed, table = export[part], export["seed"], pd.read_parquet(rows)
    # Imported here, so that each adapter depends on its own package alone.
    if part == "classification":
        from argsift_lab.systems.classifiers.classifier import StanceClassifier

        checkpoint = StanceClassifier.train(table, ClassifierRecipe(**recipe), seed).checkpoint
    else:
        from argsift_lab.systems.similarity.bi_encoder import BiEncoder

        checkpoint = BiEncoder.train(table, SimilarityRecipe(**recipe), seed).checkpoint
    checkpoint.save_adapter(out)


if __name__ == "__main__":
    run(main)
