"""Train one part of an exported model, and save the weights that changed."""

from pathlib import Path

from argsift.storage.files import write_text
from stages.script import entry, params, run


def train(name: str, part: str, rows: Path, out: Path) -> None:
    import pandas as pd

    from argsift_lab.systems.classifiers.classifier import StanceClassifier
    from argsift_lab.systems.similarity.bi_encoder import BiEncoder
    from argsift_lab.training.recipe import AnyClassifierRecipe, SimilarityRecipe
    from argsift_lab.training.weights import save_weights

    key, seed = f"exports.{name}.{part}", entry(int, f"exports.{name}.seed")
    table = pd.read_parquet(rows)
    if part == "similarity":
        encoder = BiEncoder.train(table, entry(SimilarityRecipe, key), seed)
        save_weights(encoder.checkpoint, out)
    else:
        classifier = StanceClassifier.train(table, entry(AnyClassifierRecipe, key), seed)
        save_weights(classifier.checkpoint, out, classifier.linear_head)


def main(name: str, part: str, rows: Path, out: Path) -> None:
    if params(f"exports.{name}").get(part):
        train(name, part, rows, out)
    else:
        # Most exports lack the optional parts. They load no library.
        write_text(out / "absent", "")


if __name__ == "__main__":
    run(main)
