"""Train a similarity model on each fold, and score the fold's dev and test pairs."""

from functools import cache
from pathlib import Path

import pandas as pd

from argsift.errors import InputError
from argsift_lab.corpora.pairs import pairs_to_score, some_topics
from argsift_lab.systems.similarity.bi_encoder import BiEncoder
from argsift_lab.systems.similarity.cross_encoder import CrossEncoder
from argsift_lab.systems.similarity.neighbours import blended_with_neighbours
from argsift_lab.systems.similarity.token_matcher import TokenMatcher, TokenStates
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.recipe import SimilarityTraining
from stages.folds import for_each_seed, predict_folds
from stages.script import params, run


def main(key: str, seed: int, split: Path, out: Path) -> None:
    recipe = SimilarityTraining(**params(key))
    frozen, token_states = FrozenStates(recipe), cache(lambda: TokenStates(recipe))

    def train(pairs: pd.DataFrame, seed: int) -> BiEncoder | CrossEncoder | TokenMatcher:
        if recipe.architecture == "token_matcher":
            return TokenMatcher.train(pairs, recipe, seed, token_states())
        if recipe.architecture == "cross_encoder":
            return CrossEncoder.train(pairs, recipe, seed)
        return BiEncoder.train(pairs, recipe, seed, frozen)

    def predict(fold: pd.DataFrame, seed: int) -> pd.DataFrame:
        if recipe.neighbours and fold["similar"].isna().all():
            raise InputError(
                "`neighbours` needs a corpus labelled similar or not, as only then are all pairs "
                "of a topic scored."
            )
        model = train(some_topics(fold[fold["role"] == "train"], recipe.topics, seed), seed)
        pairs = pairs_to_score(fold[fold["role"] != "train"])
        pairs["prediction"] = model.score(pairs, "Scoring")
        if recipe.neighbours:
            pairs["prediction"] = blended_with_neighbours(pairs, recipe.neighbours)
        return pairs

    predict_folds(split, (recipe, seed), for_each_seed(predict, recipe.seeds_from(seed)), out)


if __name__ == "__main__":
    run(main)
