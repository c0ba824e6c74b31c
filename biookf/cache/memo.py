"""Answers that are slow to find, kept under a hash of everything that they depend on."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any


class Memo:
    """An entry is never wrong, only missing, so a failure here costs time and nothing else."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder and folder / "memo.sqlite"

    def get(self, keys: Iterable[str]) -> dict[str, Any]:
        query = "SELECT key, value FROM memo WHERE key IN (SELECT value FROM json_each(?))"
        return self._run(query, [json.dumps(list(keys))])

    def put(self, entries: dict[str, Any]) -> None:
        statement = "INSERT OR REPLACE INTO memo SELECT key, value FROM json_each(?)"
        self._run(statement, [json.dumps({key: json.dumps(v) for key, v in entries.items()})])

    def _run(self, statement: str, parameters: list[str]) -> dict[str, Any]:
        if self._file is None:
            return {}
        try:
            with closing(sqlite3.connect(self._file, timeout=60)) as sql, sql:
                sql.execute("CREATE TABLE IF NOT EXISTS memo (key TEXT PRIMARY KEY, value TEXT)")
                return {key: json.loads(value) for key, value in sql.execute(statement, parameters)}
        except (sqlite3.Error, ValueError):
            self._file.unlink(missing_ok=True)
            return {}
