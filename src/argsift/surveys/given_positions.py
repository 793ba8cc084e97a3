"""Positions that the user already knows: closed answers, and a person's labels."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import pandas as pd

from argsift.documents.sheets import Sheet, read_sheet
from argsift.errors import InputError, some_of
from argsift.stances import CON, MIXED, NONE, PRO
from argsift.storage.safe_csv import unguarded
from argsift.surveys.options import MapOptions

_DEGREE = (
    r"(?:(?:i|we|am|are|very|strongly|somewhat|slightly|mostly|partly|partially|fully|completely"
    r"|totally|definitely|probably|generally|broadly|fairly|tend to|inclined to)(?: |$))*"
)
_ANSWERS = {
    PRO: "pro|for|y|yes|true|agreed?|support(?:s|ing|ive)?|(?:in )?favou?r|approve|positive",
    CON: (
        "con|against|n|no|false|disagreed?|oppos(?:e[sd]?|ing)|object(?:s|ion|ing)?|disapprove"
        "|negative|unsupportive|(?:(?:do )?not|don't) (?:agree|support|approve|in favou?r)"
    ),
    MIXED: (
        r"mixed|neutral|undecided|unsure|not sure|maybe|both|(?:it )?depends"
        r"|neither(?: \w+ n?or \w+)?|(?:do not|don't|dont) know"
    ),
    NONE: "none|no (?:opinion|view|position|preference)",
}
# These say nothing of a position, so the text decides.
NO_ANSWER = re.compile("|not answered|no answer|n a|na|not applicable|prefer not to (?:say|answer)")


def positions_of(answers: Iterable[str], values: Mapping[str, str]) -> dict[str, str]:
    """Return the position of each answer that has one. `values` outrank the known wordings."""
    own = {_plain(answer) or answer.strip(): position for answer, position in values.items()}
    found = {
        answer: own.get(_plain(answer) or answer.strip()) or _known_position(_plain(answer))
        for answer in answers
    }
    return {answer: position for answer, position in found.items() if position}


def is_yes_or_no(positions: Mapping[str, str]) -> bool:
    """Say whether the two sides are a plain yes and no, which may only state a fact."""
    sided = [answer for answer, position in positions.items() if position in (PRO, CON)]
    return all(re.search(r"\b(?:y|n|yes|no|true|false)\b", _plain(answer)) for answer in sided)


def refuse_unknown_answers(
    answers: Iterable[str], positions: Mapping[str, str], where: str, advice: str = ""
) -> None:
    unknown = [
        answer
        for answer in answers
        if answer not in positions and not NO_ANSWER.fullmatch(_plain(answer))
    ]
    if unknown:
        named = some_of([repr(answer[:60]) for answer in unknown])
        example = " ".join(unknown[0][:60].split())
        raise InputError(
            f"{where} has {named}, which argsift cannot take for a position. Say what each "
            f"means, as in --position-value '{example}=pro' (or con, mixed, none).{advice}"
        )


def labels_of(
    comments: pd.DataFrame,
    source: Path | pd.DataFrame,
    options: MapOptions,
    open_topics: Collection[str],
    may_be_gone: bool = False,
) -> pd.Series:
    """Return each comment's label, or null. Rows name a comment by `id`, and by `topic`."""
    if isinstance(source, pd.DataFrame):
        sheet = Sheet.from_frame("The table of labels", source)
    else:
        sheet = read_sheet(source, ["id", "position", "topic"], encoding=options.encoding)
    if len(comments) and comments["id"].isna().all():
        raise InputError("--labels names comments by id, and these have none. Add --id-column.")
    rows = pd.DataFrame({name: sheet.column(name).str.strip() for name in ("id", "position")})
    rows["topic"] = sheet.column("topic").str.strip().str.casefold() if sheet.find("topic") else ""
    given = rows["position"].unique()
    positions = positions_of(given, options.position_values)
    refuse_unknown_answers(given, positions, sheet.name)
    rows["position"] = rows["position"].map(positions)

    topics = comments["topic"].str.casefold()
    is_open = comments["topic"].isin(open_topics)
    places = comments.groupby("id").indices
    labels: list[str | None] = [None] * len(comments)
    for row in rows.dropna(subset="position").itertuples():
        id_ = row.id if row.id in places else unguarded(row.id)
        named = [place for place in places.get(id_, []) if row.topic in ("", topics.iat[place])]
        named = [place for place in named if not is_open.iat[place]] or named
        where = f"{sheet.name}, row {row.Index}"
        if not named and not may_be_gone:
            on_topic = f" on the topic {row.topic!r}" if row.topic else ""
            raise InputError(f"{where}: no comment{on_topic} has the id {row.id!r}.")
        if len({topics.iat[place] for place in named}) > 1:
            raise InputError(f"{where}: {row.id!r} answered several questions. Add a topic column.")
        if len({comments["source"].iat[place] for place in named}) > 1:
            raise InputError(f"{where}: several of the files have the id {row.id!r}.")
        for place in named:
            if labels[place] not in (None, row.position):
                raise InputError(f"{where}: {row.id!r} already has the label {labels[place]}.")
            labels[place] = row.position
    return pd.Series(labels, comments.index, dtype="str")


def _known_position(plain: str) -> str | None:
    # A scale may number its steps: "5 - Strongly agree".
    plain = re.sub(r"^\d+ (?=\D)|(?<=\D) \d+$", "", plain)
    for position, pattern in _ANSWERS.items():
        if re.fullmatch(f"{_DEGREE}(?:{pattern}) ?{_DEGREE}", plain):
            return position
    return None


def _plain(answer: str) -> str:
    return " ".join(re.findall(r"-?\d+|[^\W\d]+(?:'\w+)?", answer.casefold().replace("’", "'")))
