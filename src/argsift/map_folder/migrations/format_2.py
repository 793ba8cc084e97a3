"""From a map of format 2 to format 3, whose run.json says each thing once."""

import json
from functools import partial
from typing import Any

import pandas as pd

from argsift.map_folder.table_files import ReadFile, read_table
from argsift.maps.run import ModelsUsed, QuestionRun, Run
from argsift.maps.tables import MapTables
from argsift.surveys.options import MapOptions

NON_COMMERCIAL = (
    "These models learned from non-commercial data, so are for non-commercial use only."
)


def from_format_2(read: ReadFile) -> MapTables:
    """Add the new columns. Any member of a point could be shown as its quote."""
    table, run = partial(read_table, read), json.loads(read("run.json"))
    sentences, unknown = table("sentences"), pd.Series(dtype="str")
    return MapTables(
        sentences=sentences.assign(typical=sentences["cluster"].notna(), answer_kind=unknown),
        clusters=table("clusters").assign(description=unknown),
        skipped=table("skipped"),
        run=upgraded_run(run),
        positions=table("positions").assign(answer_kind=unknown, personal_spans=unknown),
        texts=table("texts"),
        cells=table("cells"),
    )


def upgraded_run(old: dict[str, Any]) -> Run:
    settings, topics = old["settings"], old["topics"]
    new = _fields_of(Run, old)
    del new["format"]
    new["settings"] = _fields_of(MapOptions, old["options"])
    new["models"] = _fields_of(ModelsUsed, old["models"] | settings)
    new["topics"] = {
        topic: _fields_of(QuestionRun, facts) | {"title": topic} for topic, facts in topics.items()
    }
    for key in ("highest_cluster", "highest_parent"):
        new[key] = max((facts.get(key, 0) for facts in topics.values()), default=0)
    if settings.get("key_points") and not old.get("code_frame"):
        blank = dict.fromkeys(["stance", "topic", "description", "parent", "examples"], "")
        new["code_frame"] = [{"text": text} | blank for text in settings["key_points"]]
    if old.get("upgraded_from") == 1:
        _settle_format_1(new)
    return Run.model_validate(new)


def _settle_format_1(run: dict[str, Any]) -> None:
    """Write down what only the code knew of a map that began in format 1."""
    for topic, facts in run["topics"].items():
        # It judged some topics in other words, and gave the sides of the topic as typed.
        facts.update(text=topic, reason="")
    if run["models"]["folder"] == "shipped":
        run["models"]["restriction"] = NON_COMMERCIAL
    if unsure := run["counts"]["unsure"]:
        # It counted these without marking them, so they cannot be counted again.
        note = f"Arguments left out for their low confidence: {unsure:,}."
        run["notes"] = [*run["notes"], note]


def _fields_of(kind: Any, values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key in kind.model_fields}
