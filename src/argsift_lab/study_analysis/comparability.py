"""How alike the corpora are before any model reads them."""

from dataclasses import dataclass

import pandas as pd

from argsift_lab.study.cleaning import is_punctuation
from argsift_lab.study.manipulations import STOP_WORDS


@dataclass(frozen=True)
class Comparability:
    means: pd.DataFrame  # corpus by feature
    correlations: pd.DataFrame  # corpus by corpus, as are the overlaps
    overlaps: dict[str, pd.DataFrame]


def compare_corpora(drawn: pd.DataFrame, features: pd.DataFrame) -> Comparability:
    """`features` is indexed by sentence."""
    corpora = drawn["corpus"].to_numpy()
    means = features.loc[drawn["sentence"]].groupby(corpora, sort=False).mean()
    words = {
        str(corpus): {word for word in set(" ".join(sentences).split()) if not is_punctuation(word)}
        for corpus, sentences in drawn.groupby("corpus", sort=False)["sentence"]
    }
    overlaps = {
        "all words": _jaccard(words),
        "stop words": _jaccard({corpus: words[corpus] & STOP_WORDS for corpus in words}),
        "content words": _jaccard({corpus: words[corpus] - STOP_WORDS for corpus in words}),
    }
    return Comparability(means, means.T.corr(method="spearman"), overlaps)


def _jaccard(words: dict[str, set[str]]) -> pd.DataFrame:
    sets = words.values()
    shared = [[len(one & other) / max(len(one | other), 1) for other in sets] for one in sets]
    return pd.DataFrame(shared, index=list(words), columns=list(words))
