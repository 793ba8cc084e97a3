"""A transformer that reads a sentence, with or without its topic, and names its stance."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import torch

from argsift.models.networks.checkpoint import Checkpoint, Tokens, by_length, lengths
from argsift.stances import CON, NONE, PRO, STANCES
from argsift.tables import EXTRA
from argsift_lab.training.frozen import Forward, FrozenStates
from argsift_lab.training.loop import fit, open_for_training, sorted_batches
from argsift_lab.training.loss import accepted_stances, stance_loss
from argsift_lab.training.probe import probed
from argsift_lab.training.recipe import ClassifierRecipe, Probed

NLI_NAMES = {PRO: "entailment", CON: "contradiction", NONE: "neutral"}


@dataclass
class StanceClassifier:
    checkpoint: Checkpoint
    hypothesis: str | None
    _forward: Forward | None = None

    @classmethod
    def train(
        cls,
        rows: pd.DataFrame,
        recipe: ClassifierRecipe,
        seed: int,
        frozen: FrozenStates | None = None,
    ) -> Self:
        """Learn from `topic`, `sentence` and `label`. `argument` accepts either side."""
        if recipe.max_rows_a_label:
            rows = rows.sample(frac=1, random_state=seed, ignore_index=True)
            # Extra rows have a limit of their own.
            own = rows[rows["split"] != EXTRA] if "split" in rows else rows
            rows = rows.drop(own.index[own.groupby("label").cumcount() >= recipe.max_rows_a_label])
        has_probe = isinstance(recipe, Probed) and recipe.layers is not None
        checkpoint = open_for_training(recipe, seed, None if has_probe else len(STANCES))
        model, frozen = cls(checkpoint, recipe.hypothesis), frozen or FrozenStates(recipe)
        inputs = model._tokenize(list(rows["topic"]), list(rows["sentence"]))
        accepted = accepted_stances(rows["label"], model.checkpoint.device)

        def loss_of_all(logits: torch.Tensor) -> torch.Tensor:
            return stance_loss(model._as_stances(logits), accepted)

        model._forward = (
            probed(
                checkpoint,
                frozen,
                inputs,
                loss_of_all,
                len(STANCES),
                will_be_tuned=recipe.epochs > 0,
            )
            if has_probe
            else frozen.reused_in(checkpoint, checkpoint.logits)
        )

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            scores = model._log_probabilities([inputs[row] for row in batch])
            return stance_loss(scores, accepted[batch])

        batches = sorted_batches(lengths(inputs), recipe.batch_size)
        fit(model.checkpoint, batches, loss_of, recipe, seed)
        return model

    @classmethod
    def from_adapter(cls, folder: Path, recipe: ClassifierRecipe) -> Self:
        checkpoint = Checkpoint(
            recipe.model, recipe.revision, recipe.max_tokens, outputs=len(STANCES)
        )
        checkpoint.merge_adapter(folder)
        return cls(checkpoint, recipe.hypothesis)

    def probabilities(
        self, topics: Sequence[str], sentences: Sequence[str], progress: str | None = None
    ) -> np.ndarray:
        """A row a sentence, a column for each of `STANCES`."""
        if not len(sentences):
            return np.zeros((0, len(STANCES)), dtype=np.float32)
        with torch.inference_mode():
            inputs = self._tokenize(topics, sentences)
            return by_length(self._log_probabilities, inputs, progress).exp().cpu().numpy()

    def overflows(self, topics: Sequence[str], sentences: Sequence[str]) -> np.ndarray:
        return self.checkpoint.overflows(*self._segments(topics, sentences))

    def _tokenize(self, topics: Sequence[str], sentences: Sequence[str]) -> list[Tokens]:
        return self.checkpoint.tokenize(*self._segments(topics, sentences))

    def _segments(self, topics: Sequence[str], sentences: Sequence[str]) -> list[Sequence[str]]:
        if self.hypothesis is None:
            return [sentences]
        hypotheses = [self.hypothesis.replace("{topic}", topic) for topic in topics]
        # NLI models expect the premise first; Reimers et al. put the topic first.
        return [sentences, hypotheses] if self._nli_outputs() else [hypotheses, sentences]

    def _log_probabilities(self, batch: Sequence[Tokens]) -> torch.Tensor:
        return self._as_stances((self._forward or self.checkpoint.logits)(batch))

    def _as_stances(self, logits: torch.Tensor) -> torch.Tensor:
        return logits[:, self._nli_outputs() or slice(None)].log_softmax(dim=1)

    def _nli_outputs(self) -> list[int]:
        """Where an NLI head has pro, con and none; empty for any other head."""
        labels = self.checkpoint.network.config.id2label
        outputs = {name.lower(): output for output, name in labels.items()}
        if set(outputs) != set(NLI_NAMES.values()):
            return []
        return [outputs[NLI_NAMES[stance]] for stance in STANCES]
