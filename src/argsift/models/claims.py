"""Models of formats 1 and 2 learned from claims only, and misjudge a subject or a question."""

import re

STATES_OR_ASKS = re.compile(
    r"\?|\b(?:should(?:n't)?|must|ought|is|are|was|were|will|would|can|could|do|does|has|have"
    r"|needs?|causes|harms|helps|hurts|improves|kills|makes|reduces|saves)\b(?! of\b)",
    re.IGNORECASE,
)


def subject_as_claim(topic: str) -> str:
    """Puts "We should support" before a bare subject. Any other topic keeps its words."""
    if not STATES_OR_ASKS.search(topic):
        return f"We should support {topic}"
    # Under a question mark, these models can take nearly every answer for a yes.
    return topic.rstrip("? ")
