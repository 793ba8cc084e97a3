"""A program written against the last release still runs."""

from tests.released import program
from tests.tiny import ROOT, SAMPLE


def test_every_released_call_flag_and_column(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [])
    program.main(SAMPLE, ROOT / "src/argsift/models/shipped")
    assert (tmp_path / "c/report.html").is_file()
