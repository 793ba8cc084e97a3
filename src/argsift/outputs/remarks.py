"""What every report says in words about a map: the page, the exports and the terminal."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from argsift.maps.run import Checked, EditSummary, Estimate, QuestionRun, Run
from argsift.maps.tables import MapTables
from argsift.stances import CON, POSITION_NAMES, PRO
from argsift.surveys.placeholders import ATTACHED, CLOSED_ONLY
from argsift.text.languages import language_name

LITTLE_COVERED = 0.4  # of a question's comments
LITTLE_AGREEMENT = 0.7  # between the text and the closed answer
MANY_IN_CAMPAIGNS = 0.1
ANSWERS_STATED = 12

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


class Remark(NamedTuple):
    kind: str
    text: str
    warning: bool = False  # a reader who misses it may be misled


def about_question(tables: MapTables, topic: str) -> list[Remark]:
    """Return the remarks on one question's coverage, languages, campaigns, checks and sides."""
    facts, noun = tables.run.topics[topic], tables.run.noun
    figures = tables.counts.of_question(topic)
    if not figures.comments:
        return [Remark("coverage", f"There are no {noun}s on this question.", True)]
    return [
        _coverage(figures, noun, _has_code_frame(tables, topic)),
        *_counted_apart(figures),
        *_text_only(figures),
        *_language(figures, facts, tables.run),
        *_campaigns(figures, noun),
        *_agreement(figures, noun),
        *_checked(tables.run.checked_on(topic), tables.clusters, noun, facts),
        _sides(facts),
    ]


def about_map(tables: MapTables) -> list[Remark]:
    """Return the remarks on the whole map: whom it describes, its method, edits and models."""
    run = tables.run
    counts, settings = run.counts, run.settings
    if run.noun == "comment" and run.search is None:
        scope = "These figures describe the people who responded, and not the public."
    else:
        scope = "These figures describe the texts that were read, and not public opinion."
    remarks = [Remark("respondents", scope), _method(tables)]
    remarks += _without_text(tables.skipped["reason"], has_plan=run.plan is not None)
    if counts.unsure:
        text = (
            f"Arguments left out for a confidence below {settings.min_confidence}: "
            f"{counts.unsure:,}. They are listed with the text that makes no argument."
        )
        remarks.append(Remark("unsure", text))
    if counts.cut:
        text = (
            "Too long for the model, so cut and judged by their start: "
            f"{counts.cut:,} of {plural(counts.sentences, settings.unit)}."
        )
        remarks.append(Remark("cut", text))
    return [*remarks, *_edits(run.edits, run.noun), *_models(run)]


def headline(tables: MapTables, topic: str) -> str:
    """State the question's finding, and the same without form letters if it has any."""
    positions, noun = tables.counts.positions, person_noun(tables)
    everyone, independent = positions[positions["topic"] == topic].itertuples()
    facts = tables.run.topics[topic]
    if not facts.sides and facts.follows in tables.run.closed:
        reasons = f"{plural(everyone.people, noun)} wrote why."
        return f"{closed_result(tables, facts.follows)} {reasons}"
    if not facts.sides or not everyone.people:
        ending = "answered" if noun == "respondent" else "in all"
        return f"{plural(everyone.people, noun)} {ending}."
    shares = _closed_shares if facts.closed else _shares
    text = f"Of {shares(everyone, noun)}."
    others = "Without form letters"
    if (check := tables.run.checked_on(topic)) and check.shares and not facts.closed:
        # The sample is one of comments, of which a person may have several.
        text = _best_estimate(check, noun if everyone.people == check.comments else tables.run.noun)
        others += ", as counted"
    if independent.people and tables.counts.of_question(topic).campaigns:
        text += f" {others}, of {shares(independent, noun)}."
    return text


def _best_estimate(check: Checked, noun: str) -> str:
    pro, con, mixed, none = (percent((check.shares or {})[one].estimate) for one in POSITION_NAMES)
    return (
        f"Of {plural(check.comments, noun)}, an estimated {pro} are for, {con} against, {mixed} "
        f"undecided and {none} with no position, going by {check.answered:,} that a person checked."
    )


def closed_result(tables: MapTables, question: str) -> str:
    """State how many gave each answer to a closed question."""
    rows = tables.closed[tables.closed["question"] == question]
    answers = [
        f"{row.answer} {row.respondents:,} ({percent(row.respondents, row.base)})"
        for row in rows.head(ANSWERS_STATED).itertuples()
    ]
    more = (
        f", and {len(rows) - ANSWERS_STATED:,} more answers" if len(rows) > ANSWERS_STATED else ""
    )
    first = ", ranked first" if tables.run.closed[question].kind == "ranking" else ""
    return f"Of {rows['base'].max():,} who answered{first}: {', '.join(answers)}{more}."


