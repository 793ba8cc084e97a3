"""How the log names comments, quotes and points: by their text, so that a rerun finds them."""

import heapq
from collections import Counter
from collections.abc import Iterable
from typing import Any

from argsift.edits.state import Comments, State, Unedited, digest
from argsift.errors import InputError

Reference = dict[str, Any]
EXCERPT_CHARACTERS = 80  # for whoever reads the log; the digest is what is matched
ANCHORS = 20


def find_topic(unedited: Comments, topic: str) -> str:
    for known in unedited.topics:
        if known.casefold() == topic.casefold():
            return str(known)
    raise InputError(f"The map has no question “{topic}”.")


def comment_reference(unedited: Unedited, number: int, excerpt: bool = True) -> Reference:
    if number not in unedited.comments:
        raise InputError(f"There is no comment {number}.")
    comment = unedited.comments[number]
    reference: Reference = {"topic": comment.topic, "id": comment.id, "group": comment.group}
    reference["digest"] = digest(comment.text)
    reference["copy"] = _alike(unedited, reference).index(number)
    if excerpt:
        reference["text"] = comment.text[:EXCERPT_CHARACTERS]
    return _without_defaults(reference)


def find_comment(unedited: Comments, reference: Reference, on_any_topic: bool = False) -> int:
    alike = _alike(unedited, reference, on_any_topic)
    if reference.get("copy", 0) >= len(alike):
        find_topic(unedited, reference["topic"])
        raise InputError("The comment is gone, or its text has changed.")
    return int(alike[reference.get("copy", 0)])


def _alike(unedited: Comments, reference: Reference, on_any_topic: bool = False) -> list[int]:
    """The comments that the reference cannot tell apart, in the order of the input."""
    comments = unedited.comments
    found = unedited.comments_by_text.get(reference["digest"], [])
    if reference.get("id") is not None:
        same_id = [one for one in found if comments[one].id == reference["id"]]
        found = same_id or [one for one in found if comments[one].id is None]
    topic = reference["topic"].casefold()
    is_reworded = on_any_topic and topic not in map(str.casefold, unedited.topics)
    if not is_reworded:
        found = [one for one in found if comments[one].topic.casefold() == topic]
    group = reference.get("group")
    in_group = [one for one in found if comments[one].group == group]
    # With no id, the same words from another group are someone else's.
    if reference.get("id") is None and group in unedited.groups:
        return in_group
    return in_group or found


def quote_reference(unedited: Unedited, sentence: int) -> Reference:
    if sentence not in unedited.text_of:
        raise InputError(f"There is no sentence {sentence}.")
    comment, text = unedited.comment_of[sentence], unedited.digest_of[sentence]
    reference = {
        "comment": comment_reference(unedited, comment, excerpt=False),
        "digest": text,
        "copy": _copies(unedited, comment, text).index(sentence),
        "text": unedited.text_of[sentence][:EXCERPT_CHARACTERS],
    }
    return _without_defaults(reference)


def find_quote(unedited: Unedited, reference: Reference) -> int:
    copies = _copies(unedited, find_comment(unedited, reference["comment"]), reference["digest"])
    if reference.get("copy", 0) >= len(copies):
        raise InputError("The comment is now split into other sentences.")
    return int(copies[reference.get("copy", 0)])


def _copies(unedited: Unedited, comment: int, text: str) -> list[int]:
    return [one for one in unedited.sentences_of[comment] if unedited.digest_of[one] == text]


def point_reference(state: State, number: int) -> Reference:
    point = state.point(number)
    reference = _group_reference(
        state.unedited, point.topic, point.stance, point.name, point.members
    )
    return reference | {"named": point.named}


def find_point(state: State, reference: Reference) -> int:
    """The point that a person or a code frame gave this name, or else the one with its quotes."""
    topic = find_topic(state.unedited, reference["topic"])
    wanted = (topic, reference["stance"], reference["name"])
    for number, point in state.points.items():
        if point.named and reference["named"] and (point.topic, point.stance, point.name) == wanted:
            return number
    groups = {number: state.points[number].members for number in _holders(state, topic, reference)}
    names = {number: state.points[number].name for number in groups}
    return _best_match(state.unedited, topic, reference, groups, names)


def broad_reference(state: State, parent: int) -> Reference:
    nested = [point for point in state.points.values() if point.parent == parent]
    if not nested:
        raise InputError(f"There is no broad point {parent}.")
    members = frozenset().union(*(point.members for point in nested))
    name = state.broad_name(parent)
    return _group_reference(state.unedited, nested[0].topic, nested[0].stance, name, members)


def find_broad(state: State, reference: Reference) -> int:
    topic = find_topic(state.unedited, reference["topic"])
    parents = {state.points[number].parent for number in _holders(state, topic, reference)}
    groups: dict[int, frozenset[int]] = {}
    for point in state.points.values():
        if point.parent is not None and point.parent in parents:
            groups[point.parent] = groups.get(point.parent, frozenset()) | point.members
    names = {parent: state.broad_name(parent) for parent in groups}
    return _best_match(state.unedited, topic, reference, groups, names)


def _group_reference(
    unedited: Unedited, topic: str, stance: str, name: str, members: Iterable[int]
) -> Reference:
    texts = {unedited.digest_of[sentence] for sentence in members}
    return {
        "topic": topic,
        "stance": stance,
        "name": name,
        "texts": len(texts),
        "topic_texts": len(unedited.sentences_by_text[topic]),
        # The smallest digests are a random sample of the texts.
        "anchors": " ".join(heapq.nsmallest(ANCHORS, texts)),
    }


def _holders(state: State, topic: str, reference: Reference) -> set[int]:
    """The points of the reference's side that hold any of its anchors."""
    by_text = state.unedited.sentences_by_text[topic]
    sentences = [one for text in reference["anchors"].split() for one in by_text.get(text, [])]
    points = {point for sentence in sentences for point in state.quote(sentence).points}
    return {point for point in points if state.points[point].stance == reference["stance"]}


def _best_match(
    unedited: Unedited,
    topic: str,
    reference: Reference,
    groups: dict[int, frozenset[int]],
    names: dict[int, str],
) -> int:
    by_text = unedited.sentences_by_text[topic]
    anchors = [by_text[text] for text in reference["anchors"].split() if text in by_text]
    if not anchors:
        raise InputError("The point's quotes are gone.")
    votes = Counter(
        number for number in groups for copies in anchors if not groups[number].isdisjoint(copies)
    )
    sizes = {
        number: len({unedited.digest_of[sentence] for sentence in groups[number]})
        for number in votes
    }

    def is_heir(number: int) -> bool:
        """It has most of the old point's quotes, or a good part of them and little else."""
        share = votes[number] / len(anchors)
        is_mostly_those = share * reference["texts"] > sizes[number] / 2
        return share > 1 / 2 or (share >= 1 / 3 and votes[number] > 1 and is_mostly_those)

    heirs = sorted(filter(is_heir, votes))
    if not heirs:
        raise InputError("The point's quotes are now spread over other points.")

    def likeness(number: int) -> tuple[int, bool, int]:
        is_namesake = names[number] == reference["name"]
        return votes[number], is_namesake, -abs(sizes[number] - reference["texts"])

    best = max(heirs, key=likeness)
    # Late responses may swell a point. Beyond them, it has swallowed other points.
    late_texts = max(len(by_text) - reference["topic_texts"], 0)
    if sizes[best] > 2 * reference["texts"] + late_texts:
        raise InputError("The point is now the lesser part of a larger one.")
    return best


def _without_defaults(reference: Reference) -> Reference:
    return {key: value for key, value in reference.items() if value is not None and value != 0}
