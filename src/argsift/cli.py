"""Private. The `argsift` command."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import argsift
from argsift.errors import InputError

NOTES_PRINTED = 5

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Inputs = Annotated[list[Path], Argument(help="Tables, documents or folders of them.")]
FolderOut = Annotated[Path, Option(help="The folder to write.", metavar="DIR")]
TextColumn = Annotated[str | None, Option(help="The column with the text.")]
IdColumn = Annotated[str | None, Option(help="The column that identifies a row.")]
TopicColumn = Annotated[str | None, Option(help="The column with each row's topic.")]
GroupBy = Annotated[str | None, Option(help="A column whose groups are compared.")]
Unit = Annotated[Literal["sentence", "row"], Option(help="Judge each sentence, or each row whole.")]
Threshold = Annotated[
    float | None, Option(help="How alike a point's arguments must be; higher is finer.")
]
MinConfidence = Annotated[
    float, Option(help="Leave out arguments that are less sure than this, from 0 to 1.")
]
KeyPoints = Annotated[
    Path | None, Option(help="Match arguments to the points in this file.", metavar="FILE")
]
CsvOut = Annotated[Path, Option(help="The CSV file to write.", metavar="FILE.csv")]
Model = Annotated[Path | None, Option(help="A model folder that the pipeline exported.")]
SheetName = Annotated[str | None, Option(help="The sheet to read, if a workbook has several.")]
Encoding = Annotated[str | None, Option(help="The text files' encoding, such as cp1250.")]
Quiet = Annotated[bool, Option("--quiet", help="Show no progress.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(argsift.__version__)
        raise typer.Exit


@app.callback()
def overview(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find the pro and con arguments in texts, and group those that make the same point."""


@app.command("map")
def map_command(
    inputs: Inputs,
    out: FolderOut,
    topic: Annotated[str | None, Option(help="A subject, a proposal or a yes/no question.")] = None,
    text_column: Annotated[
        list[str] | None,
        Option(help="A column with text. Repeatable; with no topic, its header is the question."),
    ] = None,
    id_column: IdColumn = None,
    topic_column: TopicColumn = None,
    group_by: Annotated[
        list[str] | None, Option(help="A column whose groups are compared. Repeatable.")
    ] = None,
    position_column: Annotated[
        list[str] | None, Option(help="A closed answer, such as agree or disagree. Repeatable.")
    ] = None,
    position_value: Annotated[
        list[str] | None,
        Option(help="What an answer means, such as '5=pro'. Repeatable.", metavar="A=POSITION"),
    ] = None,
    labels: Annotated[
        Path | None, Option(help="A table of id and position that a person gave.", metavar="FILE")
    ] = None,
    sides: Annotated[
        Literal["auto", "yes", "no"], Option(help="no finds the themes of an open question.")
    ] = "auto",
    sheet: SheetName = None,
    encoding: Encoding = None,
    unit: Unit = "sentence",
    threshold: Threshold = None,
    min_confidence: MinConfidence = 0.0,
    key_points: KeyPoints = None,
    model: Model = None,
    quiet: Quiet = False,
) -> None:
    """Map the points made for and against a topic."""
    result = argsift.map_arguments(
        inputs,
        topic,
        out=out,
        text_column=_one_or_several(text_column),
        id_column=id_column,
        topic_column=topic_column,
        group_by=_one_or_several(group_by),
        position_column=_one_or_several(position_column),
        position_values=dict(map(_position_value, position_value or [])),
        labels=labels,
        sides=sides,
        encoding=encoding,
        sheet=sheet,
        unit=unit,
        threshold=threshold,
        min_confidence=min_confidence,
        key_points=key_points,
        model=model,
        progress=not quiet,
    )
    _print_map(result, topic, out)


@app.command()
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
        print(f"Rows with no text: {rows:,}. A search lists them in its skipped.csv.")
    print(
        f"Files added: {len(update.added):,}. Replaced: {len(update.replaced):,}. "
        f"Already there: {len(update.unchanged):,}. Sentences in {out}: {update.sentences:,}."
    )


@app.command()
def search(
    index: Annotated[Path, Argument(help="A folder that `argsift index` wrote.")],
    topic: Annotated[str, Argument(help="A subject, a proposal or a yes/no question.")],
    out: FolderOut,
    limit: Annotated[int, Option(help="The most sentences to judge; more takes longer.")] = 2000,
    threshold: Threshold = None,
    min_confidence: MinConfidence = 0.0,
    key_points: KeyPoints = None,
    model: Model = None,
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
        model=model,
        progress=not quiet,
    )
    print(result.run["search"]["summary"])
    _print_map(result, topic, out)


