"""InferSent (Conneau et al. 2017): a BiLSTM over word vectors, from its released weights."""

from collections.abc import Sequence
from pathlib import Path
from pickle import UnpicklingError

import numpy as np
import torch
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from argsift.errors import InputError
from argsift.models.networks.hardware import best_device

BOUNDARIES = {1: ("<s>", "</s>"), 2: ("<p>", "</p>")}  # by version


class InferSentNetwork:
    def __init__(self, weights: Path) -> None:
        self._device = best_device()
        try:
            saved = torch.load(weights, map_location="cpu", weights_only=True)
            state = {name.removeprefix("enc_lstm."): value for name, value in saved.items()}
            gates, inputs = state["weight_ih_l0"].shape
            self._lstm = torch.nn.LSTM(inputs, gates // 4, bidirectional=True)
            self._lstm.load_state_dict(state)
        except (UnpicklingError, EOFError, RuntimeError, KeyError, AttributeError) as error:
            raise InputError(
                f"{weights} does not hold InferSent's weights as plain tensors."
            ) from error
        self._lstm.to(self._device)

    @torch.inference_mode()
    def states(self, texts: Sequence[np.ndarray]) -> list[np.ndarray]:
        if (given := texts[0].shape[1]) != self._lstm.input_size:
            raise InputError(
                f"These InferSent weights need word vectors of {self._lstm.input_size} values, "
                f"not {given}."
            )
        packed = pack_sequence(
            [torch.tensor(text, device=self._device) for text in texts], enforce_sorted=False
        )
        states = unpack_sequence(self._lstm(packed)[0].cpu())
        return [text.numpy() for text in states]
