"""The data that map models learn from and are measured on."""

from typing import Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from argsift.settings import Settings


class Mix(Settings):
    stance_rows: dict[str, PositiveInt] = Field(min_length=1)  # by corpus
    repeats: dict[str, PositiveInt] = {}  # how often those are drawn, each time reworded anew
    composed: dict[str, PositiveInt] = {}  # comments put together from a corpus's reasons
    phrases: dict[str, PositiveInt] = {}  # verdicts and pleasantries under a corpus's topics
    similarity_pairs: dict[str, PositiveInt] = Field(min_length=1)
    similarity_leave_out: list[str] = []  # keep a row from the encoder, by its topic or text
    leave_out: list[str] = []  # words that mark a topic
    tune_on: list[str] = Field(min_length=1)
    max_tuning_rows: PositiveInt = 400  # a corpus, for the argument threshold
    tuning_comments: dict[str, PositiveInt] = {}  # dev rows, for the position threshold
    reworded: float = Field(0.15, ge=0, le=1)
    off_topic: float = Field(0.08, ge=0, le=1)
    seed: NonNegativeInt = 0

    @model_validator(mode="after")
    def _draws_on_its_own_corpora(self) -> Self:
        for key in ("repeats", "composed", "phrases", "tuning_comments"):
            if unlisted := set(getattr(self, key)) - set(self.stance_rows):
                raise ValueError(f"`{key}` names {min(unlisted)}, which `stance_rows` does not")
        return self


class Wording(Settings):
    """Other ways to type topics, each under a word that marks the corpus's topic."""

    same: dict[str, str] = {}
    opposite: dict[str, str] = {}
