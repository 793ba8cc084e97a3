"""The assign step: which points of a frame each statement is counted under.

Its result, the matches, is a table with a row for each statement and point that go together:

statement, point: rows of the statements and of the frame. A statement's best point is first.
probability: that the text makes the point.
role: `own` for the best match, `also` for another that is counted, `near` for one that is not.
"""

import numpy as np
import pandas as pd

from argsift.clustering.neighbours import batches
from argsift.grouping.frame import MAX_EXAMPLES, as_example, as_examples
from argsift.grouping.matching import claims_of
from argsift.grouping.statements import Statements
from argsift.stances import CON, PRO

MATCH_COLUMNS = {"statement": "int64", "point": "int64", "probability": "float64", "role": "str"}
POINTS_COMPARED = 5  # for one text
POINTS_READ = 2  # by the classifier. Each costs as much as judging the text's side did
NEAR_THE_BEST = 0.12  # the classifier seldom overturns a larger gap in cosine
LEAST_LEAN = 0.35  # a text that leans less than this towards a side joins none of its points
MAX_OTHER_POINTS = 2  # that a text also makes, and that it is near
# Of the probability:
NEAR_FROM = 0.2
IN_DOUBT = (0.3, 0.8)  # between these, the second reader is asked too
MATCH_FROM = 0.5  # where the texts that join wrongly are as many as those that are missed
EXAMPLE_FROM = 0.6
ALSO_FROM = 0.8  # a sentence seldom makes two points, so a second needs more
SURE_FROM = 0.8


def assign(
    statements: Statements,
    frame: pd.DataFrame,
    rows: np.ndarray,
    threshold: float | None = None,
    *,
    roughly: bool = False,
) -> pd.DataFrame:
    """Match the statements `rows` to a frame. A `threshold` is the cosine that a match needs.

    While a frame takes shape it is matched `roughly`, without the second reader.
    """
    if frame.empty or not len(rows):
        return pd.DataFrame(columns=list(MATCH_COLUMNS)).astype(MATCH_COLUMNS)
    pairs = _nearest_points(statements, frame, rows)
    if threshold is None:
        could_match = statements.matcher.probability(pairs["cosine"], p_pro=1) >= MATCH_FROM
    else:
        could_match = pairs["cosine"] > threshold
    pairs = pairs.assign(
        is_read=could_match & _are_rivals(statements, pairs), **statements.matcher.no_opinion
    )
    pairs = _read(statements, frame, pairs, pairs["is_read"], carefully=False)
    if statements.matcher.model.second_reader and not roughly:
        in_doubt = pairs["is_read"] & pairs["probability"].between(*IN_DOUBT)
        pairs = _read(statements, frame, pairs, in_doubt, carefully=True)
    pairs = pairs.query("p_con < 0.5")
    is_match = pairs["is_read"]
    if threshold is None:
        # Most sentences that seem to argue against their own writer are misread.
        concedes = statements.table["concedes"].to_numpy(bool)[pairs["statement"]]
        is_match = is_match & (pairs["probability"] >= np.where(concedes, SURE_FROM, MATCH_FROM))
    # Where a text's side is in doubt, the point that it matches settles it.
    pairs = pairs.assign(is_match=is_match, rank=pairs["probability"] * pairs["p_side"])
    pairs = pairs.sort_values(["statement", "is_match", "rank"], ascending=[True, False, False])
    stances = pd.Series(frame["stance"].to_numpy()[pairs["point"]], pairs.index)
    pairs = pairs[stances == stances.groupby(pairs["statement"]).transform("first")]

    roles = {
        "own": pairs["is_match"] & ~pairs["statement"].duplicated(),
        "also": pairs["is_match"] & (pairs["probability"] >= ALSO_FROM),
        "near": pairs["probability"] >= NEAR_FROM,
    }
    pairs = pairs.assign(role=np.select(list(roles.values()), list(roles), ""))
    place = pairs.groupby(["statement", "role"]).cumcount()
    listed = pairs[(pairs["role"] != "") & (place < MAX_OTHER_POINTS)]
    return listed[list(MATCH_COLUMNS)].astype(MATCH_COLUMNS).reset_index(drop=True)


