"""Points that say the same, and points that are cases of a broader one."""

import numpy as np
import pandas as pd

from argsift.grouping.matching import Matcher, claims_of

NEIGHBOURS = 3  # that a point is compared with
EXAMPLES_ASKED = 4
# Of how far one point's name is true of another's examples:
SAME_FROM = 0.4  # both ways
BROADER_FROM = 0.65


def relations(matcher: Matcher, frame: pd.DataFrame) -> pd.DataFrame:
    """Say how far each point's examples make the points that are nearest to it on its side.

    The columns are `point` and `other`, which are rows of the frame, and `truth`, the mean
    probability that an example of `point` makes `other`.
    """
    columns = {"point": "int64", "other": "int64", "text": "str"}
    centres = matcher.point_vectors(frame)
    stances = frame["stance"].to_numpy()
    is_rival = (stances[:, None] == stances) & ~np.eye(len(frame), dtype=bool)
    cosines = np.where(is_rival, centres @ centres.T, -1).round(5)
    asked = [
        (point, other, text)
        for point, (name, examples) in enumerate(frame[["name", "examples"]].to_numpy())
        for other in np.argsort(-cosines[point], kind="stable")[:NEIGHBOURS]
        if cosines[point, other] > matcher.encoder.cutoffs.match_threshold / 2
        for text in examples.splitlines()[:EXAMPLES_ASKED] or [name]
    ]
    pairs = pd.DataFrame(asked, columns=list(columns)).astype(columns)
    texts = list(pairs["text"])
    heard = matcher.support(list(claims_of(frame)[pairs["other"]]), texts)
    cosine = pd.Series(cosines[pairs["point"], pairs["other"]])
    pairs["truth"] = matcher.probability(cosine, heard["p_pro"], heard["p_con"])
    return pairs.groupby(["point", "other"], as_index=False)["truth"].mean().round(4)


def duplicates(related: pd.DataFrame) -> pd.DataFrame:
    """List the pairs of which each is true of the other, with the lesser `truth` of the two."""
    reverse = related.rename(columns={"point": "other", "other": "point", "truth": "reverse"})
    both = related.merge(reverse).query("point < other")
    both = both.assign(truth=both[["truth", "reverse"]].min(axis=1))
    return both[list(related)].sort_values("truth", ascending=False, kind="stable")


def nested(matcher: Matcher, frame: pd.DataFrame) -> pd.DataFrame:
    """Merge duplicates, and put each point under a broader one whose name is true of it.

    The frame has the largest points first. A broad point is named by the largest of the points
    beneath it, which keeps the quotes that say nothing finer.
    """
    related = relations(matcher, frame)
    dropped: set[int] = set()
    examples = list(frame["examples"])
    for larger, smaller, truth in duplicates(related).itertuples(index=False):
        if truth >= SAME_FROM and dropped.isdisjoint([larger, smaller]):
            dropped.add(smaller)
            examples[larger] += f"\n{examples[smaller]}"

    parents: dict[int, int] = {}
    broader = related[(related["truth"] >= BROADER_FROM) & (related["other"] < related["point"])]
    # The narrower name is printed beneath the broader one, so it must make that point too.
    broad, narrow = (list(frame["name"][broader[column]]) for column in ("other", "point"))
    heard = matcher.support(broad, narrow, carefully=True)
    broader = broader[heard["p_pro"].to_numpy() >= matcher.even_support]
    for point, other, _ in broader.sort_values("truth", ascending=False).itertuples(index=False):
        is_free = point not in parents and parents.get(other, other) == other
        if is_free and dropped.isdisjoint([point, other]):
            parents[point] = parents[other] = other
    names = [frame["name"][parents[point]] if point in parents else "" for point in frame.index]
    frame = frame.assign(examples=examples, parent_name=names)
    return frame.drop(index=list(dropped)).reset_index(drop=True)
