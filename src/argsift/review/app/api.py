"""The JSON API of an open map, a thin layer over `Review`. docs/review.md describes it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from argsift.edits.requests import Edit
from argsift.outputs.page_data import page_data, records
from argsift.review.app.changes import changes
from argsift.review.app.desk import Current
from argsift.settings import Settings
from argsift.stances import Stance

MAX_ROWS = 1_000
Count = Annotated[int, Query(ge=1, le=MAX_ROWS)]
router = APIRouter()


# A request's body is built at once, since pydantic would otherwise warn at its first use.
class EditRequest(Settings, defer_build=False):
    revision: int  # the one that the sender has seen
    edit: Edit


@router.get("/api/state")
def state(current: Current) -> JSONResponse:
    """The revision, and how much has been changed."""
    with current.lock:
        return JSONResponse(current.state())


@router.get("/api/map")
def whole_map(current: Current) -> JSONResponse:
    """The state, and everything that the page draws."""
    with current.lock:
        return JSONResponse(current.state() | {"map": page_data(current.review.tables)})


@router.post("/api/edits")
def edit(current: Current, request: EditRequest) -> JSONResponse:
    """Apply one edit, which is on disk before the answer is sent."""
    with current.lock:
        before = current.review.tables
        current.review.apply(request.edit.model_dump(), request.revision)
        done = current.review.history(1)[0]["description"]
        changed = changes(before, current.review.tables)
        return JSONResponse(current.state() | {"done": done, "map": changed})


@router.get("/api/points")
def points(current: Current) -> JSONResponse:
    """The rows of clusters.csv."""
    return JSONResponse(records(current.review.tables.clusters))


@router.get("/api/comments")
def comments(
    current: Current, offset: Annotated[int, Query(ge=0)] = 0, count: Count = 100
) -> JSONResponse:
    """Rows of positions.csv, each with its rows of sentences.csv."""
    tables = current.review.tables
    rows = tables.positions.iloc[offset : offset + count]
    listed: dict[int, Any] = {row["comment"]: row | {"sentences": []} for row in records(rows)}
    for sentence in records(tables.sentences[tables.sentences["comment"].isin(listed)]):
        listed[sentence["comment"]]["sentences"].append(sentence)
    return JSONResponse(list(listed.values()))


@router.get("/api/history")
def history(current: Current) -> JSONResponse:
    """Every edit, and the comments that are excluded."""
    with current.lock:
        review = current.review
        return JSONResponse({"history": review.history(), "excluded": records(review.excluded())})


@router.get("/api/queue")
def queue(current: Current, topic: str | None = None, count: Count = 20) -> JSONResponse:
    """The comments most worth checking."""
    current.require_topic(topic)
    return JSONResponse(records(current.review.queue(topic, count)))


@router.get("/api/learning")
def learning(current: Current) -> JSONResponse:
    """What the edit `learn` would change."""
    with current.lock:
        preview = current.review.preview_learning()
        revision = current.review.revision
    tables = {name: records(getattr(preview, name)) for name in ("positions", "sides")}
    return JSONResponse({"revision": revision} | vars(preview) | tables)


@router.get("/api/sample")
def sample(current: Current, topic: str) -> JSONResponse:
    """The drawn comments and quotes, without the model's answers, and the figures so far."""
    current.require_topic(topic)
    with current.lock:
        review = current.review
        checked = review.tables.run.checked_on(topic)
        if checked is None:
            return JSONResponse({"comments": [], "quotes": [], "checked": None})
        drawn = {"comments": review.sample(topic), "quotes": review.quote_sample(topic)}
    return JSONResponse(
        {name: records(rows) for name, rows in drawn.items()} | {"checked": checked.model_dump()}
    )


@router.get("/api/suggestions/quotes")
def joining_quotes(current: Current, topic: str, stance: Stance, name: str) -> JSONResponse:
    """The quotes that would join a new point."""
    return JSONResponse(records(current.review.preview_point(topic, stance, name)))


@router.get("/api/suggestions/more")
def more_quotes(current: Current, point: int) -> JSONResponse:
    """The quotes outside a point that are like those in it."""
    return JSONResponse(records(current.review.more_like(point)))


@router.get("/api/suggestions/duplicates")
def duplicates(current: Current, topic: str) -> JSONResponse:
    """The pairs of points that may say the same."""
    return JSONResponse(records(current.review.duplicates(topic)))
