"""Simulate how often a checked figure's interval holds the truth, and how wide it is."""

import argparse
import re
from itertools import product
from pathlib import Path

import numpy as np

from argsift.edits.intervals import class_shares, sample_share

SIZES = [(60, 20), (60, 55), (110, 100), (300, 100), (2000, 20), (2000, 100)]  # comments, sample
SHARES = (0.02, 0.05, 0.2, 0.5, 0.9)
ACCURACIES = (0.5, 0.7, 0.9, 0.98)  # of a simulated model that errs at random
PAGE = Path(__file__).parents[1] / "docs/edits.md"


def simulate(population: int, size: int, share: float, accuracy: float, draws: int) -> list[float]:
    """Return the coverage of one position's share, the mean width, and that of the sample alone."""
    generator = np.random.default_rng(0)
    truths = (generator.random(population) < share).astype(int)
    predictions = np.where(generator.random(population) < accuracy, truths, 1 - truths)
    totals = np.bincount(predictions, minlength=2)
    # A sample is told by how many it has of each pair of truth and prediction.
    pairs = np.bincount(2 * truths + predictions, minlength=4)
    drawn = generator.multivariate_hypergeometric(pairs, size, draws)
    outcomes, times = np.unique(drawn, axis=0, return_counts=True)
    figures = []
    for counts in outcomes:
        sample = np.repeat(np.arange(4), counts)
        _, low, high = class_shares(sample // 2, sample % 2, totals)[1]
        alone = sample_share(int(counts[2:].sum()), size, population)
        covers = low - 1e-9 <= truths.mean() <= high + 1e-9
        figures.append([covers, high - low, alone.high - alone.low])
    return np.average(figures, axis=0, weights=times).tolist()


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.intervals", description=__doc__)
    parser.add_argument("--draws", type=int, default=2000, help="samples from each collection")
    parser.add_argument("--write", action="store_true", help="put the table into docs/edits.md")
    arguments = parser.parse_args()
    table = (
        "| Comments | Sample | Mean coverage | Lowest coverage | Width | Width, sample alone |\n"
        "|--:|--:|--:|--:|--:|--:|\n"
    )
    for population, size in SIZES:
        cases = product(SHARES, ACCURACIES)
        figures = np.array([simulate(population, size, *case, arguments.draws) for case in cases])
        coverage, width, width_alone = figures.mean(axis=0)
        cells = [f"{100 * one:.1f}" for one in (coverage, figures[:, 0].min(), width, width_alone)]
        table += f"| {population:,} | {size} | {' | '.join(cells)} |\n"
    print(table, end="")
    if arguments.write:
        old = PAGE.read_text("utf-8")
        PAGE.write_text(re.sub(r"\| Comments \|.*\n(\|.*\n)*", lambda _: table, old), "utf-8")


if __name__ == "__main__":
    main()
