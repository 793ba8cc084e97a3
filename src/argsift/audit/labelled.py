"""Reading a table of labelled sentences."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from argsift.documents.header import name_key
from argsift.documents.sheets import Sheet
from argsift.errors import InputError
from argsift.settings import Settings
from argsift.surveys.columns import TEXT_NAMES, choose_text_column, first_spelling

LABEL_NAMES = ["label", "labels", "class", "stance", "annotation", "category", "gold", "tag"]
TOPIC_NAMES = ["topic", "topics", "topic id", "motion", "theme"]
DOCUMENT_NAMES = ["document", "document id", "doc", "doc id", "article", "article id", "source"]
NOT_ARGUMENTS = {"none", "noargument", "nonargument", "notargument", "nonargumentative"}
SPLITS = {"", "train", "training", "dev", "development", "val", "valid", "validation", "test"}
MIN_SENTENCES = 50
MIN_PER_LABEL = 10
MAX_LABELS = 20


class AuditOptions(Settings):
    text_column: str | None = None
    label_column: str | None = None
    topic_column: str | None = None
    document_column: str | None = None
    sheet: str | None = None
    argument_labels: list[str] = []
    workspace: Path | None = None

    @property
    def known_names(self) -> list[str]:
        asked = [self.text_column, self.label_column, self.topic_column, self.document_column]
        return [*filter(None, asked), *TEXT_NAMES, *LABEL_NAMES, *TOPIC_NAMES, *DOCUMENT_NAMES]


@dataclass(frozen=True)
class Labelled:
    rows: pd.DataFrame  # text, label, key, and topic and document if there are any; by row number
    columns: dict[str, str]  # ours: theirs
    skipped: pd.DataFrame  # row, reason


def read_labelled(sheet: Sheet, options: AuditOptions) -> Labelled:
    if sheet.cells.empty:
        raise InputError(f"{sheet.name} has no rows under its header.")
    columns = _choose_columns(sheet, options)
    rows = pd.DataFrame({ours: sheet.column(name).map(_tidy) for ours, name in columns.items()})
    reasons = pd.Series("", rows.index)
    for column in ("label", "text"):
        reasons[rows[column] == ""] = f"blank {column}"
    rows = rows[reasons == ""]
    if rows.empty:
        raise InputError(f"{sheet.name} has no row with both a text and a label.")
    rows = rows.assign(label=first_spelling(rows["label"]), key=rows["text"].map(text_key))
    if "topic" in rows:
        rows["topic"] = first_spelling(rows["topic"])

    sizes = rows.groupby("label")["key"].nunique()
    _check_sizes(sizes, f"{sheet.name}, column {columns['label']!r}")
    is_rare = rows["label"].map(sizes) < MIN_PER_LABEL
    for row, label in rows.loc[is_rare, "label"].items():
        reasons[row] = f"the label {label!r} has fewer than {MIN_PER_LABEL} sentences"
    skipped = reasons[reasons != ""].rename_axis("row").reset_index(name="reason")
    return Labelled(rows[~is_rare], columns, skipped)


def argument_labels(labels: list[str], asked: list[str]) -> list[str]:
    """Those asked for, or else all but the one that is named like `none`. Never a guess."""
    spelling = {label.casefold(): label for label in labels}
    if unknown := [name for name in asked if name.casefold() not in spelling]:
        known = ", ".join(map(repr, labels))
        raise InputError(f"--argument-label {unknown[0]!r} is not one of the labels {known}.")
    if asked:
        chosen = sorted({spelling[name.casefold()] for name in asked})
        if len(chosen) == len(labels):
            raise InputError(
                "--argument-label names every label. Leave out those of non-arguments."
            )
        return chosen
    chosen = [label for label in labels if name_key(label) not in NOT_ARGUMENTS]
    return chosen if len(chosen) < len(labels) else []


def text_key(text: str) -> str:
    """The same for texts that differ only in case, spacing and punctuation."""
    return re.sub(r"\W+", "", text.casefold()) or text


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip()


def _choose_columns(sheet: Sheet, options: AuditOptions) -> dict[str, str]:
    asked = {
        ours: str(sheet.column(name).name)
        for ours in ("text", "label", "topic", "document")
        if (name := getattr(options, f"{ours}_column"))
    }
    if asked.get("text", "") == asked.get("label"):
        raise InputError("The text and the label must be two different columns.")
    columns = dict(asked)

    def named(names: list[str]) -> list[str]:
        found = dict.fromkeys(filter(None, map(sheet.find, names)))
        return [name for name in found if name not in columns.values()]

    def take_first(ours: str, names: list[str]) -> None:
        if ours not in columns and (found := named(names)):
            columns[ours] = found[0]
            sheet.notes += [
                f"{sheet.name}: read {found[0]!r} as the {ours}, and not {other!r}."
                for other in found[1:]
            ]

    take_first("label", LABEL_NAMES)
    take_first("topic", TOPIC_NAMES)
    if named(TEXT_NAMES):  # Otherwise a column named `document` may be the text itself.
        take_first("document", DOCUMENT_NAMES)
    if "text" not in columns:
        columns["text"] = choose_text_column(sheet, list(columns.values()))
    take_first("document", DOCUMENT_NAMES)
    if "label" not in columns:
        columns["label"] = _only_categories(sheet, named(list(sheet.cells)))
    return columns


def _only_categories(sheet: Sheet, names: list[str]) -> str:
    likely = [name for name in names if 2 <= sheet.cells[name].nunique() <= MAX_LABELS]
    likely = [name for name in likely if not set(map(name_key, sheet.cells[name])) <= SPLITS]
    if len(likely) != 1:
        raise InputError(
            f"Which column of {sheet.name} holds the label? Name it with --label-column. "
            + sheet.listing()
        )
    sheet.notes.append(f"{sheet.name}: read the column {likely[0]!r} as the label.")
    return likely[0]


def _check_sizes(sizes: pd.Series, source: str) -> None:
    if len(sizes) == 1:
        raise InputError(
            f"{source} has the one label {sizes.index[0][:80]!r}. An audit needs two or more."
        )
    if len(sizes) > MAX_LABELS:
        raise InputError(
            f"{source} has {len(sizes):,} labels; the limit is {MAX_LABELS}. "
            "Merge some, or name another column with --label-column."
        )
    usable = sizes[sizes >= MIN_PER_LABEL]
    if len(usable) < 2 or usable.sum() < MIN_SENTENCES:
        found = ", ".join(f"{size:,} of {label[:80]!r}" for label, size in sizes.items())
        raise InputError(
            f"{source} has too few different sentences: {found}. An audit needs "
            f"{MIN_SENTENCES}, in two or more labels of at least {MIN_PER_LABEL} each."
        )
