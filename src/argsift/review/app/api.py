"""The review app's JSON API, a thin layer over `Review`. docs/review.md describes it."""

import json
import tempfile
import threading
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from argsift._version import __version__
from argsift.edits.requests import Edit
from argsift.errors import InputError
from argsift.outputs.export import export_map
from argsift.outputs.page_data import page_data, records
from argsift.review.app.changes import changes
from argsift.review.app.guard import Guard, error
from argsift.review.app.page import render_app
from argsift.review.review import Conflict, Review
from argsift.settings import Settings

MAX_ROWS = 1_000
router = APIRouter()


class Session:
    """`lock` keeps an answer's tables and its revision together, whatever another tab does."""

    def __init__(self, review: Review) -> None:
        self.review = review
        self.lock = threading.Lock()

    def state(self) -> dict[str, Any]:
        edits = self.review.tables.run.edits
        return {"revision": self.review.revision, "edits": edits and edits.model_dump()}

    def require_topic(self, topic: str | None) -> None:
        if topic is not None and topic not in self.review.tables.run.topics:
            raise InputError(f"The map has no topic {topic!r}.")


class EditRequest(Settings):
    revision: int  # the one that the sender has seen
    edit: Edit


def _session(request: Request) -> Session:
    return request.app.state.session


Current = Annotated[Session, Depends(_session)]
Count = Annotated[int, Query(ge=1, le=MAX_ROWS)]


def create_app(review: Review, port: int, token: str) -> FastAPI:
    # FastAPI's own documentation pages would load their scripts from the network.
    app = FastAPI(
        title="argsift review",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        exception_handlers=dict.fromkeys(
            (InputError, OSError, RequestValidationError, HTTPException), _explain
        ),
    )
    app.state.session = Session(review)
    app.include_router(router)
    app.add_middleware(Guard, port=port, token=token)
    return app


@router.get("/", include_in_schema=False)
def page(session: Current) -> HTMLResponse:
    return HTMLResponse(render_app(session.review.tables))


@router.get("/api/state")
def state(session: Current) -> JSONResponse:
    """The revision, and how much has been changed."""
    with session.lock:
        return JSONResponse(session.state())


@router.get("/api/map")
def whole_map(session: Current) -> JSONResponse:
    """The state, and everything that the page draws."""
    with session.lock:
        return JSONResponse(session.state() | {"map": page_data(session.review.tables)})


@router.post("/api/edits")
def edit(session: Current, request: EditRequest) -> JSONResponse:
    """Apply one edit, which is on disk before the answer is sent."""
    with session.lock:
        before = session.review.tables
        session.review.apply(request.edit, request.revision)
        done = session.review.history(1)[0]["description"]
        changed = changes(before, session.review.tables)
        return JSONResponse(session.state() | {"done": done, "map": changed})


@router.get("/api/points")
def points(session: Current) -> JSONResponse:
    """The rows of clusters.csv."""
    return JSONResponse(records(session.review.tables.clusters))


@router.get("/api/comments")
def comments(
    session: Current, offset: Annotated[int, Query(ge=0)] = 0, count: Count = 100
) -> JSONResponse:
    """Rows of positions.csv, each with its rows of sentences.csv."""
    tables = session.review.tables
    rows = tables.positions.iloc[offset : offset + count]
    listed: dict[int, Any] = {row["comment"]: row | {"sentences": []} for row in records(rows)}
    for sentence in records(tables.sentences[tables.sentences["comment"].isin(listed)]):
        listed[sentence["comment"]]["sentences"].append(sentence)
    return JSONResponse(list(listed.values()))


@router.get("/api/history")
def history(session: Current) -> JSONResponse:
    """Every edit, and the comments that are excluded."""
    with session.lock:
        review = session.review
        return JSONResponse({"history": review.history(), "excluded": records(review.excluded())})


@router.get("/api/queue")
def queue(session: Current, topic: str | None = None, count: Count = 20) -> JSONResponse:
    """The comments most worth checking."""
    session.require_topic(topic)
    return JSONResponse(records(session.review.queue(topic, count)))


@router.get("/api/learning")
def learning(session: Current) -> JSONResponse:
    """What the edit `learn` would change."""
    with session.lock:
        preview = session.review.preview_learning()
        revision = session.review.revision
    tables = {name: records(getattr(preview, name)) for name in ("positions", "sides")}
    return JSONResponse({"revision": revision} | vars(preview) | tables)


@router.get("/api/sample")
def sample(session: Current, topic: str) -> JSONResponse:
    """The drawn comments and quotes, without the model's answers, and the figures so far."""
    session.require_topic(topic)
    with session.lock:
        review = session.review
        checked = review.tables.run.checked_on(topic)
        if checked is None:
            return JSONResponse({"comments": [], "quotes": [], "checked": None})
        drawn = {"comments": review.sample(topic), "quotes": review.quote_sample(topic)}
    return JSONResponse(
        {name: records(rows) for name, rows in drawn.items()} | {"checked": checked.model_dump()}
    )


@router.get("/api/export")
def export(
    session: Current, format: Literal["docx", "xlsx", "labels"], publish: bool = False
) -> Response:
    """The Word report, the workbook, or the labels as a table to train on."""
    if format == "labels" and publish:
        raise InputError("The labels hold people's full text, and have no copy fit to publish.")
    name = "labels.csv" if format == "labels" else f"{'public-' * publish}report.{format}"
    warnings = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        if format == "labels":
            session.review.save_labels(path)
        else:
            warnings = export_map(session.review.tables, path, publish=publish)
        content = path.read_bytes()
    headers = {
        "content-disposition": f'attachment; filename="{name}"',
        "x-warnings": json.dumps(warnings),
    }
    return Response(content, headers=headers, media_type="application/octet-stream")


async def _explain(request: Request, problem: Exception) -> JSONResponse:
    if isinstance(problem, Conflict):
        return error(409, str(problem), revision=_session(request).review.revision)
    if isinstance(problem, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in problem.errors()[:3])
        return error(400, "; ".join(faults).replace("Value error, ", ""))
    if isinstance(problem, HTTPException):
        return error(problem.status_code, problem.detail)
    return error(400 if isinstance(problem, InputError) else 500, str(problem))
