"""Finding campaigns among generated letters: `python -m benchmarks.campaigns`."""

import random
import time
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from argsift.grouping.campaigns import find_campaigns
from argsift.surveys.options import MapOptions
from argsift.surveys.reading import read

GREETINGS = ["", "Dear Sir or Madam,\n", "To whom it may concern:\n", "Dear councillors,\n"]
CLOSINGS = ["", "\nThank you for your time and for considering my views.", "\nYours faithfully"]
WORDS_CHANGED = [0, 0, 0.02, 0.05]
SEEDS = range(20, 25)  # the settings were chosen on others


def sample_sentences() -> list[str]:
    """Model-written sentences, on many topics."""
    rows = pd.read_csv(Path(__file__).parents[1] / "data/sample/consultations.csv")
    return sorted(set(rows["sentence"].dropna()))


def edited_letters(
    sentences: list[str], letters: int, copies: int, others: int, seed: int
) -> pd.DataFrame:
    """`text`, and the `letter` that it copies. A comment of the writer's own has none.

    A copy may lose a sentence, have words changed, and gain up to three sentences of its own.
    """
    draw = random.Random(seed)
    unused = iter(draw.sample(sentences, len(sentences)))

    def take(fewest: int, most: int) -> list[str]:
        return [next(unused) for _ in range(draw.randint(fewest, most))]

    def posted(body: list[str]) -> str:
        return draw.choice(GREETINGS) + " ".join(body) + draw.choice(CLOSINGS)

    originals = [take(3, 10) for _ in range(letters)]
    rows: list[tuple[str, int | None]] = [(posted(take(1, 4)), None) for _ in range(others)]
    for copy in range(copies):
        # Each letter has five copies, and the rest go mostly to the first few.
        letter = copy % letters if copy < 5 * letters else int(letters * draw.random() ** 3)
        body = list(originals[letter])
        if draw.random() < 0.3:
            del body[draw.randrange(len(body))]
        share = draw.choice(WORDS_CHANGED)
        body = [_reworded(sentence, share, draw) for sentence in body]
        place = draw.randint(0, len(body))
        body[place:place] = take(0, 3)
        rows.append((posted(body), letter))
    draw.shuffle(rows)
    return pd.DataFrame(rows, columns=["text", "letter"])


def scores(letters: pd.Series, campaigns: pd.Series) -> dict[str, float]:
    """For the ARI, a comment in no campaign stands alone."""
    alone = pd.Series(-1 - letters.index, letters.index)
    return {
        "ARI": adjusted_rand_score(letters.fillna(alone), campaigns.fillna(alone)),
        "Copies found": campaigns[letters.notna()].notna().mean(),
        "Own comments taken for copies": campaigns[letters.isna()].notna().mean(),
    }


def _reworded(sentence: str, share: float, draw: random.Random) -> str:
    return " ".join(
        f"word{draw.randrange(10**6)}" if draw.random() < share else word
        for word in sentence.split()
    )


def _found(texts: pd.Series) -> tuple[pd.Series, float]:
    reading = read(texts.to_frame(), MapOptions(topic="the proposal"))
    start = time.process_time()
    found = find_campaigns(reading.comments, reading.sentences)
    return found.campaign, time.process_time() - start


def main() -> None:
    figures = []
    for seed in SEEDS:
        rows = edited_letters(sample_sentences(), letters=20, copies=600, others=400, seed=seed)
        same_text = rows.groupby("text").ngroup().where(rows["text"].duplicated(keep=False))
        figures.append(scores(rows["letter"], _found(rows["text"])[0]) | {"Method": "argsift"})
        figures.append(scores(rows["letter"], same_text) | {"Method": "Identical text"})
    print(pd.DataFrame(figures).groupby("Method").mean().round(3).to_string())

    words = " ".join(sample_sentences()).split()
    draw = random.Random(0)
    made_up = [" ".join(draw.choices(words, k=14)) + "." for _ in range(100_000)]
    for comments in (2_000, 20_000):
        rows = edited_letters(made_up, comments // 100, comments // 2, comments // 2, seed=0)
        print(f"{comments:,} comments: {_found(rows['text'])[1]:.1f} CPU-seconds")


if __name__ == "__main__":
    main()
