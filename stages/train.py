"""Run a system of any kind on each fold of a split."""

from pathlib import Path

import pandas as pd

from argsift_lab.systems.core.registry import system_class
from argsift_lab.systems.core.running import run_system
from stages.script import entry, fingerprint_of, run


def main(name: str, seed: int, split: Path, out: Path) -> None:
    key = f"systems.{name}"
    system = system_class(entry(str, f"{key}.kind"))
    recipe = entry(system.Recipe, f"{key}.train")
    run_system(system(recipe), pd.read_parquet(split), seed, out, fingerprint_of(key))


if __name__ == "__main__":
    run(main)
