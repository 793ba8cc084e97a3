"""The model's names and key phrases must not outstay the quotes that they were taken from."""

import heapq
from collections import defaultdict

from argsift.edits.state import Point, State, Unedited, words_in
from argsift.grouping.clauses import REMOVED
from argsift.maps.tables import AND_RELATED
from argsift.text.masking import without_details

NAMES_OFFERED = 12
WORD_COST = 0.012  # what each word takes off a name's centrality
LONGEST_NAME = 30  # words


def lasting_name(unedited: Unedited, number: int, now: frozenset[int]) -> str:
    """Of the model's point `number`, which `now` has these members."""
    point = unedited.points[number]
    if not _has_left(unedited, point.name, point.members - now, now):
        return point.name
    # A sentence's centrality is for its own point, and says nothing of any other.
    own = frozenset(one for one in now if unedited.quotes[one].points[:1] == (number,))
    return _name_among(unedited, own or now)


def lasting_phrases(
    unedited: Unedited, phrases: str, before: frozenset[int], now: frozenset[int]
) -> str:
    lost = before - now
    return "; ".join(one for one in phrases.split("; ") if not _has_left(unedited, one, lost, now))


def broad_names(state: State, points: dict[int, Point]) -> dict[int, str]:
    """`points` are without excluded quotes. A lost name gives way to the largest child's."""
    unedited = state.unedited
    before: dict[int | None, list[Point]] = defaultdict(list)
    now: dict[int | None, list[Point]] = defaultdict(list)
    for point in unedited.points.values():
        before[point.parent].append(point)
    for point in points.values():
        now[point.parent].append(point)

    names = dict(unedited.broad_names)
    for parent, name in names.items():
        is_given = not isinstance(name, str) or any(child.named for child in before[parent])
        if is_given or not now[parent] or now[parent] == before[parent]:
            continue
        shown = [child for child in now[parent] if not child.hidden] or now[parent]
        members = frozenset().union(*(child.members for child in shown))
        lost = frozenset().union(*(child.members - members for child in before[parent]))
        if _has_left(unedited, name.removesuffix(AND_RELATED), lost, members):
            names[parent] = max(shown, key=lambda child: len(child.members)).name
    return names | state.broad_names


def _has_left(unedited: Unedited, text: str, lost: frozenset[int], kept: frozenset[int]) -> bool:
    """A name is a sentence with some words left out, so its source has all the others."""
    words = words_in(text)

    def is_among(sentences: frozenset[int]) -> bool:
        return any(words <= unedited.words_of(one) for one in sentences)

    return is_among(lost) and not is_among(kept)


def _name_among(unedited: Unedited, members: frozenset[int]) -> str:
    """A typical and short quote, and not a form letter's if there are others."""
    offered = sorted(members - unedited.form_text or members)
    typical = heapq.nlargest(NAMES_OFFERED, offered, key=unedited.centrality_of.__getitem__)

    def merit(sentence: int) -> float:
        length = len(unedited.text_of[sentence].split())
        return unedited.centrality_of[sentence] - WORD_COST * length

    text = unedited.text_of[max(typical, key=merit)]
    words = without_details(text, REMOVED).split()
    return " ".join(words[:LONGEST_NAME]) + ("…" if words[LONGEST_NAME:] else "")
