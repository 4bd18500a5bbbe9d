"""The one way to write a table, and to read back what it says of itself."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from boardspace.run.stamps import FORMAT, STAMP_KEY, Stamp, parse_stamp


def write_table(sink: Path, table: pa.Table, stamp: Stamp) -> None:
    """Write Parquet that carries the format version and `stamp` in its metadata."""
    metadata = {STAMP_KEY: json.dumps({"format": FORMAT, **stamp})}
    with sink.open("wb") as file:
        pq.write_table(
            table.replace_schema_metadata(metadata),
            file,
            compression="snappy",
            use_dictionary=False,
            row_group_size=1 << 18,
        )


def read_table(path: Path) -> pa.Table:
    with path.open("rb") as file:
        return pq.ParquetFile(file).read(use_threads=False)


def read_stamp(path: Path) -> Stamp:
    """A table's stamp; empty if the file is missing, damaged or not one of ours."""
    try:
        with path.open("rb") as file:
            metadata = pq.read_metadata(file).metadata or {}
    except (OSError, pa.ArrowException):
        return {}
    return parse_stamp(metadata.get(STAMP_KEY.encode(), b""), path)
