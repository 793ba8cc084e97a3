"""Reading the `model.json` of earlier releases as today's format."""

from typing import Any

from argsift.models.networks.files import ADAPTER, ADAPTER_CONFIG

Content = dict[str, Any]
RECIPE_KEYS = {
    "classification": ("model", "revision", "max_tokens", "hypothesis"),
    "similarity": ("model", "revision", "max_tokens", "topic_removal"),
}


def upgraded(content: Content) -> Content:
    if content["format"] in (1, 2):
        content = _format_3(content)
    if content["format"] == 3:
        content = _format_4(content)
    return content


def _format_3(content: Content) -> Content:
    """In formats 1 and 2, a part is a LoRA adapter, and is described by its training recipe."""
    recipes = {part: content[part] for part in RECIPE_KEYS}
    parts = {
        part: {key: recipes[part][key] for key in keys if key in recipes[part]}
        | {"files": dict.fromkeys([ADAPTER_CONFIG, ADAPTER])}
        for part, keys in RECIPE_KEYS.items()
    }
    # These models learned from claims only, and misjudge a subject or a question.
    added = {"format": 3, "preprocessing": "subject_as_claim", "provenance": recipes}
    return content | parts | added


def _format_4(content: Content) -> Content:
    """Format 3 has the encoder's one cut-off among the classifier's thresholds."""
    rest = content | {"format": 4}
    cutoffs = {"cluster_threshold": rest.pop("cluster_threshold", 0.5)}
    return rest | {"similarity": content["similarity"] | {"cutoffs": cutoffs}}
