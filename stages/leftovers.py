"""The tables of entries that params.yaml no longer has.

Some stages depend on a whole folder of tables, so one that is left over would keep their earlier
results from being found in the cache.
"""

import hashlib
from pathlib import Path

from ruamel.yaml import YAML

from stages.plan import PREDICTIONS, PREPARED, planned_runs
from stages.schema import Params
from stages.study_schema import unplanned_predictions

LOCK_FILE = Path("dvc.lock")


def leftovers(params: Params) -> list[Path]:
    """Only files that are as a stage wrote them, and that no entry reads."""
    planned = {Path(entry["file"]) for entry in planned_runs(params)}
    planned |= {PREPARED / f"{name}.parquet" for name in params.corpus_names}
    found = {*PREPARED.glob("*.parquet"), *PREDICTIONS.glob("*.parquet")}
    unplanned = (found - planned) | unplanned_predictions(params.model_dump())
    if not unplanned or not LOCK_FILE.exists():
        return []
    recorded = _recorded_outputs()
    inputs = [path.resolve() for path in params.input_paths]
    return sorted(
        file
        for file in unplanned
        if (file, hashlib.md5(file.read_bytes(), usedforsecurity=False).hexdigest()) in recorded
        if not any(map(file.resolve().is_relative_to, inputs))
    )


def remove_leftovers(params: Params) -> None:
    for path in leftovers(params):
        print(f"Removing {path}, which a stage wrote that params.yaml no longer asks for.")
        path.unlink()


def _recorded_outputs() -> set[tuple[Path, str]]:
    stages = (YAML(typ="safe").load(LOCK_FILE) or {}).get("stages", {}).values()
    return {
        (Path(out["path"]), out.get("md5")) for stage in stages for out in stage.get("outs", [])
    }
