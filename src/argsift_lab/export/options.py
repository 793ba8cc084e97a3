"""The data that map models learn from and are measured on."""

from pydantic import Field, NonNegativeInt, PositiveInt

from argsift.settings import Settings


class Mix(Settings):
    stance_rows: dict[str, PositiveInt] = Field(min_length=1)  # by corpus
    similarity_pairs: dict[str, PositiveInt] = Field(min_length=1)
    leave_out: list[str] = []  # words that mark a topic
    tune_on: list[str] = Field(min_length=1)
    max_tuning_rows: PositiveInt = 400  # a corpus, for the argument threshold
    reworded: float = Field(0.15, ge=0, le=1)
    off_topic: float = Field(0.08, ge=0, le=1)
    seed: NonNegativeInt = 0


class Wording(Settings):
    """Other ways to type topics, each under a word that marks the corpus's topic."""

    same: dict[str, str] = {}
    opposite: dict[str, str] = {}
