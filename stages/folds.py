"""Running a job's folds, so that one that is killed resumes after its last finished fold."""

import hashlib
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from argsift.tables import write_table

UNFINISHED = Path("results/unfinished")
Predict = Callable[[pd.DataFrame], pd.DataFrame]


def predict_folds(split: Path, settings: object, predict: Predict, out: Path) -> None:
    rows = pd.read_parquet(split)
    folder = UNFINISHED / out.stem
    key = _fingerprint(split, settings)
    predictions = []
    for number, (_, fold) in enumerate(rows.groupby("fold")):
        saved = folder / f"{key}.{number}.parquet"
        progress = f"{out.stem}: fold {number + 1} of {rows['fold'].nunique()}"
        print(f"{progress} is kept from an earlier run" if saved.exists() else progress, flush=True)
        if not saved.exists():
            write_table(saved, predict(fold))
        predictions.append(pd.read_parquet(saved))
    write_table(out, pd.concat(predictions) if predictions else rows)
    shutil.rmtree(folder, ignore_errors=True)


def for_each_seed(predict: Callable[[pd.DataFrame, int], pd.DataFrame], seeds: range) -> Predict:
    """The `seed` column is there only if the file's name, which has the first, is not enough."""
    if len(seeds) == 1:
        return lambda fold: predict(fold, seeds[0])
    return lambda fold: pd.concat(predict(fold, seed).assign(seed=seed) for seed in seeds)


def _fingerprint(split: Path, settings: object) -> str:
    """Changes with the data, the settings or any of our code that is loaded."""
    digest = hashlib.sha256(split.read_bytes() + repr(settings).encode())
    for name, module in sorted(sys.modules.items()):
        is_ours = name.split(".")[0] in ("argsift", "argsift_lab", "stages", "__main__")
        if is_ours and (file := getattr(module, "__file__", None)):
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()[:16]
