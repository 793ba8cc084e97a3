"""Every edit that a person can make, each as one function that changes a `State`.

Its signature is the edit's schema, in Python and in the JSON API. Name its arguments `point`,
`comment`, `quotes` and so on, which `entries.py` turns into references that outlast a rerun.
An edit that makes no sense raises `InputError`.
"""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, Field

from argsift.edits import checking, operations
from argsift.edits.state import Answer, BroadPoint, Point, Quote, Sample, State
from argsift.errors import InputError
from argsift.maps.run import Mask
from argsift.stances import MIXED, NONE, Position, Stance


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("is blank")
    return text


Line = Annotated[str, Field(max_length=500), AfterValidator(lambda text: " ".join(text.split()))]
Name = Annotated[Line, AfterValidator(_not_blank)]
Text = Annotated[str, Field(max_length=50_000), AfterValidator(str.strip)]
Numbers = Annotated[list[int], Field(min_length=1)]
SampleSize = Annotated[int, Field(ge=checking.MIN_SAMPLE)]
ReportPart = Literal["title", "author", "date", "introduction", "summary"]
Function = TypeVar("Function", bound=Callable)


class Action(NamedTuple):
    function: Callable
    wording: str  # for the history
    reversal: tuple[str, str] | None  # an argument, and the wording when that is false
    makes: str | None  # the column that numbers what it makes: `cluster` or `parent`
    counted: bool  # whether it changes a figure, and so is among a person's corrections


ACTIONS: dict[str, Action] = {}


def edit(
    wording: str,
    reversal: tuple[str, str] | None = None,
    makes: str | None = None,
    counted: bool = True,
) -> Callable[[Function], Function]:
    """List a function in `ACTIONS`."""

    def listed(function: Function) -> Function:
        ACTIONS[function.__name__] = Action(function, wording, reversal, makes, counted)
        return function

    return listed


@edit("Rename {point} to “{name}”")
def rename_point(state: State, point: int, name: Name) -> None:
    operations.rename(state, point, name)


@edit("Add the point “{name}”", makes="cluster")
def add_point(state: State, topic: str, stance: Stance, name: Name, quotes: list[int] = []) -> int:  # noqa: B006
    """Make a point, and return its number."""
    number = operations.add(state, Point(topic, stance, name, state.origin))
    operations.move(state, quotes, number)
    return number


@edit("Split “{name}” from {point}", makes="cluster")
def split_point(state: State, point: int, quotes: list[int], name: Name) -> int:
    """Make a new point of some of its quotes, and return that one's number."""
    whole = state.point(point)
    if state.is_new and not (quotes and set(quotes) < state.included(whole.members)):
        raise InputError("To split a point, choose some of its quotes, and not all.")
    parent = None if whole.candidate else whole.parent
    part = operations.add(
        state, Point(whole.topic, whole.stance, name, state.origin, parent=parent)
    )
    operations.move(state, quotes, part, leaving=point)
    return part


@edit("Merge {points} into {into}")
def merge_points(state: State, points: Numbers, into: int, name: Name | None = None) -> None:
    """Move their quotes to `into`, whose side they take."""
    if state.is_new and set(points) == {into}:
        raise InputError("A point cannot be merged with itself.")
    for number in sorted(set(points) - {into}):
        if state.point(number).topic != state.point(into).topic:
            raise InputError("Points of different questions cannot be merged.")
        moved = {}
        for sentence in state.point(number).members:
            quote = operations.repointed(state, state.quote(sentence), number, into)
            has_changed_side = quote.stance != state.quote(sentence).stance
            moved[sentence] = quote._replace(by_person=quote.by_person or has_changed_side)
        state.change_quotes(moved)
        del state.points[number]
        state.merged_into[number] = into
    state.change_point(into, edited=True)
    if name is not None:
        operations.rename(state, into, name)


@edit("Accept the candidate {point}")
def accept_candidate(state: State, point: int) -> None:
    """List a candidate among the points, under the name that it has."""
    if state.is_new and not state.point(point).candidate:
        raise InputError("That point is not a candidate.")
    operations.accept(state, point)


@edit("Remove {point}")
def remove_point(state: State, point: int) -> None:
    """Delete the point. Its quotes keep their side and any other points."""
    operations.move(state, state.point(point).members, None, leaving=point)
    del state.points[point]


@edit("Hide {point}", ("hidden", "Show {point} again"))
def hide_point(state: State, point: int, hidden: bool = True) -> None:
    state.change_point(point, hidden=hidden)


