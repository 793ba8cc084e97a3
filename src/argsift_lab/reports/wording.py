"""Metrics, tasks and protocols in words, for the pages and the docs."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple


class Metric(NamedTuple):
    heading: str
    meaning: str
    better: Literal["higher", "lower"] | None = "higher"


METRICS = {
    "macro_f1": Metric("Macro-F1", "the mean of each label's F1, so a rare label counts equally"),
    "accuracy": Metric("Accuracy", "the share of rows that get the right label"),
    "precision": Metric("Precision", "of the rows given a label, the share that have it"),
    "recall": Metric("Recall", "of the rows that have a label, the share that are given it"),
    "f_mean": Metric("F-mean", "the mean of the F1 of similar pairs and that of dissimilar pairs"),
    "f_sim": Metric("F1 of similar", "F1 on the pairs that are labelled similar"),
    "f_dissim": Metric("F1 of dissimilar", "F1 on the pairs that are labelled dissimilar"),
    "clusters_each": Metric("Clusters per argument", "how many clusters an argument is in", None),
    "pearson": Metric("Pearson's r", "the correlation of predicted and given similarity"),
    "spearman": Metric("Spearman's ρ", "the rank correlation of predicted and given similarity"),
    "found": Metric("Arguments found", "the share of arguments that are taken for arguments"),
    "right_side": Metric("On the right side", "of the arguments found, the share on their side"),
    "right_position": Metric(
        "Right position", "the mean over both sides of the share of comments given their side"
    ),
    "given_no_side": Metric(
        "Side missed", "the share of comments with a side that are called none or mixed", "lower"
    ),
    "no_side_none": Metric("No side found", "the share of comments with no side called none"),
    "share_error": Metric(
        "Share error", "how far the share for is from the labelled share", "lower"
    ),
    "errors_removed": Metric(
        "Errors removed by labels", "the share of the other comments' errors that labels mend"
    ),
    "off_topic_none": Metric(
        "Off-topic text rejected", "the share of another topic's arguments that get no side"
    ),
    "ari": Metric("ARI", "the adjusted Rand index of clusters and key points; chance gives 0"),
    "b_cubed_f": Metric("B-cubed F", "how well clusters match labels that may overlap"),
    "b_cubed_precision": Metric("B-cubed precision", "how seldom a cluster mixes labels"),
    "b_cubed_recall": Metric("B-cubed recall", "how seldom a label is split over clusters"),
    "calibration_error": Metric(
        "Calibration error", "the mean gap between confidence and accuracy", "lower"
    ),
    "coverage": Metric("Arguments kept", "the share that reach a confidence", None),
    "alpha": Metric("Krippendorff's α", "agreement among annotators; chance gives 0"),
    "transitivity_cases": Metric(
        "Cases", "ordered triples with A like B, B like C, and a label for A and C", None
    ),
    "transitivity_violations": Metric("Violations", "cases in which A is not like C", None),
}
# What follows a metric's name. Any other, such as a user's wording of a topic, stands as it is.
QUALIFIERS = {
    "pro": "for",
    "con": "against",
    "kmeans": "k-means",
    "dbscan": "DBSCAN",
    "hard": "one cluster each",
    "even_guess": "guessing half",
    "raw": "before calibration",
    "unseen": "unseen sentences only",
    "tuned_on_target": "tuned on the target",
    "within_sides": "within each side",
    "subject": "topic as a subject",
    "question": "topic as a question",
    "ban": "topic as a ban",
    "unlisted_negative": "topic in an unusual negative",
    "from_0": "at any confidence",
}
CORPUS_NAMES = {
    "ukp_sentential": "UKP Sentential",
    "ibm_evidence": "IBM Evidence",
    "ukp_aspect": "UKP ASPECT",
    "afs": "AFS",
    "argkp": "ArgKP",
    "room_for_debate": "Room for Debate",
    "cofe": "CoFE",
    "deliberationbank": "DeliberationBank",
    "valueeval23": "ValueEval",
    "xstance_de": "x-stance, German",
    "xstance_fr": "x-stance, French",
    "perspectrum_pairs": "Perspectrum",
}
TASKS = {
    "classification": "Is a sentence an argument on the topic, and on which side?",
    "similarity": "Do two arguments make the same point?",
    "map": "How well does a model folder map a labelled corpus?",
    "agreement": "How well do the annotators agree with each other?",
    "labels": "If A is labelled like B, and B like C, is A like C?",
}
PROTOCOLS = {
    "cross_topic": "tested on topics that were not trained on",
    "within_topic": "tested on new rows of the topics that were trained on",
    "learning_curve": "by the number of training topics",
    "split_half": "half of the votes scored against the other half",
    "labels": "the given labels",
    "all": "all rows",
    **{split: f"the {split} rows" for split in ("train", "dev", "test")},
}


def heading(metric: str) -> str:
    base, qualifier = _parts(metric)
    if qualifier in QUALIFIERS:
        qualifier = QUALIFIERS[qualifier]
    else:
        qualifier = re.sub(r"^from_(?=\d)", "from a confidence of ", qualifier).replace("_", " ")
    return f"{base.heading}, {qualifier}" if qualifier else base.heading


def better(metric: str) -> str | None:
    base, _ = _parts(metric)
    return base.better


def glossary(metrics: Iterable[str]) -> list[Metric]:
    bases = dict.fromkeys(base for base, _ in map(_parts, metrics))
    return [base for base in bases if base.meaning]


def which_way(metrics: Iterable[str]) -> str:
    """A sentence that says which way the metrics are better, or nothing if none has a way."""
    bases = glossary(metrics)
    names = {
        way: " and ".join(f"“{base.heading}”" for base in bases if base.better == way)
        for way in ("higher", "lower", None)
    }
    if names["higher"]:
        sentence = "Higher is better"
        if names["lower"]:
            sentence += f", but lower for {names['lower']}"
    elif names["lower"]:
        sentence = f"Lower is better for {names['lower']}"
    else:
        return ""
    if names[None]:
        sentence += f"; {names[None]} has no better way"
    return f"{sentence}."


def _parts(metric: str) -> tuple[Metric, str]:
    for name in sorted(METRICS, key=len, reverse=True):
        if metric == name or metric.startswith(f"{name}_"):
            return METRICS[name], metric[len(name) + 1 :]
    return Metric(metric.replace("_", " ").capitalize(), "", None), ""
