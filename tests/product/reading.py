"""Reading made-up files as `argsift map` does."""

from pathlib import Path

from argsift.surveys.collection import Collection
from argsift.surveys.options import PlanOptions

EXPORTS = Path(__file__).with_name("exports")  # written by a model, in the shape of real ones


def collect(path, content=None, **columns):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    collection = Collection(options=PlanOptions(**columns))
    collection.add_paths([path])
    return collection


def texts(collection):
    return [text.text for text in collection.texts]


def sentences(collection):
    spans = collection.split(whole_rows=False).itertuples()
    return [collection.texts[span.text_number].text[span.start : span.end] for span in spans]


def reasons(collection):
    return {row: reason for _, row, reason in collection.skipped}


def notes(collection):
    return "\n".join(collection.notes)
