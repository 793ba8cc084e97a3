"""The data that map models learn from and are measured on."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from argsift.models.manifest import CLASSIFIERS
from argsift.settings import Settings

NOT_OF_A_ROUND = {"then", "second_reader", "multilingual", "tuning_sentences", "tuning_comments"}


class Names(Settings):
    """Rows on whether a text is fit to be a point's name."""

    wording: str  # what stands beside the text, in place of a topic
    labels: Path  # a table of labelled clauses
    points: dict[str, PositiveInt] = {}  # by corpus: its written points, which are fit


class Mix(Settings):
    """Each table of counts is by corpus."""

    stance_rows: dict[str, PositiveInt] = Field(min_length=1)
    repeats: dict[str, PositiveInt] = {}  # how often those are drawn, each time reworded anew
    composed: dict[str, PositiveInt] = {}  # comments put together from a corpus's reasons
    phrases: dict[str, PositiveInt] = {}  # verdicts and pleasantries under a corpus's topics
    reworded: float = Field(0.15, ge=0, le=1)
    wordings: list[Path] = []  # tables of other ways to put the topics
    off_topic: float = Field(0.08, ge=0, le=1)

    claim_rows: dict[str, PositiveInt] = {}  # of corpora whose label is about their `point`
    point_rows: dict[str, PositiveInt] = {}  # made from corpora whose texts are grouped by `point`
    # Of those, the share whose claim is the point's name. The others' is a member's own words.
    named_share: float = Field(0.6, ge=0, le=1)
    point_wording: str = Field("{point}", pattern=r"\{point\}")
    names: Names | None = None
    subjects: Path | None = None  # a table of the subjects that points are and are not about
    subject_rows: dict[str, PositiveInt] = {}  # made from it, for corpora with a `point`
    # Further rounds of the classifier's training, each as the keys in which it differs.
    then: list[dict[str, Any]] = []
    # All the rounds of the further classifiers, likewise.
    second_reader: list[dict[str, Any]] = []
    multilingual: list[dict[str, Any]] = []

    similarity_pairs: dict[str, PositiveInt] = Field(min_length=1)
    subject_pairs: dict[str, PositiveInt] = {}
    similarity_leave_out: list[str] = []  # keep a row from the encoder, by its topic or text

    leave_out: list[str] = []  # words that mark a topic or a point
    leave_out_texts: list[str] = []  # words that mark a text
    tune_on: list[str] = Field(min_length=1)
    max_tuning_rows: PositiveInt = 400  # a corpus, of those topics, for the argument threshold
    tuning_sentences: dict[str, PositiveInt] = {}  # dev rows, for the same
    tuning_comments: dict[str, PositiveInt] = {}  # dev rows, for the position threshold
    seed: NonNegativeInt = 0

    @model_validator(mode="after")
    def _draws_on_its_own_corpora(self) -> Self:
        for key in ("repeats", "composed", "phrases", "tuning_sentences", "tuning_comments"):
            if unlisted := set(getattr(self, key)) - set(self.stance_rows):
                raise ValueError(f"`{key}` names {min(unlisted)}, which `stance_rows` does not")
        if (self.subject_rows or self.subject_pairs) and not self.subjects:
            raise ValueError("`subject_rows` and `subject_pairs` need `subjects`")
        if {one.point_wording for one in self.all_rounds} != {self.point_wording}:
            raise ValueError("all rounds must have the same `point_wording`")
        return self

    def rounds_of(self, part: str) -> list["Mix"]:
        """Returns a mix for each round of one classifier's training."""
        first = [self] if part == "classification" else []
        shared = self.model_dump(exclude=NOT_OF_A_ROUND)
        changes = self.then if first else getattr(self, part)
        return first + [
            Mix.model_validate(shared | {"seed": self.seed + number} | own)
            for number, own in enumerate(changes, start=len(first))
        ]

    @property
    def all_rounds(self) -> list["Mix"]:
        return [one for part in CLASSIFIERS for one in self.rounds_of(part)]

    @property
    def name_wording(self) -> str | None:
        return next((one.names.wording for one in reversed(self.all_rounds) if one.names), None)

    @property
    def sentence_corpora(self) -> list[str]:
        """Lists the corpora that any round of a classifier draws on."""
        counts: dict[str, int] = {}
        for one in self.all_rounds:
            counts |= one.stance_rows | one.claim_rows | one.point_rows | one.subject_rows
            counts |= one.names.points if one.names else {}
        return list(counts)

    @property
    def corpora(self) -> list[str]:
        of_pairs = [*self.similarity_pairs, *self.subject_pairs]
        return list(dict.fromkeys([*self.sentence_corpora, *of_pairs]))


class Wording(Settings):
    """Other ways to type topics, each under a word that marks the corpus's topic."""

    same: dict[str, str] = {}
    opposite: dict[str, str] = {}
