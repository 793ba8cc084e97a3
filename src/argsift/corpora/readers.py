"""A reader for each corpus in the catalogue, from its publisher's format."""

import csv
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from argsift.errors import InputError
from argsift.stances import ARGUMENT, CON, NONE, PRO

log = logging.getLogger(__name__)

UKP_LABELS = {"Argument_for": PRO, "Argument_against": CON, "NoArgument": NONE}
ASPECT_GRADES = {"DTORCD": 0.0, "NS": 0.1, "SS": 0.7, "HS": 1.0}
AFS_TOPICS = {"DP": "death penalty", "GC": "gun control", "GM": "gay marriage"}
SIDES = {"1": PRO, "-1": CON, "0": NONE}


def _read(path: Path, **options: Any) -> pd.DataFrame:
    rows = pd.read_csv(path, dtype=str, keep_default_na=False, **options)
    return rows.apply(lambda column: column.str.strip())


def _read_ukp_topic(path: Path) -> pd.DataFrame:
    try:
        rows = _read(path, sep="\t", quoting=csv.QUOTE_NONE)
        rows = rows[["topic", "sentence", "annotation", "set"]]
    except (ValueError, KeyError) as error:
        raise InputError(f"{path} is not a UKP Sentential topic file: {error}") from error
    if unknown := set(rows["annotation"]) - set(UKP_LABELS):
        raise InputError(f"{path} has the unknown annotation {min(unknown)!r}.")
    no_text = rows["sentence"] == "-"
    if no_text.all():
        raise InputError(
            f"{path} is from the incomplete release, in which every sentence is '-'. "
            "Rebuild the text as the release's README says, and use the files in complete/."
        )
    if no_text.any():
        log.warning("%s: %d rows have no text and are left out.", path, no_text.sum())
    return rows[~no_text]


def ukp_sentential(folder: Path) -> pd.DataFrame:
    rows = pd.concat(map(_read_ukp_topic, sorted(folder.glob("complete/*.tsv"))), ignore_index=True)
    return rows.assign(
        label=rows["annotation"].map(UKP_LABELS), split=rows["set"].replace("val", "dev")
    )


def ukp_aspect(folder: Path) -> pd.DataFrame:
    rows = _read(folder / "UKP_ASPECT.tsv", sep="\t")
    return rows.assign(
        score=rows["label"].map(ASPECT_GRADES), similar=rows["label"].isin(["SS", "HS"])
    )


def afs(folder: Path) -> pd.DataFrame:
    rows = pd.concat(
        _read(folder / f"ArgPairs_{code}.csv", encoding="iso-8859-1").assign(topic=topic)
        for code, topic in AFS_TOPICS.items()
    )
    return rows.assign(score=rows["regression_label"].astype(float) / 5)


def ibm_evidence(folder: Path) -> pd.DataFrame:
    """The plain sentence, which the paper's code reads, and not the masked one."""
    rows = pd.concat(_read(folder / f"{part}.csv").assign(split=part) for part in ("train", "test"))
    return rows.assign(
        sentence=rows["candidate"], label=rows["label"].map({"1": ARGUMENT, "0": NONE})
    )


def argkp(folder: Path) -> pd.DataFrame:
    """`point` is set for the arguments that match exactly one key point."""
    parts = []
    for part in ("train", "dev"):
        rows = _read(folder / f"arguments_{part}.csv")
        matches = _read(folder / f"labels_{part}.csv").query("label == '1'")
        points = matches.drop_duplicates("arg_id", keep=False).set_index("arg_id")["key_point_id"]
        parts.append(rows.assign(split=part, point=rows["arg_id"].map(points)))
    rows = pd.concat(parts)
    return rows.assign(
        item=rows["arg_id"], sentence=rows["argument"], label=rows["stance"].map(SIDES)
    )


def iam(folder: Path) -> pd.DataFrame:
    names = ["claim", "topic", "sentence", "article", "stance"]
    files = {"train": "stance/train.txt", "dev": "claims/dev.txt", "test": "claims/test.txt"}
    rows = pd.concat(
        _read(folder / file, sep="\t", quoting=csv.QUOTE_NONE, names=names).assign(split=part)
        for part, file in files.items()
    )
    return rows.assign(label=rows["stance"].map(SIDES))


READERS: dict[str, Callable[[Path], pd.DataFrame]] = {
    reader.__name__: reader
    for reader in (ukp_sentential, ukp_aspect, afs, ibm_evidence, argkp, iam)
}
