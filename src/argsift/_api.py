"""The public functions. Each imports what it needs when called, so that start-up stays quick."""

from __future__ import annotations

from contextlib import nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from argsift.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    import pandas as pd

    from argsift.argument_map import ArgumentMap
    from argsift.audit.result import Audit
    from argsift.crowd.consolidation import Consolidation
    from argsift.documents.sheets import Sheet
    from argsift.map_request import MapRequest
    from argsift.models.protocol import Model
    from argsift.search.indexing import IndexUpdate
    from argsift.settings import Settings
    from argsift.surveys.plan import Plan
    from argsift.surveys.reading import Inputs, Reading

    Options = TypeVar("Options", bound=Settings)

File = str | PathLike[str]


def load_model(folder: File | None = None) -> Model:
    """A model folder, or the shipped one, to pass as `model` to any number of calls."""
    from argsift.models.model import open_model

    return open_model(None if folder is None else Path(folder))


def map_arguments(
    inputs: File | Sequence[File] | pd.DataFrame,
    topic: str | None = None,
    *,
    out: File | None = None,
    plan: File | Plan | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    topic_column: str | None = None,
    group_by: str | Sequence[str] | None = None,
    closed_column: str | Sequence[str] | None = None,
    position_column: str | Sequence[str] | None = None,
    position_values: Mapping[str, str] | None = None,
    labels: File | pd.DataFrame | None = None,
    sides: Literal["auto", "yes", "no"] = "auto",
    sheet: str | None = None,
    encoding: str | None = None,
    hidden_rows: Literal["ask", "read", "skip"] = "ask",
    unit: Literal["sentence", "row"] = "sentence",
    threshold: float | None = None,
    min_confidence: float = 0.0,
    fast: bool = False,
    key_points: File | pd.DataFrame | None = None,
    edits: File | None = None,
    regroup: bool = False,
    model: File | Model | None = None,
    llm: str | None = None,
    llm_url: str | None = None,
    llm_budget: int | None = None,
    force: bool = False,
    progress: bool = False,
) -> ArgumentMap:
    """Map a whole survey, or the positions and arguments on one `topic`.

    `inputs` are files and folders, or a data frame. With `out`, the map is also written there.
    The other arguments are the options of `argsift map`.
    """
    from argsift.llm.options import chosen_llm
    from argsift.map_request import MapRequest
    from argsift.surveys.options import MapOptions
    from argsift.surveys.plan_file import read_plan

    options = _options(MapOptions, locals())
    plan = read_plan(Path(plan)) if isinstance(plan, str | PathLike) else plan
    codes = _key_points(key_points, encoding)
    use = chosen_llm(llm, llm_url, llm_budget)
    request = MapRequest(options, plan, _table(labels), codes, use, _table(key_points))
    read = partial(MapRequest.read, inputs=_inputs(inputs))
    return _map(request, read, out, edits, regroup, model, force, progress)


def plan_survey(
    inputs: File | Sequence[File] | pd.DataFrame,
    topic: str | None = None,
    *,
    out: File | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    topic_column: str | None = None,
    group_by: str | Sequence[str] | None = None,
    closed_column: str | Sequence[str] | None = None,
    position_column: str | Sequence[str] | None = None,
    position_values: Mapping[str, str] | None = None,
    sides: Literal["auto", "yes", "no"] = "auto",
    sheet: str | None = None,
    encoding: str | None = None,
    hidden_rows: Literal["ask", "read", "skip"] = "ask",
    force: bool = False,
) -> Plan:
    """Work out how each column of a survey is taken, or fetch the plan that a map has kept.

    With `out`, the plan is also written there as YAML. The other arguments are the options of
    `argsift plan`.
    """
    from argsift.map_folder.guards import check_destination, refuse_inside_map
    from argsift.map_folder.layout import MAP_FOLDER
    from argsift.storage.destinations import check_outputs
    from argsift.surveys.options import PlanOptions
    from argsift.surveys.plan_file import write_plan
    from argsift.surveys.reading import plan_of

    options = _options(PlanOptions, locals())
    source = _inputs(inputs)
    paths = source if isinstance(source, list) else []
    if out is not None:
        refuse_inside_map(Path(out))
        check_outputs([Path(out)], paths, force)
    if len(paths) == 1 and MAP_FOLDER.is_kind_of(paths[0]):
        from argsift.map_folder.stored_map import read_unedited

        tables, _ = read_unedited(paths[0])
        if (plan := tables.run.plan) is None or options != PlanOptions():
            raise InputError(f"{paths[0]} has no such plan. Give the survey's own file.")
        if out is not None:
            check_destination(Path(out), tables, force)
    else:
        plan = plan_of(source, options)
    if out is not None:
        write_plan(plan, Path(out), force)
    return plan


