"""The changes to a `State` that several edits share."""

from collections.abc import Collection

from argsift.edits.state import Point, Quote, State, Written
from argsift.errors import InputError
from argsift.stances import NONE


def add(state: State, point: Point) -> int:
    if point.stance != NONE:
        state.unedited.require_sides(point.topic)
    number = state.new_number([*state.unedited.points, *state.points, *state.merged_into])
    state.points[number] = point
    rename(state, number, point.name)
    admit_late_quotes(state, number)
    return number


def rename(state: State, number: int, name: str) -> None:
    point = state.point(number)
    for other_number, other in state.points.items():
        is_twin = other.name == name and (other.topic, other.stance) == (point.topic, point.stance)
        if is_twin and other.named and other_number != number:
            raise InputError(f"Another point is named “{name}”. Merge the two, or name it apart.")
    accept(state, number)
    state.change_point(number, name=name, named=True)


def accept(state: State, number: int) -> None:
    """Make it a point of the person's. A candidate then leaves the other candidates."""
    point = state.point(number)
    parent = None if point.candidate else point.parent
    state.change_point(number, candidate=False, parent=parent, edited=True)


def admit_late_quotes(state: State, number: int) -> None:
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


def move(
    state: State, sentences: Collection[int], number: int | None, leaving: int | None = None
) -> None:
    if number is not None:
        require_topic(state, sentences, number)
    moved = {}
    for sentence in sentences:
        quote = state.quote(sentence)
        if number is None:
            kept = [point for point in quote.points if leaving not in (None, point)]
            moved[sentence] = quote._replace(points=tuple(kept))
        else:
            moved[sentence] = repointed(state, quote, leaving, number)
    state.set_by_person(moved)


def repointed(state: State, quote: Quote, old: int | None, new: int) -> Quote:
    """Give it the point `new` and its side, in the place of `old` or else of its own point."""
    side = state.points[new].stance
    if old is not None and old in quote.points:
        points = [new if point == old else point for point in quote.points]
        stays = side in (NONE, state.points[old].stance)
    else:
        points = [new, *quote.points[1:]]
        stays = side in (NONE, quote.stance)
    quote = quote._replace(points=tuple(dict.fromkeys(points)))
    return quote if stays else on_side(state, quote, side)


def on_side(state: State, quote: Quote, stance: str) -> Quote:
    """Give it this side, and take it out of the points of any other. A theme has no side."""
    kept = [point for point in quote.points if state.points[point].stance in (stance, NONE)]
    return quote._replace(stance=stance, points=tuple(dict.fromkeys(kept)))


def turned(state: State, sentence: int, stance: str) -> Quote:
    """Give it this side. Back on the side that the model gave it, it has its points again."""
    quote, original = state.quote(sentence), state.unedited.quotes[sentence]
    if stance == original.stance != quote.stance:
        quote = quote._replace(points=state.survivors(original.points))
    return on_side(state, quote, stance)


def write(state: State, subject: tuple[str, int | str], text: str, drafted_by: str | None) -> None:
    """Replace the text, with that of any points that were merged into its point."""
    for kind, other in list(state.texts):
        is_merged_in = kind == subject[0] == "point" and subject[1] in state.survivors([int(other)])
        if is_merged_in or (kind, other) == subject:
            del state.texts[kind, other]
    # No text in place of a question's draft discards that draft.
    if text or (drafted_by and subject[0] == "topic"):
        state.texts[subject] = Written(text, drafted_by)


def require_topic(state: State, sentences: Collection[int], number: int) -> None:
    if any(state.unedited.topic_of(one) != state.point(number).topic for one in sentences):
        raise InputError("A quote cannot go under a point of another question.")
