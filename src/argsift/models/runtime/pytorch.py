"""A model folder's networks in PyTorch: the base model, with the folder's weights put in."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from argsift.errors import InputError
from argsift.models.loading.checks import UNREADABLE
from argsift.models.manifest import ClassifierPart, EncoderPart, Part
from argsift.models.networks.checkpoint import Checkpoint
from argsift.models.networks.classifier import Classifier, LinearHead
from argsift.models.networks.encoder import Encoder
from argsift.models.networks.files import ADAPTER, LINEAR_HEAD, TUNED
from argsift.models.networks.layers import skip_unread_tokens
from argsift.stances import STANCES

CPU = torch.device("cpu")


def load(
    folder: Path, part: Part, device: torch.device | None = None, to_convert: bool = False
) -> Classifier | Encoder:
    """Loads the part that is in `folder`. One that is `to_convert` takes less memory."""
    if isinstance(part, ClassifierPart):
        return load_classifier(folder, part, device, to_convert)
    assert isinstance(part, EncoderPart)
    checkpoint = _base_model(folder, part, to_convert, device=device)
    with _reading_weights(folder, part):
        _put_in_weights(checkpoint, folder, part.files)
    return Encoder(checkpoint, part.topic_removal)


def load_classifier(
    folder: Path, part: ClassifierPart, device: torch.device | None = None, to_convert: bool = False
) -> Classifier:
    outputs = None if part.layers else len(STANCES)
    checkpoint = _base_model(
        folder, part, to_convert, outputs=outputs, layers=part.layers, device=device
    )
    classifier = Classifier.of_stances(checkpoint, part.hypothesis, part.sentence_first)
    with _reading_weights(folder, part):
        _put_in_weights(checkpoint, folder, part.files)
        if part.layers:
            head = load_file(folder / LINEAR_HEAD, device=str(checkpoint.device))
            classifier.linear_head = LinearHead(*(head[name] for name in LinearHead._fields))
            if len(head["centre"]) != 2 * checkpoint.network.config.hidden_size:
                raise ValueError("the linear head has another width")
        else:
            skip_unread_tokens(checkpoint.network)
    return classifier


def _base_model(folder: Path, part: Part, to_convert: bool, **options: Any) -> Checkpoint:
    """A conversion's word table is in fp16, so one that is stored so is not widened first."""
    dtype = "auto" if to_convert else torch.float32
    name = part.base_model(folder)
    checkpoint = Checkpoint(name, part.revision, part.max_tokens, dtype=dtype, **options)
    words = checkpoint.network.get_input_embeddings()
    if words.weight.dtype != torch.float16:
        checkpoint.network.float()
        return checkpoint
    table, words.weight = words.weight, None
    checkpoint.network.float()
    words.weight = table
    words.register_forward_hook(lambda _module, _ids, rows: rows.float())
    return checkpoint


def _put_in_weights(checkpoint: Checkpoint, folder: Path, files: Collection[str]) -> None:
    """PyTorch and PEFT both pass over names that do not match, so those are checked here."""
    still_random = set(checkpoint.new_weights)
    if TUNED in files:
        tuned = load_file(folder / TUNED)
        _refuse("has no place for", set(tuned) - set(checkpoint.network.state_dict()))
        checkpoint.network.load_state_dict(tuned, strict=False)
        still_random -= set(tuned)
    if ADAPTER in files:
        still_random -= _merge_adapter(checkpoint, folder)
    _refuse("is left without", still_random)


def _merge_adapter(checkpoint: Checkpoint, folder: Path) -> set[str]:
    """Returns the names of the adapter's weights, among which is any head that it replaces."""
    from peft import PeftModel, get_peft_model_state_dict

    with warnings.catch_warnings(action="ignore"):
        adapted = PeftModel.from_pretrained(checkpoint.network, folder, torch_device="cpu")
    expected = set(get_peft_model_state_dict(adapted, save_embedding_layers=False))
    found = set(load_file(folder / ADAPTER))
    _refuse("has no place for", found - expected)
    _refuse("is left without", expected - found)
    checkpoint.network = adapted.merge_and_unload()
    return {name.removeprefix("base_model.model.") for name in found}


def _refuse(problem: str, names: set[str]) -> None:
    if names:
        raise ValueError(f"the network {problem} {len(names)} weights, such as {min(names)}")


@contextmanager
def _reading_weights(folder: Path, part: Part) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        first_line = str(error).strip().partition("\n")[0]
        raise InputError(
            f"The weights in {folder} are damaged, or were not trained as the {folder.name} part "
            f"of {part.model}. Copy or export the model folder again. ({first_line})"
        ) from error