def index_texts(
    inputs: File | Sequence[File] | pd.DataFrame,
    out: File,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    document_column: str | None = None,
    group_by: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    hidden_rows: Literal["ask", "read", "skip"] = "ask",
    unit: Literal["sentence", "row"] = "sentence",
    progress: bool = False,
) -> IndexUpdate:
    """Add files and folders, or a data frame, to the index in the folder `out`, new or not.

    The other arguments are the options of `argsift index`.
    """
    from argsift.search.indexing import update_index
    from argsift.search.options import IndexOptions

    options = _options(IndexOptions, locals())
    return update_index(Path(out), _inputs(inputs), options, progress)


def search_arguments(
    index: File,
    topic: str,
    *,
    out: File | None = None,
    limit: int = 2000,
    threshold: float | None = None,
    min_confidence: float = 0.0,
    key_points: File | pd.DataFrame | None = None,
    edits: File | None = None,
    regroup: bool = False,
    model: File | Model | None = None,
    force: bool = False,
    progress: bool = False,
) -> ArgumentMap:
    """Map the arguments on `topic` among the `limit` sentences of `index` that match it best.

    `run["search"]` says how many were searched and taken. The rest is as in `map_arguments`.
    """
    from argsift.map_request import MapRequest
    from argsift.search.options import SearchOptions
    from argsift.search.searching import read_candidates

    options = _options(SearchOptions, locals())
    request = MapRequest(
        options, key_points=_key_points(key_points), key_points_source=_table(key_points)
    )

    def read(_: MapRequest) -> Reading:
        return read_candidates(Path(index), options)

    return _map(request, read, out, edits, regroup, model, force, progress)


def export_map(
    argument_map: File | ArgumentMap,
    out: File,
    *,
    publish: bool = False,
    template: File | None = None,
    force: bool = False,
) -> list[str]:
    """Write a map as a Word report (.docx) or an Excel workbook (.xlsx). Returns any warnings.

    `publish` leaves out ids and full text, masks personal details and pools small groups.
    `template` is a .docx file whose styles, headers and footers the report takes.
    `force` replaces a file that argsift did not write, or that was changed since.
    """
    from argsift.argument_map import ArgumentMap, tables_of
    from argsift.map_folder.guards import check_destination, ignored_hand_edits
    from argsift.outputs import export

    warnings = []
    if not isinstance(argument_map, ArgumentMap):
        warnings = ignored_hand_edits(Path(argument_map))
        argument_map = ArgumentMap.load(argument_map)
    tables, template = tables_of(argument_map), None if template is None else Path(template)
    check_destination(Path(out), tables, force)
    return warnings + export.export_map(tables, Path(out), publish, force, template)


