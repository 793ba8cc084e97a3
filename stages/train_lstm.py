"""Train a BiLSTM on each fold's token vectors, and predict the fold's dev and test sentences."""

from pathlib import Path

import pandas as pd

from argsift_lab.systems.core.running import run_system
from argsift_lab.systems.embedders.store import TokenStore
from argsift_lab.systems.lstm.classifier import LstmSystem
from argsift_lab.systems.lstm.options import LstmRecipe
from stages.script import checksum, entry, run


def main(key: str, seed: int, split: Path, tokens: Path, out: Path) -> None:
    system = LstmSystem(entry(LstmRecipe, key), TokenStore(tokens))
    run_system(system, pd.read_parquet(split), seed, out, checksum(tokens))


if __name__ == "__main__":
    run(main)
