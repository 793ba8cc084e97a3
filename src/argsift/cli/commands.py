"""The commands. Each calls a public function, and prints what came of it."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import argsift
from argsift.cli.options import OPTIONS, option, with_options_of
from argsift.errors import InputError

Inputs = Annotated[list[Path], Argument(help="Tables, documents or folders of them.")]
MapFolder = Annotated[Path, Argument(help="A folder that `argsift map` wrote.", metavar="MAP")]
FolderOut = Annotated[Path, Option(help="The folder to write.", metavar="DIR")]
CsvOut = Annotated[Path, Option(help="The CSV file to write.", metavar="FILE.csv")]
Force: Any = OPTIONS["force"]
ONE_TEXT_COLUMN = option(str | None, "The column with the text.")


@with_options_of(argsift.map_arguments)
def map_command(inputs: Inputs, out: FolderOut, **options: Any) -> None:
    """Map a whole survey, or the points made for and against a topic."""
    from argsift.cli.summary import print_map

    print_map(argsift.map_arguments(inputs, out=out, **options), out)


@with_options_of(argsift.plan_survey)
def plan(
    inputs: Inputs,
    out: Annotated[Path, Option(help="The file to write.", metavar="FILE.yaml")],
    **options: Any,
) -> None:
    """Write how each column of a survey is taken, or a map's plan, as a file to correct."""
    from argsift.cli.plan_summary import print_plan

    print_plan(argsift.plan_survey(inputs, out=out, **options))
    print(f"Correct {out}, and give it to `argsift map` as --plan.")


def review(
    folder: Annotated[
        Path | None,
        Argument(help="A map to open. With none, the app starts from a file.", metavar="[MAP]"),
    ] = None,
    port: Annotated[
        int, Option(help="The port on this machine; 0 takes a free one.", min=0, max=65535)
    ] = 0,
    browser: Annotated[bool, Option(help="Open the app in a browser.")] = True,
) -> None:
    """Make, correct and check a map in a local web app."""
    from argsift.review.app.server import serve

    serve(folder, port, browser)


@with_options_of(argsift.export_map)
def export(
    folder: MapFolder,
    out: Annotated[Path, Option(help="The file to write.", metavar="FILE.docx|FILE.xlsx")],
    **options: Any,
) -> None:
    """Write a map as a Word report or an Excel workbook."""
    for warning in argsift.export_map(folder, out, **options):
        print(f"Warning: {warning}")
    print(f"Open {out}")


@with_options_of(
    argsift.index_texts,
    text_column=ONE_TEXT_COLUMN,
    document_column=option(str | None, "A column that is the same in the rows of one document."),
    group_by=option(str | None, "A column whose groups are compared."),
)
def index(
    inputs: Inputs,
    out: Annotated[Path, Option(help="The index folder to make or add to.", metavar="INDEX")],
    **options: Any,
) -> None:
    """Index a collection once, to search it for any topic."""
    update = argsift.index_texts(inputs, out, **options)
    files = update.skipped[update.skipped["row"].isna()]
    for note in [*update.notes, *("Skipped " + files["source"] + ": " + files["reason"])]:
        print(note)
    if rows := update.skipped["row"].count():
        print(f"Rows with no text or no answer: {rows:,}. A search's report accounts for them.")
    print(
        f"Files added: {len(update.added):,}. Replaced: {len(update.replaced):,}. "
        f"Already there: {len(update.unchanged):,}. Sentences in {out}: {update.sentences:,}."
    )


@with_options_of(argsift.search_arguments)
def search(
    index: Annotated[Path, Argument(help="A folder that `argsift index` wrote.")],
    topic: Annotated[str, Argument(help="A subject, a proposal or a yes/no question.")],
    out: FolderOut,
    **options: Any,
) -> None:
    """Map the points that an indexed collection makes on a topic."""
    from argsift.cli.summary import print_map

    result = argsift.search_arguments(index, topic, out=out, **options)
    print(result.run["search"]["summary"])
    print_map(result, out)


