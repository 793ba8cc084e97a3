"""The frame and assign steps for a whole map: each question's points, and their sentences."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from argsift.grouping.assigning import (
    MATCH_COLUMNS,
    SURE_FROM,
    assign,
    counted,
    unmatched,
    with_examples,
)
from argsift.grouping.empty_answers import with_empty_answers
from argsift.grouping.frame import all_examples, as_frame, frame_of_codes
from argsift.grouping.frame_file import for_topic
from argsift.grouping.key_phrases import key_phrases
from argsift.grouping.linkage import linked_points
from argsift.grouping.matching import EVEN_FOR_A_CLAIM, EVEN_FOR_A_CODE, Matcher
from argsift.grouping.numbering import Numbering
from argsift.grouping.proposing import propose
from argsift.grouping.statements import Statements, statements_of
from argsift.models.protocol import Model
from argsift.stances import NONE, OTHER_SIDE, PRO, STANCES
from argsift.surveys.placeholders import TEXT
from argsift.surveys.questions import Question

FEW_SENTENCES = 20
Reword = Callable[[Matcher, pd.DataFrame], pd.DataFrame]  # improves a proposed frame


class Grouped(NamedTuple):
    clusters: pd.DataFrame  # `CLUSTER_COLUMNS`, but for the counts
    sentences: pd.DataFrame  # with their points, and on their points' sides


def group(
    questions: dict[str, Question],
    sentences: pd.DataFrame,
    model: Model,
    threshold: float | None = None,
    key_points: pd.DataFrame | None = None,
    numbering: Numbering | None = None,
    kept: Mapping[str, pd.DataFrame] = {},
    reword: Reword | None = None,
) -> Grouped:
    """Give each question a frame, and assign its judged sentences to it.

    The frame is the one that is `kept` for its topic, or else the user's `key_points`, or else it
    is proposed. Of a kept frame's question, only the new candidates are among the clusters.
    """
    numbering = numbering or Numbering()
    by_topic = sentences.groupby("topic").indices
    no_points = as_frame([]).assign(topic="", key_phrases="")
    clusters, placed, without_points = [no_points], [], []
    for topic, question in questions.items():
        rows = sentences.iloc[by_topic.get(topic, [])]
        given, matcher = kept.get(topic), Matcher(question, model)
        if key_points is not None and len(codes := for_topic(key_points, topic)):
            matcher = replace(matcher, even_support=EVEN_FOR_A_CODE)
            given = frame_of_codes(codes, question.sides) if given is None else given
        if given is None and threshold is None and not _may_have_points(matcher, rows):
            without_points.extend(rows.index)
            continue
        frame, matches = _group_question(matcher, rows, given, threshold, reword)
        new = numbering.numbered(topic, frame[frame["cluster"].isna()])
        clusters.append(new.assign(topic=topic, parent_name=new["parent_name"].replace("", None)))
        frame = pd.concat([frame.dropna(subset="cluster"), new])
        placed.append(_placed(rows, frame, matches))
    no_matches = pd.DataFrame(columns=list(MATCH_COLUMNS)).astype(MATCH_COLUMNS)
    no_matches = no_matches.rename(columns={"statement": "sentence"})
    placed.append(_placed(sentences.loc[without_points], no_points, no_matches))
    return Grouped(pd.concat(clusters, ignore_index=True), pd.concat(placed).loc[sentences.index])


def _may_have_points(matcher: Matcher, sentences: pd.DataFrame) -> bool:
    """Tell quickly if no two of a few sentences are on one side and at all alike.

    Proposing has a fixed cost, which a thousand tiny topics would each pay.
    """
    is_plain = matcher.question.sides and len(sentences) <= FEW_SENTENCES
    if not is_plain or not set(sentences["language"]) <= set(matcher.model.manifest.languages):
        return True
    stances, texts = sentences["stance"].to_numpy(), list(sentences["text"])
    on_one_side = np.triu((stances[:, None] == stances) & (stances != NONE), k=1)
    if not on_one_side.any():
        return False
    vectors = matcher.centred_on(sorted(set(texts))).embed(texts)
    return bool(((vectors @ vectors.T)[on_one_side] > 0).any())


def _group_question(
    matcher: Matcher,
    sentences: pd.DataFrame,
    given: pd.DataFrame | None,
    threshold: float | None,
    reword: Reword | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the frame in the order of a report, and its matches with each `sentence`."""
    is_empty = sentences.get("answer_kind", pd.Series(TEXT, sentences.index)) != TEXT
    # The English encoder would group other languages by language, so they only join points.
    is_foreign = ~sentences["language"].isin(matcher.model.manifest.languages)
    is_foreign &= not matcher.question.multilingual
    statements = statements_of(
        sentences[~is_foreign & ~is_empty], matcher, [] if given is None else all_examples(given)
    )
    frame, matches = _frame_and_matches(statements, given, threshold, reword)
    by_sentence = [_by_sentence(statements, matches)]

    is_foreign &= ~is_empty
    foreign = sentences[is_foreign & (sentences["lean"].notna() | (not matcher.question.sides))]
    if len(foreign) and len(frame):
        question = matcher.question._replace(multilingual=True)
        others = statements_of(foreign, replace(matcher, question=question), all_examples(frame))
        by_sentence.append(_by_sentence(others, assign(others, frame, others.everything)))

    phrases = key_phrases(statements, _own_points(statements, matches), len(frame))
    frame["key_phrases"] = ["; ".join(own) for own in phrases]
    if is_empty.any():
        frame, of_empty = with_empty_answers(matcher, sentences[is_empty], frame, given)
        by_sentence.append(of_empty)
    matches = pd.concat(by_sentence, ignore_index=True)
    return _in_report_order(frame, matches, sentences, matcher.question.sides), matches


