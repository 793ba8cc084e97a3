"""What the page's script is given about closed questions."""

from typing import Any

import pandas as pd

from argsift.maps.closed_counts import PLACE
from argsift.maps.tables import MapTables
from argsift.outputs.page_columns import coded, columns


def closed_data(tables: MapTables) -> dict[str, Any]:
    """Give the stored counts, and each respondent's answers for the page to count by a filter."""
    run, respondents = tables.run, tables.respondents
    given = tables.closed_answers
    places = pd.MultiIndex.from_frame(respondents[PLACE])
    given = given.assign(place=places.get_indexer(pd.MultiIndex.from_frame(given[PLACE])))
    by_question = dict(iter(given.groupby("question")))
    answers = [
        _ticks(by_question.get(name, given[:0]), question.answers, len(respondents))
        for name, question in run.closed.items()
    ]
    return {
        "questions": [{"name": name, **one.model_dump()} for name, one in run.closed.items()],
        "counts": columns(tables.closed[["question", "respondents", "base"]]),
        "counts_by_group": columns(
            tables.closed_by_group[["question", "grouped_by", "group", "respondents", "base"]]
        ),
        "person": respondents["person"].tolist(),
        "groups": [coded(respondents[column]) for column in run.groups if run.closed],
        "answers": answers,
    }


def _ticks(given: pd.DataFrame, answers: list[str], respondents: int) -> dict[str, list]:
    """List, for each respondent, the places of their answers among the question's."""
    ticks: list[tuple[int, ...]] = [()] * respondents
    chosen = pd.Index(answers).get_indexer(given["answer"]).tolist()
    for place, answer in zip(given["place"].tolist(), chosen, strict=True):
        ticks[place] += (answer,)
    return coded(pd.Series(ticks, dtype=object))
