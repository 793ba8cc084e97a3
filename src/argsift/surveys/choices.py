"""Telling the answers to a closed question from typed text, by how they recur down a column."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from argsift.surveys import wording
from argsift.surveys.columns import is_named_like_text
from argsift.surveys.placeholders import NOTHING, bare_answer, is_unanswered, reason_to_skip
from argsift.text.answer_order import is_leftover, is_scale, natural_order
from argsift.text.spelling import spelling_key

MOST_CHOICES, MOST_CHOICES_IF_OPEN = 40, 20
MOST_SENTENCES_OFFERED = 4
MOST_OTHER_SPELLINGS = 2  # such as "parking" beside "Parking"
MOST_IN_A_DROP_DOWN = 250  # such as countries
MOST_NUMBERS = 12  # a scale from 0 to 10; more are measurements
LONGEST_CHOICE = 300  # characters
# The share of answers that nobody else gave estimates how often the next one would be new.
MOST_UNIQUE, MOST_UNIQUE_OF_FEW, MOST_UNIQUE_IN_A_DROP_DOWN = 0.2, 0.4, 0.03
FEW_ANSWERS = 30
WORDS_OF_A_LABEL = 3
FEWEST_WRITE_INS = 3
ALWAYS_TOGETHER_FROM = 5  # cells
SEPARATORS = (";", "|", "\n", ",")
NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


class Choices(NamedTuple):
    """The keys of a `PlannedColumn` that describe its answers."""

    answers: list[str]
    separator: str | None = None
    ranked: bool = False
    write_ins: bool = False


def tally(cells: Iterable[str]) -> Counter[str]:
    """Count a column's answers as they are spelt, without the blanks."""
    counts: Counter[str] = Counter()
    for cell, count in Counter(cells).items():
        if not is_unanswered(cell):
            counts[cell.strip()] += count
    return counts


def boxes_in(cell: str, separator: str, known: Collection[str]) -> list[str]:
    """Split a cell into its ticked boxes. `known` has the keys of those that are listed.

    A box's own label may hold the separator, as may what someone wrote in.
    """
    parts, boxes, start = cell.split(separator), [], 0
    unknown: list[str] = []

    def close_unknown() -> None:
        boxes.extend(_split(separator.join(unknown), separator))
        unknown.clear()

    while start < len(parts):
        ends = range(min(len(parts), start + MOST_CHOICES), start, -1)
        labels = ((end, separator.join(parts[start:end]).strip()) for end in ends)
        if found := next(((end, one) for end, one in labels if spelling_key(one) in known), None):
            close_unknown()
            start = found[0]
            boxes.append(found[1])
        else:
            unknown.append(parts[start])
            start += 1
    close_unknown()
    return boxes


def choices_in(header: str, cells: Counter[str]) -> Choices | None:
    """Return a column's choices, or None if its answers were typed."""
    merged = _merged(cells)
    if all(map(NUMBER.fullmatch, merged)) and not any("," in number for number in merged):
        return as_choices(header, cells) if len(merged) <= MOST_NUMBERS else None
    if len(merged) <= MOST_CHOICES and is_scale(merged):
        return as_choices(header, cells)
    if is_named_like_text(header):
        return None
    separator = _separator(header, cells)
    answers = _boxes(cells, separator) if separator else cells
    return as_choices(header, cells) if _were_offered(header, answers) else None


def as_choices(header: str, cells: Counter[str]) -> Choices:
    """Describe a column that is known to be a closed question."""
    separator = _separator(header, cells)
    answers = _merged(_boxes(cells, separator) if separator else cells)
    unique = [answer for answer, count in answers.items() if count == 1]
    sentences = [answer for answer in unique if len(answer.split()) > WORDS_OF_A_LABEL]
    write_ins = answers.total() >= FEW_ANSWERS and len(sentences) >= FEWEST_WRITE_INS
    is_ranked = bool(separator and _is_ranking(cells, answers))
    listed = Choices([], separator, is_ranked, write_ins)
    return listed._replace(answers=with_new_answers(listed, cells, answers))


def with_new_answers(
    choices: Choices, cells: Counter[str], likely: Counter[str] | None = None
) -> list[str]:
    """Return the listed answers, with those of `cells` that they lack."""
    listed = set(map(spelling_key, choices.answers))
    known = listed | {spelling_key(one) for one, count in (likely or {}).items() if count > 1}
    given: Counter[str] = Counter()
    for cell, count in cells.items():
        for answer in boxes_in(cell, choices.separator, known) if choices.separator else [cell]:
            given[answer] += count
    new = [
        answer
        for answer, count in _merged(given).most_common()
        if spelling_key(answer) not in listed
        and (count > 1 or not choices.write_ins or is_scale([answer]) or is_leftover(answer))
    ]
    answers = [*choices.answers, *new]
    is_own_order = choices.answers != natural_order(choices.answers)
    if is_ordered(answers) and not is_own_order:
        return natural_order(answers)
    return [*choices.answers, *sorted(new, key=is_leftover)]


def is_ordered(answers: Collection[str]) -> bool:
    """Say whether the answers are the steps of a scale, or numbers or ranges of them."""
    steps = [answer for answer in answers if not is_leftover(answer)]
    return is_scale(steps) or all(re.search(r"\d", step) for step in steps)


