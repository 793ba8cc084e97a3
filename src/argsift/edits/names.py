"""Keeping an excluded comment's words out of the names and other wording that models chose."""

import re
from itertools import chain

import pandas as pd

from argsift.edits.state import State, words_in
from argsift.grouping.subjects import subjects
from argsift.maps.commentary import lines_about
from argsift.maps.run import Run

CLOSING_NOTE = re.compile(r" \([^()]*\)$")  # in brackets, and perhaps not the comment's own


def is_from_excluded(state: State, text: str) -> bool:
    """Tell whether the words of a name or a phrase stand together only in excluded comments."""
    unedited, excluded = state.unedited, state.excluded_sentences()
    words = words_in(CLOSING_NOTE.sub("", text))
    if text in subjects() or not any(words <= unedited.words_of(one) for one in excluded):
        return False
    return not any(words <= unedited.words_of(one) for one in unedited.text_of.keys() - excluded)


def without_excluded_words(state: State) -> pd.DataFrame:
    """Return the unedited points, with a placeholder for each name that has to go."""
    unedited, excluded = state.unedited, state.excluded_sentences()
    clusters = unedited.tables.clusters
    if not excluded:
        return clusters
    names, phrases, retold = [], [], []
    for number, own in zip(clusters["cluster"], clusters["key_phrases"].fillna(""), strict=True):
        point = unedited.points[number]
        phrases.append(lasting_phrases(state, own, point.members, point.members - excluded))
        placeholder = ": ".join(filter(None, [f"Point {number}", phrases[-1]]))
        must_go = not point.named and is_from_excluded(state, point.name)
        names.append(placeholder if must_go else point.name)
        if must_go or not (point.named or point.members.isdisjoint(excluded)):
            retold.append(number)  # A language model described it from its quotes.
    headings = {
        number: broad_placeholder(number)
        for number, point in unedited.broad_points.items()
        if not point.named and is_from_excluded(state, point.name)
    }
    return clusters.assign(
        name=pd.array(names, "str"),
        key_phrases=pd.array(phrases, "str"),
        description=clusters["description"].mask(clusters["cluster"].isin(retold), ""),
        parent_name=clusters["parent"].map(headings).astype("str").fillna(clusters["parent_name"]),
    )


def without_excluded_drafts(state: State, run: Run) -> Run:
    """Drop the drafted sentences that were made from a name that has to go."""
    if run.llm is None or not state.excluded:
        return run
    lasting = {
        number
        for number in run.llm.drafted_sides
        if not (point := state.unedited.points.get(number))
        or not is_from_excluded(state, point.name)
    }
    drafts = {one: "\n".join(lines_about(text, lasting)) for one, text in run.llm.drafts.items()}
    return run.replace(llm=run.llm.model_copy(update={"drafts": drafts}))


def broad_placeholder(number: int) -> str:
    return f"Broad point {number}"


def is_placeholder(name: str, number: int) -> bool:
    return re.match(rf"(Point|Broad point) {number}(:|$)", name) is not None


def lasting_phrases(state: State, phrases: str, before: frozenset[int], now: frozenset[int]) -> str:
    """Leave out the key phrases that only the quotes which have left the point had."""

    def has_left(phrase: str) -> bool:
        words = words_in(phrase)
        sources = (one for one in chain(now, before) if words <= state.unedited.words_of(one))
        source = next(sources, None)
        return source is not None and source not in now

    if now >= before:
        return phrases
    return "; ".join(phrase for phrase in phrases.split("; ") if not has_left(phrase))
