"""The Parquet tables that stages exchange."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from argsift.storage.files import replacing

TEXT = pa.string()
EXTRA = "extra"  # the `split` of a row that is from another corpus, and only ever trained on

# `split` is the corpus's own (train, dev, test); `point` names the key point that is made.
SENTENCES = pa.schema(
    dict.fromkeys(["item", "topic", "sentence", "label", "split", "point", "document"], TEXT),
    metadata={"shape": "sentences", "format": "2"},
)
# `score` runs from 0 to 1; `similar` is null in a corpus that has only scores.
PAIRS = pa.schema(
    dict.fromkeys(["item", "topic", "sentence_1", "sentence_2", "split"], TEXT)
    | {"score": pa.float64(), "similar": pa.bool_()},
    metadata={"shape": "pairs", "format": "1"},
)
VOTES = pa.schema(
    dict.fromkeys(["item", "worker", "label"], TEXT), metadata={"shape": "votes", "format": "1"}
)
SHAPES = {"sentences": SENTENCES, "pairs": PAIRS, "votes": VOTES}


def write_table(path: Path, rows: pd.DataFrame, schema: pa.Schema | None = None) -> None:
    """With a schema, exactly its columns are written, and those that `rows` lacks are null."""
    if schema is not None:
        rows = rows.assign(**{name: None for name in schema.names if name not in rows})
    with replacing(path) as draft:
        pq.write_table(pa.Table.from_pandas(rows, schema, preserve_index=False), draft)