def _frame_and_matches(
    statements: Statements,
    given: pd.DataFrame | None,
    threshold: float | None,
    reword: Reword | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Assign to the given frame, if there is one, and propose points for what is left."""
    frame = with_examples(statements, as_frame([] if given is None else given))
    matches = assign(statements, frame, statements.everything, threshold)
    rest = unmatched(matches, statements.everything)
    # What is proposed beside a code frame is a claim all the same.
    matcher = replace(statements.matcher, even_support=EVEN_FOR_A_CLAIM)
    statements = replace(statements, matcher=matcher)
    if threshold is None:
        proposed = propose(statements, rest)
        if reword:
            proposed = reword(matcher, proposed)
        new_matches = assign(statements, proposed, rest)
    else:
        proposed, new_matches = linked_points(statements, rest, threshold)
    new_matches["point"] += len(frame)
    proposed["candidate"] = given is not None
    return (
        pd.concat([frame, proposed], ignore_index=True),
        pd.concat([matches, new_matches], ignore_index=True),
    )


def _by_sentence(statements: Statements, matches: pd.DataFrame) -> pd.DataFrame:
    said = statements.of_sentence.rename("statement").rename_axis("sentence").reset_index()
    return matches.merge(said, on="statement").drop(columns="statement")


def _own_points(statements: Statements, matches: pd.DataFrame) -> np.ndarray:
    own = matches[matches["role"] == "own"].set_index("statement")["point"]
    return own.reindex(statements.everything, fill_value=-1).to_numpy()


def _in_report_order(
    frame: pd.DataFrame, matches: pd.DataFrame, sentences: pd.DataFrame, has_sides: bool
) -> pd.DataFrame:
    """Put codes before candidates, for before against, and the largest first."""
    members = counted(matches)
    comments = members["sentence"].map(sentences["comment"]).groupby(members["point"]).nunique()
    keys = frame[["candidate", "name"]].assign(
        side=frame["stance"].map(STANCES.index), size=comments.reindex(frame.index, fill_value=0)
    )
    # A code's row for text with no side is listed only if some text is in it.
    is_unused = (frame["stance"] == NONE) & has_sides & (keys["size"] == 0)
    keys = keys[~is_unused | frame["cluster"].notna()]
    order = keys.sort_values(["candidate", "side", "size", "name"], ascending=[1, 1, 0, 1])
    return frame.loc[order.index]


def _placed(sentences: pd.DataFrame, frame: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """Write the matches into the sentences' columns."""
    matches = matches.join(frame[["cluster", "stance"]], on="point", how="inner")
    matches = matches.sort_index().set_index("sentence")
    own = matches[matches["role"] == "own"].reindex(sentences.index)

    def listed(values: pd.Series) -> pd.Series:
        return values.astype(str).groupby(level=0).agg("; ".join).astype("str")

    # A sentence in a point is an argument on that side, whatever it seemed to be alone.
    stance = own["stance"].where(own["stance"] != NONE).fillna(sentences["stance"])
    return sentences.assign(
        stance=stance,
        confidence=sentences["confidence"]
        .where(stance == sentences["stance"], _p_side(sentences, stance) * own["probability"])
        .round(4),
        side_from_point=stance != sentences["stance"],
        cluster=own["cluster"],
        centrality=own["probability"],
        typical=own["probability"] >= SURE_FROM,
        also_clusters=listed(matches["cluster"][matches["role"] == "also"]),
        further_clusters=listed(matches["cluster"][matches["role"] == "near"]),
        match_scores=listed(counted(matches)["probability"].map("{:.3f}".format)),
    )


def _p_side(sentences: pd.DataFrame, stance: pd.Series) -> pd.Series:
    return sentences["lean"].where(stance == PRO, 1 - sentences["lean"])


def settled_positions(comments: pd.DataFrame, sentences: pd.DataFrame) -> pd.DataFrame:
    """Turn a model's doubtful position where the comment's points are all on the other side."""
    arguments = sentences[sentences["stance"] != NONE].groupby("comment")
    only_side = arguments["stance"].first()[arguments["stance"].nunique() == 1]
    side = comments["comment"].map(only_side[arguments["side_from_point"].any()])
    is_turned = (comments["decided_by"] == "model") & (side == comments["position"].map(OTHER_SIDE))
    return comments.assign(
        position=comments["position"].mask(is_turned, side),
        text_position=comments["text_position"].mask(is_turned, side),
        confidence=comments["confidence"].mask(is_turned, 0.5),
    )
