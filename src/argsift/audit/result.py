"""A finished audit."""

import json
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from argsift.errors import InputError
from argsift.storage.files import text_checksum, write_json, write_text
from argsift.storage.folders import FolderKind
from argsift.storage.safe_csv import write_csv
from argsift.templating import template

FORMAT = 1
TRANSFER_COLUMNS = ["corpus", "shared_sentences", "to_corpus", "from_corpus"]
IN_JSON = ["findings", "scores", "cues", "transfer"]
TABLES = [*IN_JSON, "duplicates", "skipped"]
AUDIT_FOLDER = FolderKind(
    "audit", "audit.json", {"report.html", "audit.json", *(f"{name}.csv" for name in TABLES)}
)


@dataclass(frozen=True)
class Audit:
    """The verdict and the tables of an audit folder, as docs/audit.md describes them.

    verdict: `shortcut`, `inconclusive`, `caution` or `clear`; `summary` says it in a sentence.
    findings: one row per check, with its level and evidence, the gravest first.
    run: the columns, labels, model, counts and notes.
    """

    verdict: str
    summary: str
    findings: pd.DataFrame = field(repr=False)
    scores: pd.DataFrame = field(repr=False)
    cues: pd.DataFrame = field(repr=False)
    duplicates: pd.DataFrame = field(repr=False)
    transfer: pd.DataFrame = field(repr=False)
    skipped: pd.DataFrame = field(repr=False)
    run: dict[str, Any] = field(repr=False)

    def save(self, folder: str | PathLike[str], *, force: bool = False) -> None:
        """Write the audit folder. An earlier audit there is replaced; anything else is refused.

        `force` also replaces files of that audit that were changed by hand.
        """
        check_replaceable(Path(folder), force)
        record = self.run | {"verdict": self.verdict, "summary": self.summary}
        # Through pandas' own JSON, which writes a missing score as null.
        record |= {
            name: json.loads(getattr(self, name).to_json(orient="records")) for name in IN_JSON
        }
        page = template(Path(__file__).parent / "templates/audit.html").render(
            record, duplicates=self.duplicates, skipped=self.skipped
        )
        with AUDIT_FOLDER.replacing(Path(folder)) as draft:
            for name in TABLES:
                write_csv(draft / f"{name}.csv", getattr(self, name))
            write_text(draft / "report.html", page)
            checksums = {file.name: text_checksum(file) for file in sorted(draft.iterdir())}
            write_json(draft / "audit.json", record | {"checksums": checksums})


def check_replaceable(folder: Path, force: bool) -> None:
    AUDIT_FOLDER.check_writable(folder)
    if force or not AUDIT_FOLDER.is_kind_of(folder):
        return
    checksums = json.loads((folder / "audit.json").read_bytes()).get("checksums", {})
    for file in (folder / name for name in AUDIT_FOLDER.files if name in checksums):
        if file.exists() and text_checksum(file) != checksums[file.name]:
            raise InputError(
                f"{file} was changed by hand, and this would erase the changes. Name a new "
                "folder with --out, or add --force."
            )
