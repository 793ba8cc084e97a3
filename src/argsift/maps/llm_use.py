"""What a language model did for a map, as run.json records it and a report says it."""

from argsift.models.server_address import is_on_this_machine
from argsift.settings import Settings

MIN_RELIABILITY = 0.6  # below this, a model is no better than the local one where that is unsure


class Trial(Settings):
    """How it read comments whose position was known or sure."""

    comments: int
    right: int
    reliability: float  # the share of doubtful comments that it is expected to get right


class LlmUse(Settings):
    model: str
    url: str
    budget: int
    revision: int = 0  # of the log then, whose excluded comments were withheld
    texts_sent: int = 0
    requests: int = 0  # with those that a stored answer spared, and without second attempts
    trial: Trial | None = None
    comments_read: int = 0
    positions_decided: int = 0
    positions_changed: int = 0
    names_offered: int = 0
    names_used: int = 0
    matches_checked: int = 0
    matches_removed: int = 0
    drafts: dict[str, str] = {}  # by topic, with the markers that maps/commentary.py fills in
    drafted_sides: dict[int, str] = {}  # the side that each point had when a draft cited it

    @property
    def failed_trial(self) -> bool:
        return self.trial is not None and self.trial.reliability < MIN_RELIABILITY

    def account(self) -> list[str]:
        """Return the sentences of a report's method."""
        place = "the same" if is_on_this_machine(self.url) else "another"
        said = [
            f"The language model {self.model}, on {place} machine, was sent {self.texts_sent:,} "
            "comments and quotes, with contact details masked."
        ]
        if self.trial:
            said.append(
                f"Tried on {self.trial.comments} comments whose position was known or sure, it "
                f"agreed on {self.trial.right}."
            )
        if self.failed_trial:
            return [*said, "That is too few, so nothing in this report comes from it."]
        if self.comments_read:
            said.append(
                f"It read {self.comments_read:,} of the comments that were in doubt. Its answer "
                f"stands for {self.positions_decided:,}, and changed {self.positions_changed:,}."
            )
        if self.names_offered:
            said.append(
                f"It wrote {self.names_offered:,} names for points, and the {self.names_used:,} "
                "that their quotes support are used."
            )
        if self.matches_checked:
            said.append(
                f"It checked {self.matches_checked:,} quotes against their points, and took out "
                f"{self.matches_removed:,}."
            )
        if self.drafts:
            said.append("It drafted summaries, whose figures and quotes argsift put in.")
        return said
