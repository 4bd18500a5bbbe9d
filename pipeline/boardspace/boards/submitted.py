"""The store's table of submitted boards, which holds each board once."""

from pathlib import Path

import pyarrow as pa

from boardspace.boards.receipts import Stored, inspect
from boardspace.boards.store import Store, whole
from boardspace.disk.files import locked
from boardspace.tables.parquet import parquet_bytes, read_table

Row = tuple[str, int, int | None, str]
_SCHEMA = pa.schema(
    {"board": pa.string(), "tiles": pa.int64(), "id": pa.int64(), "source": pa.string()}
)


class Submitted:
    """It reads each stored file once, however many it adds."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._boards: set[str] = set()
        self._last = 0  # the number of the last file that it knows

    def add(self, rows: list[Row]) -> int:
        """Store the boards that are new, as one file, and count them."""
        with locked(self._store.folder):
            self._catch_up()
            new = {row[0]: row for row in rows if row[0] not in self._boards}
            if new:
                table = pa.table(list(map(list, zip(*new.values(), strict=True))), schema=_SCHEMA)
                data = parquet_bytes([table], {"board_space": self._store.fingerprint})
                self._store.add(self._next_path(), data, [])
                self._boards.update(new)
                self._last += 1
        return len(new)

    def _catch_up(self) -> None:
        if not self._last:
            self._read(self._store.submissions(thorough=True))
        while (path := self._next_path()).with_suffix(".json").exists():  # another writer's
            self._read([inspect(path, thorough=True)])

    def _read(self, files: list[Stored]) -> None:
        for stored in whole(files):
            self._boards.update(read_table(stored.path)["board"].to_pylist())
        self._last = max([self._last, *(int(stored.path.stem) for stored in files)])

    def _next_path(self) -> Path:
        return self._store.folder / "submissions" / f"{self._last + 1:08}.parquet"
