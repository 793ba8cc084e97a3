"""The commands that take a table of pairs, votes or labels."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import argsift
from argsift.cli.options import (
    CsvOut,
    Encoding,
    FolderOut,
    Force,
    MapFolder,
    Model,
    Quiet,
    SheetName,
    TextColumn,
    TopicColumn,
)
from argsift.errors import InputError


def similarity(
    pairs: Annotated[Path, Argument(help="A table with topic, sentence_1 and sentence_2.")],
    out: CsvOut,
    sheet: SheetName = None,
    encoding: Encoding = None,
    model: Model = None,
    force: Force = False,
    quiet: Quiet = False,
) -> None:
    """Score how far two arguments make the same point."""
    from argsift.storage.safe_csv import write_output_csv

    _check_outputs([out], [pairs], force)
    scored = argsift.score_similarity(
        pairs, sheet=sheet, encoding=encoding, model=model, progress=not quiet
    )
    write_output_csv(out, scored, force)
    print(f"Pairs scored: {scored['score'].count():,}, in {out}")


def pairs_command(
    folder: MapFolder,
    out: CsvOut,
    count: Annotated[int, Option(help="How many pairs a topic.")] = 130,
    seed: int = 0,
    model: Model = None,
    force: Force = False,
) -> None:
    """Sample pairs of a map's arguments for annotators, evenly from unlike to alike."""
    from argsift.maps.destinations import check_destination
    from argsift.storage.safe_csv import write_output_csv
    from argsift.stored_map import read_unedited

    check_destination(out, read_unedited(folder)[0], force)
    _check_outputs([out], [], force)
    pairs = argsift.sample_pairs(folder, count, seed=seed, model=model)
    write_output_csv(out, pairs, force)
    print(f"Pairs: {len(pairs):,}, in {out}. Hide model_score from the annotators.")


def consolidate(
    votes: Annotated[Path, Argument(help="A table with item, worker and label.")],
    out: CsvOut,
    method: Annotated[
        Literal["mace", "mace-em", "majority"], Option(help="mace uses variational Bayes.")
    ] = "mace",
    threshold: Annotated[float, Option(help="The share of items to label, surest first.")] = 1.0,
    controls: Annotated[Path | None, Option(help="A table of known labels: item, label.")] = None,
    workers: Annotated[Path | None, Option(help="A CSV file to write competences to.")] = None,
    restarts: int = 10,
    iterations: int = 50,
    seed: int = 0,
    sheet: SheetName = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Turn crowd votes into one label an item."""
    from argsift.storage.safe_csv import write_output_csv

    _check_outputs([out, workers], [votes, controls], force)
    result = argsift.consolidate_votes(
        votes,
        method=method,
        threshold=threshold,
        controls=controls,
        restarts=restarts,
        iterations=iterations,
        seed=seed,
        sheet=sheet,
        encoding=encoding,
    )
    write_output_csv(out, result.labels, force)
    if workers:
        write_output_csv(workers, result.workers, force)
    alpha = "undefined" if result.alpha is None else f"{result.alpha:.3f}"
    print(
        f"Votes: {result.workers['votes'].sum():,}. Workers: {len(result.workers):,}. "
        f"Krippendorff's alpha: {alpha}.\n"
        f"Items labelled: {result.labels['label'].count():,} of {len(result.labels):,}, in {out}"
    )


def audit(
    labelled: Annotated[Path, Argument(help="A table of sentences and their labels.")],
    out: FolderOut,
    text_column: TextColumn = None,
    label_column: Annotated[str | None, Option(help="The column with the label.")] = None,
    topic_column: TopicColumn = None,
    document_column: Annotated[
        str | None, Option(help="The column with each row's document or author.")
    ] = None,
    sheet: SheetName = None,
    encoding: Encoding = None,
    argument_label: Annotated[
        list[str] | None, Option(help="A label that means an argument, for transfer. Repeatable.")
    ] = None,
    workspace: Annotated[
        Path | None, Option(help="A workspace with study corpora, for transfer.", metavar="DIR")
    ] = None,
    force: Force = False,
    quiet: Quiet = False,
) -> None:
    """Check whether labelled sentences teach their task or shortcuts."""
    result = argsift.audit_labels(
        labelled,
        out=out,
        text_column=text_column,
        label_column=label_column,
        topic_column=topic_column,
        document_column=document_column,
        sheet=sheet,
        encoding=encoding,
        argument_labels=argument_label or [],
        workspace=workspace,
        force=force,
        progress=not quiet,
    )
    for note in result.run["notes"]:
        print(note)
    if len(result.skipped):
        print(f"Rows skipped: {len(result.skipped):,}, listed in {out / 'skipped.csv'}.")
    print(f"Verdict: {result.verdict}. {result.summary}")
    for finding in result.findings.query("level != 'pass'").itertuples():
        print(f"  {finding.level.capitalize()}: {finding.evidence}")
    print(f"Open {out / 'report.html'}")


def _check_outputs(outputs: list[Path | None], inputs: list[Path | None], force: bool) -> None:
    from argsift.storage.destinations import check_outputs

    for path in filter(None, outputs):
        if path.suffix.lower() != ".csv":
            raise InputError(f"{path} must name a .csv file to write.")
    check_outputs(outputs, inputs, force)