def with_examples(statements: Statements, frame: pd.DataFrame) -> pd.DataFrame:
    """Add to each point the texts that match it best, which show how people word it."""
    matches = assign(statements, frame, statements.everything, roughly=True)
    # A text that makes two points would draw each towards the other.
    single = counted(matches).drop_duplicates("statement", keep=False)
    best = single[single["probability"] >= EXAMPLE_FROM]
    best = best.sort_values("probability", ascending=False, kind="stable")
    examples = []
    for point, lines in enumerate(frame["examples"]):
        given = lines.splitlines()
        found = statements.texts(best["statement"][best["point"] == point].head(MAX_EXAMPLES))
        examples.append(as_examples([*given, *found[: max(MAX_EXAMPLES - len(given), 0)]]))
    return frame.assign(examples=pd.array(examples, "str"))


def counted(matches: pd.DataFrame) -> pd.DataFrame:
    return matches[matches["role"] != "near"]


def unmatched(matches: pd.DataFrame, rows: np.ndarray) -> np.ndarray:
    return np.setdiff1d(rows, counted(matches)["statement"])


def _nearest_points(statements: Statements, frame: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """List each statement's nearest points among those on a side that it may take, in order."""
    centres, found = statements.matcher.point_vectors(frame), []
    for batch in batches(rows):
        p_side = _side_probabilities(statements, batch, frame)
        cosines = np.where(p_side > 0, statements.vectors[batch] @ centres.T, -np.inf).round(5)
        nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :POINTS_COMPARED]
        places, points = np.arange(len(batch)).repeat(nearest.shape[1]), nearest.ravel()
        pairs = pd.DataFrame({"statement": batch[places], "point": points})
        found.append(pairs.assign(cosine=cosines[places, points], p_side=p_side[places, points]))
    pairs = pd.concat(found).query("p_side > 0").reset_index(drop=True)
    pairs = _without_itself(statements, frame, pairs)
    return pairs.sort_values(["statement", "cosine"], ascending=[True, False], ignore_index=True)


def _without_itself(
    statements: Statements, frame: pd.DataFrame, pairs: pd.DataFrame
) -> pd.DataFrame:
    """Measure a point's example against the others, or a small point would hold anything."""
    examples = [set(lines.splitlines()) for lines in frame["examples"]]
    texts = map(as_example, statements.texts(pairs["statement"]))
    is_example = [
        text in examples[point] for text, point in zip(texts, pairs["point"], strict=True)
    ]
    own = pairs[np.array(is_example, bool)]
    if len(own):
        vectors = statements.vectors[own["statement"]]
        centres = statements.matcher.point_vectors(frame.iloc[own["point"]], without=vectors)
        pairs.loc[own.index, "cosine"] = np.vecdot(vectors, centres).round(5)
    return pairs


def _side_probabilities(
    statements: Statements, rows: np.ndarray, frame: pd.DataFrame
) -> np.ndarray:
    """Give the probability that each statement is on each point's side. A theme takes any."""
    if not statements.matcher.question.sides:
        return np.ones((len(rows), len(frame)))
    lean = statements.table["lean"].to_numpy(float)[rows, None]
    stances = frame["stance"].to_numpy()
    p_side = np.select([stances == PRO, stances == CON], [lean, 1 - lean], np.isnan(lean))
    return np.where(p_side >= LEAST_LEAN, p_side, 0)


def _are_rivals(statements: Statements, pairs: pd.DataFrame) -> pd.Series:
    """Say which of a statement's nearest points are close enough to be worth reading."""
    by_statement = pairs.groupby("statement")["cosine"]
    is_close = pairs["cosine"] >= by_statement.transform("max") - NEAR_THE_BEST
    is_close |= statements.matcher.probability(pairs["cosine"]) >= ALSO_FROM
    return is_close & (by_statement.cumcount() < POINTS_READ)


def _read(
    statements: Statements,
    frame: pd.DataFrame,
    pairs: pd.DataFrame,
    asked: pd.Series,
    carefully: bool,
) -> pd.DataFrame:
    """Let a classifier read the `asked` pairs, and give all of them their probability."""
    matcher, pairs = statements.matcher, pairs.copy()
    claims, texts = claims_of(frame)[pairs["point"][asked]], pairs["statement"][asked]
    heard = matcher.support(list(claims), statements.texts(texts), carefully=carefully)
    pairs.loc[asked, list(heard)] = heard.to_numpy()
    probability = matcher.probability(pairs["cosine"], pairs["p_pro"], pairs["p_con"])
    return pairs.assign(probability=probability.round(4))