@with_options_of(argsift.score_similarity)
def similarity(
    pairs: Annotated[Path, Argument(help="A table with topic, sentence_1 and sentence_2.")],
    out: CsvOut,
    force: Force = False,
    **options: Any,
) -> None:
    """Score how far two arguments make the same point."""
    from argsift.storage.safe_csv import write_output_csv

    _check_csv_outputs([out], [pairs], force)
    scored = argsift.score_similarity(pairs, **options)
    write_output_csv(out, scored, force)
    print(f"Pairs scored: {scored['score'].count():,}, in {out}")


@with_options_of(argsift.sample_pairs)
def pairs(folder: MapFolder, out: CsvOut, force: Force = False, **options: Any) -> None:
    """Sample pairs of a map's arguments for annotators, evenly from unlike to alike."""
    from argsift.map_folder.guards import check_destination
    from argsift.map_folder.stored_map import read_unedited
    from argsift.storage.safe_csv import write_output_csv

    check_destination(out, read_unedited(folder)[0], force)
    _check_csv_outputs([out], [], force)
    sampled = argsift.sample_pairs(folder, **options)
    write_output_csv(out, sampled, force)
    print(f"Pairs: {len(sampled):,}, in {out}. Hide model_score from the annotators.")


@with_options_of(
    argsift.consolidate_votes, threshold=option(float, "The share of items to label, surest first.")
)
def consolidate(
    votes: Annotated[Path, Argument(help="A table with item, worker and label.")],
    out: CsvOut,
    workers: Annotated[Path | None, Option(help="A CSV file to write competences to.")] = None,
    force: Force = False,
    **options: Any,
) -> None:
    """Turn crowd votes into one label an item."""
    from argsift.storage.safe_csv import write_output_csv

    _check_csv_outputs([out, workers], [votes, options["controls"]], force)
    result = argsift.consolidate_votes(votes, **options)
    write_output_csv(out, result.labels, force)
    if workers:
        write_output_csv(workers, result.workers, force)
    alpha = "undefined" if result.alpha is None else f"{result.alpha:.3f}"
    print(
        f"Votes: {result.workers['votes'].sum():,}. Workers: {len(result.workers):,}. "
        f"Krippendorff's alpha: {alpha}.\n"
        f"Items labelled: {result.labels['label'].count():,} of {len(result.labels):,}, in {out}"
    )


@with_options_of(argsift.audit_labels, text_column=ONE_TEXT_COLUMN)
def audit(
    labelled: Annotated[Path, Argument(help="A table of sentences and their labels.")],
    out: FolderOut,
    **options: Any,
) -> None:
    """Check whether labelled sentences teach their task or shortcuts."""
    result = argsift.audit_labels(labelled, out=out, **options)
    for note in result.run["notes"]:
        print(note)
    if len(result.skipped):
        print(f"Rows skipped: {len(result.skipped):,}, listed in {out / 'skipped.csv'}.")
    print(f"Verdict: {result.verdict}. {result.summary}")
    for finding in result.findings.query("level != 'pass'").itertuples():
        print(f"  {finding.level.capitalize()}: {finding.evidence}")
    print(f"Open {out / 'report.html'}")


@with_options_of(argsift.init_workspace)
def init(folder: Annotated[Path, Argument(help="A new or empty folder.")], **options: Any) -> None:
    """Write a pipeline workspace."""
    argsift.init_workspace(folder, **options)
    print(f"In {folder}, run `snakemake --cores 2` or `dvc repro`.")


def _check_csv_outputs(outputs: list[Path | None], inputs: list[Path | None], force: bool) -> None:
    from argsift.storage.destinations import check_outputs

    for path in filter(None, outputs):
        if path.suffix.lower() != ".csv":
            raise InputError(f"{path} must name a .csv file to write.")
    check_outputs(outputs, inputs, force)


COMMANDS = [map_command, plan, review, export, index, search]
COMMANDS += [similarity, pairs, consolidate, audit, init]
