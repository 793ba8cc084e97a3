"""A position for each comment, from the classifier's evidence and the positions that are given."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import expit, logit

from argsift.judging.adaptation import (
    MIN_GROUPS_TO_SELF_TRAIN,
    MIN_GROUPS_TO_TEACH,
    self_trained,
    taught,
)
from argsift.models.protocol import Model
from argsift.models.thresholds import Thresholds
from argsift.stances import CON, MIXED, NONE, PRO
from argsift.surveys.questions import Question

BOTH_SIDES_FROM = 0.6  # how sure a sentence on each side must be, in a comment that takes neither


class Positions(NamedTuple):
    table: pd.DataFrame  # `text_position`, its `confidence`, and the `log_odds` of pro against con
    taught: bool  # whether given positions changed how the others are read


def given_positions(comments: pd.DataFrame) -> pd.Series:
    """A person's label outranks the closed answer. Null where there is neither."""
    return comments["label"].fillna(comments["closed_answer"])


def read_positions(
    question: Question,
    comments: pd.DataFrame,
    sentences: pd.DataFrame,
    model: Model,
    adapt: bool = True,
) -> Positions:
    """`comments` has the `Evidence` on those that have a sentence."""
    thresholds = model.manifest
    is_read = comments["log_odds"].notna().to_numpy()
    log_odds = comments["log_odds"].fillna(0).to_numpy(float) / thresholds.position_temperature
    p_side = comments["p_side"].fillna(0).to_numpy(float)
    margins = _logit(p_side) - _logit(thresholds.position_threshold)
    has_side = _p_position(p_side, thresholds)

    sides = given_positions(comments).map({PRO: 1.0, CON: 0.0}).to_numpy(float)
    # A closed answer is there even if the text says nothing, so only labels teach what `none` is.
    takes_side = comments["label"].map({PRO: 1.0, CON: 1.0, NONE: 0.0}).to_numpy(float)
    takes_side = np.where(is_read, takes_side, np.nan)
    is_taught = False
    enough_given = (~np.isnan(sides)).sum() >= MIN_GROUPS_TO_TEACH
    if adapt and (enough_given or is_read.sum() >= MIN_GROUPS_TO_SELF_TRAIN):
        vectors, groups = _vectors(question, comments, sentences, model), _groups(comments)
        # The encoder's vectors of languages that it does not know mean nothing.
        is_known = question.multilingual | comments["is_foreign"].ne(True).to_numpy()
        vectors = np.where(is_known[:, None], vectors, vectors[is_known].mean(axis=0))
        sided = margins > 0
        log_odds[sided] = self_trained(log_odds[sided], vectors[sided], groups[sided])
        log_odds, is_taught = taught(log_odds, vectors, groups, np.where(is_read, sides, np.nan))
        corrected = taught(margins, vectors, groups, takes_side).log_odds
        has_side = expit(_logit(has_side) + corrected - margins)
        margins = np.where(is_read, corrected, margins)

    log_odds = log_odds.round(6)  # so that the order of a sum cannot settle a tie
    takes_none = margins <= 0
    cases = [takes_none & (comments["p_both"] >= BOTH_SIDES_FROM).to_numpy(), takes_none]
    table = pd.DataFrame(
        {
            "text_position": np.select(cases, [MIXED, NONE], np.where(log_odds >= 0, PRO, CON)),
            "confidence": np.where(takes_none, 1 - has_side, has_side * expit(np.abs(log_odds))),
            "log_odds": log_odds,
        },
        comments.index,
    )
    return Positions(table.round({"confidence": 4}), is_taught)


def _p_position(p_side: np.ndarray, thresholds: Thresholds) -> np.ndarray:
    """The calibrated probability that a comment takes a side at all."""
    scaled = _logit(p_side) / thresholds.position_temperature - thresholds.position_none_bias
    return np.where(p_side > 0, expit(scaled), 0.0)


def _logit(probabilities: np.ndarray | float) -> np.ndarray:
    return logit(np.clip(probabilities, 1e-6, 1 - 1e-6))


def _vectors(
    question: Question, comments: pd.DataFrame, sentences: pd.DataFrame, model: Model
) -> np.ndarray:
    """For each comment, the direction of its sentences' vectors, which grouping needs too."""
    codes, texts = pd.factorize(sentences["text"], sort=True)
    vectors = model.encoder_for(question.multilingual).embed(question.text, list(texts))
    rows = pd.Index(comments["comment"]).get_indexer(sentences["comment"])
    counts = csr_array((np.ones(len(rows), np.float32), (rows, codes)), (len(comments), len(texts)))
    summed = counts @ vectors
    return summed / np.linalg.norm(summed, axis=1, keepdims=True).clip(min=1e-12)


def _groups(comments: pd.DataFrame) -> np.ndarray:
    """A number for each form letter and each other distinct text, whatever the order of rows."""
    digests = pd.util.hash_pandas_object(comments["text"], index=False).to_numpy()
    numbers = pd.Series(np.unique(digests, return_inverse=True)[1], comments.index)
    of_letters = numbers.groupby(comments["campaign"]).transform("min")
    return of_letters.fillna(numbers).to_numpy(int)