def score_similarity(
    pairs: File | pd.DataFrame,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    model: File | Model | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """The rows of `pairs` (`topic`, `sentence_1`, `sentence_2`) with a `score` from -1 to 1.

    A `score` column that is already there is kept as `score_given`.
    """
    import pandas as pd

    from argsift.crowd.pair_similarity import pair_similarities

    names = ["topic", "sentence_1", "sentence_2"]
    table = _sheet(pairs, names, sheet, encoding)
    rows = table.required({name: name for name in names})
    scores = pair_similarities(_model(model), rows, progress).round(4)
    whole = pairs if isinstance(pairs, pd.DataFrame) else table.cells.reset_index(drop=True)
    column = pd.Series(scores, rows.index).reindex(table.cells.index).to_numpy()
    spare = "score_given"
    while spare in whole:
        spare += "_2"
    scored = whole.rename(columns={"score": spare}).assign(score=column)
    return scored[(table.cells.map(str.strip) != "").any(axis=1).to_numpy()]


def sample_pairs(
    folder: File, count: int = 130, *, seed: int = 0, model: File | Model | None = None
) -> pd.DataFrame:
    """Pairs of a map's arguments for annotators: `count` a topic, evenly from unlike to alike.

    The columns are `item`, `topic`, `sentence_1`, `sentence_2` and `model_score`.
    """
    from argsift.crowd.pair_sampling import Sampling, sample_map_pairs

    sampling = _options(Sampling, locals())
    return sample_map_pairs(Path(folder), _model(model), sampling)


def consolidate_votes(
    votes: File | pd.DataFrame,
    *,
    method: Literal["mace", "mace-em", "majority"] = "mace",
    threshold: float = 1.0,
    controls: File | pd.DataFrame | None = None,
    restarts: int = 10,
    iterations: int = 50,
    seed: int = 0,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Consolidation:
    """One label an item from `votes` (`item`, `worker`, `label`).

    `threshold` is the share of items to label, the surest first. `controls` (`item`, `label`)
    are items whose label is known. A tie goes to the label that sorts first.
    """
    from argsift.crowd import consolidation
    from argsift.crowd.options import VoteOptions

    options = _options(VoteOptions, locals())
    names = ["item", "worker", "label"]
    cast = _sheet(votes, names, sheet, encoding).required({name: name for name in names})
    if controls is not None:
        known = _sheet(controls, names, None, encoding)
        controls = known.required({"item": "item", "label": "label"})
    return consolidation.consolidate_votes(cast, options, controls)


def audit_labels(
    labelled: File | pd.DataFrame,
    *,
    out: File | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
    topic_column: str | None = None,
    document_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    argument_labels: Sequence[str] | None = None,
    workspace: File | None = None,
    force: bool = False,
    progress: bool = False,
) -> Audit:
    """Check whether labelled sentences teach their task or shortcuts.

    With `out`, the audit is also written there. The other arguments are the options of
    `argsift audit`.
    """
    from argsift.audit.build import build_audit
    from argsift.audit.labelled import AuditOptions
    from argsift.audit.result import AUDIT_FOLDER, check_replaceable
    from argsift.documents.sheets import Sheet, read_sheet
    from argsift_lab.audit_transfer import measure_transfer

    options = _options(AuditOptions, locals())
    with nullcontext() if out is None else AUDIT_FOLDER.reserved(Path(out)):
        if out is not None:
            check_replaceable(Path(out), force)
        if isinstance(labelled, str | PathLike):
            table = read_sheet(Path(labelled), options.known_names, sheet, encoding)
        else:
            table = Sheet.from_frame("data frame", labelled)
        result = build_audit(table, options, progress, measure_transfer)
        if out is not None:
            result.save(out, force=force)
    return result


def init_workspace(
    folder: File, *, preset: Literal["sample", "cpu", "paper"] | None = None, update: bool = False
) -> None:
    """Write a pipeline workspace; a new one gets the `sample` preset unless another is named.

    `update` replaces an existing workspace's code with this version's. It keeps the results, and
    keeps params.yaml unless a preset is named.
    """
    from argsift_lab.workspace import write_workspace

    write_workspace(Path(folder), preset, update)


def _inputs(inputs: File | Sequence[File] | pd.DataFrame) -> Inputs:
    import pandas as pd

    if isinstance(inputs, pd.DataFrame):
        return inputs
    return [Path(inputs)] if isinstance(inputs, str | PathLike) else list(map(Path, inputs))


def _map(
    request: MapRequest,
    read: Callable[[MapRequest], Reading],
    out: File | None,
    edits: File | None,
    regroup: bool,
    model: File | Model | None,
    force: bool,
    progress: bool,
) -> ArgumentMap:
    """Whatever is quick to check comes before the reading, and the reading before the models."""
    from argsift.argument_map import public_map
    from argsift.build import build_map
    from argsift.llm.asking import Asker
    from argsift.map_folder.stored_map import run_into
    from argsift.models.judgements_cache import Judgements

    with run_into(None if out is None else Path(out), force) as earlier:
        if earlier is not None:
            request = request.after(earlier.unedited)
            if request.is_rerun and model is None:
                model = earlier.unedited.run.models.path
        judgements = Judgements(_model(model), [earlier.judgements] if earlier else [], progress)
        log = None if edits is None else Path(edits)
        reading = request.with_own_files(read(request))
        codes = request.code_frame(reading)
        asker = Asker.of_server(request.llm, judgements, progress) if request.llm else None
        result = build_map(reading, judgements, codes, earlier, log, regroup, asker)
        if out is not None:
            result.save(Path(out), force)
    return public_map(result)


def _key_points(
    listed: File | pd.DataFrame | None, encoding: str | None = None
) -> pd.DataFrame | None:
    from argsift.grouping.frame_file import read_key_points

    source = _table(listed)
    return None if source is None else read_key_points(source, encoding)


def _table(table: File | pd.DataFrame | None) -> Path | pd.DataFrame | None:
    return Path(table) if isinstance(table, str | PathLike) else table


def _sheet(
    table: File | pd.DataFrame, names: list[str], sheet: str | None, encoding: str | None
) -> Sheet:
    import logging

    from argsift.documents.sheets import Sheet, read_sheet

    if not isinstance(table, str | PathLike):
        return Sheet.from_frame("The data frame", table)
    found = read_sheet(Path(table), names, sheet, encoding)
    for note in found.notes:
        logging.getLogger("argsift").warning(note)
    return found


def _model(model: File | Model | None) -> Model:
    return load_model(model) if model is None or isinstance(model, str | PathLike) else model


def _options(kind: type[Options], arguments: dict[str, Any]) -> Options:
    """Check those of a function's arguments that are fields of `kind`."""
    from argsift.settings import as_input_error

    given = {name: arguments[name] for name in kind.model_fields if name in arguments}
    with as_input_error():
        return kind(**{name: value for name, value in given.items() if value is not None})
