"""How the log names things, so that a rerun finds them: text by its digest, a point by number."""

from collections.abc import Mapping
from typing import Any

from argsift.edits.names import is_placeholder
from argsift.edits.state import BroadPoint, Comments, Point, Unedited
from argsift.errors import InputError
from argsift.maps.keys import SETTING_CHARACTERS, digest
from argsift.surveys.table_rows import NO_GROUP

Reference = dict[str, Any]
GONE = "The comment is gone, or its text has changed."


def find_topic(unedited: Comments, topic: str) -> str:
    for known in unedited.topics:
        if known.casefold() == topic.casefold():
            return str(known)
    raise InputError(f"The map has no question “{topic}”.")


def comment_reference(unedited: Unedited, number: int) -> Reference:
    comment = unedited.comment(number)
    reference: Reference = {"topic": comment.topic, "id": comment.id, "group": comment.group}
    reference |= {"row": unedited.shown_row(number), "digest": digest(comment.text)}
    if len(alike := _alike(unedited, reference)) > 1:
        reference |= {"copy": alike.index(number), "copies": len(alike)}
        senders = [str(unedited.comments[one].key).split("-")[0] for one in alike]
        if senders.count(str(comment.key)) == 1:
            reference["key"] = comment.key
    return _without_defaults(reference)


def erased_reference(unedited: Unedited, number: int) -> Reference:
    """Name a comment without its id, which may be an e-mail address, or its group."""
    reference = comment_reference(unedited, number)
    if "id" in reference:
        reference["id"] = digest(reference["id"])
    if "group" in reference:
        reference["group"] = _group_digest(reference["group"], unedited.comments[number].text)
    return reference


def _group_digest(group: str | None, text: str) -> str:
    """Groups are few enough to try them all, so the digest takes in the text too."""
    return digest(f"{group} {text}")


def find_comment(unedited: Comments, reference: Reference, is_removal: bool = False) -> int:
    """Find the comment. A removal outlasts a reworded question, and never takes another's."""
    alike = _alike(unedited, reference, on_any_topic=is_removal)
    if not alike:
        find_topic(unedited, reference["topic"])
    by_key = {str(unedited.comments[one].key): one for one in alike}
    key = reference.get("key")
    if key and any(other.startswith(key[:SETTING_CHARACTERS]) for other in by_key):
        if key not in by_key:
            raise InputError(GONE)
        return by_key[key]
    if is_removal and 0 < len(alike) < reference.get("copies", 0):
        raise InputError("Fewer comments have these words now, and nothing tells them apart.")
    if reference.get("copy", 0) >= len(alike):
        raise InputError(GONE)
    return int(alike[reference.get("copy", 0)])


def _alike(unedited: Comments, reference: Reference, on_any_topic: bool = False) -> list[int]:
    """List the comments with the reference's text, id and group, in the order of the input."""
    comments = unedited.comments
    found = unedited.comments_by_text.get(reference["digest"], [])
    if (wanted := reference.get("id")) is not None:
        # An erased comment is named by the digest of its id.
        ids = {one: comments[one].id for one in found}
        same_id = [one for one, id_ in ids.items() if id_ and wanted in (id_, digest(id_))]
        found = same_id or [one for one in found if ids[one] is None]
    topic = reference["topic"].casefold()
    is_reworded = on_any_topic and topic not in map(str.casefold, unedited.topics)
    if not is_reworded:
        found = [one for one in found if comments[one].topic.casefold() == topic]
    group = reference.get("group")
    if found and group is not None and group not in unedited.groups:  # as in an erased reference
        text = comments[found[0]].text
        known = (one for one in (*unedited.groups, NO_GROUP) if _group_digest(one, text) == group)
        group = next(known, group)
    in_group = [one for one in found if comments[one].group == group]
    # With no id, the same words from another group are someone else's.
    if wanted is None and group in unedited.groups:
        return in_group
    return in_group or found


def quote_reference(unedited: Unedited, sentence: int) -> Reference:
    if sentence not in unedited.text_of:
        raise InputError(f"There is no sentence {sentence}.")
    comment, text = unedited.comment_of[sentence], digest(unedited.text_of[sentence])
    reference = {
        "comment": comment_reference(unedited, comment),
        "digest": text,
        "copy": _copies(unedited, comment, text).index(sentence),
    }
    return _without_defaults(reference)


def find_quote(unedited: Unedited, reference: Reference) -> int:
    copies = _copies(unedited, find_comment(unedited, reference["comment"]), reference["digest"])
    if reference.get("copy", 0) >= len(copies):
        raise InputError("The comment is now split into other sentences.")
    return int(copies[reference.get("copy", 0)])


def _copies(unedited: Unedited, comment: int, text: str) -> list[int]:
    return [one for one in unedited.sentences_of[comment] if digest(unedited.text_of[one]) == text]


def point_reference(number: int, point: Point | BroadPoint) -> Reference:
    return {"number": number, "topic": point.topic, "name": point.name, "origin": point.origin}


def find_point(points: Mapping[int, Point | BroadPoint], reference: Reference) -> int:
    """Find a point or a broad point by its number, unless the map gives that to another."""
    if "lost" in reference:
        raise InputError(reference["lost"])
    number, topic = reference["number"], reference["topic"].casefold()
    point = points.get(number)
    if point and point.topic.casefold() == topic and is_placeholder(point.first_name, number):
        return int(number)
    wanted = (reference["origin"], topic)
    same = [one for one in points if (points[one].origin, points[one].topic.casefold()) == wanted]
    if not same:
        raise InputError("The map no longer has that point.")
    return int(number) if number in same else same[0]


def _without_defaults(reference: Reference) -> Reference:
    return {key: value for key, value in reference.items() if value is not None and value != 0}
