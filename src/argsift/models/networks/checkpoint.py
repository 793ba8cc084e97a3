"""A Hugging Face network with its tokenizer, run on batches of similar length."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from tqdm import tqdm

from argsift.errors import InputError
from argsift.models.networks.deberta import skip_unreachable_positions
from argsift.models.networks.hardware import best_device, mixed_precision

Tokens = dict[str, list[int]]
TOKENS_A_BATCH = 768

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
    ) -> None:
        """Load a hub model or folder, or its lowest `layers`: bare, or with a head of `outputs`."""
        self.max_tokens = max_tokens
        self.device = best_device()
        loader: Any = transformers.AutoModel
        head: dict[str, Any] = {}
        try:
            config = transformers.AutoConfig.from_pretrained(name, revision=revision)
            if layers and layers > config.num_hidden_layers:
                raise InputError(
                    f"`layers` is {layers}, but {name} has {config.num_hidden_layers}."
                )
            if layers:
                config.num_hidden_layers = layers
            if outputs is not None:
                loader = transformers.AutoModelForSequenceClassification
                head = {"ignore_mismatched_sizes": True}
                if config.num_labels != outputs:
                    config.num_labels = outputs
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                name, revision=revision
            )
            self.network: Any = loader.from_pretrained(
                name, revision=revision, config=config, dtype=torch.float32, **head
            )
        except InputError:
            raise
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(
                f"Cannot load the model {name}. It must be a model folder, or a name on "
                "huggingface.co, which needs a network connection the first time. "
                f"({str(error).splitlines()[0]})"
            ) from error
        skip_unreachable_positions(self.network)
        self.network.to(self.device).eval()

    def save_adapter(self, folder: Path) -> None:
        # A set would be written in an order that changes from run to run.
        config = self.network.peft_config["default"]
        config.target_modules = sorted(config.target_modules)
        self.network.save_pretrained(folder, save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)

    def merge_adapter(self, folder: Path) -> None:
        from peft import PeftModel

        try:
            self.network = PeftModel.from_pretrained(self.network, folder).merge_and_unload()
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise InputError(f"The adapter in {folder} is damaged: {error}") from error

    def tokenize(self, *segments: Sequence[str]) -> list[Tokens]:
        """One text an input, or two; cut to the window and not padded."""
        if not len(segments[0]):
            return []
        encoded = self.tokenizer(*map(list, segments), truncation=True, max_length=self.max_tokens)
        return [dict(zip(encoded, row, strict=True)) for row in zip(*encoded.values(), strict=True)]

    def overflows(self, *segments: Sequence[str]) -> np.ndarray:
        """Which inputs `tokenize` cuts."""
        if not len(segments[0]):
            return np.zeros(0, dtype=bool)
        encoded = self.tokenizer(
            *map(list, segments), truncation=True, max_length=self.max_tokens + 1
        )
        return np.array([len(ids) > self.max_tokens for ids in encoded["input_ids"]])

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
        """Each text's last hidden states, a row a token."""
        with mixed_precision(self.device):
            states = self.network(**self.padded(batch)).last_hidden_state.float().cpu().numpy()
        return [text[:size] for text, size in zip(states, lengths(batch), strict=True)]

    @torch.no_grad()
    def layer_states(self, texts: Sequence[str], layers: Sequence[int]) -> list[torch.Tensor]:
        """For each text, its states by token, layer and width. Layer 0 is the embeddings."""
        inputs = self.tokenize(texts)
        sizes = lengths(inputs)
        found: dict[int, torch.Tensor] = {}
        for batch in _batches_of_similar_length(sizes):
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
    forward: Callable[[Sequence[Tokens]], torch.Tensor],
    inputs: Sequence[Tokens],
    progress: str | None = None,
) -> torch.Tensor:
    """`forward` over all inputs, in their order, computed with little padding."""
    batches = list(_batches_of_similar_length(lengths(inputs)))
    outputs = []
    with tqdm(total=len(inputs), desc=progress, disable=not progress, mininterval=1) as bar:
        for batch in batches:
            outputs.append(forward([inputs[index] for index in batch]))
            bar.update(len(batch))
    return torch.cat(outputs)[np.argsort(np.concatenate(batches))]


def _batches_of_similar_length(sizes: np.ndarray) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in np.argsort(-sizes, kind="stable"):
        if batch and (len(batch) + 1) * sizes[batch[0]] > TOKENS_A_BATCH:
            yield batch
            batch = []
        batch.append(int(index))
    yield batch
