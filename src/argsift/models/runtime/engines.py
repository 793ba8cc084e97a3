"""Choosing between int8 in ONNX Runtime and PyTorch, which is imported only when it is needed."""

import atexit
import gc
import hashlib
import logging
import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from argsift.errors import InputError
from argsift.models.loading.checks import remedy
from argsift.models.manifest import Part
from argsift.models.runtime import int8
from argsift.models.runtime.verification import check_files, gives_known_answer
from argsift.models.source import CONVERTING_CODE, source_digest
from argsift.storage.destinations import cache_folder

ENGINES = ("auto", "int8", "pytorch")


def chosen_engine() -> str:
    """`auto` remains only on a machine that shows a sign of a GPU."""
    engine = os.environ.get("ARGSIFT_ENGINE") or "auto"
    if engine not in ENGINES:
        raise InputError(f"ARGSIFT_ENGINE is {engine!r}; it must be one of {', '.join(ENGINES)}.")
    return "int8" if engine == "auto" and not _may_have_gpu() else engine


def open_network(folder: Path, part: Part, engine: str) -> Any:
    """Loads the network on the first engine that gives the part's known answer."""
    check_files(folder, part)
    network = None
    if engine == "pytorch":
        network = _on_gpu(folder, part, ("cuda", "mps"))
    elif engine == "auto" and part.known_answer:
        network = _on_gpu(folder, part, ("cuda",))
    if network is None and engine != "pytorch":
        network = _in_int8(folder, part)
    return network or _on_cpu(folder, part)


def _on_gpu(folder: Path, part: Part, kinds: Sequence[str]) -> Any:
    from argsift.models.networks.hardware import best_device
    from argsift.models.runtime.pytorch import load

    device = best_device()
    if device.type not in kinds:
        return None
    try:
        network = load(folder, part, device)
        if gives_known_answer(network, part):
            return network
        problem = "its results are wrong"
    except RuntimeError as error:
        problem = str(error).partition("\n")[0]
    logging.getLogger("argsift").warning(f"{part.model} runs without the GPU: {problem}")
    return None


def _in_int8(folder: Path, part: Part) -> Any:
    """Loads the cached conversion, or else makes it. None if only PyTorch can run the network."""
    key = hashlib.sha256(repr([part.identity(folder), source_digest(CONVERTING_CODE)]).encode())
    path = cache_folder() / f"int8-{key.hexdigest()[:16]}.npz"
    # A missing or damaged file raises NumPy's errors, zipfile's or ONNX Runtime's own.
    with suppress(Exception):
        network = int8.load(path, part)
        if network is None or gives_known_answer(network, part):
            return network
    network = None  # Windows cannot replace a file that is still mapped.

    path = _convert(folder, part, path)
    network = int8.load(path, part)
    if network is None or gives_known_answer(network, part):
        return network
    del network
    path.unlink(missing_ok=True)
    int8.weights_beside(path).unlink(missing_ok=True)
    exact = _on_cpu(folder, part)
    logging.getLogger("argsift").warning(
        f"{part.model} is too inexact in int8, so it runs in PyTorch, which is slower."
    )
    return exact


def _convert(folder: Path, part: Part, path: Path) -> Path:
    """Converts into `path`, or into a temporary folder if that cannot be written."""
    from argsift.models.runtime.conversion.convert import convert

    try:
        convert(folder, part, path)
    except OSError as error:
        logging.getLogger("argsift").warning(
            f"Cannot keep the converted model in {path.parent} ({error.strerror}), so each run "
            "will convert it again. Set ARGSIFT_CACHE to a folder that you can write to."
        )
        path = Path(tempfile.mkdtemp(prefix="argsift-")) / path.name
        atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
        convert(folder, part, path)
    gc.collect()  # The PyTorch network holds cycles, and a gigabyte.
    return path


def _on_cpu(folder: Path, part: Part) -> Any:
    from argsift.models.runtime.pytorch import CPU, load

    network = load(folder, part, CPU)
    if not gives_known_answer(network, part):
        base = network.checkpoint
        raise InputError(
            f"The model {part.model} does not give the results that it gave when it was exported, "
            f"so it is damaged or has been replaced. {remedy(base.name, base.folder)}"
        )
    return network


def _may_have_gpu() -> bool:
    """Asking PyTorch takes seconds, so it is asked only where a driver's tool is installed."""
    return any(map(shutil.which, ("nvidia-smi", "rocm-smi", "amd-smi")))
