"""How often gold labels make A like B and B like C, but not A like C."""

from collections import defaultdict
from itertools import permutations

import pandas as pd


def transitivity(pairs: pd.DataFrame) -> dict[str, float]:
    """Cases are ordered triples whose three pairs are all labelled, as in Reimers et al."""
    cases = violations = 0
    for _, rows in pairs.groupby("topic"):
        labels: dict[str, dict[str, bool]] = defaultdict(dict)
        for one, other, similar in rows[["sentence_1", "sentence_2", "similar"]].to_numpy():
            if one != other:
                labels[one][other] = labels[other][one] = similar
        for of_middle in labels.values():
            for first, last in permutations([text for text in of_middle if of_middle[text]], 2):
                if last in labels[first]:
                    cases += 1
                    violations += not labels[first][last]
    return {"transitivity_cases": cases, "transitivity_violations": violations}
