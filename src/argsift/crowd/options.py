"""How votes are consolidated."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from argsift.settings import Settings

Method = Literal["mace", "mace-em", "majority"]


class VoteOptions(Settings):
    method: Method = "mace"
    threshold: float = Field(default=1.0, gt=0, le=1)
    restarts: int = Field(default=10, ge=1, le=1000)
    iterations: int = Field(default=50, ge=1, le=10_000)
    seed: NonNegativeInt = 0
