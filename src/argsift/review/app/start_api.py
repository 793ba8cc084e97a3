"""The routes of the start screen: from an uploaded file to an open map."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from argsift.documents.limits import check_file_size
from argsift.llm.options import DEFAULT_BUDGET, DEFAULT_URL
from argsift.review.app import recent
from argsift.review.app.desk import TheDesk
from argsift.review.app.draft import Choices, Upload
from argsift.review.app.draft_reading import preview_of
from argsift.settings import Settings
from argsift.storage.files import replacing

router = APIRouter(prefix="/api", include_in_schema=False)


class NewDraft(Settings, defer_build=False):
    files: list[Upload]
    adds_to: Path | None = None  # the map whose late responses these are


class Opening(Settings, defer_build=False):
    folder: Path


@router.get("/start")
def overview(desk: TheDesk) -> dict[str, Any]:
    with desk.lock:
        progress = desk.progress()
        return {
            "folder": desk.folder,
            "progress": progress,
            "draft": desk.draft.read(),
            "defaults": {"llm_url": DEFAULT_URL, "llm_budget": DEFAULT_BUDGET},
            "recent": [] if progress else recent.recent_maps(desk.folder),
        }


@router.post("/open")
def open_map(desk: TheDesk, opening: Opening) -> None:
    desk.open(opening.folder)


@router.post("/draft")
def begin(desk: TheDesk, new: NewDraft) -> None:
    """Take the files' names and sizes, so that one that is too large is never sent."""
    with desk.lock:
        desk.require_idle()
        desk.draft.begin(new.files, new.adds_to)


@router.put("/draft/files/{name}")
async def upload(desk: TheDesk, name: str, request: Request) -> None:
    await run_in_threadpool(desk.require_idle)
    with replacing(desk.draft.upload_path(name)) as partial, partial.open("wb") as file:
        async for chunk in request.stream():
            check_file_size(Path(name), file.tell() + len(chunk))
            file.write(chunk)


@router.put("/draft")
def choose(desk: TheDesk, choices: Choices) -> None:
    with desk.lock:
        desk.require_idle()
        desk.draft.choose(choices)
        desk.job.forget()  # Its failure was about other choices.


@router.get("/draft/preview")
def preview(desk: TheDesk) -> dict[str, Any]:
    return preview_of(desk.draft)


@router.delete("/draft")
def discard(desk: TheDesk) -> None:
    with desk.lock:
        desk.require_idle()
        desk.draft.discard()


@router.post("/draft/run")
def run(desk: TheDesk) -> None:
    desk.run()


@router.delete("/draft/run")
def cancel(desk: TheDesk) -> None:
    desk.cancel()
