"""The web application: its two pages, its routes, its guard, and how it words a refusal."""

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from argsift._version import __version__
from argsift.errors import Conflict, InputError
from argsift.review.app import api, export_api, start_api
from argsift.review.app.desk import Desk, TheDesk
from argsift.review.app.guard import Guard, error
from argsift.review.app.page import render_app, render_start

pages = APIRouter(include_in_schema=False)


def create_app(desk: Desk, port: int, token: str) -> FastAPI:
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
    app.state.desk = desk
    for router in (pages, api.router, export_api.router, start_api.router):
        app.include_router(router)
    app.add_middleware(Guard, port=port, token=token)
    return app


@pages.get("/")
def review_page(desk: TheDesk) -> HTMLResponse:
    current = desk.current
    return HTMLResponse(render_start() if current is None else render_app(current.review.tables))


@pages.get("/start")
def start_page() -> HTMLResponse:
    return HTMLResponse(render_start())


async def _explain(request: Request, problem: Exception) -> JSONResponse:
    if isinstance(problem, Conflict):
        current = request.app.state.desk.current
        return error(409, str(problem), revision=current and current.review.revision)
    if isinstance(problem, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in problem.errors()[:3])
        return error(400, "; ".join(faults).replace("Value error, ", ""))
    if isinstance(problem, HTTPException):
        return error(problem.status_code, problem.detail)
    return error(400 if isinstance(problem, InputError) else 500, str(problem))
