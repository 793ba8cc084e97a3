"""The counts of closed questions, over everyone who answered them, with or without a text."""

import pandas as pd

from argsift.maps.run import Run
from argsift.stances import NONE
from argsift.surveys.closed import BOX_SEPARATOR
from argsift.text.answer_order import natural_order

PLACE = ["source", "row"]
CLOSED_COLUMNS = {
    "question": "str",
    "answer": "str",
    "respondents": "int64",
    "base": "int64",  # those who gave any answer to the question
    "share": "float64",
    "position": "str",
    "kind": "str",
    "grid": "str",
}
BY_GROUP_COLUMNS = {"grouped_by": "str", "group": "str"} | CLOSED_COLUMNS


def closed_table(answers: pd.DataFrame, run: Run) -> pd.DataFrame:
    """Count the people who gave each answer, in the order of the survey and of its scales."""
    return _counted(_offered(run), answers, ["question"])[list(CLOSED_COLUMNS)].astype(
        CLOSED_COLUMNS
    )


def closed_by_group(answers: pd.DataFrame, respondents: pd.DataFrame, run: Run) -> pd.DataFrame:
    """Count the same in each group in which somebody answered the question."""
    tables, offered = [pd.DataFrame(columns=list(BY_GROUP_COLUMNS))], _offered(run)
    for column in run.groups if run.closed else []:
        names = group_members(respondents, column, run)
        members = respondents[PLACE].iloc[names.index].assign(group=names.array)
        # A question is not compared by its own answers.
        others = [name for name, question in run.closed.items() if question.group != column]
        groups = pd.DataFrame({"group": ordered_groups(members["group"], column, run)})
        rows = groups.merge(offered[offered["question"].isin(others)], how="cross")
        counted = _counted(rows, answers.merge(members, on=PLACE), ["group", "question"])
        tables.append(counted[counted["base"] > 0].assign(grouped_by=column))
    return pd.concat(tables, ignore_index=True)[list(BY_GROUP_COLUMNS)].astype(BY_GROUP_COLUMNS)


def ordered_groups(names: pd.Series, column: str, run: Run) -> list[str]:
    """Return a column's groups in the order of its question's answers, or their natural one."""
    listed = next((one.answers for one in run.closed.values() if one.group == column), [])
    present = natural_order(names.unique())
    return [name for name in listed if name in present] + [
        name for name in present if name not in listed
    ]


def closed_votes(
    answers: pd.DataFrame, respondents: pd.DataFrame, comments: pd.DataFrame, run: Run
) -> pd.DataFrame:
    """Return the closed answers that are a topic's headline, in the columns of its comments."""
    heads = [(topic, name) for topic, question in run.topics.items() for name in question.closed]
    pairs = pd.DataFrame(heads, columns=["topic", "question"], dtype="str")
    votes = answers.merge(pairs, on="question").merge(respondents[[*PLACE, *run.groups]], on=PLACE)
    letters = comments[[*PLACE, "topic", "campaign"]].dropna().drop_duplicates([*PLACE, "topic"])
    votes = votes.merge(letters, on=[*PLACE, "topic"], how="left")
    return votes.assign(position=votes["position"].fillna(NONE), confidence=1.0)


def group_members(rows: pd.DataFrame, column: str, run: Run) -> pd.Series:
    """Return the rows' groups under their places. With tick boxes, a row is in each of its own."""
    groups = rows[column].reset_index(drop=True).dropna()
    if column in run.tick_box_groups:
        return groups.str.split(BOX_SEPARATOR).explode().astype("str")
    return groups


def _offered(run: Run) -> pd.DataFrame:
    rows = [
        (name, answer, question.positions.get(answer), question.kind, question.grid)
        for name, question in run.closed.items()
        for answer in question.answers
    ]
    return pd.DataFrame(rows, columns=["question", "answer", "position", "kind", "grid"])


def _counted(rows: pd.DataFrame, answers: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Add to each row the people who gave its answer, and those who gave any."""
    for name, by in [("respondents", [*keys, "answer"]), ("base", keys)]:
        people = answers.groupby(by)["person"].nunique().rename(name).reset_index()
        rows = rows.astype(dict.fromkeys(by, "str")).merge(people, on=by, how="left")
        rows[name] = rows[name].fillna(0)
    return rows.assign(share=(rows["respondents"] / rows["base"].clip(lower=1)).round(4))
