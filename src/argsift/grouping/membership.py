"""Which statements make one point, and which are left out."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from argsift.clustering.adaptive import adaptive_clusters
from argsift.clustering.neighbours import batches
from argsift.clustering.vectors import cluster_vectors, mean_vectors
from argsift.grouping.statements import NO_POINT, Names, Statements
from argsift.text.words import UNSPACED_SCRIPT, content_stems, contradicts, word_count

MIN_SIZE = 2
LARGEST_SHARE = 0.25  # of the topic's comments
FEW_COMMENTS = 20
# The chosen threshold lies this far from the similarity of any two statements to that of a
# typical member with its point.
THRESHOLD_POSITION = 0.45
LOWEST_THRESHOLD = 0.15
TERSE_WORDS, FULL_WORDS = 6, 12  # in the median statement
TERSE_CUT, TERSE_THRESHOLD = 0.2, 0.06  # what a wholly terse collection adds to each
MANY_MEMBERS, COMMON_WORD = 12, 0.15  # among so many, this share should have some word in common
JOINING_QUANTILE = 0.25  # a latecomer must fit a point as well as this share of its members
SAME_ARGUMENT = 0.5  # the similarity from which form letters' sentences are one point


class Membership(NamedTuple):
    points: np.ndarray  # by statement: a number from 0, or `NO_POINT`
    threshold: float


def find_members(
    statements: Statements, rows: np.ndarray, threshold: float | None, comment_count: int
) -> Membership:
    """Group the statements `rows`. Each side goes apart: a claim and its denial embed alike."""
    if threshold is not None:
        return Membership(_linked(statements, rows, threshold), threshold)
    terseness = _terseness(statements, rows)
    points = _adaptive(statements, rows, comment_count, TERSE_CUT * terseness)
    threshold = _chosen_threshold(statements, points, TERSE_THRESHOLD * terseness)
    points[fits(statements.vectors, points) <= threshold] = NO_POINT
    if statements.question.multilingual:
        for _, members in statements.table[points != NO_POINT].groupby(points[points != NO_POINT]):
            if _share_no_word(members):
                points[members.index] = NO_POINT
    points = _keeping(points, _is_large_enough(statements, points, comment_count))
    points = _joined(statements, points, rows[points[rows] == NO_POINT], threshold)
    return Membership(points, threshold)


def true_to_names(
    statements: Statements, membership: Membership, names: Names, comment_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Without members that are far from their point's name or deny it; and which points remain."""
    points = membership.points.copy()
    members = np.flatnonzero(points != NO_POINT)
    for rows in batches(members):
        to_name = np.vecdot(statements.vectors[rows], names.vectors[points[rows]])
        points[rows[to_name <= membership.threshold]] = NO_POINT
    if not statements.question.sides:
        # With no stance to part them, a claim and its denial land in one theme.
        texts = statements.table["text"].to_numpy()
        for row in np.flatnonzero(points != NO_POINT):
            if contradicts(texts[row], names.texts[points[row]]):
                points[row] = NO_POINT
    is_kept = _is_large_enough(statements, points, comment_count)
    is_kept = np.pad(is_kept, (0, len(names.texts) - len(is_kept)))
    return _keeping(points, is_kept), is_kept


def with_form_letters(
    statements: Statements, points: np.ndarray, rows: np.ndarray, threshold: float
) -> np.ndarray:
    """The form text among `rows` joins the points that people made, or makes new ones."""
    is_form = statements.table["form_text"].to_numpy(bool)
    own, form = rows[~is_form[rows]], rows[is_form[rows]]
    if not len(form):
        return points
    points = _joined(statements, points, form, threshold, quantile=0)
    strict = max(threshold, SAME_ARGUMENT)
    letters = _linked(statements, form[points[form] == NO_POINT], strict)
    letters = _joined(statements, letters, own[points[own] == NO_POINT], strict, quantile=0)
    return np.where(letters == NO_POINT, points, letters + points.max() + 1)


def point_means(vectors: np.ndarray, points: np.ndarray) -> np.ndarray:
    """A vector's dot product with one of these is its mean similarity to that point's members."""
    if not len(points):
        return vectors
    return mean_vectors(vectors, points - NO_POINT)[1:]


