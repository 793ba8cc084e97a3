"""What each edit does. An edit that makes no sense raises `InputError`."""

from collections.abc import Iterable

from argsift.edits import requests
from argsift.edits.state import Answer, BroadPoint, Point, Quote, Sample, State, Written
from argsift.errors import InputError
from argsift.maps.run import Mask
from argsift.stances import MIXED, NONE


def apply(state: State, edit: requests.Edit, number: int, origin: str) -> None:
    """Change the state. A new point or broad point gets `origin`, and `number` if that is free."""
    match edit:
        case requests.RenamePoint():
            _rename(state, edit.point, edit.name)
        case requests.MergePoints():
            _merge(state, edit)
        case requests.SplitPoint():
            _split(state, edit, number, origin)
        case requests.AddPoint():
            point = Point(edit.topic, edit.stance, edit.name, origin)
            _move(state, edit.quotes, _add(state, point, number))
        case requests.AcceptCandidate():
            _accept(state, edit.point)
        case requests.RemovePoint():
            _move(state, sorted(state.point(edit.point).members), None, leaving=edit.point)
            del state.points[edit.point]
        case requests.HidePoint():
            state.change_point(edit.point, hidden=edit.hidden)
        case requests.SetPointSide():
            _set_point_side(state, edit.point, edit.stance)
        case requests.AddBroadPoint():
            _add_broad_point(state, edit, number, origin)
        case requests.RenameBroadPoint():
            renamed = state.broad_point(edit.parent)._replace(name=edit.name, named=True)
            state.broad_points[edit.parent] = renamed
        case requests.DissolveBroadPoint():
            for child in [one for one in state.points if state.points[one].parent == edit.parent]:
                state.change_point(child, parent=None)
            del state.broad_points[edit.parent]
        case requests.SetParent():
            _set_parent(state, edit.point, edit.parent)
        case requests.MoveQuotes():
            _move(state, edit.quotes, edit.point, edit.leaving)
        case requests.SetFurtherPoint():
            _set_further_point(state, edit)
        case requests.SetSide():
            _set_side(state, edit)
        case requests.PinQuotes():
            state.pinned.update(dict.fromkeys(edit.quotes, edit.pinned))
        case requests.SetPosition():
            _set_position(state, edit.comment, edit.position)
        case requests.ExcludeComment():
            state.excluded[edit.comment] = edit.reason
        case requests.IncludeComment():
            state.excluded.pop(edit.comment, None)
        case requests.DrawSample():
            _draw_sample(state, edit)
        case requests.CheckComment():
            state.checked_comments[edit.comment] = edit.position
            if edit.corrects:
                _set_position(state, edit.comment, edit.position)
        case requests.CheckQuote():
            point = state.point(edit.point)
            state.checked_quotes[edit.point, edit.quote] = Answer(
                edit.fits, point.name, point.stance
            )
        case requests.WriteReport():
            _write(state, ("part", edit.part), edit)
        case requests.WriteCommentary():
            _write(state, _subject_of(edit), edit)
        case requests.SetPublishing():
            state.publish = edit.publish
        case requests.MaskWords():
            state.masks += (Mask(words=edit.words, masked=edit.masked, quote=edit.quote),)
        case requests.DropQuotes():
            state.dropped.update(dict.fromkeys(edit.quotes, edit.dropped))


def _rename(state: State, number: int, name: str) -> None:
    point = state.point(number)
    for other_number, other in state.points.items():
        is_twin = other.name == name and (other.topic, other.stance) == (point.topic, point.stance)
        if is_twin and other.named and other_number != number:
            raise InputError(f"Another point is named “{name}”. Merge the two, or name it apart.")
    _accept(state, number)
    state.change_point(number, name=name, named=True)


def _accept(state: State, number: int) -> None:
    """Make it a point of the person's. A candidate then leaves the other candidates."""
    point = state.point(number)
    parent = None if point.candidate else point.parent
    state.change_point(number, candidate=False, parent=parent, edited=True)