def _closed_shares(row: Any, noun: str) -> str:
    words = ["for", "against", "undecided", "with no position"]
    *first, last = (
        f"{getattr(row, one):,} {word} ({percent(getattr(row, one), row.people)})"
        for one, word in zip(POSITION_NAMES, words, strict=True)
        if getattr(row, one) or one in (PRO, CON)
    )
    return f"{plural(row.people, noun)} who gave a closed answer: {', '.join(first)} and {last}"


def _shares(row: Any, noun: str) -> str:
    pro, con, mixed, none = (percent(getattr(row, one), row.people) for one in POSITION_NAMES)
    return (
        f"{plural(row.people, noun)}: {pro} for, {con} against, {mixed} undecided and {none} "
        "with no position"
    )


def person_noun(tables: MapTables) -> str:
    """Name what the headline counts."""
    run = tables.run
    if run.noun == "comment" and run.search is None:
        return "respondent"
    return "author" if run.counts.people < run.counts.comments else run.noun


def other_claim(facts: QuestionRun) -> str | None:
    """Return what the sides are for and against, if the topic's own words do not say."""
    return None if facts.text in facts.title or not facts.sides else facts.text


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(part: float, whole: float = 1) -> str:
    """Round a share, but never some to 0% or most to 100%. Halves go up, as on the page."""
    share = 100 * part / whole if whole else 0
    if 0 < share < 0.5:
        return "<1%"
    return ">99%" if 99.5 <= share < 100 else f"{int(share + 0.5)}%"


def interval(figure: Estimate) -> str:
    low, high = (int(100 * end + 0.5) for end in (figure.low, figure.high))
    return f"{percent(figure.estimate)} ({low}% to {high}%)"


def _without_text(reasons: pd.Series, has_plan: bool) -> Iterator[Remark]:
    """Of the skipped answers, those that had something to say."""
    # An earlier release kept no closed answer without a text.
    if not has_plan and (count := reasons.str.startswith(CLOSED_ONLY).sum()):
        text = (
            f"Closed answers that came with no text are in no figure: {count:,}. Run `argsift map` "
            "again to count them."
        )
        yield Remark("no text", text, True)
    if count := reasons.str.startswith(ATTACHED).sum():
        text = f"Answers that only refer to an attachment are in no figure: {count:,}."
        yield Remark("no text", text, True)


def _has_code_frame(tables: MapTables, topic: str) -> bool:
    codes = tables.run.code_frame or []
    return any(code["topic"].casefold() in ("", topic.casefold()) for code in codes)


def _sides(facts: QuestionRun) -> Remark:
    reason = f", because {facts.reason}" if facts.reason else ""
    if not facts.sides:
        return Remark("sides", f"Grouped into themes, with no for and against{reason}.")
    text = f"Sorted into for and against{reason}."
    if facts.taught:
        text += " The positions that were given also taught the model how to read these texts."
    if claim := other_claim(facts):
        text += f" The sides are those of “{claim}”{'' if claim[-1] in '.?!' else '.'}"
    return Remark("sides", text)


def _some_of(count: int, total: int, noun: str) -> str:
    verb = "is" if count == 1 else "are"
    return f"{count:,} of {plural(total, noun)} ({percent(count, total)}) {verb}"


def _coverage(figures: Any, noun: str, coded: bool) -> Remark:
    where = "under at least one of the given codes" if coded else "in at least one point"
    text = f"{_some_of(figures.comments_in_points, figures.comments, noun)} {where}."
    answers = figures.comments - figures.dont_know - figures.no_comment
    is_little = figures.comments_in_points < LITTLE_COVERED * answers
    if is_little:
        text += " That is little: read the rest before you take the points as a summary."
    return Remark("coverage", text, is_little)


def _counted_apart(figures: Any) -> Iterator[Remark]:
    counts = {
        "did not know": figures.dont_know,
        "had nothing to add": figures.no_comment,
        "left it blank": figures.blank,
    }
    if parts := [f"{count:,} {words}" for words, count in counts.items() if count]:
        yield Remark("apart", f"Counted apart: {', '.join(parts)}.")


def _text_only(figures: Any) -> Iterator[Remark]:
    if people := figures.text_only_people:
        text = (
            f"{plural(people, 'respondent')} gave no closed answer, and "
            f"{'is' if people == 1 else 'are'} not in the headline. Read from their text: "
            f"{figures.text_only_pro:,} for, {figures.text_only_con:,} against, "
            f"{figures.text_only_mixed + figures.text_only_none:,} neither."
        )
        yield Remark("text only", text)


