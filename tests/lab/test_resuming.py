import json

import pandas as pd
import pytest

from argsift_lab.systems.core import resuming
from stages.script import COSTS, run


def test_a_stages_cost_includes_the_folds_that_earlier_jobs_finished(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["stage"])
    monkeypatch.setenv("DVC_STAGE", "train")
    clock = {"seconds": 0}
    monkeypatch.setattr(resuming.time, "process_time", lambda: clock["seconds"])
    monkeypatch.setattr(resuming, "kept_cpu_seconds", [])

    def predict(fold):
        clock["seconds"] += 1e6
        return fold

    def main():
        resuming.predict_folds(pd.DataFrame({"fold": [0, 1, 2]}), None, predict, tmp_path / "out")

    for share in ("0/2", "1/2", ""):
        monkeypatch.setenv("ARGSIFT_FOLDS", share)
        with pytest.raises(SystemExit):
            run(main)
    cost = json.loads((COSTS / "train.json").read_bytes())
    assert cost["cpu_seconds"] == pytest.approx(3e6, rel=0.01)
