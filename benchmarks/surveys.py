"""A wide made-up survey to plan, and how well "don't know" is found in real answers.

`python -m benchmarks.surveys MIRROR` prints the latter.
"""

import random
import sys
from pathlib import Path

import pandas as pd

import argsift
from argsift.judging.answer_kinds import answer_kinds
from argsift.surveys.placeholders import DONT_KNOW, bare_answer, reason_to_skip
from argsift_lab.corpora.point_readers import oecd_climate

SAMPLE = Path(__file__).parents[1] / "data/sample/consultations.csv"
AGREEMENT = ["Strongly agree", "Agree", "Neither agree nor disagree", "Disagree", "Don't know", ""]
BOXES = ["Bus", "Car", "Train", "Taxi", "Walking, cycling or wheeling"]
TEST_COUNTRIES = ["UK", "AU"]  # The examples were revised after a look at the US answers.


def write_survey(people: int, path: Path) -> None:
    """Write 5 columns about the person, then 11 times three closed and two open questions."""
    draw = random.Random(0)
    sentences = sorted(set(pd.read_csv(SAMPLE)["sentence"].dropna()))

    def texts() -> list[str]:
        return [" ".join(draw.sample(sentences, draw.randrange(3))) for _ in range(people)]

    columns = {
        "Response ID": [f"R{number}" for number in range(people)],
        "Timestamp": [f"2026-03-{number % 28 + 1:02} 09:00" for number in range(people)],
        "Your name": [f"Person Number{number}" for number in range(people)],
        "Email": [f"person{number}@example.com" for number in range(people)],
        "What is your age?": draw.choices(["Under 25", "25-44", "45-64", "65+"], k=people),
    }
    for block in range(1, 12):
        columns |= {
            f"Do you agree with proposal {block}?": draw.choices(AGREEMENT, k=people),
            f"{block}b. Please explain your answer": texts(),
            f"How would you rate street {block}?": draw.choices("12345", k=people),
            f"How do you get to street {block}?": [
                ", ".join(box for box in BOXES if draw.random() < 0.3) for _ in range(people)
            ],
            f"What else would you change in street {block}?": texts(),
        }
    table = pd.DataFrame(columns)
    if path.suffix == ".csv":
        table.to_csv(path, index=False)
    else:
        table.to_excel(path, index=False, engine="xlsxwriter")


def main(mirror: Path) -> None:
    answers = oecd_climate(mirror / "oecd_climate").rename(columns={"sentence": "text"})
    answers = answers[answers["document"].isin(TEST_COUNTRIES)]
    answers = answers[answers["text"].map(reason_to_skip).isna()]
    answers = answers.assign(comment=answers.index)
    coded = answers["point"].str.contains("don't know", na=False)
    kinds = {
        "argsift": answer_kinds("What should be done?", answers, argsift.load_model().encoder),
        "Bare formulas only": answers["text"].map(bare_answer),
    }
    print(f"{len(answers):,} answers, of which the survey's researchers coded {coded.sum()} so")
    for method, found in kinds.items():
        marked = found == DONT_KNOW
        print(f"| {method} | {(marked & coded).sum()} | {(marked & ~coded).sum()} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
