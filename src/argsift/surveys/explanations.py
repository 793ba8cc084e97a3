"""Finding the closed answer that a text column explains."""

from collections.abc import Iterator, Sequence

from argsift.documents.sheets import Sheet
from argsift.errors import InputError
from argsift.surveys import wording
from argsift.surveys.plan import PlannedColumn
from argsift.surveys.split_questions import part_of, stems_of


def explained_columns(
    sheet: Sheet, columns: list[PlannedColumn]
) -> Iterator[tuple[PlannedColumn, PlannedColumn]]:
    """Yield each text column that asks why, with the column that it asks about."""
    stems = stems_of([one.column for one in columns])
    before: PlannedColumn | None = None  # the last question, unless something else followed it
    questions = [one for one in columns if one.is_text or one.role == "closed"]
    for one in columns:
        stem = stems.get(one.column)
        is_own_part = before is not None and stem is not None and stem == stems.get(before.column)
        words = part_of(one.column, stem) if stem and is_own_part else one.column
        # At the end of a longer survey, "Comments" are on the whole of it.
        comments_on_it = (
            one.is_text
            and wording.is_a_box_for_comments(words)
            and (before is not None and before.role == "closed")
            and wording.clearly_has_sides(before.question)
            and (one != questions[-1] or len(questions) == 2)
        )
        if comments_on_it or (one.is_text and _asks_why(words, is_own_part)):
            explained = _referred_to(sheet, columns, words) or before
            # The reasons under a grid are about any of its rows.
            if explained and explained != one and (explained.is_box or not explained.part_of):
                yield one, explained
        elif one.role in ("closed", "sides", "open") and not wording.asks_to_specify(words):
            before = one
        elif not wording.asks_to_specify(words) and not wording.asks_why(words):
            before = None


def paired_by_options(
    sheet: Sheet, texts: Sequence[str], positions: Sequence[str]
) -> dict[str, str]:
    """Return the --position-column of each text column that has one.

    As many of each are paired in order. Otherwise a closed answer goes with the next text column
    to its right, as surveys ask "Why?" after the question.
    """
    if len(positions) == len(texts):
        return dict(zip(texts, positions, strict=True))
    order = list(sheet.cells)
    paired: dict[str, str] = {}
    for closed in positions:
        following = [name for name in order[order.index(closed) :] if name in texts]
        if not following or following[0] in paired:
            raise InputError(
                f"{sheet.name}: which text column explains {closed!r}? Give one "
                "--position-column for each --text-column, in the same order."
            )
        paired[following[0]] = closed
    return paired


def _asks_why(words: str, is_own_part: bool) -> bool:
    if is_own_part and wording.asks_for_anything_else(words):
        return True  # "Do you agree? - Comments"
    # "Should it close? Please say why." has a question of its own.
    question, mark, rest = words.partition("?")
    has_own_question = bool(mark and rest.strip()) and not wording.asks_why(f"{question}?")
    return wording.asks_why(words) and not has_own_question


def _referred_to(sheet: Sheet, columns: list[PlannedColumn], words: str) -> PlannedColumn | None:
    """Find the column that "your answer to question 3" means."""
    number = wording.number_referred_to(words)
    for one in columns if number else []:
        names = (one.column, sheet.other_names.get(one.column, ""))
        if one.role in ("closed", "sides", "open") and number in map(wording.number_of, names):
            return one
    return None
