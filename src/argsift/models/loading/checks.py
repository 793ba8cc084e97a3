"""Refusing a model that would load, and then give nonsense or crash."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from pickle import UnpicklingError

from safetensors import SafetensorError

from argsift.errors import InputError

UNREADABLE = (
    *(OSError, EOFError, ValueError, TypeError, KeyError, RuntimeError),
    *(SafetensorError, UnpicklingError),
)


@contextmanager
def reading_model(name: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except UNREADABLE as error:
        first_line = str(error).strip().partition("\n")[0]
        raise InputError(
            f"Cannot load the model {name}: a file is missing or damaged. "
            f"{remedy(name, folder)} ({first_line})"
        ) from error


def check_vocabulary(name: str, folder: Path, tokens: int, embeddings: int) -> None:
    """Without its files, a tokenizer still loads, with nothing but its special tokens."""
    if not embeddings / 2 < tokens <= embeddings:
        raise InputError(
            f"The model {name} has a vocabulary of {embeddings:,} tokens, but its tokenizer knows "
            f"{tokens:,}: the tokenizer's files are missing or another model's. "
            + remedy(name, folder)
        )


def check_weights(name: str, folder: Path, missing: Collection[str]) -> None:
    if missing:
        raise InputError(
            f"The weights of the model {name} do not fit its config.json: {len(missing)} would be "
            f"random, such as {min(missing)}. {remedy(name, folder)}"
        )


def check_layers(name: str, layers: int | None, depth: int) -> None:
    if layers and layers > depth:
        raise InputError(f"`layers` is {layers}, but {name} has {depth}.")


def check_max_tokens(name: str, max_tokens: int, positions: int | None) -> None:
    if positions is not None and max_tokens > positions:
        raise InputError(f"`max_tokens` is {max_tokens}, but {name} reads {positions} at most.")


def check_topic_length(tokens: int, most: int) -> None:
    if tokens > most:
        raise InputError(
            f"The topic has {tokens} tokens (words or parts of words), and the model can read "
            f"{most} at most. Shorten it to the proposal or question itself."
        )


def remedy(name: str, folder: Path) -> str:
    if Path(name).is_dir():
        return "Copy or save that folder again."
    # The folder is `models--NAME/snapshots/COMMIT`, and holds only links.
    return f"Delete {folder.parents[1]}, and it will be downloaded again."
