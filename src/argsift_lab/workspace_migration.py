"""Private. Rewriting a params.yaml of format 1, with its comments and anchors."""

import io
import re

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.comments import CommentedMap

KIND_BY_SECTION = {
    "classifiers": "classifiers",
    "similarities": "similarity",
    "embeddings": "untrained",
}
# Not after exactly two spaces, where it would be an entry's name.
EMBED_KEY = re.compile(r"""(?<=[\s{,"'])(?<!\n  )embed(?=["']?:)""")
OLD_MODELS = re.compile(r"""(?<![\w/])((?:\./)?src/argsift/models)/?(?=["'\s,}]|$)""")


def migrated_params(content: bytes) -> bytes | None:
    """The file in format 2, or None if it is no file of format 1. `check` names other mistakes.

    The YAML library keeps every comment but those inside brackets.
    """
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1_000
    try:
        text = OLD_MODELS.sub(r"\1/shipped", content.decode("utf-8"))
        params = yaml.load(EMBED_KEY.sub("train", text))
    except (YAMLError, UnicodeDecodeError):
        return None
    if not isinstance(params, CommentedMap) or params.get("format") != 1:
        return None
    params["format"] = 2
    params.pop("students", None)
    _gather_systems(params)
    written = io.BytesIO()
    yaml.dump(params, written)
    return written.getvalue()


def _gather_systems(params: CommentedMap) -> None:
    """The entries of the three sections join `systems`, where the first of the four stood."""
    names = [name for name in params if name in KIND_BY_SECTION or name == "systems"]
    place = list(params).index(names[0]) if names else len(params)
    systems = CommentedMap()
    for name in names:
        section = params[name] or CommentedMap()
        if (comments := params.ca.items.pop(name, None)) and section:
            # The comment above a later section goes above its first entry.
            holder, key = (section, next(iter(section))) if systems else (params, "systems")
            holder.ca.items.setdefault(key, [None] * 4)[1] = comments[1]
        del params[name]
        # A comment belongs to the map that holds the line above it.
        systems.ca.items.update(section.ca.items)
        for key, entry in section.items():
            if name in KIND_BY_SECTION and isinstance(entry, CommentedMap):
                entry.insert(0, "kind", KIND_BY_SECTION[name])
            systems[key] = entry
    params.insert(place, "systems", systems)