@edit("Set the side of {point} to {stance}")
def set_point_side(state: State, point: int, stance: Literal["pro", "con"]) -> None:
    """Turn the point and all its quotes. Its broad point stays on the old side."""
    before = state.point(point)
    state.unedited.require_sides(before.topic)
    if stance == before.stance:
        return
    state.change_point(point, stance=stance, parent=None, edited=True)
    if before.named:
        operations.rename(state, point, before.name)
    state.set_by_person(
        {one: operations.on_side(state, state.quote(one), stance) for one in before.members}
    )
    operations.admit_late_quotes(state, point)


@edit("Put {points} under the new broad point “{name}”", makes="parent")
def add_broad_point(state: State, points: Numbers, name: Name) -> int:
    """Put points of one side under a new broad point, and return its number."""
    first = state.point(points[0])
    number = state.new_number([*state.unedited.broad_points, *state.broad_points])
    state.broad_points[number] = BroadPoint(first.topic, first.stance, name, state.origin, True)
    for point in points:
        set_parent(state, point, number)
    return number


@edit("Rename the broad point {parent} to “{name}”")
def rename_broad_point(state: State, parent: int, name: Name) -> None:
    state.broad_points[parent] = state.broad_point(parent)._replace(name=name, named=True)


@edit("Dissolve the broad point {parent}")
def dissolve_broad_point(state: State, parent: int) -> None:
    """Let its points stand alone."""
    for child in [one for one in state.points if state.points[one].parent == parent]:
        state.change_point(child, parent=None)
    del state.broad_points[parent]


@edit("Put {point} under {parent}", ("parent", "Take {point} out of its broad point"))
def set_parent(state: State, point: int, parent: int | None) -> None:
    """Move the point to another broad point of its side, or with None out of its own."""
    if parent is not None:
        child, broad = state.point(point), state.broad_point(parent)
        if (child.topic, child.stance) != (broad.topic, broad.stance):
            raise InputError("A broad point holds points of one question and one side.")
        # Candidates are listed apart, so a broad point holds only those or none.
        if not any(one.candidate and one.parent == parent for one in state.points.values()):
            operations.accept(state, point)
        elif not child.candidate:
            raise InputError("That broad point holds candidates. Make a new one.")
    state.change_point(point, parent=parent)


@edit("Move {quotes} to {point}")
def move_quotes(
    state: State, quotes: Numbers, point: int | None, leaving: int | None = None
) -> None:
    """They take the point's side, and leave their own point or else the one named `leaving`.

    With no `point` and no `leaving`, they leave every point.
    """
    operations.move(state, quotes, point, leaving)


@edit("Also count {quotes} under {point}", ("counted", "Take {quotes} out of {point}"))
def set_further_point(state: State, quotes: Numbers, point: int, counted: bool = True) -> None:
    """Count them under one more point of their side, or stop counting them there."""
    operations.require_topic(state, quotes, point)
    changed = {}
    for sentence in quotes:
        stance, points, _ = state.quote(sentence)
        if counted and state.point(point).stance not in (stance, NONE):
            raise InputError("The quote is not on that point's side. Move it, or change its side.")
        kept = [*points, point] if counted else [one for one in points if one != point]
        changed[sentence] = Quote(stance, tuple(dict.fromkeys(kept)))
    state.set_by_person(changed)


@edit("Set the side of {quotes} to {stance}")
def set_side(state: State, quotes: Numbers, stance: Stance) -> None:
    """They leave the points of their old side."""
    for topic in set(map(state.unedited.topic_of, quotes)):
        state.unedited.require_sides(topic)
    state.set_by_person({one: operations.turned(state, one, stance) for one in quotes})


@edit("Pin {quotes}", ("pinned", "Unpin {quotes}"))
def pin_quotes(state: State, quotes: Numbers, pinned: bool = True) -> None:
    """Choose them for the report."""
    state.pinned.update(dict.fromkeys(quotes, pinned))


@edit("Set the position of {comment} to {position}")
def set_position(state: State, comment: int, position: Position) -> None:
    """Correct or confirm it. Its arguments follow, but for those that a person has placed."""
    unedited = state.unedited
    unedited.require_sides(unedited.comment(comment).topic)
    state.labels[comment] = position
    if comment in state.checked_comments:
        state.checked_comments[comment] = position
    stances = {
        one: (state.quote(one) if state.quote(one).by_person else unedited.quotes[one]).stance
        for one in unedited.sentences_of[comment]
    }
    # Beside an argument for its own side, one for the other side is a concession.
    is_misread = position == NONE or position not in (MIXED, *stances.values())
    for sentence, stance in stances.items():
        settled = position if is_misread and stance != NONE else stance
        if not state.quote(sentence).by_person and settled != state.quote(sentence).stance:
            state.change_quotes({sentence: operations.turned(state, sentence, settled)})


