"""The routes that hand over an open map as a file."""

import json
import tempfile
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response
from fastapi.responses import JSONResponse

from argsift.errors import InputError
from argsift.outputs.export import export_map, publication_items
from argsift.review.app.desk import Current
from argsift.review.review import Review

Format = Literal["docx", "xlsx", "labels"]
router = APIRouter()


@router.get("/api/publication")
def publication(current: Current) -> JSONResponse:
    """The texts that a copy to publish would hold, with their masks."""
    items = publication_items(current.review.tables)
    return JSONResponse(
        [item._asdict() | {"masks": [mask._asdict() for mask in item.masks]} for item in items]
    )


@router.get("/api/export")
def export(current: Current, format: Format, publish: bool = False) -> Response:
    """The Word report, the workbook, or the labels as a table to train on."""
    return _download(current.review, format, publish)


@router.post("/api/export")
def export_on_template(
    current: Current,
    template: Annotated[bytes, Body(media_type="application/octet-stream")],
    publish: bool = False,
) -> Response:
    """The Word report, in the styles of the document that is sent."""
    return _download(current.review, "docx", publish, template)


def _download(review: Review, format: Format, publish: bool, template: bytes = b"") -> Response:
    if format == "labels" and publish:
        raise InputError("The labels hold people's full text, and have no copy fit to publish.")
    name = "labels.csv" if format == "labels" else f"{'public-' * publish}report.{format}"
    warnings = []
    with tempfile.TemporaryDirectory() as folder:
        path, styles = Path(folder) / name, Path(folder) / "template.docx"
        if template:
            styles.write_bytes(template)
        if format == "labels":
            review.save_labels(path)
        else:
            warnings = export_map(
                review.tables, path, publish, template=styles if template else None
            )
        content = path.read_bytes()
    headers = {
        "content-disposition": f'attachment; filename="{name}"',
        "x-warnings": json.dumps(warnings),
    }
    return Response(content, headers=headers, media_type="application/octet-stream")
