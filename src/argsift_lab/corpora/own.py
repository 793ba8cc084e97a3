"""Reading a user's own labelled sentences, pairs or votes."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import pandas as pd
from pydantic import Field, PositiveFloat, model_validator

from argsift.documents.sheets import read_sheet
from argsift.errors import InputError
from argsift.settings import Settings
from argsift.stances import ARGUMENT, MIXED, STANCES
from argsift.storage.safe_csv import unguarded
from argsift.surveys.columns import first_spelling

log = logging.getLogger(__name__)

Meaning = Literal["pro", "con", "none", "argument"] | Annotated[float, Field(ge=0, le=1)]
Labels = dict[str | int, Meaning]

REQUIRED = {
    "sentences": ["topic", "sentence", "label"],
    "pairs": ["topic", "sentence_1", "sentence_2", "label"],
    "votes": ["item", "worker", "label"],
}
OPTIONAL = {
    "sentences": ["item", "split", "point", "document"],
    "pairs": ["item", "split"],
    "votes": [],
}
TEXT_COLUMNS = ["item", "topic", "sentence", "sentence_1", "sentence_2", "point", "document"]
SPLITS = {"train": "train", "dev": "dev", "val": "dev", "validation": "dev", "test": "test"}
SIMILAR_FROM = 0.5


class OwnCorpus(Settings):
    path: Path
    shape: Literal["sentences", "pairs", "votes"]
    sheet: str | None = None
    encoding: str | None = None
    columns: dict[str, str] = {}  # ours: theirs
    labels: Labels | None = None
    scale: PositiveFloat | None = None
    unlabelled: bool = False  # the items that votes will label
    studies: list[str] = []  # those whose matrix it joins

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        known = REQUIRED[self.shape] + OPTIONAL[self.shape]
        if unknown := set(self.columns) - set(known):
            raise ValueError(f"columns: {min(unknown)!r} is not one of {', '.join(known)}")
        if self.shape == "pairs" and not self.unlabelled and bool(self.labels) == bool(self.scale):
            raise ValueError("pairs need either `labels` or, if the label is a number, `scale`")
        check_labels(self.labels, self.shape)
        return self

    def read(self) -> pd.DataFrame:
        required = REQUIRED[self.shape]
        if self.unlabelled:
            required = ["item", *(name for name in required if name != "label")]
        theirs = {name: self.columns.get(name, name) for name in required + OPTIONAL[self.shape]}
        sheet = read_sheet(self.path, theirs.values(), self.sheet, self.encoding)
        rows = sheet.required({name: theirs[name] for name in required})
        for name in OPTIONAL[self.shape]:
            if name in self.columns or sheet.find(name):
                rows[name] = sheet.column(theirs[name]).str.strip().replace("", None)
        if self.path.suffix.lower() == ".csv":
            # `argsift pairs` and a review write CSV files whose formulas are guarded.
            for name in rows.columns.intersection(TEXT_COLUMNS):
                rows[name] = rows[name].map(unguarded, na_action="ignore")
        for note in sheet.notes:
            log.warning(note)
        source = str(self.path)
        if "topic" in rows:
            rows["topic"] = first_spelling(rows["topic"])
        if "split" in rows:
            rows["split"] = _translate(rows["split"].fillna(""), SPLITS, source)
        if self.shape == "votes" or self.unlabelled:
            return rows
        if self.scale:
            return rows.assign(score=self._scores(rows["label"], self.scale))
        if self.shape == "sentences" and not self.labels:
            # A review also saves the undecided, for whom the classifiers have no class.
            rows = rows[rows["label"].str.casefold() != MIXED]
        return with_labels(rows, self.labels, source)

    def _scores(self, labels: pd.Series, scale: float) -> pd.Series:
        scores = pd.to_numeric(labels.str.replace(",", "."), errors="coerce") / scale
        if len(bad := labels[~scores.between(0, 1)]):
            raise InputError(
                f"{self.path}, row {bad.index[0]}: {bad.iloc[0]!r} "
                f"is not a number from 0 to {scale:g}."
            )
        return scores


def check_labels(labels: Labels | None, shape: str, key: str = "labels") -> None:
    kind, wanted = {
        "sentences": (str, "must map to pro, con, none or argument"),
        "pairs": (float, "must map to grades from 0 to 1"),
        "votes": (type(None), "of votes are mapped under `consolidate`"),
    }[shape]
    if not all(isinstance(meaning, kind) for meaning in (labels or {}).values()):
        raise ValueError(f"{key} {wanted}")


def with_labels(rows: pd.DataFrame, labels: Labels | None, source: str) -> pd.DataFrame:
    """Turn the user's labels into stances, or for pairs into a score and `similar`."""
    as_they_are = {stance: stance for stance in (*STANCES, ARGUMENT)}
    meant = _translate(rows["label"], labels or as_they_are, source)
    if "sentence" in rows:
        return rows.assign(label=meant)
    return rows.assign(score=meant, similar=meant >= SIMILAR_FROM)


def _translate(cells: pd.Series, meanings: Mapping[Any, object], source: str) -> pd.Series:
    meant = cells.str.casefold().map(
        {str(key).casefold(): value for key, value in meanings.items()}
    )
    if len(unknown := cells[meant.isna()]):
        raise InputError(
            f"{source}, row {unknown.index[0]}: {unknown.iloc[0]!r} "
            f"is not one of {', '.join(map(str, meanings))}."
        )
    return meant
