"""The four BiLSTM architectures of Reimers et al.'s Table 1."""

from typing import Self

import torch
from torch import nn

from argsift.stances import STANCES
from argsift_lab.systems.embedders.bidirectional import is_word, reversed_within

DROPOUT = 0.2


class BiLstm(nn.Module):
    """Classifies from the last state of each direction, and never sees the topic."""

    def __init__(self, size: int, hidden: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(size, hidden, batch_first=True)
        self.backwards = nn.LSTM(size, hidden, batch_first=True)
        self.dropout = nn.Dropout(DROPOUT)
        self.head = nn.Linear(2 * hidden, len(STANCES))

    def train(self, mode: bool = True) -> Self:
        """Switches dropout only. cuDNN refuses to backpropagate through an LSTM in eval mode."""
        super().train(mode)
        self.forwards.train()
        self.backwards.train()
        return self

    def forward(
        self, words: torch.Tensor, lengths: torch.Tensor, topics: torch.Tensor
    ) -> torch.Tensor:
        """`words` is padded; `topics` has each topic's mean vector."""
        inputs = self._inputs(self.dropout(words), topics)
        backwards = reversed_within(self.backwards(reversed_within(inputs, lengths))[0], lengths)
        states = torch.cat([self.forwards(inputs)[0], backwards], dim=2)
        return self.head(self.dropout(self._pool(states, words, lengths, topics)))

    def _inputs(self, words: torch.Tensor, topics: torch.Tensor) -> torch.Tensor:
        return words

    def _pool(
        self, states: torch.Tensor, words: torch.Tensor, lengths: torch.Tensor, topics: torch.Tensor
    ) -> torch.Tensor:
        forwards, backwards = states.chunk(2, dim=2)
        return torch.cat(
            [forwards[torch.arange(len(forwards)), lengths - 1], backwards[:, 0]], dim=1
        )


class BiCLstm(BiLstm):
    """Adds a projection of the topic to the input gate and the cell candidate."""

    def __init__(self, size: int, hidden: int) -> None:
        super().__init__(2 * size, hidden)
        # The topic enters as more input, with its weights to the other two gates held at zero.
        # PyTorch's order is input, forget, candidate, output.
        allowed = torch.ones(4, hidden, 2 * size)
        allowed[1::2, :, size:] = 0
        mask = allowed.flatten(0, 1)
        for lstm in (self.forwards, self.backwards):
            weights = lstm.get_parameter("weight_ih_l0")
            weights.data *= mask
            weights.register_hook(lambda gradient: gradient * mask.to(gradient.device))

    def _inputs(self, words: torch.Tensor, topics: torch.Tensor) -> torch.Tensor:
        return torch.cat([words, topics[:, None].expand_as(words)], dim=2)


class OuterAttention(BiLstm):
    """Weights each state by attention on that state and its word's cosine with the topic."""

    def __init__(self, size: int, hidden: int) -> None:
        super().__init__(size, hidden)
        self.attention = nn.Sequential(
            nn.Linear(2 * hidden + self._topic_size(size), hidden), nn.Tanh(), nn.Linear(hidden, 1)
        )

    def _topic_size(self, size: int) -> int:
        return 1

    def _topic_signal(self, words: torch.Tensor, topics: torch.Tensor) -> torch.Tensor:
        return torch.cosine_similarity(words, topics[:, None], dim=2)[..., None]

    def _pool(
        self, states: torch.Tensor, words: torch.Tensor, lengths: torch.Tensor, topics: torch.Tensor
    ) -> torch.Tensor:
        scores = self.attention(torch.cat([states, self._topic_signal(words, topics)], dim=2))
        weights = scores.masked_fill(~is_word(words, lengths)[..., None], -torch.inf).softmax(dim=1)
        return (weights * states).sum(dim=1)


class TopicAttention(OuterAttention):
    """The IBM model: attention on each state and the topic's whole vector."""

    def _topic_size(self, size: int) -> int:
        return size

    def _topic_signal(self, words: torch.Tensor, topics: torch.Tensor) -> torch.Tensor:
        return topics[:, None].expand_as(words)


NETWORKS: dict[str, type[BiLstm]] = {
    "bilstm": BiLstm,
    "biclstm": BiCLstm,
    "outer_att": OuterAttention,
    "ibm_attention": TopicAttention,
}
