"""What the classifier makes of each sentence, and of each comment as a whole."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from argsift.models.protocol import Model
from argsift.stances import PROBABILITY_COLUMNS

# English averages over four. A window that is denser still loses only its end.
CHARACTERS_PER_TOKEN = 3.8
MIN_WINDOW_CHARACTERS = 150
SMALLEST_PROBABILITY = 1e-6
# This share of p(none) goes to each side, so that a sentence that argues nothing says little.
NONE_AS_EITHER_SIDE = 0.25


class Evidence(NamedTuple):
    sentences: pd.DataFrame  # `PROBABILITY_COLUMNS` and `cut`
    # By comment: the `log_odds` of pro against con, `p_side` that it takes a side, and `p_both`
    # that one of its sentences is for and another against.
    comments: pd.DataFrame


def gather_evidence(
    claim: str | pd.Series, sentences: pd.DataFrame, model: Model, whole: bool
) -> Evidence:
    """Read sentences under one claim or each under its own. Unless `whole`, they are read apart."""
    if sentences.empty:
        return Evidence(
            pd.DataFrame(columns=[*PROBABILITY_COLUMNS, "cut"], dtype=float),
            pd.DataFrame(
                columns=["log_odds", "p_side", "p_both"], index=pd.Index([], dtype=int), dtype=float
            ),
        )
    sentences = sentences.assign(claim=claim)
    by_comment: dict[tuple[int, str], list[str]] = {}
    for comment, own_claim, text in sentences[["comment", "claim", "text"]].to_numpy():
        by_comment.setdefault((comment, own_claim), []).append(text)
    room = int(model.manifest.classification.max_tokens * CHARACTERS_PER_TOKEN)
    runs = []
    for (comment, own_claim), texts in by_comment.items():
        size = max(room - len(own_claim), MIN_WINDOW_CHARACTERS)
        runs += [(comment, own_claim, run) for run in (windows_of(texts, size) if whole else texts)]
    windows = pd.DataFrame(runs, columns=["comment", "claim", "text"])
    # A comment of one sentence is its own window, and is classified once.
    asked = pd.concat([sentences[["claim", "text"]], windows[["claim", "text"]]])
    codes, pairs = pd.MultiIndex.from_frame(asked).factorize()
    classified = model.classifier.classify(list(pairs))
    of_sentences = classified.iloc[codes[: len(sentences)]].set_index(sentences.index)
    of_windows = windows.join(classified.iloc[codes[len(sentences) :]].set_index(windows.index))

    comments = _from_windows(of_windows)
    # Read together, sentences show what the writer concedes. Apart, each gets its due.
    from_sentences = _from_sentences(of_sentences.assign(comment=sentences["comment"]))
    has_several = sentences.groupby("comment").size() > 1
    both = (comments["log_odds"] + from_sentences) / 2
    surest = of_sentences[["p_pro", "p_con"]].groupby(sentences["comment"]).max()
    log_odds = both.where(has_several, comments["log_odds"])
    return Evidence(of_sentences, comments.assign(log_odds=log_odds, p_both=surest.min(axis=1)))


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
