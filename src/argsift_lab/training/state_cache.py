"""The one cache of what frozen layers compute: in memory, and in a folder if one is given.

A folder is only ever added to, with whole files under random names. So any number of jobs can
share it without a lock, and one that is killed loses only its last few batches.
"""

import hashlib
import uuid
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import torch
import transformers
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from argsift.models.loading.hub import stamp
from argsift.models.networks.checkpoint import Checkpoint
from argsift.models.networks.hardware import has_bf16
from argsift.models.source import NETWORK_CODE, source_digest
from argsift.storage.files import replacing

Key = TypeVar("Key", bound=Hashable)
States = tuple[torch.Tensor, ...]
MAX_BYTES = 2**31  # in memory. The least recently used go first
ENTRIES_PER_FILE = 256


class StateCache(Generic[Key]):
    def __init__(self, folder: Path | None = None) -> None:
        self._on_disk = None if folder is None else _Folder(folder)
        self._memory: OrderedDict[Key, States] = OrderedDict()
        self._bytes = 0

    def recall(
        self, keys: Sequence[Key], compute: Callable[[list[Key]], Iterable[tuple[Key, States]]]
    ) -> list[States]:
        """`compute` is given the distinct keys that are new. It yields them in any order."""
        found = {key: self._memory[key] for key in keys if key in self._memory}
        if self._on_disk:
            found |= self._on_disk.read([key for key in keys if key not in found])
        new = [key for key in dict.fromkeys(keys) if key not in found]
        if new:
            computed = compute(new)
            found.update(self._on_disk.keeping(computed) if self._on_disk else computed)
        for key, states in found.items():
            self._remember(key, states)
        return [found[key] for key in keys]

    def _remember(self, key: Key, states: States) -> None:
        if key not in self._memory:
            self._memory[key] = states
            self._bytes += _size(states)
        self._memory.move_to_end(key)
        while self._bytes > MAX_BYTES:
            _, oldest = self._memory.popitem(last=False)
            self._bytes -= _size(oldest)


def subfolder(folder: Path | None, checkpoint: Checkpoint, code: str, *what: object) -> Path | None:
    """The place in `folder` for the states that the file `code` computes, as `what` describes."""
    if folder is None:
        return None
    key = [
        what,
        # A snapshot of the hub is named after its commit.
        (checkpoint.name, checkpoint.folder.name, stamp(checkpoint.name)),
        (checkpoint.device.type, has_bf16(checkpoint.device)),
        (torch.__version__, transformers.__version__, source_digest(NETWORK_CODE)),
        Path(code).read_bytes(),
    ]
    return folder / f"{Path(checkpoint.name).name}-{_digest(key)[:16]}"


class _Folder:
    """Files of tensors that are named `DIGEST.N`: the Nth of the states under a key's digest."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, Path] = {}  # by the name of a tensor
        for path in sorted(folder.glob("*.safetensors")):
            with suppress(OSError, SafetensorError), safe_open(path, "pt") as file:
                self._files.update(dict.fromkeys(file.keys(), path))

    def read(self, keys: Sequence[Key]) -> dict[Key, States]:
        """Those that it has. What was in a deleted or damaged file is computed again."""
        found = {}
        for key in keys:
            digest = _digest(key)
            names: list[str] = []
            while f"{digest}.{len(names)}" in self._files:
                names.append(f"{digest}.{len(names)}")
            if names:
                path = self._files[names[0]]
                with suppress(OSError, SafetensorError), safe_open(path, "pt") as file:
                    found[key] = tuple(file.get_tensor(name).clone() for name in names)
        return found

    def keeping(self, entries: Iterable[tuple[Key, States]]) -> Iterable[tuple[Key, States]]:
        """Passes `entries` on, and writes them as they come."""
        tensors = {}
        for count, (key, states) in enumerate(entries, start=1):
            for number, tensor in enumerate(states):
                tensors[f"{_digest(key)}.{number}"] = tensor.contiguous()
            if count % ENTRIES_PER_FILE == 0:
                self._write(tensors)
                tensors = {}
            yield key, states
        if tensors:
            self._write(tensors)

    def _write(self, tensors: dict[str, torch.Tensor]) -> None:
        path = self._folder / f"{uuid.uuid4().hex}.safetensors"
        with replacing(path) as draft:
            save_file(tensors, draft)
        self._files.update(dict.fromkeys(tensors, path))


def _digest(key: object) -> str:
    return hashlib.blake2b(repr(key).encode(), digest_size=16).hexdigest()


def _size(states: States) -> int:
    return sum(tensor.nbytes for tensor in states)
