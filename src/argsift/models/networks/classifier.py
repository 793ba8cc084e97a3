"""A transformer that reads a sentence, with or without its topic, and names its class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import torch

from argsift.models.networks.checkpoint import Checkpoint, Forward, Tokens, by_length, lengths
from argsift.models.networks.inputs import input_length, with_topic
from argsift.stances import CON, NONE, PRO, STANCES

NLI_LABELS = {PRO: "entailment", CON: "contradiction", NONE: "neutral"}


class LinearHead(NamedTuple):
    """From the mean states of an input's two texts, standardised, to logits."""

    centre: torch.Tensor
    scale: torch.Tensor
    weights: torch.Tensor
    bias: torch.Tensor

    def __call__(self, means: torch.Tensor) -> torch.Tensor:
        return (means.to(self.centre.device) - self.centre) / self.scale @ self.weights + self.bias


@dataclass
class Classifier:
    checkpoint: Checkpoint
    hypothesis: str | None  # the text beside the sentence, in which `{topic}` is replaced
    sentence_first: bool
    outputs: list[int]  # for each class, the output of the head that stands for it
    linear_head: LinearHead | None = None  # in place of the network's own head
    # A quicker way to the same outputs of the network, which training may provide.
    shortcut: Forward | None = None

    @classmethod
    def of_stances(
        cls, checkpoint: Checkpoint, hypothesis: str | None, sentence_first: bool | None = None
    ) -> Self:
        """An NLI head keeps its meanings, and its premise first. Else the topic comes first."""
        named = output_by_label(checkpoint)
        is_nli = set(named) == set(NLI_LABELS.values())
        outputs = [named[NLI_LABELS[stance]] for stance in STANCES] if is_nli else [0, 1, 2]
        return cls(
            checkpoint, hypothesis, is_nli if sentence_first is None else sentence_first, outputs
        )

    def probabilities(
        self, topics: Sequence[str], sentences: Sequence[str], progress: str | None = None
    ) -> np.ndarray:
        """One row per sentence, and one column per class."""
        if not len(sentences):
            return np.zeros((0, len(self.outputs)), dtype=np.float32)
        with torch.inference_mode():
            inputs = self.tokenize(topics, sentences)
            return by_length(self.log_probabilities, inputs, progress).exp().cpu().numpy()

    def judge(
        self, pairs: Sequence[tuple[str, str]], progress: str | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Returns the probabilities for each topic and sentence, and which sentences were cut."""
        topics, sentences = zip(*pairs, strict=True)
        usual, longer = (lengths(self.tokenize(topics, sentences, spare)) for spare in (0, 1))
        return self.probabilities(topics, sentences, progress), longer > usual

    def log_probabilities(self, batch: Sequence[Tokens]) -> torch.Tensor:
        if self.linear_head is None:
            return self.log_softmax((self.shortcut or self.checkpoint.logits)(batch))
        means = (self.shortcut or self.checkpoint.segment_means)(batch)
        return self.log_softmax(self.linear_head(means))

    def log_softmax(self, logits: torch.Tensor) -> torch.Tensor:
        return logits[:, self.outputs].log_softmax(dim=1)

    def tokenize(
        self, topics: Sequence[str], sentences: Sequence[str], spare_tokens: int = 0
    ) -> list[Tokens]:
        """Only the sentence is ever cut."""
        checkpoint = self.checkpoint
        if self.hypothesis is None:
            return checkpoint.tokenize(sentences, max_tokens=checkpoint.max_tokens + spare_tokens)
        rows_by_hypothesis = defaultdict(list)
        for row, topic in enumerate(topics):
            rows_by_hypothesis[with_topic(self.hypothesis, topic)].append(row)
        inputs: dict[int, Tokens] = {}
        for hypothesis, rows in rows_by_hypothesis.items():
            length = spare_tokens + input_length(
                checkpoint.count_tokens(hypothesis),
                checkpoint.tokenizer.num_special_tokens_to_add(pair=True),
                checkpoint.max_tokens,
                checkpoint.longest_input,
            )
            texts, beside = [sentences[row] for row in rows], [hypothesis] * len(rows)
            if self.sentence_first:
                tokens = checkpoint.tokenize(texts, beside, max_tokens=length, cut="only_first")
            else:
                tokens = checkpoint.tokenize(beside, texts, max_tokens=length, cut="only_second")
            inputs.update(zip(rows, tokens, strict=True))
        return [inputs[row] for row in range(len(sentences))]


def output_by_label(checkpoint: Checkpoint) -> dict[str, int]:
    return {label.lower(): output for output, label in checkpoint.network.config.id2label.items()}
