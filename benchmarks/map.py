"""Time `argsift map` from file to report on real texts: python -m benchmarks.map MIRROR"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from argsift.corpora.readers import ukp_sentential

TOPIC = "nuclear energy"


def main(mirror: Path) -> None:
    rows = ukp_sentential(mirror / "ukp_sentential")
    sentences = rows[rows["topic"] == TOPIC]["sentence"]
    with tempfile.TemporaryDirectory() as folder:
        sentences.to_csv(Path(folder, "in.csv"), index=False)
        command = [
            sys.executable,
            "-m",
            "argsift",
            "map",
            "in.csv",
            "--topic",
            TOPIC,
            "--out",
            "map",
        ]
        started = time.perf_counter()
        subprocess.run([*command, "--unit", "row"], cwd=folder, check=True)
        seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e6)
    print(f"{len(sentences):,} sentences: {seconds:.0f} s, peak memory {gigabytes:.1f} GB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
