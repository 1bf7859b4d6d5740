"""Finished points in SQLite, so that no point is computed twice."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson

from pqcsim.errors import InputError

STORE_FORMAT = 1
COMMIT_SECONDS = 0.25
CACHE_KB = 32_000  # holds the index of a million keys, which are visited in no order

# No write-ahead log: it does not work on the network file systems of clusters.
SCHEMA = f"""
BEGIN;
CREATE TABLE points (key BLOB PRIMARY KEY, row TEXT NOT NULL);
CREATE TABLE written_files (digest BLOB PRIMARY KEY);
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
"""


class Store:
    """Rows as JSON, by the digest of a resolved config and the model's version."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._committed = time.monotonic()

    def rows(self, keys: Sequence[bytes]) -> dict[bytes, str]:
        """Those of `keys` that are stored; at most 999 may be asked for at once."""
        query = f"SELECT key, row FROM points WHERE key IN ({','.join('?' * len(keys))})"
        return dict(self._connection.execute(query, keys))

    @staticmethod
    def parse(text: str) -> dict[str, Any]:
        with suppress(orjson.JSONDecodeError):
            if isinstance(row := orjson.loads(text), dict):
                return row
        raise sqlite3.DatabaseError("a stored point is damaged")

    def add(self, rows: Sequence[tuple[bytes, str]]) -> None:
        """Adds rows, and commits if it is time to; so call it often, with no rows if need be."""
        self._connection.executemany("INSERT OR IGNORE INTO points VALUES (?, ?)", rows)
        if time.monotonic() - self._committed > COMMIT_SECONDS:
            self.commit()

    def commit(self) -> None:
        self._connection.commit()
        self._committed = time.monotonic()

    def remember_file(self, digest: bytes) -> None:
        self._connection.execute("INSERT OR IGNORE INTO written_files VALUES (?)", [digest])
        self.commit()

    def wrote_file(self, digest: bytes) -> bool:
        query = "SELECT 1 FROM written_files WHERE digest = ?"
        return self._connection.execute(query, [digest]).fetchone() is not None


@contextmanager
def open_store(path: Path | None) -> Iterator[Store]:
    """The store in a file, or a temporary one. What was added is kept however the block ends."""
    try:
        with closing(sqlite3.connect(path or "", timeout=30)) as connection:
            connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                connection.executescript(SCHEMA)
            elif version != STORE_FORMAT:
                raise InputError(
                    f"{path}: a store of format {version}, but this pqcsim reads format "
                    f"{STORE_FORMAT}; choose another folder"
                )
            try:
                yield Store(connection)
            finally:
                connection.commit()
    except sqlite3.OperationalError as error:
        raise InputError(f"{path or 'the temporary store'}: {error}") from None
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: {error}; move it away to compute the points again") from None