@edit("Exclude {comment}")
def exclude_comment(
    state: State, comment: int, reason: Line = "", closed_answers: bool = False
) -> None:
    """Leave it out of every count and output, and with `closed_answers` its writer's too."""
    state.excluded[comment] = reason
    state.with_closed_answers[comment] = closed_answers


@edit("Include {comment} again")
def include_comment(state: State, comment: int) -> None:
    if state.is_new and comment not in state.excluded:
        raise InputError("That comment is not excluded.")
    state.excluded.pop(comment, None)


@edit("Draw a sample of {size} on {topic}", counted=False)
def draw_sample(state: State, topic: str, size: SampleSize = 100, seed: int = 0) -> None:
    """Draw comments, and quotes of the largest points, to check. Draw again to enlarge it."""
    earlier = state.samples.get(topic)
    if earlier and seed != earlier.seed:  # so that nobody can shop for a sample
        raise InputError(f"This question's sample has the seed {earlier.seed}, and keeps it.")
    state.samples[topic] = Sample(size, seed)


@edit("Answer {position} for {comment} in the sample")
def check_comment(state: State, comment: int, position: Position, corrects: bool = True) -> None:
    """Give or change your answer for a sampled comment. If it `corrects`, it is a label too."""
    topic = state.unedited.comment(comment).topic
    if state.is_new and comment not in checking.sampled_comments(state, topic):
        raise InputError(f"Comment {comment} is not in the sample.")
    state.checked_comments[comment] = position
    if corrects:
        set_position(state, comment, position)


@edit(
    "Say that {quote} makes the point {point}",
    ("fits", "Say that {quote} does not make the point {point}"),
    counted=False,
)
def check_quote(state: State, point: int, quote: int, fits: bool) -> None:
    """Say whether a sampled quote makes its point."""
    now = state.point(point)
    if state.is_new and quote not in checking.sampled_quotes(state, now.topic).get(point, []):
        raise InputError(f"Sentence {quote} is not in the sample of that point.")
    state.checked_quotes[point, quote] = Answer(fits, now.name, now.stance)


@edit("Write the report's {part}", counted=False)
def write_report(
    state: State, part: ReportPart, text: Text, drafted_by: Name | None = None
) -> None:
    """Set the report's title, author, date, introduction or summary. No text removes it."""
    operations.write(state, ("part", part), text, drafted_by)


@edit("Write the commentary on {subject}", counted=False)
def write_commentary(
    state: State,
    text: Text,
    *,
    topic: str | None = None,
    point: int | None = None,
    parent: int | None = None,
    drafted_by: Name | None = None,
) -> None:
    """Set your words on one question, point or broad point. No text removes them."""
    given = {"topic": topic, "point": point, "parent": parent}
    subjects = [(kind, subject) for kind, subject in given.items() if subject is not None]
    if len(subjects) != 1:
        raise InputError("A commentary is on one `topic`, `point` or `parent`.")
    operations.write(state, subjects[0], text, drafted_by)


@edit("Export copies fit to publish", ("publish", "Export full copies"), counted=False)
def set_publishing(state: State, publish: bool) -> None:
    """Remember whether the app exports copies fit to publish."""
    state.publish = publish


@edit("Mask some words in {quote}", ("masked", "Unmask some words in {quote}"), counted=False)
def mask_words(state: State, words: Name, masked: bool = True, quote: int | None = None) -> None:
    """Mask or unmask these words in published copies: in one quote, or everywhere."""
    state.masks += (Mask(words=words, masked=masked, quote=quote),)


@edit(
    "Leave {quotes} out of published copies", ("dropped", "Publish {quotes} again"), counted=False
)
def drop_quotes(state: State, quotes: Numbers, dropped: bool = True) -> None:
    """Keep them out of published copies. They are still counted."""
    state.dropped.update(dict.fromkeys(quotes, dropped))


# The rest change the log or the unedited tables, and so `OpenMap` carries them out.


@edit("Erase a respondent")
def erase_comment(state: State, comment: int) -> None:
    """Remove all that its writer sent from every file of the map. This cannot be undone."""


@edit("Erase a respondent")
def erase_respondent(
    state: State, *, id: Name | None = None, sheet_row: int | None = None, file: Name | None = None
) -> None:
    """Erase the person with this `id`, or in this row as a spreadsheet numbers it.

    They need not have written anything. `file` says which, if the map was made from several.
    """


@edit("Learn from the labels")
def learn(state: State) -> None:
    """Judge and group again, with the positions set so far as labels."""


@edit("Undo")
def undo(state: State) -> None:
    """Take back the last edit that is in force."""


@edit("Redo")
def redo(state: State) -> None:
    """Make the last undone edit again."""
