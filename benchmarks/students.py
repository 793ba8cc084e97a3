"""Score faster ways to judge beside the shipped one: python -m benchmarks.students MIRROR STUDENT

STUDENT is a model folder that the pipeline distilled from the shipped one. The two settings below
were fixed before any score was seen.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from argsift.models.judgements_cache import Judgements
from argsift.models.model import MapModel, open_model
from argsift.models.protocol import Model
from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.corpora.readers import READERS
from argsift_lab.evaluation.map_scores import score_map
from argsift_lab.export.measuring import map_comments, map_sentences
from benchmarks.ours import UKP_TOPICS

COMMENTS = {
    "test": ["deliberationbank", "cofe", "room_for_debate"],
    "dev": ["valueeval23", "room_for_debate"],
}
SURE = 0.8  # a student's probability
SAMPLE_SHARE, SMALLEST_SAMPLE = 0.25, 100
TIMED_SENTENCES = 500


Judge = Callable[[str, Sequence[str]], np.ndarray]  # from a topic and texts to probabilities


class Reader:
    """Judges each text once for all routes, and notes which ones a route has asked for."""

    def __init__(self, model: MapModel) -> None:
        self.model, self._judgements = model, Judgements(model)
        self.asked: set[tuple[str, str]] = set()

    def probabilities(self, topic: str, texts: Sequence[str]) -> np.ndarray:
        self.asked.update((topic, text) for text in texts)
        return self._judgements.classify(topic, texts)[PROBABILITY_COLUMNS].to_numpy(copy=True)

    @property
    def characters(self) -> int:
        return sum(len(topic) + len(text) for topic, text in self.asked)


class Route(MapModel):
    """A model folder whose probabilities come from `judge`."""

    def __init__(self, model: MapModel, judge: Judge, encoder: Model) -> None:
        super().__init__(model.folder, model.manifest)
        self.judge, self.encoder = judge, encoder

    def classify(self, topic: str, texts: Sequence[str], progress: bool = False) -> pd.DataFrame:
        return pd.DataFrame(self.judge(topic, texts), columns=PROBABILITY_COLUMNS).assign(cut=False)

    def vectors(
        self, topic: str, texts: Sequence[str], progress: bool = False, multilingual: bool = False
    ) -> np.ndarray:
        return self.encoder.vectors(topic, texts)


def cascade(student: Judge, teacher: Reader, topic: str, texts: Sequence[str]) -> np.ndarray:
    probabilities = student(topic, texts)
    doubtful = np.flatnonzero(probabilities.max(axis=1) < SURE).tolist()
    probabilities[doubtful] = teacher.probabilities(topic, [texts[row] for row in doubtful])
    return probabilities


def head_on_vectors(
    teacher: Reader, encoder: Model, topic: str, texts: Sequence[str]
) -> np.ndarray:
    """Grouping needs the vectors anyway, so one pass would serve both."""
    size = max(SMALLEST_SAMPLE, round(SAMPLE_SHARE * len(texts)))
    if size >= len(texts):
        return teacher.probabilities(topic, texts)
    sample = np.random.default_rng(0).permutation(len(texts))[:size]
    soft_labels = teacher.probabilities(topic, [texts[row] for row in sample])
    vectors = encoder.vectors(topic, texts)
    # Each text stands once for each stance, weighted by its probability.
    head = LogisticRegression(C=10, max_iter=1000).fit(
        vectors[sample].repeat(3, axis=0), np.tile([0, 1, 2], size), soft_labels.ravel()
    )
    probabilities: np.ndarray = head.predict_proba(vectors)
    probabilities[sample] = soft_labels
    return probabilities


def mean_score(mapped: pd.DataFrame, metric: str) -> float:
    return np.mean([score["value"] for score in score_map(mapped) if score["metric"] == metric])


def cpu_seconds(model: MapModel, texts: list[str]) -> float:
    model.classify(UKP_TOPICS[0], texts[:1])
    started = time.process_time()
    model.classify(UKP_TOPICS[0], texts)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.students", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder with the corpora")
    parser.add_argument("student", type=Path)
    parser.add_argument("--rows", choices=list(COMMENTS), default="test", help="choose on dev")
    arguments = parser.parse_args()
    comments = COMMENTS[arguments.rows]
    corpora = {
        name: READERS[name](arguments.mirror / name).assign(point=None)
        for name in [*comments, "ukp_sentential"]
    }
    scored = f"split == '{arguments.rows}'"
    # Each topic is mapped whole, since a head is meant for a large collection.
    web = corpora["ukp_sentential"][corpora["ukp_sentential"]["topic"].isin(UKP_TOPICS)]
    teacher, student = Reader(open_model()), Reader(open_model(arguments.student))
    encoder = Judgements(teacher.model)
    head = partial(head_on_vectors, teacher, encoder)
    routes = {
        "The shipped classifier": Route(teacher.model, teacher.probabilities, encoder),
        "The student": Route(student.model, student.probabilities, encoder),
        "The student, with its doubts sent on": Route(
            teacher.model, partial(cascade, student.probabilities, teacher), encoder
        ),
        "A head for each collection": Route(teacher.model, head, encoder),
        "That head, with its doubts sent on": Route(
            teacher.model, partial(cascade, head, teacher), encoder
        ),
    }
    texts = list(web["sentence"].head(TIMED_SENTENCES))
    student_cost = cpu_seconds(student.model, texts) / cpu_seconds(teacher.model, texts)

    print(f"| Route | {' | '.join(comments)} | Mean | UKP macro-F1 | Times as fast |")
    costs = []
    for name, model in routes.items():
        teacher.asked.clear()
        student.asked.clear()
        right = [
            mean_score(
                map_comments(corpora[corpus].query(scored), model, labels=0), "right_position"
            )
            for corpus in comments
        ]
        sentences = map_sentences(web, model, {}).query(scored)
        scores = [*right, np.mean(right), mean_score(sentences, "macro_f1")]
        costs.append(teacher.characters + student_cost * student.characters)
        cells = [*(f"{score:.3f}" for score in scores), f"{costs[0] / costs[-1]:.1f}×"]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