def fits(vectors: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Each member's mean similarity to the others in its point; 1 if it is the only one."""
    found = np.full(len(points), np.nan)
    means, sizes = point_means(vectors, points), np.bincount(points[points != NO_POINT])
    for rows in batches(np.flatnonzero(points != NO_POINT)):
        size = sizes[points[rows]]
        with_itself = np.vecdot(vectors[rows], means[points[rows]])
        found[rows] = np.where(size > 1, (with_itself * size - 1) / (size - 1).clip(min=1), 1)
    return found


def similarities_to_points(
    statements: Statements, points: np.ndarray, rows: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of `rows`, with their mean similarity to each point that is on their side."""
    sides = pd.factorize(statements.table["stance"])[0]
    point_sides = np.zeros(points.max(initial=NO_POINT) + 1, int)
    point_sides[points[points != NO_POINT]] = sides[points != NO_POINT]
    means = point_means(statements.vectors, points)
    for batch in batches(rows) if len(means) else []:
        similarities = statements.vectors[batch] @ means.T
        yield batch, np.where(sides[batch, None] == point_sides, similarities, -np.inf)


def fit_quantiles(vectors: np.ndarray, points: np.ndarray, quantile: float) -> np.ndarray:
    members = points != NO_POINT
    by_point = pd.Series(fits(vectors, points)[members]).groupby(points[members])
    return by_point.quantile(quantile).to_numpy()


def _sides(statements: Statements, rows: np.ndarray) -> list[np.ndarray]:
    stances = statements.table["stance"].to_numpy()[rows]
    return [rows[stances == stance] for stance in sorted(set(stances))]


def _terseness(statements: Statements, rows: np.ndarray) -> float:
    """From 0 to 1. Terse texts are alike by their form alone: "rents/fares are too high"."""
    if not len(rows):
        return 0
    words = statements.table["text"].iloc[rows].map(word_count).median()
    return float(np.clip((FULL_WORDS - words) / (FULL_WORDS - TERSE_WORDS), 0, 1))


def _adaptive(
    statements: Statements, rows: np.ndarray, comment_count: int, finer_by: float
) -> np.ndarray:
    limit = max(FEW_COMMENTS, LARGEST_SHARE * comment_count)
    points = np.full(len(statements.table), NO_POINT)
    for side in _sides(statements, rows):

        def is_too_large(clusters: np.ndarray, side: np.ndarray = side) -> np.ndarray:
            return statements.comment_counts(side, clusters) > limit

        clusters = adaptive_clusters(statements.vectors[side], is_too_large, finer_by)
        points[side] = clusters + points.max() + 1
    return points


def _linked(statements: Statements, rows: np.ndarray, threshold: float) -> np.ndarray:
    """Plain average linkage, where a point needs two sentences."""
    points = np.full(len(statements.table), NO_POINT)
    for side in _sides(statements, rows):
        points[side] = cluster_vectors(statements.vectors[side], [threshold])[0] + points.max() + 1
    sizes = np.bincount(points[rows], statements.table["sentences"].to_numpy(float)[rows])
    return _keeping(points, sizes >= MIN_SIZE)


def _chosen_threshold(statements: Statements, points: np.ndarray, stricter_by: float) -> float:
    members = np.flatnonzero(points != NO_POINT)
    in_company = members[np.bincount(points[members])[points[members]] > 1]
    if not len(in_company):
        encoder = statements.model.encoder_for(statements.question.multilingual)
        return encoder.cutoffs.cluster_threshold
    typical = np.median(fits(statements.vectors, points)[in_company])
    total = (points != NO_POINT).astype(np.float32) @ statements.vectors
    usual = (total @ total - len(members)) / (len(members) * (len(members) - 1))
    # Where all say the same, there is no gap for the threshold to lie in.
    chosen = min(
        usual + THRESHOLD_POSITION * (typical - usual) + stricter_by, 0.8 * typical, SAME_ARGUMENT
    )
    return round(float(max(chosen, LOWEST_THRESHOLD)), 2)


def _share_no_word(members: pd.DataFrame) -> bool:
    """The multilingual encoder puts short texts whose words it hardly knows all in one place."""
    language = members["language"].mode()[0]
    texts = members["text"][members["language"] == language]
    if len(texts) < MANY_MEMBERS or texts.str.contains(UNSPACED_SCRIPT).any():
        return False
    uses = Counter(stem for text in texts for stem in content_stems(text, language))
    return max(uses.values(), default=0) < COMMON_WORD * len(texts)


def _is_large_enough(statements: Statements, points: np.ndarray, comment_count: int) -> np.ndarray:
    members = np.flatnonzero(points != NO_POINT)
    if comment_count < FEW_COMMENTS:
        # They may be documents, and what one of those argues at length is a point too.
        sentences = statements.table["sentences"].to_numpy(float)[members]
        return np.bincount(points[members], sentences) >= MIN_SIZE
    # Among thousands of comments, two or three are alike by chance.
    fewest = max(MIN_SIZE, round(comment_count**0.5 / 10))
    return statements.comment_counts(members, points[members]) >= fewest


def _keeping(points: np.ndarray, is_kept: np.ndarray) -> np.ndarray:
    numbers = np.append(np.where(is_kept, is_kept.cumsum() - 1, NO_POINT), NO_POINT)
    return numbers[points]


def _joined(
    statements: Statements,
    points: np.ndarray,
    rows: np.ndarray,
    threshold: float,
    quantile: float = JOINING_QUANTILE,
) -> np.ndarray:
    """With each of `rows` in its nearest point, if it fits there as the members do."""
    needed = fit_quantiles(statements.vectors, points, quantile).clip(max=SAME_ARGUMENT)
    needed, joined = np.maximum(needed, threshold), points.copy()
    for batch, similarities in similarities_to_points(statements, points, rows):
        nearest = similarities.argmax(axis=1)
        joined[batch] = np.where(similarities.max(axis=1) > needed[nearest], nearest, NO_POINT)
    return joined
