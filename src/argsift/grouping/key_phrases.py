"""The phrases that mark a point: frequent in it, and rare in the rest of the topic."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from argsift.grouping.statements import Statements
from argsift.text.languages import ENGLISH
from argsift.text.masking import without_details
from argsift.text.words import is_content_word, stem, tokens

PHRASES_PER_POINT = 4
PHRASES_CONSIDERED = 30
PAIR_WEIGHT = 1.5
LONGEST_WORD = 30


def key_phrases(statements: Statements, points: np.ndarray, point_count: int) -> list[list[str]]:
    """List each point's phrases, the best first. `points` is -1 for a statement in none."""
    table = statements.table
    usual = table["language"].mode().get(0, ENGLISH)
    asked = {stem(token, usual) for token in tokens(statements.matcher.question.text)}
    numbers: dict[str, int] = {}
    columns, ends = [], [0]
    for text, language in zip(table["text"], table["language"], strict=True):
        own = sorted(set(_phrases(text, language, asked)))
        columns += [numbers.setdefault(phrase, len(numbers)) for phrase in own]
        ends.append(len(columns))
    uses = sparse.csr_array((np.ones(len(columns)), columns, ends), (len(table), len(numbers)))
    phrases = list(numbers)
    lengths = np.array([PAIR_WEIGHT if " " in phrase else 1 for phrase in phrases])
    weights = lengths * np.log(1 + len(table) / uses.sum(axis=0))

    is_form = table["form_text"].to_numpy(bool)
    is_heard = ~is_form | ~np.isin(points, points[~is_form])
    rows = np.flatnonzero((points >= 0) & is_heard)
    members = sparse.csr_array(
        (np.ones(len(rows)), (points[rows], rows)), (point_count, len(table))
    )
    counts = members @ uses
    counts.sort_indices()
    found = []
    for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        used, times = counts.indices[start:end], counts.data[start:end]
        used, times = used[times > 1], times[times > 1]
        best = used[np.argsort(-times * weights[used], kind="stable")[:PHRASES_CONSIDERED]]
        found.append(_without_repeats([phrases[number] for number in best], usual))
    return found


def _without_repeats(phrases: list[str], language: str) -> list[str]:
    """The first few that share no word with an earlier one."""
    kept: list[str] = []
    stems: set[str] = set()
    for phrase in phrases:
        own = {stem(word, language) for word in phrase.split()}
        if len(kept) < PHRASES_PER_POINT and not own & stems:
            kept.append(phrase)
            stems |= own
    return kept


def _phrases(text: str, language: str, asked: set[str]) -> Iterator[str]:
    """Content words, and pairs of them that stand side by side; not the topic's own."""
    before = ""
    for token in tokens(without_details(text, ",")):
        is_content = is_content_word(token, language) and len(token) <= LONGEST_WORD
        word = token if is_content and stem(token, language) not in asked else ""
        if word:
            yield word
            if before:
                yield f"{before} {word}"
        before = word
