import subprocess
import sys

import pytest

from benchmarks.__main__ import PAGE, with_rows
from benchmarks.process import python
from benchmarks.rows import ROWS


@pytest.mark.parametrize("name", sorted(set(ROWS) - {"votes", "million"}))
def test_a_row_replaces_only_its_own_lines_of_the_page(name):
    page, lines = PAGE.read_text("utf-8"), f"| `{name}` | a |\n| `{name}` | b |\n"
    written = with_rows(page, name, lines)
    assert written.count(lines) == 1
    assert with_rows(written, name, lines) == written
    others = [line for line in page.splitlines() if not line.startswith(f"| `{name}` |")]
    assert written.replace(lines, "").splitlines() == others


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_process_has_its_peak_measured_and_is_held_to_its_cap():
    script = "print(len(b'x' * 200_000_000))"
    run = python("-c", script, cap=300_000_000)
    assert run.result == 200_000_000 and run.gigabytes > 0.2
    with pytest.raises(subprocess.CalledProcessError):
        python("-c", script, cap=100_000_000)
