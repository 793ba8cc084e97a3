"""Converted networks, a file each in the user's cache folder."""

import hashlib
import logging
import os
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from argsift.files import replacing
from argsift_lab.training.recipe import ClassifierRecipe, SimilarityRecipe

FORMAT = 1  # raise it with any change to what `convert` returns


def converted(folder: Path, recipe: ClassifierRecipe | SimilarityRecipe) -> dict[str, np.ndarray]:
    """A file that is missing or damaged is made again."""
    cache = Path(os.environ.get("ARGSIFT_CACHE") or user_cache_path("argsift", appauthor=False))
    path = cache / f"int8-v{FORMAT}-{_key(folder, recipe)}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return dict(np.load(file))

    from argsift.models.runtime.conversion import convert

    parts = convert(folder, recipe)
    try:
        with replacing(path) as draft, draft.open("wb") as out:
            np.savez(out, allow_pickle=False, **parts)
    except OSError as error:
        logging.getLogger("argsift").warning(
            f"Cannot keep the converted model in {cache} ({error.strerror}), so each run will "
            "convert it again. Set ARGSIFT_CACHE to a folder that you can write to."
        )
    return parts


def _key(folder: Path, recipe: ClassifierRecipe | SimilarityRecipe) -> str:
    # Unlike machines may share a home folder, and which engine wins depends on the CPU.
    cpu = np.show_config(mode="dicts")["SIMD Extensions"].get("found")
    base = [
        (file.name, file.stat().st_size, file.stat().st_mtime_ns)
        for file in sorted(Path(recipe.model).glob("*.*"))
    ]
    digest = hashlib.sha256(repr((recipe.model_dump_json(), base, cpu)).encode())
    for name in ("adapter_config.json", "adapter_model.safetensors"):
        digest.update((folder / name).read_bytes())
    return digest.hexdigest()[:16]
