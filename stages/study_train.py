"""Fine-tune an encoder once a source, seed and rate, and predict every target with each model."""

from pathlib import Path

import pandas as pd

from argsift_lab.study.fine_tuning import fine_tuning
from argsift_lab.study.options import Grid, StudyRecipe
from argsift_lab.study.transfer import PREDICTIONS, TASK, Transfer
from argsift_lab.systems.core.resuming import predict_folds, states_folder
from argsift_lab.tables import write_table
from stages.script import checksum, entry, fingerprint_of, run


def main(key: str, draws: Path, out: Path, encoder: Path | None = None) -> None:
    grid, recipe = entry(Grid, f"{key}.grid"), entry(StudyRecipe, f"{key}.train")
    inputs, pretrained_on = [draws], []
    if encoder:
        recipe = recipe.model_copy(update={"model": str(encoder), "revision": None})
        inputs += sorted(encoder.glob("*.safetensors"))
        pretrained_on = entry(list[str], f"{key}.pretrain.corpora")
    rates = grid.learning_rates or [recipe.learning_rate]
    learner = fine_tuning(recipe, states_folder())
    transfer = Transfer(pd.read_parquet(draws), grid, rates, learner, pretrained_on)

    def predict(fold: pd.DataFrame) -> pd.DataFrame:
        (task,) = fold[TASK].to_dict("records")
        print(*task.values(), sep=", ", flush=True)
        return transfer.predict(task)

    # Each model is a fold, so that a job that is killed resumes after its last finished model.
    digests = [checksum(file) for file in inputs]
    tasks = transfer.tasks()
    settings = (recipe, rates, pretrained_on, digests, fingerprint_of(key))
    predict_folds(tasks.assign(fold=range(len(tasks))), settings, predict, out)
    write_table(out, pd.read_parquet(out), PREDICTIONS)


if __name__ == "__main__":
    run(main)
