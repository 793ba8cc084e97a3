"""ELMo (Peters et al. 2018), computed from its original options and HDF5 weights."""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import h5py
import numpy as np
import torch
from torch.nn.functional import conv1d
from torch.nn.utils.rnn import pad_sequence

from argsift.errors import InputError
from argsift.models.networks.hardware import best_device
from argsift_lab.systems.embedders.bidirectional import is_word, reversed_within

# The character numbers after the 256 bytes.
TEXT_START, TEXT_END, WORD_START, WORD_END, FILLER = range(256, 261)
Memory = dict[tuple[int, int], tuple[torch.Tensor, torch.Tensor]]


class ElmoNetwork:
    def __init__(self, options: Path, weights: Path) -> None:
        self._device = best_device()
        self._weights: dict[str, torch.Tensor] = {}
        try:
            settings = json.loads(options.read_bytes())
            self._cnn, self._lstm = settings["char_cnn"], settings["lstm"]
            with h5py.File(weights) as file:
                file.visititems(self._keep)
            self.layers([["Fits"]])
        except (OSError, ValueError, KeyError, RuntimeError) as error:
            raise InputError(
                f"{options} and {weights} are not the options and weights of one ELMo: {error}"
            ) from error

    def _keep(self, name: str, item: object) -> None:
        if isinstance(item, h5py.Dataset):
            self._weights[name] = torch.tensor(item[...], device=self._device)

    def vectors(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """The mean of the layers, as in Reimers et al."""
        return [layers.mean(axis=0) for layers in self.layers(texts)]

    @torch.inference_mode()
    def layers(
        self, texts: Sequence[Sequence[str]], memory: Memory | None = None
    ) -> list[np.ndarray]:
        """For each text: layer, word, value.

        The original carries its LSTM states from batch to batch, which a `memory` does here.
        Without one, a text's vectors do not depend on what was read before it.
        """
        memory = {} if memory is None else memory
        spelled = [[[TEXT_START], *(list(w.encode()) for w in text), [TEXT_END]] for text in texts]
        sizes = list(map(len, spelled))
        lengths = torch.tensor(sizes, device=self._device)
        words = self._words(list(chain.from_iterable(spelled))).split(sizes)
        ahead = pad_sequence(list(words), batch_first=True)
        behind = reversed_within(ahead, lengths)
        layers = [torch.cat([ahead, ahead], dim=2)]
        for layer in range(self._lstm["n_layers"]):
            skip = layer > 0 and self._lstm["use_skip_connections"]
            ahead = self._read(ahead, lengths, (0, layer), memory) + skip * ahead
            behind = self._read(behind, lengths, (1, layer), memory) + skip * behind
            layers.append(torch.cat([ahead, reversed_within(behind, lengths)], dim=2))
        stacked = torch.stack(layers, dim=1).cpu().numpy()
        return [text[:, 1 : size - 1] for text, size in zip(stacked, sizes, strict=True)]

    def _words(self, spellings: list[list[int]]) -> torch.Tensor:
        weights, width = self._weights, self._cnn["max_characters_per_token"]
        marked = [[WORD_START, *word[: width - 2], WORD_END] for word in spellings]
        characters = torch.tensor([word + [FILLER] * (width - len(word)) for word in marked])
        embedded = weights["char_embed"][characters].transpose(1, 2)
        pooled = [
            conv1d(
                embedded, weights[f"CNN/W_cnn_{n}"][0].permute(2, 1, 0), weights[f"CNN/b_cnn_{n}"]
            ).amax(dim=2)
            for n in range(len(self._cnn["filters"]))
        ]
        activation = {"relu": torch.relu, "tanh": torch.tanh}[self._cnn["activation"]]
        states = activation(torch.cat(pooled, dim=1))
        for n in range(self._cnn["n_highway"]):
            gate, changed = (
                states @ weights[f"CNN_high_{n}/W_{part}"] + weights[f"CNN_high_{n}/b_{part}"]
                for part in ("carry", "transform")
            )
            states = torch.lerp(states, changed.relu(), gate.sigmoid())
        return states @ weights["CNN_proj/W_proj"] + weights["CNN_proj/b_proj"]

    def _read(
        self, inputs: torch.Tensor, lengths: torch.Tensor, place: tuple[int, int], memory: Memory
    ) -> torch.Tensor:
        """TensorFlow's projected and clipped LSTM. `place` is the direction and the layer."""
        cell_name = "RNN_{}/RNN/MultiRNNCell/Cell{}/LSTMCell".format(*place)
        gates, bias, projection = (self._weights[f"{cell_name}/{n}"] for n in ("W_0", "B", "W_P_0"))
        from_input, from_state = gates.split(inputs.size(2))
        blank = (inputs.new_zeros(len(inputs), size) for size in projection.shape)
        cell, state = memory.get(place, blank)
        cell_clip, state_clip = self._lstm["cell_clip"], self._lstm["proj_clip"]
        states, live = [], is_word(inputs, lengths)[..., None]
        for step, given in enumerate((inputs @ from_input + bias).unbind(dim=1)):
            enter, candidate, forget, leave = (given + state @ from_state).chunk(4, dim=1)
            new_cell = enter.sigmoid() * candidate.tanh() + (forget + 1).sigmoid() * cell
            cell = torch.where(live[:, step], new_cell.clamp(-cell_clip, cell_clip), cell)
            new_state = (leave.sigmoid() * cell.tanh()) @ projection
            state = torch.where(live[:, step], new_state.clamp(-state_clip, state_clip), state)
            states.append(state)
        memory[place] = cell, state
        return torch.stack(states, dim=1)
