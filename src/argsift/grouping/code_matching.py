"""Matching statements to a user's own codes."""

import numpy as np
import pandas as pd

from argsift.clustering.neighbours import batches
from argsift.clustering.overlap import MAX_FURTHER
from argsift.grouping.points import FURTHER_MARGIN, place_in_points
from argsift.grouping.statements import NO_POINT, Placement, Statements
from argsift.stances import CON, NONE, PRO

MAX_CODES = 3  # for one sentence
THRESHOLD = 0.3
NEAR_THE_BEST = 0.85  # the share of the best score that a further code needs
VERBATIM = 0.7  # "Don't know" needs this much, so it matches only a code that says just that


def place_in_codes(
    statements: Statements, frame: pd.DataFrame, threshold: float | None, comment_count: int
) -> Placement:
    """Give each statement its codes, and group what is left as candidates for new ones.

    A score is the cosine with the mean of a code's wordings, or with one that it nearly repeats.
    """
    codes = _listed(frame, statements.question.sides)
    has_content = statements.table["says_something"].to_numpy(bool)
    lowest = THRESHOLD if threshold is None else threshold
    count = len(statements.table)
    counted, scores = np.full((count, MAX_CODES), NO_POINT), np.full((count, MAX_CODES), np.nan)
    further = np.full((count, MAX_FURTHER), NO_POINT)
    if count:
        wordings, starts = _wording_vectors(statements, codes)
        lengths = np.linalg.norm(np.add.reduceat(wordings, starts), axis=1)
    stances = statements.table["stance"].to_numpy()
    for batch in batches(np.arange(count)):
        to_wordings = statements.vectors[batch] @ wordings.T
        to_means = np.add.reduceat(to_wordings, starts, axis=1) / lengths
        to_nearest = np.maximum.reduceat(to_wordings, starts, axis=1)
        similarities = np.where(to_nearest > VERBATIM, np.maximum(to_nearest, to_means), to_means)
        similarities = _on_one_side(similarities, stances[batch], codes)
        ranked, best = _ranked(similarities, MAX_CODES + MAX_FURTHER)
        needed = np.where(has_content[batch], lowest, max(lowest, VERBATIM))[:, None]
        is_match = (best > needed) & (best >= np.minimum(NEAR_THE_BEST * best[:, :1], best[:, :1]))
        is_match[:, MAX_CODES:] = False
        counted[batch] = np.where(is_match, ranked, NO_POINT)[:, :MAX_CODES]
        scores[batch] = np.where(is_match, best, np.nan)[:, :MAX_CODES]
        following = is_match.sum(axis=1, keepdims=True) + np.arange(MAX_FURTHER)
        is_near = np.take_along_axis(best, following, axis=1) > needed + FURTHER_MARGIN
        further[batch] = np.where(is_near, np.take_along_axis(ranked, following, axis=1), NO_POINT)

    is_matched = counted[:, 0] != NO_POINT
    unmatched = np.flatnonzero(~is_matched & has_content)
    rest = place_in_points(statements, unmatched, threshold, comment_count)
    is_grouped = rest.counted[:, 0] != NO_POINT
    counted[is_grouped, 0] = rest.counted[is_grouped, 0] + len(codes)
    listed = codes.assign(name=codes["text"], parent_name=codes["parent"].replace("", None))
    return Placement(
        points=pd.concat(
            [listed.assign(candidate=False), rest.points.assign(candidate=True, optional=False)],
            ignore_index=True,
        )[[*rest.points.columns, "optional"]],
        counted=counted,
        further=further,
        centrality=np.where(is_matched, scores[:, 0], rest.centrality),
        scores=scores,
        threshold=lowest,
    )


def _listed(frame: pd.DataFrame, has_sides: bool) -> pd.DataFrame:
    """One row per code and stance. A code with no stance is offered to each.

    Its row for text with no side is `optional`: it is listed only if something matches it.
    """
    absent = {name: "" for name in ("description", "examples", "parent") if name not in frame}
    frame = frame.assign(**absent, is_sideless=frame["stance"] == "")
    # A parent that is also a code heads its own children.
    is_parent = frame["text"].isin(frame["parent"]) & (frame["parent"] == "")
    frame = frame.assign(parent=frame["parent"].mask(is_parent, frame["text"]))
    if has_sides:
        parts = [
            frame[frame["stance"].isin([stance, ""])].assign(stance=stance, optional=stance == NONE)
            for stance in (PRO, CON, NONE)
        ]
    else:
        parts = [frame.assign(stance=NONE, optional=False)]
    return pd.concat(parts).drop_duplicates(["stance", "text"], ignore_index=True)


def _wording_vectors(statements: Statements, codes: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The vectors of all codes' wordings, and the row at which each code's start."""
    wordings = [
        [text.replace("_", " "), *filter(None, [description, *examples.splitlines()])]
        for text, description, examples in codes[["text", "description", "examples"]].to_numpy()
    ]
    vectors = statements.embed([text for own in wordings for text in own])
    return vectors, np.cumsum([0, *map(len, wordings[:-1])])


def _on_one_side(similarities: np.ndarray, stances: np.ndarray, codes: pd.DataFrame) -> np.ndarray:
    """An argument matches codes of its side. Other text goes with the side of its best code."""
    code_stances = codes["stance"].to_numpy()
    is_for_none = (code_stances == NONE) | ~codes["is_sideless"].to_numpy()
    is_open = np.where(stances[:, None] == NONE, is_for_none, stances[:, None] == code_stances)
    has_side = is_open & (code_stances != NONE)
    best_side = code_stances[np.where(has_side, similarities, -np.inf).argmax(axis=1)]
    is_open &= (code_stances == NONE) | (code_stances == best_side[:, None])
    return np.where(is_open, similarities, -np.inf)


def _ranked(similarities: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's `count` best columns and their values, padded with minus infinity."""
    padded = np.pad(similarities, [(0, 0), (0, count)], constant_values=-np.inf)
    ranked = np.argsort(-padded, axis=1, kind="stable")[:, :count]
    return ranked, np.take_along_axis(padded, ranked, axis=1)
