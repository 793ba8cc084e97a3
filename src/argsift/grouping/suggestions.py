"""What a review offers: the quotes that would join a point, and likely duplicates."""

import numpy as np
import pandas as pd

from argsift.grouping.assigning import assign, counted
from argsift.grouping.frame import all_examples, as_frame, frame_of_map
from argsift.grouping.matching import Matcher
from argsift.grouping.nesting import duplicates, relations
from argsift.grouping.statements import statements_of
from argsift.maps.point_lists import memberships
from argsift.maps.tables import MapTables
from argsift.models.protocol import Model
from argsift.stances import CON, PRO

SENTENCES_TRIED = 300  # the nearest to the point, so that the answer comes in seconds
LIKELY_DUPLICATE_FROM = 0.35
LEANS = {PRO: 1.0, CON: 0.0}


def would_join(tables: MapTables, model: Model, topic: str, stance: str, name: str) -> pd.DataFrame:
    """List the sentences that make a newly written point, with `probability`, the surest first."""
    point = as_frame([{"stance": stance, "name": name}])
    return _matching(tables, model, topic, point, tables.sentences)


def more_like(tables: MapTables, model: Model, topic: str, cluster: int) -> pd.DataFrame:
    """List the sentences outside a point that make it, going by its name and its quotes."""
    frame = frame_of_map(tables, topic)
    members = memberships(tables.sentences).query("cluster == @cluster").index
    point = as_frame(frame[frame["cluster"] == cluster])
    return _matching(tables, model, topic, point, tables.sentences.drop(index=members))


def likely_duplicates(tables: MapTables, model: Model, topic: str) -> pd.DataFrame:
    """List pairs of a question's points, `point` and `other`, with their `probability`."""
    frame = frame_of_map(tables.shown(), topic)
    if len(frame) < 2:
        return pd.DataFrame(columns=["point", "other", "probability"])
    pairs = duplicates(
        relations(_matcher(tables, model, topic).centred_on(all_examples(frame)), frame)
    )
    pairs = pairs[pairs["truth"] >= LIKELY_DUPLICATE_FROM].reset_index(drop=True)
    numbers = {column: pairs[column].map(frame["cluster"]) for column in ("point", "other")}
    return pd.DataFrame(numbers).assign(probability=pairs["truth"])


def _matcher(tables: MapTables, model: Model, topic: str) -> Matcher:
    return Matcher(tables.run.topics[topic].question, model)


def _matching(
    tables: MapTables, model: Model, topic: str, point: pd.DataFrame, sentences: pd.DataFrame
) -> pd.DataFrame:
    sentences = sentences[sentences["topic"] == topic]
    if sentences.empty:
        return sentences.assign(probability=np.nan)
    comments = tables.positions.set_index("comment").loc[sentences["comment"]]
    comments = comments.set_axis(sentences.index)
    lean = sentences["stance"].map(LEANS).fillna(comments["position"].map(LEANS))
    matcher = _matcher(tables, model, topic)
    judged = sentences.assign(lean=lean, concedes=False, language=comments["language"])
    statements = statements_of(judged, matcher)
    cosines = statements.vectors @ statements.matcher.point_vectors(point)[0]
    nearest = np.argsort(-cosines, kind="stable")[:SENTENCES_TRIED]
    matches = counted(assign(statements, point, nearest)).set_index("statement")
    found = sentences.assign(probability=statements.of_sentence.map(matches["probability"]))
    return found.dropna(subset="probability").sort_values("probability", ascending=False)