def _print_map(result: "argsift.ArgumentMap", topic: str | None, out: Path) -> None:
    counts = result.run["counts"]
    if topic is not None and (claim := result.run["topics"][topic])["flipped"]:
        print(f"Judged against {claim['text']!r}, with the sides swapped back to your topic.")
    unread_files = result.skipped[result.skipped["row"].isna()]
    notes = [
        *result.run["notes"],
        *("Skipped " + unread_files["source"] + ": " + unread_files["reason"]),
    ]
    for note in notes[:NOTES_PRINTED]:
        print(note)
    if len(notes) > NOTES_PRINTED:
        print(f"The report has {len(notes) - NOTES_PRINTED:,} more notes.")
    print(
        "Comments: {comments:,}. Sentences: {sentences:,} ({pro:,} for, {con:,} against, "
        "{none:,} neither). Points: {points:,}.".format(**counts)
    )
    if counts["unsure"]:
        least = result.run["settings"]["min_confidence"]
        print(f"Left out as less sure than {least}: {counts['unsure']:,}.")
    if counts["skipped"]:
        print(f"Rows or files skipped: {counts['skipped']:,}, listed in {out / 'skipped.csv'}.")
    if counts["cut"]:
        print(f"Too long for the model, so cut and judged by their start: {counts['cut']:,}.")
    print(f"Open {out / 'report.html'}")


@app.command()
def similarity(
    pairs: Annotated[Path, Argument(help="A table with topic, sentence_1 and sentence_2.")],
    out: CsvOut,
    sheet: SheetName = None,
    model: Model = None,
    quiet: Quiet = False,
) -> None:
    """Score how far two arguments make the same point."""
    from argsift.documents.spreadsheet import write_csv

    _check_outputs([out], [pairs])
    scored = argsift.score_similarity(pairs, sheet=sheet, model=model, progress=not quiet)
    write_csv(out, scored)
    print(f"Pairs scored: {scored['score'].count():,}, in {out}")


@app.command("pairs")
def pairs_command(
    folder: Annotated[Path, Argument(help="A folder that `argsift map` wrote.", metavar="MAP")],
    out: CsvOut,
    count: Annotated[int, Option(help="How many pairs a topic.")] = 130,
    seed: int = 0,
    model: Model = None,
) -> None:
    """Sample pairs of a map's arguments for annotators, evenly from unlike to alike."""
    from argsift.documents.spreadsheet import write_csv

    _check_outputs([out], list(folder.glob("*.csv")))
    pairs = argsift.sample_pairs(folder, count, seed=seed, model=model)
    write_csv(out, pairs)
    print(f"Pairs: {len(pairs):,}, in {out}. Hide model_score from the annotators.")


@app.command()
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
) -> None:
    """Turn crowd votes into one label an item."""
    from argsift.documents.spreadsheet import write_csv

    _check_outputs([out, workers], [votes, controls])
    result = argsift.consolidate_votes(
        votes,
        method=method,
        threshold=threshold,
        controls=controls,
        restarts=restarts,
        iterations=iterations,
        seed=seed,
        sheet=sheet,
    )
    write_csv(out, result.labels)
    if workers:
        write_csv(workers, result.workers)
    alpha = "undefined" if result.alpha is None else f"{result.alpha:.3f}"
    print(
        f"Votes: {result.workers['votes'].sum():,}. Workers: {len(result.workers):,}. "
        f"Krippendorff's alpha: {alpha}.\n"
        f"Items labelled: {result.labels['label'].count():,} of {len(result.labels):,}, in {out}"
    )


@app.command()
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
    argument_label: Annotated[
        list[str] | None, Option(help="A label that means an argument, for transfer. Repeatable.")
    ] = None,
    workspace: Annotated[
        Path | None, Option(help="A workspace with study corpora, for transfer.", metavar="DIR")
    ] = None,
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
        argument_labels=argument_label or [],
        workspace=workspace,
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


@app.command()
def init(
    folder: Annotated[Path, Argument(help="A new or empty folder.")],
    preset: Annotated[
        Literal["sample", "cpu", "paper"] | None,
        Option(help="What params.yaml starts as.", show_default="sample"),
    ] = None,
    update: Annotated[
        bool, Option("--update", help="Replace an existing workspace's code with this version's.")
    ] = False,
) -> None:
    """Write a pipeline workspace."""
    argsift.init_workspace(folder, preset=preset, update=update)
    print(f"In {folder}, run `snakemake --cores 2` or `dvc repro`.")


def _one_or_several(names: list[str] | None) -> str | list[str] | None:
    """One name stays a string in run.json, where programs expect one."""
    return names[0] if names and len(names) == 1 else names or None


def _position_value(given: str) -> tuple[str, str]:
    answer, equals, position = given.rpartition("=")
    if not equals:
        raise InputError(f"--position-value {given!r} must look like 'Strongly agree=pro'.")
    return answer, position.strip().lower()


def _check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.suffix.lower() != ".csv" or path.is_dir():
            raise InputError(f"{path} must name a .csv file to write.")
        if path.resolve() in taken:
            raise InputError(f"{path} is in use as another file of this command. Name a new one.")
        taken.add(path.resolve())


def main() -> None:
    # The hub client logs each retry of a download; one message at the end says enough.
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # PyTorch's millions of lasting objects cost seconds to scan while it loads and at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
