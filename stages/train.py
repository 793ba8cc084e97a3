"""Run a system of any kind on each fold of a split."""

from pathlib import Path

import pandas as pd

from argsift_lab.systems.core.registry import system_class
from argsift_lab.systems.core.running import run_system
from stages.script import entry, fingerprint_of, run


def main(key: str, seed: int, split: Path, out: Path, kind: str | None = None) -> None:
    """`key` is that of the recipe. Without `kind`, the entry that holds the recipe names it."""
    entry_key = key.rpartition(".")[0]
    system = system_class(kind or entry(str, f"{entry_key}.kind"))
    recipe = entry(system.Recipe, key)
    run_system(system(recipe), pd.read_parquet(split), seed, out, fingerprint_of(entry_key))


if __name__ == "__main__":
    run(main)
