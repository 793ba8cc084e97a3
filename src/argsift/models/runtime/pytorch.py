"""A model folder's networks in PyTorch: the base model, with the folder's weights put in."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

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


def load(folder: Path, part: Part, device: torch.device | None = None) -> Classifier | Encoder:
    """`folder` is the part's own."""
    if isinstance(part, ClassifierPart):
        return load_classifier(folder, part, device)
    assert isinstance(part, EncoderPart)
    return load_encoder(folder, part, device)


def load_classifier(
    folder: Path, part: ClassifierPart, device: torch.device | None = None
) -> Classifier:
    checkpoint = Checkpoint(
        part.base_model(folder),
        part.revision,
        part.max_tokens,
        outputs=None if part.layers else len(STANCES),
        layers=part.layers,
        device=device,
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


def load_encoder(folder: Path, part: EncoderPart, device: torch.device | None = None) -> Encoder:
    checkpoint = Checkpoint(part.base_model(folder), part.revision, part.max_tokens, device=device)
    with _reading_weights(folder, part):
        _put_in_weights(checkpoint, folder, part.files)
    return Encoder(checkpoint, part.topic_removal)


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