def _merged(counts: Counter[str]) -> Counter[str]:
    """Count all spellings of an answer under its commonest."""
    spellings: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for answer, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])):
        merged[spellings.setdefault(spelling_key(answer), answer)] += count
    return merged


def _were_offered(header: str, cells: Counter[str]) -> bool:
    # Many people type "None", which makes no question a closed one.
    spelt = Counter({one: count for one, count in cells.items() if not _says_nothing(one)})
    answers = _merged(spelt)
    recurring = [answer for answer, count in answers.items() if count > 1]
    if not recurring or max(map(len, recurring)) > LONGEST_CHOICE:
        return False
    if not wording.offers_a_choice(header) and _shows_typing(header, cells, answers):
        return False
    unique = (len(answers) - len(recurring)) / answers.total()
    are_labels = all(len(answer.split()) <= WORDS_OF_A_LABEL for answer in answers)
    if len(recurring) > (MOST_CHOICES_IF_OPEN if wording.is_open(header) else MOST_CHOICES):
        return len(recurring) <= MOST_IN_A_DROP_DOWN and unique <= MOST_UNIQUE_IN_A_DROP_DOWN
    is_few = answers.total() < FEW_ANSWERS and are_labels
    return unique <= (MOST_UNIQUE_OF_FEW if is_few else MOST_UNIQUE)


def _shows_typing(header: str, cells: Counter[str], answers: Counter[str]) -> bool:
    """Say whether answers that recur were typed all the same. `answers` are those with content."""
    unique = [answer for answer, count in answers.items() if count == 1]
    is_fixed = not unique and answers.total() >= FEW_ANSWERS
    sentences = [one for one in answers if one.endswith((".", "!")) and " " in one]
    are_sentences = 2 * sum(answers[one] for one in sentences) > answers.total()
    if wording.asks_why(header) or wording.asks_for_anything_else(header):
        return are_sentences or not is_fixed or len(answers) > MOST_CHOICES_IF_OPEN
    nones = {spelling_key(one) for one in cells if bare_answer(one) == NOTHING}
    other_spellings = len(cells) - len(_merged(cells))
    reasoned = [one for one in unique if re.match(r"(?:yes|no)\W+\w+ \w", one, re.IGNORECASE)]
    return (
        (are_sentences and not (is_fixed and len(answers) <= MOST_SENTENCES_OFFERED))
        or (len(nones) > 1 and wording.is_open(header))
        or (bool(unique) and other_spellings > MOST_OTHER_SPELLINGS)
        or len(reasoned) >= FEWEST_WRITE_INS
    )


def _says_nothing(answer: str) -> bool:
    return bool(bare_answer(answer) or reason_to_skip(answer))


def _separator(header: str, cells: Counter[str]) -> str | None:
    """Return what parts the ticked boxes of a cell, if the same boxes recur in several cells."""
    for separator in SEPARATORS:
        if not any(separator in cell for cell in cells):
            continue
        # Microsoft Forms ends each box with a semicolon.
        if separator == ";" and all(cell.endswith(";") for cell in cells):
            return separator
        lists = [_split(cell, separator) for cell in cells]
        cells_with = Counter(box for boxes in lists for box in set(boxes))
        shared = {box for boxes in lists if boxes[1:] for box in boxes if cells_with[box] > 1}
        if separator == "," and not re.search(r"all that apply|up to", header, re.IGNORECASE):
            # "Yes, I do" and "Yes, I used to" share a start, and are single answers.
            shared &= {box for boxes in lists for box in boxes[1:]}
            shared &= {boxes[0] for boxes in lists if boxes}
        if sum(cells_with[box] for box in shared) >= max(2, len(cells) / 4):
            return separator
    return None


def _split(cell: str, separator: str) -> list[str]:
    """A comma in brackets, or before a small letter in a capitalised label, parts nothing."""
    parts: list[str] = []
    for part in cell.split(separator):
        last = parts[-1].strip() if parts else ""
        goes_on = last[:1].isupper() and part.strip()[:1].islower()
        if separator == "," and (goes_on or last.count("(") > last.count(")")):
            parts[-1] += f",{part}"
        else:
            parts.append(part)
    return [part.strip() for part in parts if part.strip()]


def _boxes(cells: Counter[str], separator: str) -> Counter[str]:
    """Count the ticks of each box. Parts that never occur apart are one label with a comma."""
    lists = [(_split(cell, separator), count) for cell, count in cells.items()]
    while True:
        boxes: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        for parts, count in lists:
            for part in parts:
                boxes[part] += count
            for pair in pairwise(parts):
                pairs[pair] += count
        inseparable = (
            pair
            for pair, count in pairs.items()
            if ALWAYS_TOGETHER_FROM <= count == boxes[pair[0]] == boxes[pair[1]]
        )
        label = next(inseparable, None) if separator == "," and len(boxes) > 2 else None
        if label is None or len(boxes) > MOST_IN_A_DROP_DOWN:
            return boxes
        first, second = label
        lists = [
            ([f"{first}, {second}" if one == first else one for one in parts if one != second], n)
            for parts, n in lists
        ]


def _is_ranking(cells: Counter[str], boxes: Counter[str]) -> bool:
    """Everyone lists every answer, and only the order differs."""
    return len(cells) > 1 and len(boxes) > 1 and set(boxes.values()) == {cells.total()}
