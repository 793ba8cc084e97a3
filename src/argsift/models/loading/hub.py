"""A base model's files: from a folder, from Hugging Face's cache, or downloaded into it.

Files are fetched one by one. Transformers would take a failed download of an optional file for
its absence, and some of its requests have no timeout.
"""

import json
import logging
from pathlib import Path

from argsift.errors import InputError

# Alternatives, in order of preference. A vocabulary needs all the files of its list.
VOCABULARIES = [
    ["tokenizer.json"],
    ["vocab.txt"],
    ["vocab.json", "merges.txt"],
    ["spm.model"],
    ["spiece.model"],
    ["sentencepiece.bpe.model"],
    ["tokenizer.model"],
]
WEIGHTS = [
    "model.safetensors",
    "model.safetensors.index.json",
    "pytorch_model.bin",
    "pytorch_model.bin.index.json",
]
TOKENIZER_SETTINGS = ["tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"]
MISSING = (403, 404)  # a mirror on S3 answers 403 for a file that it does not have


def locate(name: str, revision: str | None) -> Path:
    """The folder that holds the model. The network is used only if the cache lacks a file."""
    if Path(name).is_dir():
        return Path(name)
    try:
        return _cached(name, revision) or _download(name, revision)
    except InputError:
        raise
    except Exception as error:
        # The hub, its HTTP client and a proxy's plug-in each raise errors of their own.
        raise InputError(
            f"Cannot load the model {name}. It must be a model folder, or a name on the Hugging "
            "Face hub, from which it is downloaded once. Check the name, the network connection "
            f"and any proxy, and run this again. ({_cause(error)})"
        ) from error


def stamp(name: str) -> list[tuple[str, int, int]]:
    """Changes when a file of a local model does. Empty for a name on the hub."""
    files = sorted(Path(name).glob("*.*"))
    return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _cached(name: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    # The cache also remembers that a model has no such file.
    settings = try_to_load_from_cache(name, "tokenizer_config.json", revision=revision)
    if not isinstance(config, str) or settings is None:
        return None
    folder = Path(config).parent

    def has(files: list[str]) -> bool:
        return all((folder / file).is_file() for file in files)

    has_weights = any(has([file]) and has(_shards(folder / file)) for file in WEIGHTS)
    return folder if has_weights and any(map(has, VOCABULARIES)) else None


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import constants, hf_hub_download, utils

    if not constants.HF_HUB_DISABLE_PROGRESS_BARS:
        utils.enable_progress_bars()  # Transformers turns these off together with its own.
    # With no network, a line for each retry would bury the one message that says what to do.
    verbosity = utils.logging.get_verbosity()
    utils.logging.set_verbosity_error()
    try:
        folder = Path(hf_hub_download(name, "config.json", revision=revision)).parent
    finally:
        utils.logging.set_verbosity(verbosity)
    logging.getLogger("argsift").warning(f"Downloading the model {name}, which is needed once.")

    def fetch(file: str) -> bool:
        try:
            # A snapshot is named after its commit, so all files are of one.
            hf_hub_download(name, file, revision=folder.name)
        except Exception as error:
            if _status(error) in MISSING:
                return False
            raise
        return True

    for file in TOKENIZER_SETTINGS:
        fetch(file)
    if not any(all(map(fetch, files)) for files in VOCABULARIES):
        raise InputError(f"The hub has no tokenizer for the model {name}, or refuses to send it.")
    weights = next(filter(fetch, WEIGHTS), None)
    if weights is None or not all(map(fetch, _shards(folder / weights))):
        raise InputError(f"The hub has no weights for the model {name}, or refuses to send them.")
    return folder


def _shards(weights: Path) -> list[str]:
    if weights.suffix != ".json":
        return []
    return sorted(set(json.loads(weights.read_bytes())["weight_map"].values()))


def _status(error: BaseException) -> int | None:
    response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
    return None if response is None else response.status_code


def _cause(error: BaseException) -> str:
    """The hub wraps a failed request in general advice. The request's own error says more."""
    cause = error.__cause__ or error
    first_line = str(cause).strip().partition("\n")[0]
    return f"{type(cause).__name__}: {first_line}"
