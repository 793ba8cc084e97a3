"""A second reading of the comments whose position is in doubt."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from argsift.judging.judge import Judged
from argsift.llm.asking import COMMENT_BYTES, Asker, excerpt
from argsift.llm.tasks import READ_POSITION
from argsift.llm.trial import reliability, trial_comments
from argsift.maps.llm_use import Trial
from argsift.models.protocol import Model
from argsift.stances import CON, LANGUAGE_MODEL, MIXED, NONE, PRO
from argsift.surveys.questions import Question

SHARE_OF_BUDGET = 0.6  # the rest is for points and summaries
SHARE_SENT = 0.35  # of the comments, trial included: the least sure third holds most errors
FEWEST_SENT = 20  # beside the trial, so that a small collection gains too
DOUBTFUL_BELOW = 0.9  # no trial is long enough to let a model overrule more confidence
NO_READINGS = pd.DataFrame({"position": pd.Series(dtype="str"), "confidence": np.nan})
AS_POSITION = {"for": PRO, "against": CON, "mixed": MIXED, "none": NONE}


def second_readings(
    asker: Asker, comments: pd.DataFrame, questions: dict[str, Question], model: Model
) -> pd.DataFrame:
    """Return the `position` and `confidence` of the judged comments where its answer stands.

    An answer stands if it agrees, or if the model is more reliable than the first reading is sure.
    """
    claims = {topic: question.text for topic, question in questions.items() if question.sides}
    manifest = model.manifest
    comments = comments[asker.withheld.allows(comments["text"])]
    comments = comments.assign(
        question=comments["topic"].map(claims),
        can_read=comments["language"].isin([*manifest.languages, *manifest.tested_languages]),
    ).dropna(subset="question")
    is_open = comments["decided_by"] == "model"
    comments = comments.assign(
        confidence=comments["confidence"].mask(is_open & ~comments["can_read"], 0.0),
        # Copies are asked about once, and ties do not depend on the order of rows.
        digest=pd.util.hash_pandas_object(comments[["question", "text"]], index=False),
    )
    allowance = int(SHARE_OF_BUDGET * asker.use.budget)
    trial = trial_comments(comments.drop_duplicates("digest"), most=allowance // 2)
    doubtful = _least_sure(comments[is_open], trial, allowance, len(comments))
    if doubtful.empty:
        return NO_READINGS

    tried = _try_model(asker, trial)
    if asker.use.failed_trial:
        return NO_READINGS
    answers = _read(asker, doubtful, texts=len(doubtful)).set_axis(doubtful["digest"]).dropna()
    read = comments[is_open & comments["digest"].isin(answers.index)]
    answer = read["digest"].map(answers)
    differs = answer != read["position"]
    stands = ~differs | (tried.reliability > read["confidence"])
    asker.count(
        comments_read=len(read),
        positions_decided=stands.sum(),
        positions_changed=(stands & differs).sum(),
    )
    confidence = read["confidence"].clip(lower=tried.reliability)
    return pd.DataFrame({"position": answer.astype("str"), "confidence": confidence})[stands]


def judged_with(
    readings: pd.DataFrame, judge: Callable[[pd.DataFrame], Judged], comments: pd.DataFrame
) -> Judged:
    """Judge comments with the model's `readings` as labels, where no person gave one."""
    readings = readings[comments["label"][readings.index].isna()]
    judged = judge(comments.assign(label=comments["label"].fillna(readings["position"])))
    credited = judged.comments.assign(label=comments["label"])
    credited.update(readings.assign(decided_by=LANGUAGE_MODEL, text_position=readings["position"]))
    return judged._replace(comments=credited)


def _least_sure(
    comments: pd.DataFrame, trial: pd.DataFrame, allowance: int, total: int
) -> pd.DataFrame:
    """Those in untested languages come first, and only the budget limits them."""
    own_trial = trial[trial["is_own"]]
    is_doubtful = comments["confidence"] < DOUBTFUL_BELOW
    has_words = comments["text"].map(lambda text: any(map(str.isalpha, text))).astype(bool)
    rows = comments[is_doubtful & has_words].drop_duplicates("digest")
    unread = int((~rows["can_read"]).sum())
    wanted = unread + max(int(SHARE_SENT * (total - unread)) - len(own_trial), FEWEST_SENT)
    return rows.sort_values(["confidence", "digest"]).head(min(wanted, allowance - len(own_trial)))


def _try_model(asker: Asker, trial: pd.DataFrame) -> Trial:
    answers = _read(asker, trial, texts=int(trial["is_own"].sum()))
    is_right = (answers == trial["position"])[answers.notna()].astype(bool)
    tried = Trial(
        comments=len(is_right),
        right=int(is_right.sum()),
        reliability=reliability(is_right, trial["confidence"][is_right.index]),
    )
    asker.use = asker.use.model_copy(update={"trial": tried})
    return tried


def _read(asker: Asker, comments: pd.DataFrame, texts: int) -> pd.Series:
    """Each comment has a request to itself, so that no comment can speak for another."""
    requests = [
        {"question": question, "comment": excerpt(text, COMMENT_BYTES)}
        for question, text in zip(comments["question"], comments["text"], strict=True)
    ]
    replies = asker.ask(READ_POSITION, requests, texts)
    positions = [reply and AS_POSITION[reply.position] for reply in replies]
    return pd.Series(positions, comments.index, dtype="str")
