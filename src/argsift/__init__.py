"""Find the pro and con arguments in a pile of text, and group those that make the same point.

The names in `__all__` are the public interface. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from argsift._api import (
    audit_labels,
    consolidate_votes,
    export_map,
    index_texts,
    init_workspace,
    load_model,
    map_arguments,
    plan_survey,
    sample_pairs,
    score_similarity,
    search_arguments,
)
from argsift._version import __version__
from argsift.errors import InputError

if TYPE_CHECKING:
    from argsift.argument_map import ArgumentMap
    from argsift.audit.result import Audit
    from argsift.crowd.consolidation import Consolidation
    from argsift.models.protocol import Model
    from argsift.review.review import Review
    from argsift.search.indexing import IndexUpdate
    from argsift.surveys.plan import Plan

__all__ = [
    "ArgumentMap",
    "Audit",
    "Consolidation",
    "IndexUpdate",
    "InputError",
    "Model",
    "Plan",
    "Review",
    "__version__",
    "audit_labels",
    "consolidate_votes",
    "export_map",
    "index_texts",
    "init_workspace",
    "load_model",
    "map_arguments",
    "plan_survey",
    "sample_pairs",
    "score_similarity",
    "search_arguments",
]

_LAZY = {
    "ArgumentMap": "argsift.argument_map",
    "Audit": "argsift.audit.result",
    "Consolidation": "argsift.crowd.consolidation",
    "IndexUpdate": "argsift.search.indexing",
    "Model": "argsift.models.protocol",
    "Plan": "argsift.surveys.plan",
    "Review": "argsift.review.review",
}


def __getattr__(name: str) -> type:
    if name not in _LAZY:
        raise AttributeError(f"module 'argsift' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
