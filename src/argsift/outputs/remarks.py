"""What every report says in words about a map: the page, the exports and the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from argsift.maps.run import Checked, EditSummary, Estimate, QuestionRun, Run
from argsift.maps.tables import MapTables, memberships, position_counts
from argsift.stances import CON, MIXED, NONE, PRO
from argsift.surveys.placeholders import ATTACHED, CLOSED_ONLY

POSITION_NAMES = {PRO: "For", CON: "Against", MIXED: "Undecided", NONE: "No position"}
SURE_FROM = 0.7  # a side or a position with less confidence is shown as uncertain
LITTLE_COVERED = 0.4  # of a question's comments
LITTLE_AGREEMENT = 0.7  # between the text and the closed answer
MANY_IN_CAMPAIGNS = 0.1
LANGUAGE_NAMES = {
    **{"ar": "Arabic", "cs": "Czech", "cy": "Welsh", "da": "Danish", "de": "German"},
    **{"el": "Greek", "es": "Spanish", "fi": "Finnish", "fr": "French", "hi": "Hindi"},
    **{"hu": "Hungarian", "it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch"},
    **{"no": "Norwegian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian"},
    **{"ru": "Russian", "sv": "Swedish", "tr": "Turkish", "uk": "Ukrainian", "zh": "Chinese"},
}

# How each count of a map's edits is worded. None stands for the map's own word for a comment.
CHANGES = {
    "positions_checked": ("checked", "position"),
    "positions_changed": ("changed", "position"),
    "sides_changed": ("changed the side of", "quote"),
    "quotes_moved": ("moved", "quote"),
    "points_renamed": ("renamed", "point"),
    "points_merged": ("merged", "point"),
    "points_added": ("added", "point"),
    "points_hidden": ("hid", "point"),
    "comments_excluded": ("excluded", None),
    "quotes_pinned": ("pinned", "quote"),
}


class Statement(NamedTuple):
    kind: str
    text: str
    warning: bool = False  # a reader who misses it may be misled


def about_question(tables: MapTables, topic: str) -> list[Statement]:
    """Those that apply of: coverage, language, campaigns, agreement, checked (points), sides."""
    facts = tables.run.topics[topic]
    noun = tables.run.noun
    comments = tables.positions[tables.positions["topic"] == topic]
    if comments.empty:
        return [Statement("coverage", f"There are no {noun}s on this question.", True)]
    sentences = tables.sentences[["comment", "cluster", "also_clusters"]]
    in_points = memberships(sentences[tables.sentences["topic"] == topic])
    points = tables.clusters[tables.clusters["topic"] == topic]
    return [
        _coverage(comments, in_points, points, noun, _has_code_frame(tables), facts),
        *_language(comments, facts, noun),
        *_campaigns(comments, noun),
        *_agreement(comments, noun),
        *_checked(tables.run.checked_on(topic), points, noun),
        _sides(topic, facts),
    ]


def about_map(tables: MapTables) -> list[Statement]:
    """Those that apply of: respondents, method, no text, unsure, cut, edits, models, licence."""
    run = tables.run
    counts, settings = run.counts, run.settings
    if run.noun == "comment" and run.search is None:
        scope = "These figures describe the people who responded, and not the public."
    else:
        scope = "These figures describe the texts that were read, and not public opinion."
    statements = [Statement("respondents", scope), _method(tables)]
    statements += _without_text(tables.skipped["reason"])
    if counts.unsure:
        text = (
            f"Arguments left out for a confidence below {settings.min_confidence}: "
            f"{counts.unsure:,}. They are listed with the text that makes no argument."
        )
        statements.append(Statement("unsure", text))
    if counts.cut:
        text = (
            "Too long for the model, so cut and judged by their start: "
            f"{counts.cut:,} of {plural(counts.sentences, settings.unit)}."
        )
        statements.append(Statement("cut", text))
    return [*statements, *_edits(run.edits, run.noun), *_models(run)]


def headline(tables: MapTables, topic: str) -> str:
    """The question's finding, and the same without form letters if it has any."""
    comments = tables.positions[tables.positions["topic"] == topic]
    noun = person_noun(tables)
    people = comments["person"].nunique()
    if not tables.run.topics[topic].sides or not people:
        return f"{plural(people, noun)} {'answered' if noun == 'respondent' else 'in all'}."
    text = f"Of {_shares(comments, noun)}."
    if 0 < len(own := comments[comments["campaign"].isna()]) < len(comments):
        text += f" Without form letters, of {_shares(own, noun)}."
    return text


