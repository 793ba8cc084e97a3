"""Which sentences of an index are on a topic, and which of those are likeliest to argue."""

import re
import sqlite3
from collections.abc import Iterable

import numpy as np

from argsift.clustering.neighbours import unit_vectors
from argsift.models.wording import subject
from argsift.search.database import SENTENCE, VECTOR_SCALE
from argsift.search.word_vectors import WordVectors

# Whether a passage is on the topic. These are cosines; the first two are multiplied by the share
# of the topic's words that the passage has.
SENTENCE_NAMES_TOPIC = 0.35
PASSAGE_IS_ABOUT_TOPIC = 0.1
PASSAGE_IS_LIKE_THE_BEST = 0.3
NEAR_WORD_CREDIT = 0.8
MIN_WEIGHT = 0.05  # leaves out about the 50 commonest words
# The best passages lend their vocabulary to the topic: most arguments never name theirs.
BEST_PASSAGES = 20
BEST_PASSAGES_WEIGHT = 3.0
SENTENCES_FOR_FULL_WEIGHT = 30
# The order of the candidates. A sentence's passage and document have a weight of 1 together.
SENTENCE_WEIGHT = 0.5
WORDS_WEIGHT = 0.2
REASON_WEIGHT = 0.7
REASON_WORDS = (
    "because therefore benefits harms risks costs reduce increase prevent protect cause lead "
    "better worse safer dangerous unfair wrong rights"
)
ROWS_A_BLOCK = 2_048


class Retriever:
    """Holds the index's sentences in memory, a document after another."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._words = database, WordVectors()
        packed, passages = bytearray(), []
        for *passage, sentences in database.execute(
            "SELECT id, opens_document, norm, sentences FROM passages"
            " WHERE reading IN (SELECT reading FROM files) ORDER BY reading, id"
        ):
            packed += sentences
            passages.append((*passage, len(sentences) // SENTENCE.itemsize))
        self.sentences = np.frombuffer(packed, SENTENCE)
        self._ids, opens, self._norms, self._sizes = map(np.array, zip(*passages, strict=True))
        self._passage = np.repeat(np.arange(len(passages)), self._sizes)
        self._document = (np.cumsum(opens) - 1)[self._passage]

    def rank(self, topic: str) -> tuple[np.ndarray, int]:
        """Places in `sentences` of the matches, the most promising first; and how many name it."""
        topic = subject(topic)
        query, reason = self._words.embed([topic, REASON_WORDS])
        share, has_phrase = self._word_matches(topic)
        cosines = self._cosines(query)
        names_topic = share[self._passage] * cosines >= SENTENCE_NAMES_TOPIC
        # The 3 keeps a short passage, whose mean is erratic, from coming out best.
        aboutness = share * self._sums(cosines) / (self._sizes + 3)
        matches = has_phrase | (self._sums(names_topic) > 0) | (aboutness >= PASSAGE_IS_ABOUT_TOPIC)
        if not matches.any():
            return np.zeros(0, int), 0

        naming = int(names_topic.sum())
        cosines = self._cosines(self._widened(query, aboutness, naming))
        matches |= self._sums(cosines) / self._sizes >= PASSAGE_IS_LIKE_THE_BEST
        titles = np.flatnonzero(np.diff(self._document, prepend=-1))
        places = np.flatnonzero(matches[self._passage] | names_topic[titles][self._document])

        in_passage = (self._sums(cosines) / np.sqrt(self._norms**2 + 2))[self._passage]
        in_document = np.bincount(self._document, in_passage) / np.bincount(self._document)
        scores = (
            (in_passage + in_document[self._document]) / 2
            + SENTENCE_WEIGHT * cosines
            + WORDS_WEIGHT * share[self._passage]
            + REASON_WEIGHT * self._cosines(reason)
        )
        return places[np.argsort(-scores[places], kind="stable")], naming

    def first_distinct(self, ranked: np.ndarray, limit: int) -> np.ndarray:
        """In the index's order. Copies of a sentence are judged once, so they count once."""
        digests = self.sentences["digest"][ranked]
        firsts = np.sort(np.unique(digests, return_index=True)[1])[:limit]
        return np.sort(ranked[np.isin(digests, digests[firsts])])

    def _word_matches(self, topic: str) -> tuple[np.ndarray, np.ndarray]:
        """For each passage, its share of the topic's words, and whether it has all together."""
        weights = {word: self._words.weight(word) for word in re.findall(r"[^\W_]+", topic.lower())}
        telling = {word: weight**0.5 for word, weight in weights.items() if weight >= MIN_WEIGHT}
        share = np.zeros(len(self._ids))
        if not telling:
            return share, share > 0
        for word, weight in telling.items():
            has_near = self._having(_quoted([word, *self._words.near(word)], " OR "))
            share += weight * np.maximum(self._having(_quoted([word])), NEAR_WORD_CREDIT * has_near)
        together = self._having(f"NEAR({_quoted(telling)}, {len(weights) + 5})")
        return share / sum(telling.values()), together

    def _having(self, expression: str) -> np.ndarray:
        found = self._database.execute("SELECT rowid FROM words WHERE words MATCH ?", [expression])
        return np.isin(self._ids, [id_ for (id_,) in found])

    def _widened(self, query: np.ndarray, aboutness: np.ndarray, naming: int) -> np.ndarray:
        best = np.argsort(-aboutness, kind="stable")[:BEST_PASSAGES]
        best = best[aboutness[best] >= aboutness.max() / 2]
        vectors = self.sentences["vector"][np.isin(self._passage, best)]
        # A passing mention or two must not turn the search towards what else those passages say.
        weight = BEST_PASSAGES_WEIGHT * min(1, naming / SENTENCES_FOR_FULL_WEIGHT)
        return unit_vectors(query + weight * unit_vectors(vectors.sum(axis=0, dtype=np.float32)))

    def _cosines(self, query: np.ndarray) -> np.ndarray:
        blocks = np.array_split(self.sentences["vector"], len(self.sentences) // ROWS_A_BLOCK + 1)
        return np.concatenate([block.astype(np.float32) @ query for block in blocks]) / VECTOR_SCALE

    def _sums(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._passage, values)


def _quoted(words: Iterable[str], between: str = " ") -> str:
    """In quotation marks, a word such as NOT is only a word to FTS5."""
    return between.join(f'"{word}"' for word in words)
