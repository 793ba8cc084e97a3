"""What the page's script is given: columns of numbers, and each distinct text once.

The review app sends the same after each edit, for only the comments that changed.
"""

import json
from typing import Any

import pandas as pd

from argsift.maps.closed_counts import PLACE, group_members, ordered_groups
from argsift.maps.commentary import commentary_on
from argsift.maps.counts import SURE_FROM
from argsift.maps.quote_order import quote_rank
from argsift.maps.run import Run
from argsift.maps.tables import MapTables
from argsift.outputs import remarks
from argsift.outputs.citing import best_quotes, spreadsheet_rows
from argsift.stances import NONE, POSITION_NAMES
from argsift.text.answer_order import SMALL_BASE

CONTEXT_CHARACTERS = 300  # of a searched text, on each side of a sentence that was taken
GAP = " […] "
WRITTEN_PARTS = {"title", "author", "date", "introduction", "summary"}
COUNTS_SHOWN = ("positions", "positions_by_group", "points", "points_by_group", "campaigns")


def page_data(tables: MapTables, only: pd.Index | None = None) -> dict[str, Any]:
    """Describe the map as a whole, and every comment or `only` those so numbered."""
    comments, sentences = tables.positions, tables.sentences
    if only is not None:
        comments = comments[comments["comment"].isin(only)]
        sentences = sentences[sentences["comment"].isin(only)]
    sentences = sentences.sort_values(["comment", "start"], kind="stable")
    leads, tails = _text_between(tables, comments, sentences)
    return {
        "noun": tables.run.noun,
        "person_noun": remarks.person_noun(tables),
        "position_names": POSITION_NAMES,
        "small_base": SMALL_BASE,
        "groups": [_group(tables, column) for column in tables.run.groups],
        "questions": [_question(tables, topic) for topic in tables.run.topics],
        "remarks": [one._asdict() for one in remarks.about_map(tables)],
        "points": _points(tables),
        "counts": {name: _columns(getattr(tables.counts, name)) for name in COUNTS_SHOWN},
        "closed": closed_data(tables) if only is None else None,
        "title": title_of(tables.run),
        "writing": tables.run.writing.model_dump(include=WRITTEN_PARTS),
        "comments": _comments(tables, comments) | {"tail": _coded(tails)},
        "sentences": _sentences(sentences) | {"lead": _coded(leads)},
    }


def closed_data(tables: MapTables) -> dict[str, Any]:
    """Give the stored counts, and each respondent's answers for the page to count by a filter."""
    run, respondents, given = tables.run, tables.respondents, tables.closed_answers
    places = pd.MultiIndex.from_frame(respondents[PLACE])
    given = given.assign(place=places.get_indexer(pd.MultiIndex.from_frame(given[PLACE])))
    answers = []
    for name, question in run.closed.items():
        own = given[given["question"] == name]
        chosen = pd.Index(question.answers).get_indexer(own["answer"]).tolist()
        ticks: list[tuple[int, ...]] = [()] * len(respondents)
        for place, answer in zip(own["place"], chosen, strict=True):
            ticks[place] += (answer,)
        answers.append(_coded(pd.Series(ticks, dtype=object)))
    by_group = tables.closed_by_group[["question", "grouped_by", "group", "respondents", "base"]]
    return {
        "questions": [{"name": name, **one.model_dump()} for name, one in run.closed.items()],
        "counts": _columns(tables.closed[["question", "respondents", "base"]]),
        "counts_by_group": _columns(by_group),
        "person": respondents["person"].tolist(),
        "groups": [_coded(respondents[column]) for column in run.groups if run.closed],
        "answers": answers,
    }


def records(rows: pd.DataFrame) -> list[dict[str, Any]]:
    """Return the rows as JSON can hold them."""
    return json.loads(rows.to_json(orient="records"))


def title_of(run: Run) -> str:
    """Return the page's title until the analyst gives one."""
    explained = {name for one in run.topics.values() for name in (*one.closed, one.follows)}
    # Questions about who answered are not what a survey is about.
    others = {
        one.grid or name for name, one in run.closed.items() if not (name in explained or one.group)
    }
    titles = [one.title for one in run.topics.values()] + sorted(others)
    titles = titles or list(run.closed)
    return titles[0] if len(titles) == 1 else f"Answers to {len(titles):,} questions"


def _group(tables: MapTables, column: str) -> dict[str, Any]:
    run = tables.run
    rows = tables.respondents if run.closed else tables.positions
    names = group_members(rows.drop_duplicates(column), column, run)
    return {
        "column": column,
        "name": run.groups[column],
        "values": ordered_groups(names, column, run),
        "tick_boxes": column in run.tick_box_groups,
    }


