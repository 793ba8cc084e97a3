"""The theme of those who answered "none", and the codes that take "don't know"."""

from collections import Counter

import pandas as pd

from argsift.grouping.assigning import assign
from argsift.grouping.frame import all_examples, as_frame
from argsift.grouping.matching import Matcher
from argsift.grouping.statements import statements_of
from argsift.stances import NONE
from argsift.surveys.placeholders import NOTHING, bare_answer

NOTHING_THEME = "None or nothing"  # not "None", which many programs read as a missing value
FEWEST_ANSWERS = 2


def with_empty_answers(
    matcher: Matcher, sentences: pd.DataFrame, frame: pd.DataFrame, given: pd.DataFrame | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the frame, and the matches of the `sentences` whose `answer_kind` is not text.

    All answers of one kind go together: to the given point that most of them match, if any does.
    The `given` points are the first of the frame.
    """
    points: dict[str, int] = {}
    if given is not None and len(sentences):
        statements = statements_of(sentences, matcher, all_examples(given))
        matches = assign(statements, as_frame(given), statements.everything).query("role == 'own'")
        matched = statements.of_sentence.map(matches.set_index("statement")["point"])
        for own_kind, own in matched.reindex(sentences.index).groupby(sentences["answer_kind"]):
            if len(votes := own.value_counts()) and 2 * votes.iloc[0] > len(own):
                points[str(own_kind)] = int(votes.index[0])
    # A code called "Don't know", or the theme under a name that a person gave it.
    for place, point in enumerate(frame.itertuples()):
        kinds = Counter(map(bare_answer, point.examples.splitlines() or [point.name]))
        kind, count = kinds.most_common(1)[0]
        if kind and 2 * count > kinds.total():
            points[kind] = place
    if len(named := frame.index[frame["name"] == NOTHING_THEME]):
        points[NOTHING] = named[0]
    elif NOTHING not in points and (sentences["answer_kind"] == NOTHING).sum() >= FEWEST_ANSWERS:
        points[NOTHING] = len(frame)
        theme = as_frame([{"stance": NONE, "name": NOTHING_THEME, "candidate": given is not None}])
        frame = pd.concat([frame, theme.assign(key_phrases="")], ignore_index=True)
    placed = sentences["answer_kind"].map(points).dropna().astype("int64")
    matches = placed.rename("point").rename_axis("sentence").reset_index()
    return frame, matches.assign(probability=1.0, role="own")
