"""What the classifier makes of each sentence, and of each comment as a whole."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from argsift.models.protocol import Model
from argsift.stances import PROBABILITY_COLUMNS

ASKED = ["comment", "claim", "is_foreign", "text"]
# English averages over four. A window that is denser still loses only its end.
CHARACTERS_PER_TOKEN = 3.8
MIN_WINDOW_CHARACTERS = 150
SMALLEST_PROBABILITY = 1e-6
SURE_FROM = 0.75  # on dev data, the second reader adds nothing above this
# This share of p(none) goes to each side, so that a sentence that argues nothing says little.
NONE_AS_EITHER_SIDE = 0.25


class Evidence(NamedTuple):
    sentences: pd.DataFrame  # `PROBABILITY_COLUMNS` and `cut`
    # By comment: the `log_odds` of pro against con, `p_side` that it takes a side, `p_both` that
    # one of its sentences is for and another against, and whether it `is_foreign`.
    comments: pd.DataFrame


def gather_evidence(sentences: pd.DataFrame, model: Model, whole: bool) -> Evidence:
    """Read sentences that have a `comment`, `claim`, `text` and `is_foreign`.

    Unless `whole`, they are only read apart, and by the first classifier alone.
    """
    windows = _windows(sentences, model) if whole else sentences[ASKED]
    # A comment of one sentence is its own window, and is classified once.
    classified = _classified(pd.concat([sentences[ASKED], windows]), model)
    of_sentences, of_windows = classified.iloc[: len(sentences)], classified.iloc[len(sentences) :]
    is_alone = of_sentences.groupby("comment").size() == 1

    comments = _from_windows(of_windows)
    # Read together, sentences show what the writer concedes. Apart, each gets its due.
    both = (comments["log_odds"] + _from_sentences(of_sentences)) / 2
    comments["log_odds"] = comments["log_odds"].where(is_alone, both)

    if whole and model.second_reader and len(doubtful := _in_doubt(comments, windows)):
        reread = _classified(doubtful, model, carefully=True)
        comments.update(_from_windows(reread))
        lone = reread[reread["comment"].map(is_alone)].drop_duplicates("comment", keep=False)
        again = of_sentences[["comment"]].join(lone.set_index("comment"), on="comment")
        of_sentences = again[PROBABILITY_COLUMNS].combine_first(of_sentences)

    by_comment = of_sentences.groupby("comment")
    comments["p_both"] = by_comment[["p_pro", "p_con"]].max().min(axis=1)
    comments["is_foreign"] = by_comment["is_foreign"].any()
    return Evidence(of_sentences[[*PROBABILITY_COLUMNS, "cut"]], comments)


def _in_doubt(comments: pd.DataFrame, windows: pd.DataFrame) -> pd.DataFrame:
    """Choose the windows of the comments where no position is likely enough."""
    p_side = comments["p_side"]
    likeliest = (p_side * expit(comments["log_odds"].abs())).clip(lower=1 - p_side)
    return windows[windows["comment"].map(likeliest < SURE_FROM) & ~windows["is_foreign"]]


def _classified(rows: pd.DataFrame, model: Model, *, carefully: bool = False) -> pd.DataFrame:
    codes, distinct = pd.MultiIndex.from_frame(rows[["claim", "text", "is_foreign"]]).factorize()
    pairs, is_foreign = [one[:2] for one in distinct], [one[2] for one in distinct]
    classified = model.classify(pairs, is_foreign, carefully=carefully)
    return rows.assign(**{name: values.to_numpy()[codes] for name, values in classified.items()})


def _windows(sentences: pd.DataFrame, model: Model) -> pd.DataFrame:
    texts: dict[tuple[int, str, bool], list[str]] = {}
    for comment, claim, is_foreign, text in sentences[ASKED].to_numpy():
        texts.setdefault((comment, claim, is_foreign), []).append(text)
    room = int(model.manifest.classification.max_tokens * CHARACTERS_PER_TOKEN)
    windows = [
        (comment, claim, is_foreign, window)
        for (comment, claim, is_foreign), own in texts.items()
        for window in windows_of(own, max(room - len(claim), MIN_WINDOW_CHARACTERS))
    ]
    return pd.DataFrame(windows, columns=ASKED)


def windows_of(sentences: Iterable[str], size: int) -> list[str]:
    """Runs of whole sentences, of `size` characters at most. A longer one is broken up."""
    windows: list[str] = []
    for sentence in sentences:
        pieces = [sentence] if len(sentence) <= size else textwrap.wrap(sentence, size)
        for piece in pieces:
            if windows and len(windows[-1]) + 1 + len(piece) <= size:
                windows[-1] += f" {piece}"
            else:
                windows.append(piece)
    return windows


def _from_windows(windows: pd.DataFrame) -> pd.DataFrame:
    """A window counts as far as it takes a side, and one that does is enough."""
    pro, con = (windows[side].clip(lower=SMALLEST_PROBABILITY) for side in ("p_pro", "p_con"))
    p_side, comment = pro + con, windows["comment"]
    weighted = (p_side * np.log(pro / con)).groupby(comment).sum() / p_side.groupby(comment).sum()
    return pd.DataFrame({"log_odds": weighted, "p_side": p_side.groupby(comment).max()})


def _from_sentences(sentences: pd.DataFrame) -> pd.Series:
    either = NONE_AS_EITHER_SIDE * sentences["p_none"] + 0.01
    log_odds = np.log((sentences["p_pro"] + either) / (sentences["p_con"] + either))
    by_comment = log_odds.groupby(sentences["comment"])
    # One writer's sentences are far from independent, so their plain sum would be too sure.
    return by_comment.sum() / np.sqrt(by_comment.size())
