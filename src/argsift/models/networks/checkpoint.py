"""A Hugging Face network with its tokenizer, run on batches of similar length."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
import transformers
from tqdm import tqdm

from argsift.models.loading import checks, hub
from argsift.models.networks.deberta import skip_unreachable_positions
from argsift.models.networks.hardware import best_device, mixed_precision
from argsift.models.networks.inputs import LONGEST_INPUT

Tokens = dict[str, list[int]]
Forward = Callable[[Sequence[Tokens]], torch.Tensor]
TOKENS_PER_BATCH = 768

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Checkpoint:
    def __init__(
        self,
        name: str,
        revision: str | None,
        max_tokens: int,
        *,
        outputs: int | None = None,
        layers: int | None = None,
        device: torch.device | None = None,
        dtype: torch.dtype | str = torch.float32,
    ) -> None:
        """Load a hub model or folder, or its lowest `layers`: bare, or with a head of `outputs`."""
        self.name, self.max_tokens = name, max_tokens
        self.device = device or best_device()
        self.folder = folder = hub.locate(name, revision)
        with checks.reading_model(name, folder):
            config = transformers.AutoConfig.from_pretrained(folder)
            checks.check_layers(name, layers, config.num_hidden_layers)
            if layers:
                config.num_hidden_layers = layers
            loader: Any = transformers.AutoModel
            if outputs is not None:
                loader = transformers.AutoModelForSequenceClassification
                if config.num_labels != outputs:
                    config.num_labels = outputs
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder)
            checks.check_vocabulary(name, folder, self.tokenizer.vocab_size, config.vocab_size)
            network, report = loader.from_pretrained(
                folder,
                config=config,
                dtype=dtype,
                ignore_mismatched_sizes=True,
                output_loading_info=True,
            )
        random = {*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])}
        checks.check_weights(name, folder, random & _body_weights(network))
        # The parts of the head that the base model lacks. A bare network's pooler is never read.
        self.new_weights = random if outputs else set()
        positions = _positions(network)
        checks.check_max_tokens(name, max_tokens, positions)
        self.longest_input = max(max_tokens, min(LONGEST_INPUT, positions or LONGEST_INPUT))
        skip_unreachable_positions(network)
        self.network: Any = network.to(self.device).eval()

    def tokenize(
        self, *segments: Sequence[str], max_tokens: int | None = None, cut: str = "longest_first"
    ) -> list[Tokens]:
        """Inputs of one text each, or two. They are cut to `max_tokens`, and not padded."""
        if not len(segments[0]):
            return []
        encoded = self.tokenizer(
            *map(list, segments), truncation=cut, max_length=max_tokens or self.max_tokens
        )
        return [dict(zip(encoded, row, strict=True)) for row in zip(*encoded.values(), strict=True)]

    def count_tokens(self, text: str) -> int:
        return len(self.tokenizer(text, add_special_tokens=False)["input_ids"])

    def logits(self, batch: Sequence[Tokens]) -> torch.Tensor:
        with mixed_precision(self.device):
            return self.network(**self.padded(batch)).logits.float()

    def mean_states(self, batch: Sequence[Tokens]) -> torch.Tensor:
        """The mean of each text's last hidden states, at unit length."""
        inputs = self.padded(batch)
        with mixed_precision(self.device):
            states = self.network(**inputs).last_hidden_state.float()
        summed = (states * inputs["attention_mask"].unsqueeze(-1)).sum(dim=1)
        return torch.nn.functional.normalize(summed, dim=-1)

    def segment_means(self, batch: Sequence[Tokens]) -> torch.Tensor:
        """The mean states of each input's two texts, side by side. A missing text gives zeros."""
        inputs = self.padded(batch)
        with mixed_precision(self.device):
            states = self.network(**inputs).last_hidden_state.float()
        ends = (inputs["input_ids"] == (self.tokenizer.sep_token_id or -1)).long()
        is_second = ends.cumsum(dim=1) > ends
        masks = torch.stack([~is_second, is_second], dim=1) * inputs["attention_mask"].unsqueeze(1)
        return (masks.float() @ states / masks.sum(dim=2, keepdim=True).clamp(min=1)).flatten(1)

    @torch.inference_mode()
    def token_states(self, batch: Sequence[Tokens]) -> list[np.ndarray]:
        """Each text's last hidden states, one row per token."""
        with mixed_precision(self.device):
            states = self.network(**self.padded(batch)).last_hidden_state.float().cpu().numpy()
        return [text[:size] for text, size in zip(states, lengths(batch), strict=True)]

    @torch.no_grad()
    def layer_states(self, texts: Sequence[str], layers: Sequence[int]) -> list[torch.Tensor]:
        """For each text, its states by token, layer and width. Layer 0 is the embeddings."""
        inputs = self.tokenize(texts)
        sizes = lengths(inputs)
        found: dict[int, torch.Tensor] = {}
        for batch in batches_of_similar_length(sizes):
            padded = self.padded([inputs[index] for index in batch])
            with mixed_precision(self.device):
                every = self.network(**padded, output_hidden_states=True).hidden_states
            states = torch.stack([every[layer] for layer in layers], dim=2).float().cpu()
            found |= {
                index: text[: sizes[index]] for index, text in zip(batch, states, strict=True)
            }
        return [found[index] for index in range(len(inputs))]

    def padded(self, batch: Sequence[Tokens]) -> Any:
        return self.tokenizer.pad(list(batch), return_tensors="pt").to(self.device)


def lengths(inputs: Sequence[Tokens]) -> np.ndarray:
    return np.array([len(tokens["input_ids"]) for tokens in inputs])


def by_length(
    forward: Forward, inputs: Sequence[Tokens], progress: str | None = None
) -> torch.Tensor:
    """`forward` over all inputs, in their order, computed with little padding."""
    batches = list(batches_of_similar_length(lengths(inputs)))
    outputs = []
    with tqdm(total=len(inputs), desc=progress, disable=not progress, mininterval=1) as bar:
        for batch in batches:
            outputs.append(forward([inputs[index] for index in batch]))
            bar.update(len(batch))
    return torch.cat(outputs)[np.argsort(np.concatenate(batches))]


def batches_of_similar_length(sizes: np.ndarray) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in np.argsort(-sizes, kind="stable"):
        if batch and (len(batch) + 1) * sizes[batch[0]] > TOKENS_PER_BATCH:
            yield batch
            batch = []
        batch.append(int(index))
    yield batch


def _body_weights(network: Any) -> set[str]:
    """The names of all weights but the head's and the pooler's, which a base model may lack."""
    prefix = "" if network.base_model is network else f"{network.base_model_prefix}."
    names = network.base_model.state_dict()
    return {prefix + name for name in names if not name.startswith("pooler.")}


def _positions(network: Any) -> int | None:
    """How many tokens the network can read. None if it knows only their distances."""
    embeddings = getattr(network.base_model, "embeddings", None)
    table = getattr(embeddings, "position_embeddings", None)
    if isinstance(table, torch.nn.Embedding):
        # RoBERTa and MPNet number positions from after the padding's index.
        return table.num_embeddings - (0 if table.padding_idx is None else table.padding_idx + 1)
    if getattr(network.config, "relative_attention", False):
        return None
    return getattr(network.config, "max_position_embeddings", None)
