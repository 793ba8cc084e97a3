"""Choosing between int8 in ONNX Runtime and PyTorch, which is imported only when it is needed."""

import logging
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from argsift.errors import InputError
from argsift.models.loading.checks import remedy
from argsift.models.manifest import Part
from argsift.models.runtime import cache, int8
from argsift.models.runtime.verification import check_files, gives_known_answer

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
    """A conversion is kept only once it has given the known answer."""
    path = cache.path_for(folder, part)
    arrays = cache.read(path)
    if arrays == {}:
        return None  # a kind of network that only PyTorch can run
    if arrays and gives_known_answer(network := int8.load(arrays, part), part):
        return network

    from argsift.models.runtime.conversion.convert import convert

    arrays = convert(folder, part)
    converted = int8.load(arrays, part) if arrays else None
    if converted and not gives_known_answer(converted, part):
        exact = _on_cpu(folder, part)
        logging.getLogger("argsift").warning(
            f"{part.model} is too inexact in int8, so it runs in PyTorch, which is slower."
        )
        return exact
    cache.write(path, arrays)
    return converted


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
