"""What a map folder holds."""

from argsift.folders import FolderKind

FORMAT = 1
FILES = {
    "report.html",
    "run.json",
    "clusters.csv",
    "sentences.csv",
    "sentences.parquet",
    "skipped.csv",
    "texts.parquet",
}
MAP_FOLDER = FolderKind("map", "run.json", FILES)
KIND = MAP_FOLDER.kind
check_writable = MAP_FOLDER.check_writable
replacing_folder = MAP_FOLDER.replacing
