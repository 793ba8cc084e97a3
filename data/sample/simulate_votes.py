"""Simulate noisy votes on the labels in pairs.csv and write them to votes.csv."""

import csv
import random
from pathlib import Path

HERE = Path(__file__).resolve().parent
SEED = 1
VOTES_PER_PAIR = 7
LABELS = ("high", "some", "no")

# The probability that a worker copies the pair's label instead of guessing.
COPY_PROBABILITY = {
    "w01": 0.95,
    "w02": 0.92,
    "w03": 0.88,
    "w04": 0.84,
    "w05": 0.80,
    "w06": 0.76,
    "w07": 0.72,
    "w08": 0.68,
    "w09": 0.65,
    "w10": 0.0,
    "w11": 0.0,
}
ALWAYS_NO = "w12"
WORKERS = (*COPY_PROBABILITY, ALWAYS_NO)


def vote(worker: str, label: str, rng: random.Random) -> str:
    """Return the worker's vote on a pair that has the given label."""
    if worker == ALWAYS_NO:
        return "no"
    if rng.random() < COPY_PROBABILITY[worker]:
        return label
    return rng.choice(LABELS)


def main() -> None:
    """Write votes.csv from pairs.csv, both beside this script."""
    rng = random.Random(SEED)
    with (HERE / "pairs.csv").open(encoding="utf-8", newline="") as source:
        pairs = list(csv.DictReader(source))
    with (HERE / "votes.csv").open("w", encoding="utf-8", newline="") as target:
        writer = csv.writer(target, lineterminator="\n")
        writer.writerow(("item", "worker", "label"))
        for pair in pairs:
            for worker in sorted(rng.sample(WORKERS, VOTES_PER_PAIR)):
                label = vote(worker, pair["label"], rng)
                writer.writerow((pair["item"], worker, label))


if __name__ == "__main__":
    main()
