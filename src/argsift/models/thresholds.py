"""The values that turn a classifier's probabilities and an encoder's cosines into decisions."""

from pydantic import Field, NonNegativeFloat, PositiveFloat

from argsift.settings import Settings


class Thresholds(Settings):
    """An export tunes them. The defaults serve older model folders, which lack some."""

    # A sentence is an argument if p(pro) + p(con) is above this.
    argument_threshold: float = 0.5
    # These two calibrate a sentence's confidence.
    temperature: PositiveFloat = 1.0
    none_bias: float = 0.0
    # A comment takes a side if p(pro) + p(con) is above this.
    position_threshold: float = Field(default=0.15, ge=0, le=1)
    # These two calibrate a comment's confidence.
    position_temperature: PositiveFloat = 2.0
    position_none_bias: float = -1.0
    # The share of a comment's log-odds that is added to those of each of its sentences.
    context_weight: NonNegativeFloat = 1.0


class Cutoffs(Settings):
    """Cosines, which mean something for one encoder only."""

    # Two groups of texts are one point if their mean similarity is above this.
    cluster_threshold: float = 0.5
    # At this similarity to a point, a text is as likely to make it as not.
    match_threshold: float = 0.35
