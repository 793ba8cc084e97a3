"""The SVR's features that need a parser, a lexicon or each word's vector.

Empath's categories stand in for LIWC's, which are not free. An alignment of word vectors stands in
for the UMBC service that gave Misra et al. their semantic textual similarity.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from argsift_lab.extras import TAGGER, require_study_extra
from argsift_lab.systems.vectors.svr import overlaps

TokenVectors = Callable[[Sequence[str]], Iterable[tuple[str, np.ndarray]]]


class LinguisticFeatures:
    """Parses each text once, and then gives the features of any pairs of them."""

    def __init__(self, texts: Sequence[str], token_vectors: TokenVectors) -> None:
        require_study_extra("The features of `svr_full`", "use `method: svr`")
        import spacy

        parsed = spacy.load(TAGGER, exclude=["ner"]).pipe(texts)
        categories = _categories_by_word()
        counted, content = [], []
        for tokens in parsed:
            words = [token for token in tokens if token.is_alpha and not token.is_stop]
            counted.append(_counts(words, categories))
            content.append(" ".join(word.text for word in words))
        self._numbers = {text: number for number, text in enumerate(texts)}
        # The added column keeps a matrix from being empty, and counts nothing.
        self._counts = [
            DictVectorizer().fit_transform({"": 0, **counts} for counts in kind)
            for kind in zip(*counted, strict=True)
        ]
        vectors = {text: normalize(rows) for text, rows in token_vectors(content)}
        self._word_vectors = [vectors[text] for text in content]

    def __call__(self, pairs: pd.DataFrame) -> np.ndarray:
        first, second = (pairs[side].map(self._numbers) for side in ("sentence_1", "sentence_2"))
        columns = [overlaps(counts[first], counts[second]) for counts in self._counts]
        aligned = [
            _alignment(self._word_vectors[one], self._word_vectors[other])
            for one, other in zip(first, second, strict=True)
        ]
        return np.column_stack([*columns, aligned])


def _categories_by_word() -> dict[str, list[str]]:
    from empath import Empath

    categories = defaultdict(list)
    for category, words in Empath().cats.items():
        for word in words:
            categories[word].append(category)
    return dict(categories)


def _counts(words: list[Any], categories: dict[str, list[str]]) -> list[Counter[str]]:
    """Its dependencies; the same with either word replaced by a category; and its categories."""
    exact: Counter[str] = Counter()
    general: Counter[str] = Counter()
    own: Counter[str] = Counter()
    for word in words:
        dependent, governor = word.lemma_.lower(), word.head.lemma_.lower()
        own.update(categories.get(dependent, []))
        if word.head != word:
            exact[f"{governor} {word.dep_} {dependent}"] += 1
            general.update(f"{governor} <{kind}>" for kind in categories.get(dependent, []))
            general.update(f"<{kind}> {dependent}" for kind in categories.get(governor, []))
    return [exact, general, own]


def _alignment(one: np.ndarray, other: np.ndarray) -> list[float]:
    """The mean cosine of a word with its nearest in the other text, each way, the lower first."""
    cosines = one @ other.T
    return sorted([cosines.max(axis=0).mean(), cosines.max(axis=1).mean()])
