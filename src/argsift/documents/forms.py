"""Telling a respondent's words from a form's: its printed questions and its unticked options."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from argsift.documents.header import PROMPT

EMPTY, TICKED = "☐", "☒"
BOX = re.compile("[☐☑☒]")
# The boxes of the symbol fonts, by character code (ECMA-376, 17.3.3.30).
SYMBOL_BOXES = {
    "wingdings": dict.fromkeys(b"\x6f\x70\x71\x72\xa8", EMPTY)
    | dict.fromkeys(b"\x78\xfd\xfe", TICKED),
    "wingdings 2": dict.fromkeys(b"\x2a\x30\x35\xa3", EMPTY)
    | dict.fromkeys(b"\x51\x52\x53\x54", TICKED),
}
LONGEST_LABEL = 6  # words, as in "Name of organisation"
# Running words, which a name, a date or an address beside a letter does not have.
WRITTEN_ANSWER = re.compile(r"\b[^\W\dA-Z]+\W+[^\W\dA-Z]+\W+[^\W\dA-Z]+\b")
# A letter may number its own questions, but they do not ask for the reader's views.
NUMBERED_QUESTION = re.compile(
    r"(?:Q(?:uestion)? ?\d|\d+[a-z]?[.)]\s+(?=[^?]{0,60}?"
    r"\b(?:you (?:agree|support|think|have any|like to)|your (?:views?|opinion))\b))"
    r"(?:[^?.]|\.(?!\s+(?:I|We|Yes|No)\b)){0,500}\?",
    re.IGNORECASE,
)
INSTRUCTION = re.compile(
    r"\s*\(?(?:(?:if|please)\b[^.?]{0,60}?\b(?:your|tell us|tick|select|specify|below|"
    r"explain(?: why)?(?=[.:)]|$)|why(?: not)?(?=\?))|why(?: or why not| not)?(?=\?))"
    r"[^.?]*[.?]?\)?",
    re.IGNORECASE,
)


class Paragraph(NamedTuple):
    text: str
    typed: str | None = None  # the part of it that stands in form fields, if it has any


def with_boxes(text: str, font: str | None) -> str:
    """Turns the boxes of a symbol font into Unicode's. A code may have F000 added."""
    boxes = SYMBOL_BOXES.get((font or "").strip("'").lower(), {})
    return text.translate(boxes | {code + 0xF000: box for code, box in boxes.items()})


def table_row(cells: list[Paragraph]) -> list[Paragraph]:
    """Makes one line of a row in which a box has a cell to itself, so that it meets its label."""
    if not any(BOX.fullmatch(cell.text.strip()) for cell in cells):
        return cells
    return [Paragraph(" ".join(cell.text for cell in cells))]


def respondents_words(paragraphs: list[Paragraph], is_locked: bool = False) -> tuple[str, bool]:
    """Returns the text, and whether a form's own was left out.

    In a form that `is_locked`, nobody can have typed outside the fields.
    """
    is_filled_in = any(is_written_answer(one.typed) for one in paragraphs)
    # With no tick and no field, boxes may be mere bullets.
    if any(one.typed is not None or re.search("[☑☒]", one.text) for one in paragraphs):
        paragraphs = [line for paragraph in paragraphs for line in _with_choices(paragraph)]
    paragraphs = [one for one in paragraphs if one.text.strip() or one.typed is not None]
    whole = [one.text for one in paragraphs]
    kept = [one.typed or "" for one in paragraphs]
    if not is_locked:
        answers = list(_answers(paragraphs))
        asked = (
            place for place, text in enumerate(whole) if text.count("?") > answers[place].count("?")
        )
        # What precedes the first question of a form is its introduction.
        start = next(asked, 0) if is_filled_in else 0
        kept[start:] = answers[start:]
    return "\n\n".join(filter(str.strip, kept)), kept != whole


def is_written_answer(typed: str | None) -> bool:
    return bool(WRITTEN_ANSWER.search(typed or ""))


def _answers(paragraphs: list[Paragraph]) -> Iterator[str]:
    """Yields each paragraph without what is a question, an instruction or a field's label."""
    answer = "."
    for (text, typed), below in pairwise([*paragraphs, Paragraph("")]):
        printed = text
        for piece in (typed or "").splitlines():
            printed = printed.replace(piece, "", 1)
        is_label = typed and text.rstrip().endswith(typed) and len(printed.split()) <= LONGEST_LABEL
        if typed is not None and (is_label or PROMPT.search(printed)):
            answer = typed
        elif typed is None and below.typed is not None and PROMPT.search(text):
            answer = ""
        else:
            answer = _after_question(text, is_asking=not answer)
        yield answer


def _after_question(text: str, is_asking: bool) -> str:
    """Cuts off a numbered question, and the instructions that follow one."""
    question = NUMBERED_QUESTION.match(text.lstrip())
    if not question and not is_asking:
        return text
    text = text.lstrip()[question.end() if question else 0 :]
    while instruction := INSTRUCTION.match(text):
        text = text[instruction.end() :]
    return text.lstrip()


def _with_choices(paragraph: Paragraph) -> Iterator[Paragraph]:
    if not BOX.search(paragraph.text):
        yield paragraph
        return
    for line in paragraph.text.splitlines():
        if BOX.search(line):
            yield _choice(line)
        else:
            yield Paragraph(line, line if line in (paragraph.typed or "") else None)


def _choice(line: str) -> Paragraph:
    """In "☐ I support it ☒ I oppose it", only the second is what the writer says."""
    question, *labels = (piece.strip(" \t/") for piece in BOX.split(line))
    # "Do you agree? Yes ☐ No ☒"
    if question and (not labels[-1] or (PROMPT.search(labels[-1]) and question[-1] not in "?:")):
        first = re.split("[?:]", question)[-1]
        question, labels = question.removesuffix(first), [first.strip(), *labels[:-1]]
    if not all(labels):  # a row of a grid, whose labels head its columns
        return Paragraph("", "")
    boxes = BOX.findall(line)
    chosen = "\n".join(label for box, label in zip(boxes, labels, strict=True) if box != EMPTY)
    return Paragraph(f"{question} {chosen}".strip(), chosen)