def _shares(comments: pd.DataFrame, noun: str) -> str:
    people = comments["person"].nunique()
    shares = {name: percent(count, people) for name, count in position_counts(comments).items()}
    return (
        f"{plural(people, noun)}: {shares[PRO]} for, {shares[CON]} against, {shares[MIXED]} "
        f"undecided and {shares[NONE]} with no position"
    )


def person_noun(tables: MapTables) -> str:
    """What the headline counts."""
    run = tables.run
    if run.noun == "comment" and run.search is None:
        return "respondent"
    return "author" if run.counts.people < run.counts.comments else run.noun


def other_claim(topic: str, facts: QuestionRun) -> str | None:
    """What the sides are for and against, if the topic's own words do not say."""
    return None if facts.text in topic or not facts.sides else facts.text


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(part: float, whole: float = 1) -> str:
    """Never 0% for some or 100% for not all. Halves round up, as they do on the page."""
    share = 100 * part / whole if whole else 0
    if 0 < share < 0.5:
        return "<1%"
    return ">99%" if 99.5 <= share < 100 else f"{int(share + 0.5)}%"


def interval(figure: Estimate) -> str:
    low, high = (int(100 * end + 0.5) for end in (figure.low, figure.high))
    return f"{percent(figure.estimate)} ({low}% to {high}%)"


def _without_text(reasons: pd.Series) -> Iterator[Statement]:
    """Of the skipped answers, those that had something to say."""
    if count := reasons.str.startswith(CLOSED_ONLY).sum():
        text = (
            f"Closed answers that came with no text are in no figure: {count:,}. The shares are "
            "of those who wrote something, and may differ from those of all closed answers."
        )
        yield Statement("no text", text, True)
    if count := reasons.str.startswith(ATTACHED).sum():
        text = f"Answers that only refer to an attachment are in no figure: {count:,}."
        yield Statement("no text", text, True)


def _has_code_frame(tables: MapTables) -> bool:
    return tables.run.code_frame is not None


def _sides(topic: str, facts: QuestionRun) -> Statement:
    reason = f", because {facts.reason}" if facts.reason else ""
    if not facts.sides:
        return Statement("sides", f"Grouped into themes, with no for and against{reason}.")
    text = f"Sorted into for and against{reason}."
    if facts.taught:
        text += " The positions that were given also taught the model how to read the rest."
    if claim := other_claim(topic, facts):
        text += f" The sides are those of “{claim}”{'' if claim[-1] in '.?!' else '.'}"
    return Statement("sides", text)


def _coverage(
    comments: pd.DataFrame,
    in_points: pd.DataFrame,
    points: pd.DataFrame,
    noun: str,
    coded: bool,
    facts: QuestionRun,
) -> Statement:
    listed = points.loc[~points["candidate"] & ~points["hidden"], "cluster"]
    covered = in_points.loc[in_points["cluster"].isin(listed), "comment"].nunique()
    where = "under at least one of the given codes" if coded else "in at least one point"
    text = (
        f"{covered:,} of {plural(len(comments), noun)} ({percent(covered, len(comments))}) "
        f"{'is' if covered == 1 else 'are'} {where}."
    )
    is_little = covered < LITTLE_COVERED * len(comments)
    if is_little:
        text += " That is little: read the rest before you take the points as a summary."
    if empty := facts.comments_saying_nothing:
        text += f" Only a greeting, a bare verdict or a non-answer: {empty:,}."
    return Statement("coverage", text, is_little)


def _language(comments: pd.DataFrame, facts: QuestionRun, noun: str) -> Iterator[Statement]:
    foreign = comments.loc[comments["language"].fillna("en") != "en", "language"]
    if foreign.empty:
        return
    names = [LANGUAGE_NAMES.get(code, code) for code in foreign.value_counts().index]
    listed = ", ".join(names[:3]) + (" and others" if names[3:] else "")
    text = (
        f"{len(foreign):,} of {plural(len(comments), noun)} "
        f"({percent(len(foreign), len(comments))}) {'is' if len(foreign) == 1 else 'are'} not in "
        f"English ({listed}). The model cannot judge sides there: only a closed answer or a label "
        "gives one."
    )
    if facts.multilingual:
        text += " Points were found with a multilingual model."
    yield Statement("language", text, True)


