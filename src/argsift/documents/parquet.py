"""The columns of a Parquet file."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from argsift.documents.header import Expected
from argsift.documents.json_records import flattened
from argsift.documents.limits import check_file_size, check_table_size


def read_parquet(path: Path, expected: Expected) -> tuple[pd.DataFrame, list[str]]:
    """The table, and notes on what was left out."""
    _check_size(path)
    with pq.ParquetFile(path) as file:
        table = file.read()
    if any(pa.types.is_nested(column.type) for column in table.schema):
        return flattened(path, table.to_pylist(), expected)
    return table.to_pandas(integer_object_nulls=True, ignore_metadata=True), []


def _check_size(path: Path) -> None:
    metadata = pq.read_metadata(path)
    groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
    chunks = [group.column(place) for group in groups for place in range(group.num_columns)]
    check_table_size(path, rows=metadata.num_rows, cells=sum(chunk.num_values for chunk in chunks))
    check_file_size(path, sum(chunk.total_uncompressed_size for chunk in chunks))
    # A repeated text is stored once, so it is measured while it still is.
    texts = {
        chunk.path_in_schema
        for chunk in chunks
        if chunk.physical_type == "BYTE_ARRAY" and chunk.has_dictionary_page
    }
    size = 0
    with pq.ParquetFile(path, read_dictionary=list(texts)) as file:
        for number in range(len(groups)):
            for column in file.read_row_group(number, columns=list(texts)).columns:
                size += sum(map(_unpacked_size, column.chunks))
            check_file_size(path, size)


def _unpacked_size(array: pa.Array) -> int:
    if pa.types.is_dictionary(array.type):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if pa.types.is_struct(array.type):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if pa.types.is_nested(array.type) else array.nbytes
