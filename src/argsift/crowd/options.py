"""How votes are consolidated."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from argsift.settings import Settings

Method = Literal["mace", "mace-em", "majority"]


class VoteOptions(Settings):
    method: Method = "mace"
    threshold: float = Field(default=1.0, gt=0, le=1)
    restarts: int = Field(default=10, ge=1, le=1000)
    iterations: int = Field(default=50, ge=1, le=10_000)
    seed: NonNegativeInt = 0


class AgreementOptions(Settings):
    votes: str
    items: str | None = None  # the pairs that were voted on, which clustering needs
    labels: dict[str | int, Annotated[float, Field(ge=0, le=1)]]
    repeats: int = Field(default=10, ge=1, le=1000)
    system: str = "people, split-half MACE"
    options: VoteOptions = VoteOptions()
