"""What each edit does. An edit that makes no sense raises `InputError`."""

from collections.abc import Iterable

from argsift.edits import requests
from argsift.edits.state import Point, Quote, Sample, State
from argsift.errors import InputError
from argsift.stances import MIXED, NONE

POINTS_CHECKED = 5


def apply(state: State, edit: requests.Edit, number: int | None = None) -> None:
    """A new point gets `number`, if that is free."""
    match edit:
        case requests.RenamePoint():
            _rename(state, edit.point, edit.name)
        case requests.RenameBroadPoint():
            state.broad_names[edit.parent] = edit.name
        case requests.MergePoints():
            _merge(state, edit)
        case requests.SplitPoint():
            _split(state, edit, number)
        case requests.AddPoint():
            point = Point(edit.topic, edit.stance, edit.name, frozenset())
            _move(state, edit.quotes, _add(state, point, number))
        case requests.RemovePoint():
            _move(state, sorted(state.point(edit.point).members), None, leaving=edit.point)
            del state.points[edit.point]
            state.removed |= {edit.point}
        case requests.HidePoint():
            state.change_point(edit.point, hidden=edit.hidden)
        case requests.MoveQuotes():
            _move(state, edit.quotes, edit.point, edit.leaving)
        case requests.SetPointSide():
            _set_point_side(state, edit.point, edit.stance)
        case requests.SetFurtherPoint():
            _set_further_point(state, edit)
        case requests.SetSide():
            _set_side(state, edit)
        case requests.SetPosition():
            _set_position(state, edit.comment, edit.position)
        case requests.ExcludeComment():
            state.excluded[edit.comment] = edit.reason
        case requests.IncludeComment():
            state.excluded.pop(edit.comment, None)
        case requests.PinQuotes():
            state.pinned.update(dict.fromkeys(edit.quotes, edit.pinned))
        case requests.DrawSample():
            _draw_sample(state, edit)
        case requests.CheckComment():
            state.checked_comments[edit.comment] = edit.position
        case requests.CheckQuote():
            state.checked_quotes[edit.point, edit.quote] = edit.fits


def _rename(state: State, number: int, name: str) -> None:
    point = state.point(number)
    for other_number, other in state.points.items():
        is_twin = other.name == name and (other.topic, other.stance) == (point.topic, point.stance)
        if is_twin and other.named and other_number != number:
            raise InputError(f"Another point is named “{name}”. Merge the two, or name it apart.")
    state.change_point(number, name=name, named=True, edited=True)


def free_number(state: State) -> int:
    """One that no point of this map has had."""
    used = [*state.points, *state.merged_into, *state.removed]
    return max(state.unedited.tables.run.highest_cluster, 0, *used) + 1


def _add(state: State, point: Point, number: int | None) -> int:
    if point.stance != NONE:
        _require_sides(state, point.topic)
    if not isinstance(number, int) or number in state.points or number in state.merged_into:
        number = free_number(state)
    state.points[number] = point
    _rename(state, number, point.name)
    return number


def _merge(state: State, edit: requests.MergePoints) -> None:
    target = state.point(edit.into)
    for number in sorted(set(edit.points) - {edit.into}):
        point = state.point(number)
        if point.topic != target.topic:
            raise InputError("Points of different questions cannot be merged.")
        moved = {}
        for sentence in point.members:
            quote = _replacing(state, state.quote(sentence), number, edit.into)
            has_changed_side = quote.stance != state.quote(sentence).stance
            moved[sentence] = quote._replace(by_person=quote.by_person or has_changed_side)
        state.change_quotes(moved)
        del state.points[number]
        state.merged_into[number] = edit.into
    state.change_point(edit.into, edited=True)
    if edit.name is not None:
        _rename(state, edit.into, edit.name)


def _split(state: State, edit: requests.SplitPoint, number: int | None) -> None:
    point = state.point(edit.point)
    _require_topic(state, edit.quotes, point)
    part = Point(point.topic, point.stance, edit.name, frozenset(), point.parent)
    _move(state, edit.quotes, _add(state, part, number), leaving=edit.point)


def _move(
    state: State, sentences: list[int], number: int | None, leaving: int | None = None
) -> None:
    if number is not None:
        _require_topic(state, sentences, state.point(number))
    moved = {}
    for sentence in sentences:
        quote = state.quote(sentence)
        if number is None:
            kept = [point for point in quote.points if leaving not in (None, point)]
            quote = quote._replace(points=tuple(kept))
        else:
            quote = _replacing(state, quote, leaving, number)
        moved[sentence] = quote._replace(by_person=True)
    state.change_quotes(moved)


