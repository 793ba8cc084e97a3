"""Measure how many personal details a copy to publish masks, and how much else.

In the file, `{label|words}` marks a detail, and `{keep|words}` words that a report needs.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from argsift.models import person_names
from argsift.outputs.export.masker import Masker
from argsift.text.masking import Mask, find_details

TEST_SET = Path(__file__).parents[1] / "data/masking/test.txt"
MARK = re.compile(r"\{([^|{}]+)\|([^{}]+)\}")
KEEP = "keep"
TITLE = re.compile(r"(?:Mrs?|Ms|Miss|Dr)\.? ")  # says nothing of who is meant


def parsed(line: str) -> tuple[str, list[Mask]]:
    marks = []
    while found := MARK.search(line):
        line = line[: found.start()] + found[2] + line[found.end() :]
        title = TITLE.match(found[2])
        start = found.start() + (title.end() if title else 0)
        marks.append(Mask(start, found.start() + len(found[2]), found[1]))
    return line, marks


def scores(lines: list[str], find: Callable[[str], list[Mask]], verbose: bool) -> dict[str, str]:
    """Count a detail as masked only if all of its letters and digits are."""
    marked: Counter[str] = Counter()
    masked: Counter[str] = Counter()
    false_masks = 0
    for text, marks in map(parsed, lines):
        masks = find(text)
        hidden = {place for mask in masks for place in range(mask.start, mask.end)}
        details = [mark for mark in marks if mark.label != KEEP]
        for start, end, label in marks:
            places = {place for place in range(start, end) if text[place].isalnum()}
            is_masked = bool(places & hidden) if label == KEEP else places <= hidden
            for row in ["words to keep"] if label == KEEP else [label, "all details"]:
                marked[row] += 1
                masked[row] += is_masked
            if verbose and is_masked == (label == KEEP):
                print(f"{'masked' if is_masked else 'missed'}: {text[start:end]}")
        false_masks += sum(
            not any(mask.start < one.end and one.start < mask.end for one in details)
            for mask in masks
        )
    rows = {row: f"{masked[row]} of {marked[row]}" for row in marked}
    return rows | {"masks on no detail": str(false_masks)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.masking", description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=TEST_SET)
    parser.add_argument("--verbose", action="store_true", help="list the mistakes")
    arguments = parser.parse_args()
    lines = arguments.file.read_text("utf-8").splitlines()
    patterns = scores(lines, find_details, verbose=False)
    whole = scores(lines, Masker(person_names.find_names).found_in, arguments.verbose)
    print("| Masked | Patterns alone | With the model |\n|---|--:|--:|")
    for row in sorted(whole):
        print(f"| {row.capitalize()} | {patterns[row]} | {whole[row]} |")


if __name__ == "__main__":
    main()
