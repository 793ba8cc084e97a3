"""A draft summary of each question. The model words it, and the code adds figures and quotes."""

import re

import pandas as pd

from argsift.llm.asking import NAME_BYTES, Asker, as_plain_line, excerpt
from argsift.llm.tasks import DRAFT_SUMMARY, SIDE_NAMES, Sentence
from argsift.maps.commentary import point_marker, quote_marker
from argsift.maps.tables import MapTables
from argsift.text.masking import holds_personal_details

POINTS_SUMMARISED = 12
MAX_SENTENCES = 8
MAX_CHARACTERS = 400
# Numbers, shares in English words, quotation marks, and the brackets of a marker.
FIGURE_OR_QUOTE = re.compile(
    r"\d+|[%\[\]\"“”„«»「]|(?<!\w)['‘]\w|\b(?:most|majority|minority|half|thirds?|quarters?"
    r"|per ?cent|dozens?|hundreds?|thousands?|everyone|nobody|unanimous(?:ly)?|few)\b",
    re.IGNORECASE,
)


def draft_summaries(asker: Asker, tables: MapTables) -> None:
    """Add a draft for each question that has points and no commentary yet, as the budget allows."""
    if asker.use.failed_trial:
        return
    clusters = tables.clusters
    shown = clusters[~clusters["hidden"] & ~clusters["candidate"] & (clusters["comments"] > 0)]
    drafts: dict[str, str] = {}
    sides: dict[int, str] = {}
    for topic, points in shown.groupby("topic", sort=False):
        if topic in tables.run.writing.questions:
            continue
        largest = _largest(points)
        if draft := _draft(asker, tables.run.topics[str(topic)].text, largest):
            drafts[str(topic)] = draft
            sides |= dict(zip(largest["cluster"].tolist(), largest["stance"], strict=True))
    asker.use = asker.use.model_copy(update={"drafts": drafts, "drafted_sides": sides})


def _largest(points: pd.DataFrame) -> pd.DataFrame:
    """They are numbered from 1, so that the request does not change with the map's numbers."""
    ranked = points.sort_values(["stance", "comments", "name"], ascending=[False, False, True])
    largest = ranked.groupby("stance").head(POINTS_SUMMARISED // points["stance"].nunique())
    return largest.set_axis(range(1, len(largest) + 1))


def _draft(asker: Asker, question: str, points: pd.DataFrame) -> str:
    listed = [
        {"number": number, "side": SIDE_NAMES[side], "point": excerpt(name, NAME_BYTES)}
        for number, side, name in points[["stance", "name"]].itertuples()
    ]
    (reply,) = asker.ask(DRAFT_SUMMARY, [{"question": question, "points": listed}], len(listed))
    lines, quoted_sides = [], set()
    for sentence in reply.sentences[:MAX_SENTENCES] if reply else []:
        if not _is_usable(sentence, question, points):
            continue
        cited = points.loc[list(dict.fromkeys(sentence.points))]
        text = as_plain_line(sentence.text)
        markers = " ".join(map(point_marker, cited["cluster"]))
        lines.append(f"{text.rstrip('.')} {markers}.")
        if (first := cited.iloc[0])["stance"] not in quoted_sides:
            quoted_sides.add(first["stance"])
            lines.append(quote_marker(first["cluster"]))
    return "\n".join(lines)


def _is_usable(sentence: Sentence, question: str, points: pd.DataFrame) -> bool:
    """It must cite listed points, and have no figure but those of the question or their names."""
    text = as_plain_line(sentence.text)
    if not sentence.points or not set(sentence.points) <= set(points.index):
        return False
    given = " ".join([question, *points.loc[sentence.points, "name"]]).lower()
    allowed = {one for one in FIGURE_OR_QUOTE.findall(given) if one.isalnum() or one == "%"}
    has_own_figure = not allowed.issuperset(FIGURE_OR_QUOTE.findall(text.lower()))
    return 0 < len(text) <= MAX_CHARACTERS and not (has_own_figure or holds_personal_details(text))
