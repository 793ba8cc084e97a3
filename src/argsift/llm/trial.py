"""Trying a language model on comments whose position is known or sure, before it is believed."""

import pandas as pd

from argsift.stances import CON, PRO

PER_SIDE = 10
SURE_FROM = 0.8
# A model errs more often on the doubtful comments that it is for than on these plain ones.
DOUBTFUL_ERRORS = 2
# Model-written. They fill up a trial where a collection has too few sure comments on a side.
EXAMPLES = {
    PRO: [
        ("Should the town ban bonfires?", "My washing reeks of smoke every weekend."),
        ("Keep the library open on Sundays", "Es ist der einzige Tag, an dem ich Zeit habe."),
        ("We should not build the bypass", "Another road through the meadows? Just what we need."),
        ("Should parking cost more?", "I drive, and it will hurt, but the buses need the money."),
        ("Close the High Street to cars", "Enfin, les enfants pourront y marcher sans danger."),
        ("Do you support a tourist tax?", "Why should residents pay to clear up after visitors?"),
    ],
    CON: [
        ("Should the town ban dogs from the beach?", "Ours swims there daily and bothers nobody."),
        ("Collect the bins every three weeks", "Brilliant. The rats will be delighted."),
        ("We should not widen the bridge", "I sit in a queue on it for an hour every morning."),
        ("Should the pool close?", "Mis hijos aprendieron a nadar allí, y no hay otra cerca."),
        ("Build flats on the car park", "We do need homes, but that site floods every winter."),
        ("Do you support a tourist tax?", "Dann fahren die Gäste eben in die Nachbarstadt."),
    ],
}


def trial_comments(comments: pd.DataFrame, most: int) -> pd.DataFrame:
    """Choose the surest of each side, so that a model that always says one thing gets half right.

    A given position counts only if its text takes a side too: "see above" shows nothing.
    """
    has_side = comments["text_position"].isin([PRO, CON])
    sure = comments[has_side & (comments["confidence"] >= SURE_FROM)]
    sure = sure.sort_values(["confidence", "digest"], ascending=False)
    parts = []
    for side, examples in EXAMPLES.items():
        own = sure[sure["position"] == side].head(min(PER_SIDE, most // 2))
        written = pd.DataFrame(examples[len(own) :], columns=["question", "text"])
        parts += [own.assign(is_own=True), written.assign(position=side, confidence=1.0)]
    trial = pd.concat(parts, ignore_index=True)
    return trial.assign(is_own=trial["is_own"].notna())


def reliability(is_right: pd.Series, confidence: pd.Series) -> float:
    """Estimate the share of doubtful comments that the model will get right.

    As many disagreements are forgiven as the local model expects to have errors of its own. One
    error and one success are added (Laplace's rule), since a short trial proves no perfection.
    """
    errors = max(0.0, (~is_right).sum() - (1 - confidence).sum())
    return round(max(0.0, 1 - DOUBTFUL_ERRORS * (errors + 1) / (len(is_right) + 2)), 3)
