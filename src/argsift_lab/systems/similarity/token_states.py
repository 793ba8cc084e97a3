"""What the token matcher reads of a sentence: its states at a few layers of a frozen encoder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import torch
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from argsift.errors import InputError
from argsift.models.networks.checkpoint import Checkpoint
from argsift.models.networks.topic_removal import without_topic
from argsift_lab.training.recipe import SimilarityTraining
from argsift_lab.training.state_cache import StateCache, States, subfolder

TopicAndText = tuple[str, str]


class Sentences(NamedTuple):
    """At each matched layer, with the topic's direction taken out."""

    tokens: torch.Tensor  # sentence, layer, token, width
    present: torch.Tensor  # sentence, 1, token: false for padding
    vectors: torch.Tensor  # sentence, layer, width
    likeness: torch.Tensor  # sentence, layer: the cosine with the topic


class TokenStates:
    """Encodes each text once, for all the matchers of a job, or of all that share `folder`."""

    def __init__(self, recipe: SimilarityTraining, folder: Path | None = None) -> None:
        self.checkpoint = Checkpoint(recipe.model, recipe.revision, recipe.max_tokens)
        depth = self.checkpoint.network.config.num_hidden_layers
        self.layers = recipe.match_layers or sorted({depth // 2, depth})
        if max(self.layers) > depth:
            raise InputError(f"`match_layers` has {max(self.layers)}; {recipe.model} has {depth}.")
        self._removal = recipe.topic_removal
        settings = (self.layers, recipe.max_tokens, float(self._removal))
        self._cache: StateCache[TopicAndText] = StateCache(
            subfolder(folder, self.checkpoint, __file__, *settings)
        )

    def read(self, pairs: pd.DataFrame, progress: str | None = None) -> None:
        """Encodes a whole topic at a time, which is quicker than the few texts of each batch."""
        for topic, rows in tqdm(pairs.groupby("topic"), desc=progress, disable=not progress):
            texts = pd.unique(rows[["sentence_1", "sentence_2"]].to_numpy().ravel())
            self._cache.recall([(str(topic), str(text)) for text in texts], self._compute)

    def of(self, topics: Sequence[str], texts: Sequence[str]) -> Sentences:
        recalled = self._cache.recall(list(zip(topics, texts, strict=True)), self._compute)
        tokens, vectors, likeness = zip(*recalled, strict=True)
        padded = pad_sequence(list(tokens), batch_first=True).transpose(1, 2).contiguous().float()
        sizes = torch.tensor([len(text) for text in tokens])
        present = torch.arange(padded.size(2)) < sizes[:, None, None]
        return Sentences(padded, present, torch.stack(vectors), torch.stack(likeness))

    def _compute(self, keys: list[TopicAndText]) -> Iterator[tuple[TopicAndText, States]]:
        texts_by_topic = defaultdict(list)
        for topic, text in keys:
            texts_by_topic[topic].append(text)
        for topic, texts in texts_by_topic.items():
            of_topic, *of_texts = self.checkpoint.layer_states([topic, *texts], self.layers)
            direction = normalize(of_topic.mean(dim=0), dim=-1)
            for text, tokens in zip(texts, of_texts, strict=True):
                yield (topic, text), self._parts(tokens, direction)

    def _parts(self, tokens: torch.Tensor, topic: torch.Tensor) -> States:
        """The tokens, vector and likeness of `Sentences`, for one sentence."""
        vector = normalize(tokens.mean(dim=0), dim=-1)
        return (
            normalize(without_topic(tokens, topic, self._removal), dim=-1).half(),
            normalize(without_topic(vector, topic, self._removal), dim=-1),
            (vector * topic).sum(dim=-1),
        )