def _campaigns(comments: pd.DataFrame, noun: str) -> Iterator[Statement]:
    copies = int(comments["campaign"].count())
    if copies:
        text = (
            f"{copies:,} of {plural(len(comments), noun)} ({percent(copies, len(comments))}) are "
            f"copies or variants of {plural(comments['campaign'].nunique(), 'form letter')}."
        )
        yield Statement("campaigns", text, copies >= MANY_IN_CAMPAIGNS * len(comments))


def _agreement(comments: pd.DataFrame, noun: str) -> Iterator[Statement]:
    answered = comments[comments["closed_answer"].notna()]
    if answered.empty:
        return
    text = f"A closed answer gives the position of {plural(len(answered), noun)}."
    both = answered[answered[["closed_answer", "text_position"]].isin([PRO, CON]).all(axis=1)]
    agreeing = int((both["closed_answer"] == both["text_position"]).sum())
    if len(both):
        text += (
            " Where both it and the model's reading of the text take a side, they agree in "
            f"{agreeing:,} of {len(both):,} ({percent(agreeing, len(both))})."
        )
    yield Statement("agreement", text, agreeing < LITTLE_AGREEMENT * len(both))


def _checked(check: Checked | None, all_points: pd.DataFrame, noun: str) -> Iterator[Statement]:
    check = check or Checked(comments=0, sample=0, answered=0, pending=0)
    points = check.points
    if check.shares:
        shares = "; ".join(
            f"{name.lower()} {interval(check.shares[position])}"
            for position, name in POSITION_NAMES.items()
        )
        text = (
            f"A person checked a random sample of {plural(check.answered, noun)}. Shares of all "
            f"{check.comments:,}, corrected by it and with 95% intervals: {shares}."
        )
        if check.accuracy:
            text += f" The model had the position right in {interval(check.accuracy)}."
        if check.side_accuracy:
            text += f" Where both took a side, it was the same in {interval(check.side_accuracy)}."
    elif check.answered:
        text = (
            f"These figures are unchecked: {plural(check.answered, 'answer')} from a random "
            "sample cannot measure their error."
        )
    elif points:
        text = "The counts are unchecked."
    else:
        text = "These figures are unchecked: nobody has compared a random sample with the model."
    yield Statement("checked", text)
    if points:
        names = all_points.set_index("cluster")["name"]
        fits = "; ".join(
            f"“{names[point.cluster]}” {interval(point.precision)}" for point in points
        )
        text = f"Randomly drawn quotes that a person found to make their point: {fits}."
        yield Statement("checked points", text)


def _method(tables: MapTables) -> Statement:
    if _has_code_frame(tables):
        how = "Text was matched to a given list of codes."
    else:
        how = "Sentences that say the same were grouped into points."
    text = (
        f"{how} A {tables.run.noun} counts once under each point that it makes. Models did "
        "this, and they make mistakes: read a point's quotes before you cite its count."
    )
    return Statement("method", text)


def _edits(edits: EditSummary | None, noun: str) -> Iterator[Statement]:
    edits = edits or EditSummary()
    text = "Nobody has corrected the models' results."
    if edits.count:
        changes = [
            f"{verb} {plural(getattr(edits, key), thing or noun)}"
            for key, (verb, thing) in CHANGES.items()
            if getattr(edits, key)
        ]
        text = f"A person made {plural(edits.count, 'edit')}"
        text += f": {', '.join(changes)}." if changes else "."
        if edits.comments_in_hidden_points:
            text += f" The hidden points held {plural(edits.comments_in_hidden_points, noun)}."
        if edits.learned_from:
            text += f" The rest were judged again from {plural(edits.learned_from, 'label')}."
    yield Statement("edits", text)
    if stale := len(edits.not_applied):
        yield Statement("stale edits", f"Earlier edits that no longer apply: {stale:,}.", True)


def _models(run: Run) -> Iterator[Statement]:
    models = run.models
    text = (
        f"Made with argsift {run.argsift}, and models built on {models.classification} "
        f"and {models.similarity}."
    )
    yield Statement("models", text)
    if models.restriction:
        yield Statement("licence", models.restriction, True)
