"""The commands that make a map."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import argsift
from argsift.cli.options import (
    ClosedColumns,
    Edits,
    Encoding,
    FolderOut,
    Force,
    GroupBy,
    GroupColumns,
    HiddenRows,
    IdColumn,
    Inputs,
    KeyPoints,
    MinConfidence,
    Model,
    PositionColumns,
    PositionValues,
    Quiet,
    Regroup,
    SheetName,
    Sides,
    TextColumn,
    TextColumns,
    Threshold,
    Topic,
    TopicColumn,
    Unit,
    position_values,
)
from argsift.cli.summary import print_map
from argsift.llm.options import DEFAULT_BUDGET, DEFAULT_URL


def map_command(
    inputs: Inputs,
    out: FolderOut,
    plan: Annotated[
        Path | None, Option(help="A plan that `argsift plan` wrote.", metavar="FILE.yaml")
    ] = None,
    topic: Topic = None,
    text_column: TextColumns = None,
    id_column: IdColumn = None,
    topic_column: TopicColumn = None,
    group_by: GroupColumns = None,
    closed_column: ClosedColumns = None,
    position_column: PositionColumns = None,
    position_value: PositionValues = None,
    labels: Annotated[
        Path | None, Option(help="A table of id and position that a person gave.", metavar="FILE")
    ] = None,
    sides: Sides = "auto",
    sheet: SheetName = None,
    encoding: Encoding = None,
    hidden_rows: HiddenRows = "ask",
    unit: Unit = "sentence",
    threshold: Threshold = None,
    min_confidence: MinConfidence = 0.0,
    fast: Annotated[
        bool, Option("--fast", help="Match points by subject alone: quicker, and less true.")
    ] = False,
    key_points: KeyPoints = None,
    edits: Edits = None,
    regroup: Regroup = False,
    model: Model = None,
    llm: Annotated[
        str | None,
        Option(help="Also ask this language model, which is sent some text.", metavar="MODEL"),
    ] = None,
    llm_url: Annotated[
        str | None,
        Option(
            help="Its server. A key goes in ARGSIFT_LLM_KEY.",
            show_default=DEFAULT_URL,
            metavar="URL",
        ),
    ] = None,
    llm_budget: Annotated[
        int | None,
        Option(
            help="The most comments and quotes to send.",
            show_default=str(DEFAULT_BUDGET),
            metavar="N",
        ),
    ] = None,
    force: Force = False,
    quiet: Quiet = False,
) -> None:
    """Map a whole survey, or the points made for and against a topic."""
    result = argsift.map_arguments(
        inputs,
        topic,
        out=out,
        plan=plan,
        text_column=text_column,
        id_column=id_column,
        topic_column=topic_column,
        group_by=group_by,
        closed_column=closed_column,
        position_column=position_column,
        position_values=position_values(position_value),
        labels=labels,
        sides=sides,
        encoding=encoding,
        hidden_rows=hidden_rows,
        sheet=sheet,
        unit=unit,
        threshold=threshold,
        min_confidence=min_confidence,
        fast=fast,
        key_points=key_points,
        edits=edits,
        regroup=regroup,
        model=model,
        llm=llm,
        llm_url=llm_url,
        llm_budget=llm_budget,
        force=force,
        progress=not quiet,
    )
    print_map(result, out)


def index(
    inputs: Inputs,
    out: Annotated[Path, Option(help="The index folder to make or add to.", metavar="INDEX")],
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    document_column: Annotated[
        str | None, Option(help="A column that is the same in the rows of one document.")
    ] = None,
    group_by: GroupBy = None,
    sheet: SheetName = None,
    encoding: Encoding = None,
    hidden_rows: HiddenRows = "ask",
    unit: Unit = "sentence",
    quiet: Quiet = False,
) -> None:
    """Index a collection once, to search it for any topic."""
    update = argsift.index_texts(
        inputs,
        out,
        text_column=text_column,
        id_column=id_column,
        document_column=document_column,
        group_by=group_by,
        sheet=sheet,
        encoding=encoding,
        hidden_rows=hidden_rows,
        unit=unit,
        progress=not quiet,
    )
    whole_files = update.skipped[update.skipped["row"].isna()]
    for note in [
        *update.notes,
        *("Skipped " + whole_files["source"] + ": " + whole_files["reason"]),
    ]:
        print(note)
    if rows := update.skipped["row"].count():
        print(f"Rows with no text or no answer: {rows:,}. A search's report accounts for them.")
    print(
        f"Files added: {len(update.added):,}. Replaced: {len(update.replaced):,}. "
        f"Already there: {len(update.unchanged):,}. Sentences in {out}: {update.sentences:,}."
    )


def search(
    index: Annotated[Path, Argument(help="A folder that `argsift index` wrote.")],
    topic: Annotated[str, Argument(help="A subject, a proposal or a yes/no question.")],
    out: FolderOut,
    limit: Annotated[int, Option(help="The most sentences to judge; more takes longer.")] = 2000,
    threshold: Threshold = None,
    min_confidence: MinConfidence = 0.0,
    key_points: KeyPoints = None,
    edits: Edits = None,
    regroup: Regroup = False,
    model: Model = None,
    force: Force = False,
    quiet: Quiet = False,
) -> None:
    """Map the points that an indexed collection makes on a topic."""
    result = argsift.search_arguments(
        index,
        topic,
        out=out,
        limit=limit,
        threshold=threshold,
        min_confidence=min_confidence,
        key_points=key_points,
        edits=edits,
        regroup=regroup,
        model=model,
        force=force,
        progress=not quiet,
    )
    print(result.run["search"]["summary"])
    print_map(result, out)
