"""Any encoder as a learner of argument or not.

Not the stance classifier: with pro and con merged, that starts at two to one for an argument,
and a short run on balanced rows can end without ever saying no.
"""

from functools import partial

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import cross_entropy

from argsift.models.networks.checkpoint import Checkpoint, Tokens, by_length, lengths
from argsift.models.networks.layers import skip_unread_tokens
from argsift_lab.study.options import StudyRecipe
from argsift_lab.study.transfer import Learner
from argsift_lab.training.frozen import Forward, FrozenStates
from argsift_lab.training.loop import fit, open_for_training, sorted_batches
from argsift_lab.training.probe import probed


def fine_tuning(recipe: StudyRecipe) -> Learner:
    frozen = FrozenStates(recipe)

    def learn(train: pd.DataFrame, sentences: list[str], rate: float, seed: int) -> np.ndarray:
        if recipe.max_rows_a_source:
            train = train.groupby(["corpus", "argument"]).head(recipe.max_rows_a_source // 2)
        # An NLI head has three outputs, and is kept only if that many are asked for.
        outputs = None if recipe.layers else 3 if recipe.hypothesis else 2
        checkpoint = open_for_training(recipe, seed, outputs)

        def tokenize(texts: list[str]) -> list[Tokens]:
            hypotheses = [[recipe.hypothesis] * len(texts)] if recipe.hypothesis else []
            return checkpoint.tokenize(texts, *hypotheses)

        inputs = tokenize(list(train["sentence"]))
        labels = torch.tensor(train["argument"].to_numpy(np.int64), device=checkpoint.device)
        if recipe.layers:
            loss_of_all = partial(cross_entropy, target=labels)
            logits = probed(
                checkpoint, frozen, inputs, loss_of_all, 2, will_be_tuned=recipe.epochs > 0
            )
        else:
            logits = _own_head(checkpoint, frozen)

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            return cross_entropy(logits([inputs[row] for row in batch]), labels[batch])

        batches = sorted_batches(lengths(inputs), recipe.batch_size)
        fit(checkpoint, batches, loss_of, recipe.model_copy(update={"learning_rate": rate}), seed)
        with torch.inference_mode():
            return by_length(logits, tokenize(sentences)).softmax(dim=1)[:, 1].cpu().numpy()

    return learn


def _own_head(checkpoint: Checkpoint, frozen: FrozenStates) -> Forward:
    skip_unread_tokens(checkpoint.network)
    all_logits = frozen.reused_in(checkpoint, checkpoint.logits)
    named = {name.lower(): place for place, name in checkpoint.network.config.id2label.items()}
    no_and_yes = [named.get("neutral", 0), named.get("entailment", 1)]
    return lambda batch: all_logits(batch)[:, no_and_yes]
