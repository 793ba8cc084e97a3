"""How a draft's files would be read, and the command that maps them so."""

import os
from collections import Counter
from typing import Any

from pydantic import ValidationError

from argsift.errors import InputError
from argsift.llm.options import chosen_llm, notice
from argsift.map_folder.layout import MAP_FOLDER
from argsift.map_folder.stored_map import read_unedited
from argsift.map_request import MapRequest
from argsift.maps.tables import MapTables
from argsift.review.app.draft import Contents, Draft
from argsift.settings import explain
from argsift.storage.files import write_text
from argsift.surveys.closed import WRITTEN_IN
from argsift.surveys.options import MapOptions
from argsift.surveys.plan import ROLE_NAMES
from argsift.surveys.plan_file import as_yaml
from argsift.surveys.reading import Preview, preview

CELLS_SHOWN = 3
CELL_CHARACTERS = 200
PLAN_OPTIONS = {"topic", "text_column", "sheet", "encoding", "hidden_rows"}
RUN_OPTIONS = {"sheet", "encoding", "hidden_rows", "llm", "llm_url", "llm_budget"}


def preview_of(draft: Draft) -> dict[str, Any]:
    """Describe the plan and its first cells, with any `problem` that would stop the run."""
    contents = draft.contents()
    shown: dict[str, Any] = {"roles": ROLE_NAMES}
    try:
        earlier = _earlier(contents)
        found = _preview(draft, contents, earlier)
        shown |= {"plan": found.plan, "cells": _first_cells(found), "texts": len(found.texts)}
        shown["late"] = earlier and _compared(earlier, found)
        _check_folder(contents)
        choices = contents.choices
        llm = chosen_llm(choices.llm, choices.llm_url, choices.llm_budget)
    except InputError as error:
        return shown | {"problem": str(error)}
    return shown | {"notice": llm and notice(llm.budget, llm.model, llm.url)}


def command_line(draft: Draft) -> list[str]:
    """Return the arguments of `argsift`, to be run in the folder of the uploads."""
    contents = draft.contents()
    earlier = _earlier(contents)
    found = _preview(draft, contents, earlier)
    _check_folder(contents)
    options = contents.choices.model_dump(include=RUN_OPTIONS, exclude_none=True)
    if earlier is None:
        options["plan"] = draft.folder / "plan.yaml"
        write_text(options["plan"], as_yaml(found.plan))
    elif _compared(earlier, found)["missing"] and not contents.choices.drops_earlier:
        raise InputError("The map has answers that these files lack. Choose the whole new export.")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    return ["map", f"--out={contents.out}", *flags, "--", *contents.files]


def _earlier(contents: Contents) -> MapTables | None:
    if contents.adds_to is None:
        return None
    tables, _ = read_unedited(contents.adds_to)
    if tables.run.search is not None:
        raise InputError("This map was made by a search. Add to its index, and search again.")
    return tables


def _preview(draft: Draft, contents: Contents, earlier: MapTables | None) -> Preview:
    choices = contents.choices
    given = choices.model_dump(include=PLAN_OPTIONS, exclude_none=True)
    try:
        if earlier is not None:
            request = MapRequest(MapOptions(**given)).after(earlier)
        else:
            # Once there is a plan, it says which columns hold text.
            named = {"text_column": None} if choices.plan else {}
            request = MapRequest(MapOptions.model_validate(given | named), choices.plan)
        paths = [draft.uploads / name for name in contents.files]
        return preview(paths, request.options, request.plan, request.is_rerun)
    except ValidationError as error:
        raise InputError(explain(error).strip()) from error
    except InputError as error:
        raise InputError(str(error).replace(f"{draft.uploads}{os.sep}", "")) from error


def _check_folder(contents: Contents) -> None:
    if contents.adds_to is None and MAP_FOLDER.is_kind_of(contents.out):
        raise InputError(f"There is already a map in {contents.out}. Name another folder.")
    MAP_FOLDER.check_writable(contents.out)


def _first_cells(found: Preview) -> dict[str, list[str]]:
    return {
        str(header): [cell[:CELL_CHARACTERS] for cell in cells if cell.strip()][:CELLS_SHOWN]
        for header, cells in found.rows.items()
    }


def _compared(earlier: MapTables, found: Preview) -> dict[str, int]:
    """Count what a rerun would add, and what it would lose if only late responses were chosen."""
    # An erased text is blank, and what was written in may be a listed answer by now.
    before, after = Counter(filter(str.strip, earlier.texts["text"])), Counter(found.texts)
    ticks = Counter(earlier.closed_answers["answer"]) - Counter(found.closed_answers)
    del ticks[WRITTEN_IN]
    return {"new": (after - before).total(), "missing": (before - after).total() + ticks.total()}
