"""The surface features of every sentence that a study drew."""

from pathlib import Path

import pandas as pd

from argsift.storage.files import write_json
from argsift_lab.study.entries import Study
from argsift_lab.study.features import surface_features
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(study: str, draws: Path, out: Path, summary: Path) -> None:
    full = entry(Study, f"studies.{study}").features == "full"
    sentences = list(pd.read_parquet(draws)["sentence"].unique())
    features, notices = surface_features(sentences, full)
    for notice in notices:
        print(notice)
    write_table(out, features.assign(sentence=sentences))
    write_json(summary, {"format": 1, "notices": notices})


if __name__ == "__main__":
    run(main)
