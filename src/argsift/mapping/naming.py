"""Naming a point by one of its own sentences, and by key phrases."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from argsift.clustering.vectors import mean_vectors

PHRASES_A_POINT = 4
NAME_WORDS = (6, 18)
LEANS_ON_CONTEXT = re.compile(
    r"\W*(and|but|so|or|also|yet|however|moreover|furthermore|plus|then|thus|therefore|because|which"
    r"|they|these|those|that|this|it|he|she|such|second(ly)?|third(ly)?|finally|otherwise|instead"
    r"|in addition|for example|for instance|as a result|on the other hand)\b",
    re.IGNORECASE,
)
PERSONAL = re.compile(r"\b(I|[Mm]y|me)\b")
_VAGUE = """just like really think make makes making going want need needs people thing things lot
    way does did say says said able get gets getting got let come comes use used using good bad"""
FILLER = ENGLISH_STOP_WORDS | set(_VAGUE.split())


class Namer:
    """For the distinct arguments of one topic, under any clustering of them."""

    def __init__(self, topic: str, arguments: pd.DataFrame, vectors: np.ndarray) -> None:
        self._vectors = vectors
        flaws = arguments["text"].map(_flaws) + 0.5 * (1 - arguments["confidence"])
        self._flaws = flaws.to_numpy(float)
        topic_stems = {_stem(word) for word in re.findall(r"\w+", topic.lower())}
        # A phrase that is always there keeps the vocabulary from being empty.
        phrases = CountVectorizer(
            analyzer=lambda text: ["", *_phrases(text, topic_stems)], binary=True
        )
        self._uses = sparse.csr_array(phrases.fit_transform(arguments["text"]))[:, 1:]
        self._phrases = phrases.get_feature_names_out()[1:]
        lengths = np.array([1 + 0.5 * (" " in phrase) for phrase in self._phrases])
        self._weights = lengths * np.log(1 + len(arguments) / self._uses.sum(axis=0))

    def centrality(self, clusters: np.ndarray) -> np.ndarray:
        """Each argument's mean similarity to its cluster."""
        return (self._vectors * mean_vectors(self._vectors, clusters)[clusters]).sum(axis=1)

    def representatives(self, clusters: np.ndarray) -> np.ndarray:
        """For each cluster, the argument that is central, short, sure and stands by itself."""
        merit = pd.Series((self.centrality(clusters) - self._flaws).round(5))
        return merit.groupby(clusters).idxmax().to_numpy()

    def key_phrases(self, clusters: np.ndarray) -> list[list[str]]:
        """For each cluster, phrases that recur in it and are rare in the topic."""
        members = sparse.csr_array((np.ones(len(clusters)), (clusters, np.arange(len(clusters)))))
        counts = members @ self._uses
        counts.sort_indices()
        found = []
        for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
            used, times = counts.indices[start:end], counts.data[start:end]
            used, times = used[times > 1], times[times > 1]
            best = used[np.argsort(-times * self._weights[used], kind="stable")[:30]]
            found.append(_without_repeats(self._phrases[best]))
        return found


def _flaws(text: str) -> float:
    """What a sentence loses as a name, on the scale of cosine similarity."""
    words, (fewest, most) = len(text.split()), NAME_WORDS
    return (
        0.008 * max(words - most, 0)
        + 0.04 * max(fewest - words, 0)
        + 0.08 * bool(LEANS_ON_CONTEXT.match(text))
        + 0.03 * bool(PERSONAL.search(text))
        + 0.08 * text.endswith(("?", ":", "...", "…"))
        + 0.05 * text.isupper()
    )


def _phrases(text: str, topic_stems: set[str]) -> Iterator[str]:
    """Content words, and pairs of them that stand side by side; not the topic's own."""
    before = ""
    for token in re.findall(r"\w+(?:['’-]\w+)*|[^\w\s]", text.lower()):
        is_content = len(token) > 2 and token.replace("-", "").isalpha() and token not in FILLER
        word = token if is_content and _stem(token) not in topic_stems else ""
        if word:
            yield word
            if before:
                yield f"{before} {word}"
        before = word


def _without_repeats(phrases: Sequence[str]) -> list[str]:
    kept: list[str] = []
    stems: set[str] = set()
    for phrase in phrases:
        own = {_stem(word) for word in phrase.split()}
        if len(kept) < PHRASES_A_POINT and not own & stems:
            kept.append(phrase)
            stems |= own
    return kept


def _stem(word: str) -> str:
    return word.removesuffix("s")[:5]
