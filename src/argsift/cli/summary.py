"""What the terminal says of a finished map."""

from pathlib import Path

from argsift.argument_map import ArgumentMap, tables_of
from argsift.cli.plan_summary import print_plan
from argsift.edits.exclusion import EXCLUDED
from argsift.maps.tables import MapTables
from argsift.outputs.remarks import about_map, about_question, closed_result, headline
from argsift.surveys.plan import NOT_COPIED

NOTES_PRINTED = 5
QUESTIONS_PRINTED = 12
EDITS_PRINTED = 10


def print_map(argument_map: ArgumentMap, out: Path) -> None:
    result = tables_of(argument_map)
    if (plan := result.run.plan) and (plan.topic is None or plan.with_role(*NOT_COPIED)):
        print_plan(plan)
        print(f"To correct that, start with: argsift plan {out} --out plan.yaml")
    _print_notes(result)
    topics = list(result.run.topics)
    for topic in topics[:QUESTIONS_PRINTED]:
        _print_question(result, topic)
    if len(topics) > QUESTIONS_PRINTED:
        print(f"The report has {len(topics) - QUESTIONS_PRINTED:,} more topics.")
    _print_closed_questions(result)

    counts = result.run.counts
    print(
        "Comments: {comments:,}. Sentences: {sentences:,} ({pro:,} for, {con:,} against, "
        "{none:,} neither). Points: {points:,}.".format(**counts.model_dump())
    )
    if counts.skipped:
        what = "Cells, rows" if len(topics) > 1 else "Rows"
        print(f"{what} or files skipped: {counts.skipped:,}, listed in {out / 'skipped.csv'}.")
    # Edits that no longer apply come last, above their list.
    for statement in sorted(about_map(result), key=lambda one: one.kind == "stale edits"):
        if (
            statement.warning
            or statement.kind in ("unsure", "cut", "language model")
            or statement.kind == "edits"
            and result.run.edits
        ):
            print(statement.text)
    not_applied = result.run.edits.not_applied if result.run.edits else []
    for edit in not_applied[:EDITS_PRINTED]:
        print(f"  {edit.description}: {edit.reason}")
    if len(not_applied) > EDITS_PRINTED:
        print(f"  {len(not_applied) - EDITS_PRINTED:,} more are in the review's history.")
    print(f"Open {out / 'report.html'}")


def _print_notes(result: MapTables) -> None:
    unread_files = result.skipped[result.skipped["row"].isna()]
    unread_files = unread_files[~unread_files["reason"].str.contains(EXCLUDED)]
    notes = [
        *result.run.notes,
        *("Skipped " + unread_files["source"] + ": " + unread_files["reason"]),
    ]
    for note in notes[:NOTES_PRINTED]:
        print(note)
    if len(notes) > NOTES_PRINTED:
        print(f"The report has {len(notes) - NOTES_PRINTED:,} more notes.")


def _print_closed_questions(result: MapTables) -> None:
    """Print those that no text explains. The others stand with their texts."""
    explained = {question.follows for question in result.run.topics.values()}
    names = [name for name in result.run.closed if name not in explained]
    # Who the respondents are matters less than what they think.
    names.sort(key=lambda name: result.run.closed[name].group is not None)
    for name in names[:QUESTIONS_PRINTED]:
        print(" ".join(name.split()))
        print(f"  {closed_result(result, name)}")
    if len(names) > QUESTIONS_PRINTED:
        print(f"closed.csv has {len(names) - QUESTIONS_PRINTED:,} more closed questions.")


def _print_question(result: MapTables, topic: str) -> None:
    print(result.run.topics[topic].title)
    print(f"  {headline(result, topic)}")
    for statement in about_question(result, topic):
        if statement.warning:
            print(f"  Warning: {statement.text}")
        elif statement.kind != "checked":
            print(f"  {statement.text}")
