"""Simulate how often a checked figure's interval holds the truth, and how wide it is.

The shipped model judges some test comments of each corpus. Collections are drawn from those with
replacement, at the corpus's own shares and at skewed ones, and samples are drawn from each.
"""

import argparse
import re
from pathlib import Path

import numpy as np
import pandas as pd

from argsift import load_model
from argsift.edits.intervals import class_shares, sample_share
from argsift.judging.judge import judge
from argsift.stances import MIXED, NONE, STANCES
from argsift.surveys.options import MapOptions
from argsift.surveys.reading import read
from argsift_lab.corpora import comment_readers

CORPORA = ("room_for_debate", "cofe", "deliberationbank")
SHARES = {"its own": None, "90/5/5": (0.9, 0.05, 0.05), "3/94/3": (0.03, 0.94, 0.03)}
# Each corpus's rows of the table: the true shares, and the sample's size.
ROWS = [("its own", 100), ("90/5/5", 100), ("3/94/3", 30)]
COLLECTION = 2000
PAGE = Path(__file__).parents[1] / "docs/edits.md"


def judged(mirror: Path, corpus: str, count: int) -> pd.DataFrame:
    """`corpus`, `truth` and `predicted`. The corpora have no label for the undecided."""
    rows = getattr(comment_readers, corpus)(mirror / corpus).query("split == 'test'")
    rows = rows.sample(min(count, len(rows)), random_state=0).reset_index(drop=True)
    options = MapOptions.model_validate(
        {"text_column": "sentence", "topic_column": "topic", "sides": "yes"}
    )
    reading, model = read(rows[["topic", "sentence"]], options), load_model()
    comments = reading.comments.assign(campaign=pd.Series(dtype="Int64"))
    sentences = reading.sentences.assign(form_text=False)
    positions = pd.concat(
        judge(
            question,
            comments[comments["topic"] == topic],
            sentences[sentences["topic"] == topic],
            model,
        ).comments
        for topic, question in reading.questions.items()
    )
    truths = rows["label"].to_numpy()[positions["row"].to_numpy(int) - 1]
    predicted = positions["position"].replace(MIXED, NONE).to_numpy()
    return pd.DataFrame({"corpus": corpus, "truth": truths, "predicted": predicted})


def made_up(accuracy: float = 0.9) -> pd.DataFrame:
    """A model that errs at random, to show what a good one would gain."""
    generator = np.random.default_rng(0)
    truths = generator.choice(len(STANCES), COLLECTION, p=[0.45, 0.4, 0.15])
    mistakes = generator.integers(1, len(STANCES), COLLECTION) * (
        generator.random(COLLECTION) > accuracy
    )
    names = np.array(STANCES)
    predicted = names[(truths + mistakes) % len(STANCES)]
    return pd.DataFrame({"corpus": "made_up", "truth": names[truths], "predicted": predicted})


def simulate(
    pool: pd.DataFrame, shares: tuple[float, ...] | None, size: int, draws: int
) -> dict[str, float]:
    generator = np.random.default_rng(0)
    truths, predictions = (
        pd.Index(STANCES).get_indexer(pool[name]) for name in ("truth", "predicted")
    )
    weights = np.ones(len(pool))
    if shares is not None:
        weights = (np.array(shares) / np.bincount(truths))[truths]
    members = generator.choice(len(pool), COLLECTION, p=weights / weights.sum())
    truths, predictions = truths[members], predictions[members]
    true_shares = np.bincount(truths, minlength=len(STANCES)) / COLLECTION
    totals, is_right = np.bincount(predictions, minlength=len(STANCES)), truths == predictions

    # The sample alone has few outcomes, so each is worked out once.
    by_count = np.array([sample_share(count, size, COLLECTION) for count in range(size + 1)])
    samples = [generator.choice(COLLECTION, size, replace=False) for _ in range(draws)]
    powered = np.array([class_shares(truths[one], predictions[one], totals) for one in samples])
    alone = by_count[[np.bincount(truths[one], minlength=len(STANCES)) for one in samples]]
    accuracies = by_count[[is_right[one].sum() for one in samples]]
    return {
        "accuracy": is_right.mean(),
        "model_error": np.abs(totals / COLLECTION - true_shares).max(),
        "coverage": _covers(powered, true_shares).mean(),
        "lowest_coverage": _covers(powered, true_shares).mean(axis=0).min(),
        "accuracy_coverage": _covers(accuracies, is_right.mean()).mean(),
        "width": _width(powered),
        "width_alone": _width(alone),
    }


def _covers(intervals: np.ndarray, truth: np.ndarray) -> np.ndarray:
    return (intervals[..., 1] <= truth) & (truth <= intervals[..., 2])


def _width(intervals: np.ndarray) -> float:
    return float((intervals[..., 2] - intervals[..., 1]).mean())


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.intervals", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder with the corpora")
    parser.add_argument("--comments", type=int, default=200, help="to judge of each corpus")
    parser.add_argument("--draws", type=int, default=1000, help="samples for each row")
    parser.add_argument("--judged", type=Path, help="a CSV file that keeps the model's answers")
    parser.add_argument("--write", action="store_true", help="put the table into docs/edits.md")
    arguments = parser.parse_args()
    if arguments.judged and arguments.judged.exists():
        pools = pd.read_csv(arguments.judged)
    else:
        pools = pd.concat(judged(arguments.mirror, name, arguments.comments) for name in CORPORA)
        if arguments.judged:
            pools.to_csv(arguments.judged, index=False)

    table = (
        "| Corpus | True shares | Model's accuracy | Model's worst share is off by | Sample "
        "| Coverage | Of the worst share | Of the accuracy | Width | Width, sample alone |\n"
        "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|\n"
    )
    for corpus, pool in pd.concat([pools, made_up()]).groupby("corpus", sort=False):
        for name, size in ROWS:
            figures = simulate(pool, SHARES[name], size, arguments.draws)
            cells = [f"{100 * figure:.1f}" for figure in figures.values()]
            row = [f"`{corpus}`", name, *cells[:2], str(size), *cells[2:]]
            table += f"| {' | '.join(row)} |\n"
    print(table, end="")
    if arguments.write:
        page = re.sub(r"\| Corpus \|.*\n(\|.*\n)*", lambda _: table, PAGE.read_text("utf-8"))
        PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
