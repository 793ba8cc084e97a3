"""Opening an index of format 1, whose `files` have no `row_offset`."""

import sqlite3

# Until a file is indexed again, the header of a CSV file or workbook is taken to be its first row.
GRIDS = ("csv", "tsv", "xlsx", "xlsm", "xls", "ods")
ROW_OFFSET = "CASE " + "".join(f"WHEN source LIKE '%.{suffix}' THEN 1 " for suffix in GRIDS) + "END"


def from_format_1(database: sqlite3.Connection, is_writing: bool) -> None:
    """A search changes nothing, since the index may be read-only."""
    if is_writing:
        database.executescript(
            f"""BEGIN;
            ALTER TABLE files ADD COLUMN row_offset;
            UPDATE files SET row_offset = {ROW_OFFSET};
            UPDATE about SET format = 2;
            COMMIT;"""
        )
    else:
        database.execute(
            f"CREATE TEMP VIEW files AS SELECT *, {ROW_OFFSET} AS row_offset FROM main.files"
        )
