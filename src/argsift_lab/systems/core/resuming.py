"""Running a job's folds, so that one that is killed resumes after its last finished fold."""

import hashlib
import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from argsift.storage.files import write_json
from argsift_lab import costs
from argsift_lab.tables import write_table

UNFINISHED = Path("results/unfinished")
OUR_PACKAGES = ("argsift", "argsift_lab", "stages", "__main__")
Predict = Callable[[pd.DataFrame], pd.DataFrame]


def states_folder() -> Path | None:
    """Where all jobs share the states of frozen layers. They can be large, so this is opt-in."""
    folder = os.environ.get("ARGSIFT_STATES")
    return Path(folder).expanduser() if folder else None


def predict_folds(rows: pd.DataFrame, settings: object, predict: Predict, out: Path) -> None:
    """Write the predictions of every `fold` of `rows` to `out`.

    A cluster spreads the folds over jobs. With ARGSIFT_FOLDS=k/n, a job saves every nth fold from
    the kth on and exits. A last job without it finds them all finished, and joins them.
    """
    folder = UNFINISHED / out.stem
    fingerprint = _fingerprint(rows, settings)
    folds = [fold for _, fold in rows.groupby("fold")]
    files = [folder / f"{fingerprint}.{number}.parquet" for number in range(len(folds))]
    share = os.environ.get("ARGSIFT_FOLDS")
    first, step = map(int, (share or "0/1").split("/"))

    for number in range(first, len(folds), step):
        progress = f"{out.stem}: fold {number + 1} of {len(folds)}"
        cost = files[number].with_suffix(".json")
        if files[number].exists():
            print(f"{progress} is kept from an earlier run", flush=True)
            costs.kept_folds.append(json.loads(cost.read_bytes()))
        else:
            print(progress, flush=True)
            start = time.process_time()
            predictions = predict(folds[number])
            write_json(cost, costs.own_cost(time.process_time() - start))
            write_table(files[number], predictions)
    if share:
        sys.exit(0)
    write_table(out, pd.concat(map(pd.read_parquet, files)) if files else rows)
    shutil.rmtree(folder, ignore_errors=True)


def _fingerprint(rows: pd.DataFrame, settings: object) -> str:
    """Changes with the data, the settings or any of our code that is loaded."""
    digest = hashlib.sha256(pd.util.hash_pandas_object(rows).to_numpy().tobytes())
    digest.update(repr(settings).encode())
    for name, module in sorted(sys.modules.items()):
        if name.split(".")[0] in OUR_PACKAGES and (file := getattr(module, "__file__", None)):
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()[:16]
