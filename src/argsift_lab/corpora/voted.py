"""An entry of `consolidate` in params.yaml: a corpus that votes label."""

from argsift.crowd.options import VoteOptions
from argsift.settings import Settings
from argsift_lab.corpora.own import Labels
from argsift_lab.names import Name


class Consolidation(Settings):
    votes: Name
    items: Name
    labels: Labels | None = None
    controls: dict[str | int, str | int] = {}
    options: VoteOptions = VoteOptions()