def _add(state: State, point: Point, number: int) -> int:
    if point.stance != NONE:
        _require_sides(state, point.topic)
    number = _free(number, [*state.unedited.points, *state.points, *state.merged_into])
    state.points[number] = point
    _rename(state, number, point.name)
    _admit_late_quotes(state, number)
    return number


def _free(number: int, taken: list[int]) -> int:
    """Keep the number, unless the log has met a map with other points."""
    return max(taken) + 1 if number in taken else number


def _admit_late_quotes(state: State, number: int) -> None:
    """Let in the quotes that a rerun put into the point as it is from this edit on."""
    admitted = {}
    for sentence in state.unedited.placed_in.get(number, []):
        quote, placed = state.quote(sentence), state.unedited.quotes[sentence].points
        is_on_side = state.points[number].stance in (NONE, quote.stance)
        if is_on_side and not quote.by_person and number not in quote.points:
            points = list(quote.points)
            points.insert(placed.index(number), number)
            admitted[sentence] = quote._replace(points=tuple(points))
    state.change_quotes(admitted)


def _add_broad_point(state: State, edit: requests.AddBroadPoint, number: int, origin: str) -> None:
    first = state.point(edit.points[0])
    number = _free(number, [*state.unedited.broad_points, *state.broad_points])
    state.broad_points[number] = BroadPoint(first.topic, first.stance, edit.name, origin, True)
    for point in edit.points:
        _set_parent(state, point, number)


def _set_parent(state: State, number: int, parent: int | None) -> None:
    if parent is not None:
        point, broad = state.point(number), state.broad_point(parent)
        if (point.topic, point.stance) != (broad.topic, broad.stance):
            raise InputError("A broad point holds points of one question and one side.")
        # Candidates are listed apart, so a broad point holds only those or none.
        if not any(one.candidate and one.parent == parent for one in state.points.values()):
            _accept(state, number)
        elif not point.candidate:
            raise InputError("That broad point holds candidates. Make a new one.")
    state.change_point(number, parent=parent)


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


def _split(state: State, edit: requests.SplitPoint, number: int, origin: str) -> None:
    point = state.point(edit.point)
    _require_topic(state, edit.quotes, point)
    parent = None if point.candidate else point.parent
    part = Point(point.topic, point.stance, edit.name, origin, parent=parent)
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
    _admit_late_quotes(state, number)


def _set_position(state: State, number: int, position: str) -> None:
    """Its arguments follow, but for those whose side or point a person has set."""
    unedited = state.unedited
    _require_sides(state, state.comment(number).topic)
    state.labels[number] = position
    if number in state.checked_comments:
        state.checked_comments[number] = position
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
    earlier = state.samples.get(edit.topic)
    if earlier and edit.seed != earlier.seed:
        raise InputError(f"This question's sample has the seed {earlier.seed}, and keeps it.")
    state.samples[edit.topic] = Sample(edit.size, edit.seed)


def _subject_of(edit: requests.WriteCommentary) -> tuple[str, int | str]:
    subjects = edit.model_dump(include={"topic", "point", "parent"}, exclude_none=True)
    if len(subjects) != 1:
        raise InputError("A commentary is on one `topic`, `point` or `parent`.")
    return subjects.popitem()


def _write(
    state: State,
    subject: tuple[str, int | str],
    edit: requests.WriteReport | requests.WriteCommentary,
) -> None:
    """Replace the text, with that of any points that were merged into its point."""
    for kind, other in list(state.texts):
        is_merged_in = kind == subject[0] == "point" and subject[1] in state.survivors([int(other)])
        if is_merged_in or (kind, other) == subject:
            del state.texts[kind, other]
    # No text in place of a question's draft discards that draft.
    if edit.text or (edit.drafted_by and subject[0] == "topic"):
        state.texts[subject] = Written(edit.text, edit.drafted_by)


def _require_sides(state: State, topic: str) -> None:
    if not state.unedited.has_sides(topic):
        raise InputError(f"“{topic}” is mapped without sides. To have them, use --sides yes.")


def _require_topic(state: State, sentences: Iterable[int], point: Point) -> None:
    if any(state.unedited.topic_of(sentence) != point.topic for sentence in sentences):
        raise InputError("A quote cannot go under a point of another question.")
