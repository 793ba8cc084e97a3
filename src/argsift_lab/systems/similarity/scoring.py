"""Training the architecture that a recipe names, and scoring pairs with it."""

from functools import cached_property

import numpy as np
import pandas as pd

from argsift.errors import InputError
from argsift.models.networks.hardware import best_device
from argsift_lab.systems.core.pairs import some_topics
from argsift_lab.systems.core.resuming import states_folder
from argsift_lab.systems.similarity.bi_encoder import BiEncoder
from argsift_lab.systems.similarity.cross_encoder import CrossEncoder
from argsift_lab.systems.similarity.neighbours import blended_with_neighbours
from argsift_lab.systems.similarity.token_matcher import TokenMatcher
from argsift_lab.systems.similarity.token_states import TokenStates
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.recipe import SimilarityTraining


class PairScorer:
    """Keeps the frozen states that all the folds of a job share."""

    def __init__(self, recipe: SimilarityTraining) -> None:
        self.recipe = recipe
        self._frozen = FrozenStates(recipe, states_folder())
        self._int8_scores = None
        if recipe.score_in_int8 and best_device().type == "cpu":
            # Imported only here, since a stage that has loaded ONNX Runtime is recorded as int8.
            from argsift_lab.systems.similarity.int8_scoring import int8_scores

            self._int8_scores = int8_scores

    def predict(self, training: pd.DataFrame, rows: pd.DataFrame, seed: int) -> np.ndarray:
        neighbours = self.recipe.neighbours
        if neighbours and training["similar"].isna().all():
            raise InputError(
                "`neighbours` needs a corpus labelled similar or not, as only then are all pairs "
                "of a topic scored."
            )
        model = self._train(some_topics(training, self.recipe.topics, seed), seed)
        if self._int8_scores and isinstance(model, CrossEncoder):
            scores = self._int8_scores(model, training, rows)
        else:
            scores = model.score(rows, "Scoring")
        if neighbours:
            return blended_with_neighbours(rows.assign(prediction=scores), neighbours).to_numpy()
        return scores

    def _train(self, pairs: pd.DataFrame, seed: int) -> BiEncoder | CrossEncoder | TokenMatcher:
        if self.recipe.architecture == "token_matcher":
            return TokenMatcher.train(pairs, self.recipe, seed, self._token_states)
        if self.recipe.architecture == "cross_encoder":
            return CrossEncoder.train(pairs, self.recipe, seed)
        return BiEncoder.train(pairs, self.recipe, seed, self._frozen)

    @cached_property
    def _token_states(self) -> TokenStates:
        return TokenStates(self.recipe, states_folder())