def _question(tables: MapTables, topic: str) -> dict[str, Any]:
    def best_quote(point: int) -> str | None:
        return next(iter(best_quotes(tables, [point])["text"]), None)

    facts, checked = tables.run.topics[topic], tables.run.checked_on(topic)
    commentary = commentary_on(tables, topic, best_quote)
    return {
        "topic": topic,
        "title": facts.title,
        "sides": facts.sides,
        "closed": facts.closed,
        "follows": facts.follows,
        "claim": remarks.other_claim(facts),
        "remarks": [one._asdict() for one in remarks.about_question(tables, topic)],
        "checked": checked and checked.model_dump(),
        "commentary": commentary and commentary._asdict(),
    }


def _points(tables: MapTables) -> list[dict[str, Any]]:
    clusters, writing = tables.clusters, tables.run.writing
    names = ["cluster", "topic", "stance", "name", "key_phrases", "parent", "parent_name"]
    points = clusters[[*names, "candidate", "hidden"]].assign(
        commentary=clusters["cluster"].map(writing.points),
        parent_commentary=clusters["parent"].map(writing.broad_points),
    )
    return records(points)


def _comments(tables: MapTables, comments: pd.DataFrame) -> dict[str, Any]:
    named = ["topic", "source", "id", "position", "campaign", "decided_by", "closed_answer"]
    return {
        "number": comments["comment"].tolist(),
        "key": comments["key"].tolist(),
        "person": comments["person"].tolist(),
        "row": spreadsheet_rows(comments, tables.run).fillna(0).tolist(),
        "uncertain": _flags(comments["confidence"] < SURE_FROM),
        **_columns(comments[named]),
        "groups": [_coded(comments[column]) for column in tables.run.groups],
    }


def _sentences(sentences: pd.DataFrame) -> dict[str, Any]:
    uncertain = (sentences["stance"] != NONE) & (sentences["confidence"] < SURE_FROM)
    return {
        "number": sentences["sentence"].tolist(),
        "comment": sentences["comment"].tolist(),
        "rank": (1000 * quote_rank(sentences).clip(-2, 2)).astype(int).tolist(),
        "uncertain": _flags(uncertain),
        **{name: _flags(sentences[name]) for name in ("form_text", "pinned", "edited", "typical")},
        **_columns(sentences[["text", "stance", "cluster", "also_clusters", "further_clusters"]]),
    }


def _flags(column: pd.Series) -> list[int]:
    return column.astype(int).tolist()


def _coded(column: pd.Series) -> dict[str, list]:
    """Return its distinct values, and each row's place among them. A null has the place -1."""
    codes, values = pd.factorize(column)
    return {"values": values.tolist(), "codes": codes.tolist()}


def _columns(rows: pd.DataFrame) -> dict[str, Any]:
    return {name: _coded(rows[name]) for name in rows}


def _text_between(
    tables: MapTables, comments: pd.DataFrame, sentences: pd.DataFrame
) -> tuple[pd.Series, pd.Series]:
    """Return the text before each sentence, and after each comment's last. A search omits some."""
    is_search = tables.run.search is not None
    numbers = comments["comment"].tolist()
    if is_search:
        wholes = dict(zip(numbers, tables.texts["text"].iloc[numbers].tolist(), strict=True))
        origins = dict.fromkeys(numbers, 0)
    else:
        wholes = dict(zip(numbers, comments["text"].fillna("").tolist(), strict=True))
        origins = dict(zip(numbers, comments["start"].tolist(), strict=True))

    leads = []
    ends: dict[int, int] = {}
    for comment, start, end in sentences[["comment", "start", "end"]].to_numpy().tolist():
        lead = wholes[comment][ends.get(comment, 0) : start - origins[comment]]
        if is_search:
            lead = _shortened(lead, keep_start=comment in ends, keep_end=True)
        elif any(map(str.isalnum, lead)):
            lead = GAP  # The user took these sentences out of the table.
        leads.append(lead)
        ends[comment] = end - origins[comment]
    tails = [
        _shortened(wholes[one][ends[one] :], keep_start=True, keep_end=False) if is_search else ""
        for one in numbers
    ]
    return pd.Series(leads, dtype="str"), pd.Series(tails, dtype="str")


def _shortened(text: str, keep_start: bool, keep_end: bool) -> str:
    if len(text) <= CONTEXT_CHARACTERS * (keep_start + keep_end):
        return text
    start = text[:CONTEXT_CHARACTERS].rsplit(" ", 1)[0] if keep_start else ""
    end = text[-CONTEXT_CHARACTERS:].split(" ", 1)[-1] if keep_end else ""
    return start + GAP + end