def _language(figures: Any, facts: QuestionRun, run: Run) -> Iterator[Remark]:
    codes = figures.other_languages.split("; ") if figures.not_in_english else []
    others = [code for code in codes if code not in run.models.languages]
    if not others:
        return
    text = (
        f"{_some_of(figures.not_in_english, figures.comments, run.noun)} not in English "
        f"({_some_languages(codes)})."
    )
    if facts.sides and run.models.tested_languages is None:
        text += f" The model did not judge sides in {_some_languages(others)}."
    elif facts.sides:
        text += " A multilingual model, which errs more often, judged their sides."
        if untested := [code for code in others if code not in (run.models.tested_languages or [])]:
            text += f" Its sides are untested in {_some_languages(untested)}."
    if facts.multilingual:
        text += " Points were found with a multilingual model."
    yield Remark("language", text, True)


def _some_languages(codes: list[str]) -> str:
    return ", ".join(map(language_name, codes[:3])) + (" and others" if codes[3:] else "")


def _campaigns(figures: Any, noun: str) -> Iterator[Remark]:
    if copies := figures.in_campaigns:
        text = (
            f"{_some_of(copies, figures.comments, noun)} copies or variants of "
            f"{plural(figures.campaigns, 'form letter')}."
        )
        yield Remark("campaigns", text, copies >= MANY_IN_CAMPAIGNS * figures.comments)


def _agreement(figures: Any, noun: str) -> Iterator[Remark]:
    if not figures.closed_answers:
        return
    text = f"A closed answer gives the position of {plural(figures.closed_answers, noun)}."
    agreeing, compared = figures.agreeing_with_text, figures.compared_with_text
    if compared:
        text += (
            " Where both it and the model's reading of the text take a side, they agree in "
            f"{agreeing:,} of {compared:,} ({percent(agreeing, compared)})."
        )
    yield Remark("agreement", text, agreeing < LITTLE_AGREEMENT * compared)


def _checked(
    check: Checked | None, all_points: pd.DataFrame, noun: str, facts: QuestionRun
) -> Iterator[Remark]:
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
    elif check.given:
        text = "These figures are unchecked until the sample is complete."
    elif points:
        text = "The counts are unchecked."
    elif facts.closed:
        text = "The closed answers are counted exactly. What was read from text is unchecked."
    else:
        text = "These figures are unchecked: nobody has compared a random sample with the model."
    if check.pending and (check.given > check.answered or not check.shares) and check.given:
        text += (
            f" {plural(check.given, 'answer')} {'stands' if check.given == 1 else 'stand'}, and "
            f"{check.pending:,} more would complete it."
        )
    yield Remark("checked", text)
    names = dict(zip(all_points["cluster"], all_points["name"], strict=True))
    if points:
        fits = "; ".join(
            f"“{names[point.cluster]}” {interval(point.precision)}" for point in points
        )
        text = f"Randomly drawn quotes that a person found to make their point: {fits}."
        yield Remark("checked points", text)
    for lost in check.withdrawn:
        if lost.cluster in names:
            needed = plural(lost.answers_needed, "more answer")
            text = f"“{names[lost.cluster]}” is unchecked. {lost.reason} It needs {needed}."
            yield Remark("checked points", text)


def _method(tables: MapTables) -> Remark:
    coded = [_has_code_frame(tables, topic) for topic in tables.run.topics]
    if any(coded):
        how = "Text was matched to a given list of codes."
        if not all(coded):
            how += " For questions without one, sentences that say the same were grouped."
    else:
        how = "Sentences were grouped into points, each of which is one claim or one subject."
    text = (
        f"{how} A {tables.run.noun} counts once under each point that it makes. Models did "
        "this, and they make mistakes: read a point's quotes before you cite its count."
    )
    return Remark("method", text)


def _edits(edits: EditSummary | None, noun: str) -> Iterator[Remark]:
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
    yield Remark("edits", text)
    if stale := len(edits.not_applied):
        yield Remark("stale edits", f"Earlier edits that no longer apply: {stale:,}.", True)


def _models(run: Run) -> Iterator[Remark]:
    models = run.models
    readers = ", ".join(filter(None, [models.classification, models.second_reader]))
    text = (
        f"Made with argsift {run.argsift}, and models built on {readers} and {models.similarity}."
    )
    yield Remark("models", text)
    if run.llm:
        yield Remark("language model", " ".join(run.llm.account()), run.llm.failed_trial)
    if models.restriction:
        yield Remark("licence", models.restriction, True)