def _replacing(state: State, quote: Quote, old: int | None, new: int) -> Quote:
    """With the point `new`, and on its side: in the place of `old`, or else of its own point."""
    side = state.points[new].stance
    if old is not None and old in quote.points:
        points = [new if point == old else point for point in quote.points]
        stays = side in (NONE, state.points[old].stance)
    else:
        points = [new, *quote.points[1:]]
        stays = side in (NONE, quote.stance)
    quote = quote._replace(points=tuple(dict.fromkeys(points)))
    return quote if stays else _on_side(state, quote, side)


def _on_side(state: State, quote: Quote, stance: str) -> Quote:
    """It leaves the points of any other side. A theme has no side."""
    kept = [point for point in quote.points if state.points[point].stance in (stance, NONE)]
    return quote._replace(stance=stance, points=tuple(dict.fromkeys(kept)))


def _turned(state: State, sentence: int, stance: str) -> Quote:
    """On the given side. Back on the side that the model gave it, it has its points again."""
    quote, original = state.quote(sentence), state.unedited.quotes[sentence]
    if stance == original.stance != quote.stance:
        quote = quote._replace(points=state.survivors(original.points))
    return _on_side(state, quote, stance)


def _set_further_point(state: State, edit: requests.SetFurtherPoint) -> None:
    point = state.point(edit.point)
    _require_topic(state, edit.quotes, point)
    changed = {}
    for sentence in edit.quotes:
        quote = state.quote(sentence)
        if not edit.counted:
            points = tuple(number for number in quote.points if number != edit.point)
        elif point.stance in (quote.stance, NONE):
            points = tuple(dict.fromkeys([*quote.points, edit.point]))
        else:
            raise InputError("The quote is not on that point's side. Move it, or change its side.")
        changed[sentence] = Quote(quote.stance, points, True)
    state.change_quotes(changed)


def _set_side(state: State, edit: requests.SetSide) -> None:
    for topic in set(map(state.unedited.topic_of, edit.quotes)):
        _require_sides(state, topic)
    turned = {one: _turned(state, one, edit.stance) for one in edit.quotes}
    state.change_quotes({one: quote._replace(by_person=True) for one, quote in turned.items()})


def _set_point_side(state: State, number: int, stance: str) -> None:
    point = state.point(number)
    _require_sides(state, point.topic)
    if stance == point.stance:
        return
    # Its broad point stays on the old side.
    state.change_point(number, stance=stance, parent=None, edited=True)
    if point.named:
        _rename(state, number, point.name)
    turned = {one: _on_side(state, state.quote(one), stance) for one in point.members}
    state.change_quotes({one: quote._replace(by_person=True) for one, quote in turned.items()})


def _set_position(state: State, number: int, position: str) -> None:
    """Its arguments follow, but for those whose side or point a person has set."""
    unedited = state.unedited
    _require_sides(state, state.comment(number).topic)
    state.labels[number] = position
    stances = {
        one: (state.quote(one) if state.quote(one).by_person else unedited.quotes[one]).stance
        for one in unedited.sentences_of[number]
    }
    # Beside an argument for its own side, one for the other side is a concession.
    is_misread = position == NONE or position not in (MIXED, *stances.values())
    turned = {}
    for sentence, stance in stances.items():
        settled = position if is_misread and stance != NONE else stance
        quote = state.quote(sentence)
        if not quote.by_person and settled != quote.stance:
            turned[sentence] = _turned(state, sentence, settled)
    state.change_quotes(turned)


def _draw_sample(state: State, edit: requests.DrawSample) -> None:
    """Drawing again only changes the size, so that nobody can shop for a sample."""
    if earlier := state.samples.get(edit.topic):
        if edit.seed != earlier.seed:
            raise InputError(f"This question's sample has the seed {earlier.seed}, and keeps it.")
        state.samples[edit.topic] = earlier._replace(size=edit.size)
        return
    members = {
        number: state.included(point.members)
        for number, point in state.points.items()
        if point.topic == edit.topic and not point.hidden
    }
    comments = {
        number: len({state.unedited.comment_of[sentence] for sentence in sentences})
        for number, sentences in members.items()
        if sentences
    }
    largest = sorted(comments, key=lambda one: (-comments[one], state.points[one].name))
    points = {number: members[number] for number in largest[:POINTS_CHECKED]}
    state.samples[edit.topic] = Sample(edit.size, edit.seed, points)


def _require_sides(state: State, topic: str) -> None:
    if not state.unedited.has_sides(topic):
        raise InputError(f"“{topic}” is mapped without sides. To have them, use --sides yes.")


def _require_topic(state: State, sentences: Iterable[int], point: Point) -> None:
    if any(state.unedited.topic_of(sentence) != point.topic for sentence in sentences):
        raise InputError("A quote cannot go under a point of another question.")
