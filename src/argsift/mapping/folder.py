"""What a map folder holds."""

from argsift.folders import FolderKind

FORMAT = 2
FILES = {
    "report.html",
    "run.json",
    "cells.parquet",
    "clusters.csv",
    "clusters.parquet",
    "judgements.parquet",
    "positions.csv",
    "positions.parquet",
    "sentences.csv",
    "sentences.parquet",
    "skipped.csv",
    "texts.parquet",
}
MAP_FOLDER = FolderKind("map", "run.json", FILES)
