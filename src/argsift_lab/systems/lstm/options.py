"""How an LSTM is built and trained."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from argsift_lab.training.recipe import Schedule


class LstmRecipe(Schedule):
    architecture: Literal["bilstm", "biclstm", "outer_att", "ibm_attention"]
    hidden_size: PositiveInt = 128
    learning_rate: PositiveFloat = 2e-3
    blend: float = Field(0.2, ge=0, le=1)  # the share of weak rows kept from epoch to epoch
