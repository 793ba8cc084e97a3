import json
import sys
from functools import partial

import pandas as pd
import pytest
import torch

from argsift.models.networks import hardware
from argsift_lab import costs
from argsift_lab.systems.core import resuming
from stages.script import COSTS, run


def test_a_stages_cost_includes_the_folds_that_earlier_jobs_finished(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["stage"])
    monkeypatch.setenv("DVC_STAGE", "train")
    clock = {"seconds": 0}
    monkeypatch.setattr(resuming.time, "process_time", lambda: clock["seconds"])
    monkeypatch.setattr(costs, "kept_folds", [])

    def predict(fold):
        clock["seconds"] += 1e6
        return fold

    def main():
        resuming.predict_folds(pd.DataFrame({"fold": [0, 1, 2]}), None, predict, tmp_path / "out")

    monkeypatch.setattr(hardware, "has_bf16", lambda device: device.type == "cuda")
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    for share, device in (("0/2", "cpu"), ("1/2", "cuda"), ("", "cpu")):
        monkeypatch.setattr(hardware, "best_device", partial(torch.device, device))
        monkeypatch.setenv("ARGSIFT_FOLDS", share)
        with pytest.raises(SystemExit):
            run(main)
    cost = json.loads((COSTS / "train.json").read_bytes())
    assert cost["cpu_seconds"] == pytest.approx(3e6, rel=0.01)
    assert (cost["device"], cost["precision"]) == ("cuda", "bf16")
