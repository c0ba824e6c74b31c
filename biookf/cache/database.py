"""The SQLite tables, and keeping them equal to the files."""

import os
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain
from pathlib import Path

from biookf.cache import rows
from biookf.cache.rows import Inspector, Job, Rows
from biookf.model import progress, vocabulary
from biookf.store import layout
from biookf.store.changes import Changes

# A file gets a new id whenever its content changes, so other indexes can tell what is new.
_TABLES = """
CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, stamp INTEGER, sha256 TEXT);
CREATE TABLE docs (file INTEGER PRIMARY KEY, doc TEXT);
CREATE TABLE nodes (
    file INTEGER PRIMARY KEY, path TEXT, identifier TEXT, type TEXT, subtype TEXT, summary TEXT,
    edge_count INTEGER, raw_source TEXT, synonyms TEXT);
CREATE TABLE names (file INTEGER, key TEXT, kind TEXT, PRIMARY KEY (file, key, kind)) WITHOUT ROWID;
CREATE TABLE edges (
    file INTEGER, n INTEGER, subject TEXT, predicate TEXT, object TEXT, source TEXT,
    topic INTEGER, stance INTEGER, subtype TEXT, attested INTEGER, PRIMARY KEY (file, n)
) WITHOUT ROWID;
CREATE TABLE findings (
    file INTEGER, severity TEXT, rule TEXT, subject TEXT, message TEXT, line INTEGER, hint TEXT);
CREATE TABLE tallies (predicate TEXT PRIMARY KEY, edges INTEGER);
CREATE INDEX findings_by_file ON findings (file);
"""
# Made after the first fill, which is faster than keeping them up during it.
_INDEXES = (
    "nodes_by_identifier ON nodes (identifier, path, type)",
    "names_by_key ON names (key, kind)",
    "edges_by_subject ON edges (subject)",
    "edges_by_object ON edges (object, predicate)",
    "edges_by_source ON edges (source)",
    "edges_by_topic ON edges (topic, stance) WHERE topic IS NOT NULL",
    "edges_by_subtype ON edges (subtype) WHERE subtype IS NOT NULL",
    "edges_attested ON edges (attested) WHERE attested",
)
_BATCH = 250
_PARALLEL_FROM = 1500


class Database:
    """The cache of one bundle: in `folder`, or in memory if that is None."""

    def __init__(self, root: Path, folder: Path | None, inspect: Inspector) -> None:
        self.root, self.folder, self.inspect = root, folder, inspect
        self.sql = sqlite3.connect(":memory:")
        #: The inode of the file that `sql` has open, which a rebuild replaces.
        self.identity: int | None = None

    def is_current(self) -> bool:
        """Whether the tables already describe the files. Needs no lock."""
        if not self._connect():
            return False
        stamps = layout.scan(self.root)
        return bool(stamps) and self._stamps() == stamps

    def refresh(self) -> None:
        """Read again the files that changed. The caller holds the bundle's lock."""
        if not self._connect():
            self.create()
        now = self._clock()
        stamps, known = layout.scan(self.root), self._stamps()
        if known and stamps == known:
            return
        with self._writing():
            self._forget(known.keys() - stamps.keys())
            changed = sorted(path for path, stamp in stamps.items() if known.get(path) != stamp)
            self._load([Job(p, self._hash(p) if p in known else None) for p in changed], now)
            self._index()
            self.sql.commit()

    @contextmanager
    def previewing(self, changes: Changes) -> Iterator[None]:
        """Let the tables describe a plan's outcome for a while. The caller holds the lock."""
        planned = changes.planned
        folder = layout.concept_folder(self.root)
        followed = [p for p in planned if layout.is_concept(p, folder) or layout.is_tracked_raw(p)]
        with self._writing():
            self._forget(followed)
            self._load([Job(p, None, planned[p]) for p in followed if planned[p] is not None], 0)
            yield

    def discard(self) -> None:
        """Have the next user of the cache build it anew."""
        if self.folder:
            (self.folder / "seal").unlink(missing_ok=True)

    def _connect(self) -> bool:
        """Open the file if it is as we left it: not damaged, copied or made by other code."""
        if self.folder is None:
            return self.identity is not None
        try:
            if (self.folder / "seal").read_bytes() != self._seal(self.folder):
                return False
        except OSError:
            return False
        if self.identity != (self.folder / "graph.sqlite").stat().st_ino:
            self._open(self.folder)
        return True

    def _open(self, folder: Path) -> None:
        self.sql.close()
        self.sql = sqlite3.connect(folder / "graph.sqlite", timeout=600)
        self.sql.executescript(
            "PRAGMA synchronous = OFF; PRAGMA page_size = 16384; PRAGMA cache_size = -65536"
        )
        self.identity = (folder / "graph.sqlite").stat().st_ino

    def create(self) -> None:
        """Start again, with empty tables."""
        import shutil

        self.identity = 0
        if self.folder:
            self.sql.close()
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir()
            self._open(self.folder)
        with self._writing():
            self.sql.executescript(_TABLES)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Undo what the block did not commit, and vouch for the file as it then is."""
        try:
            yield
        finally:
            self.sql.rollback()
            if self.folder:
                (self.folder / "seal").write_bytes(self._seal(self.folder))

    @staticmethod
    def _seal(folder: Path) -> bytes:
        return f"{_code_version()} {layout.stamp((folder / 'graph.sqlite').stat())}".encode()

    def _clock(self) -> int:
        if self.folder is None:
            import time

            return time.time_ns() - 2 * 10**9  # the coarsest file systems count in two seconds
        probe = self.folder / "clock"
        probe.touch()
        return probe.stat().st_mtime_ns

    def _stamps(self) -> dict[str, int]:
        return dict(self.sql.execute("SELECT path, stamp FROM files"))

    def _hash(self, path: str) -> str:
        return str(
            self.sql.execute("SELECT sha256 FROM files WHERE path = ?", [path]).fetchone()[0]
        )

    def _index(self) -> None:
        self.sql.execute(f"PRAGMA threads = {min(os.cpu_count() or 1, 4)}")
        for index in _INDEXES:
            self.sql.execute(f"CREATE INDEX IF NOT EXISTS {index}")

    def _forget(self, paths: Iterable[str]) -> None:
        find = "SELECT id FROM files WHERE path = ?"
        ids = [row for path in paths for row in self.sql.execute(find, [path])]
        stated = "SELECT predicate FROM edges WHERE file = ?"
        gone = Counter(predicate for row in ids for (predicate,) in self.sql.execute(stated, row))
        self._tally({predicate: -count for predicate, count in gone.items()})
        self.sql.executemany("DELETE FROM files WHERE id = ?", ids)
        for table in ("docs", "nodes", "names", "edges", "findings"):
            self.sql.executemany(f"DELETE FROM {table} WHERE file = ?", ids)

    def _load(self, jobs: list[Job], now: int) -> None:
        read = partial(rows.read_all, self.root, now, self.inspect)
        batches = [jobs[start : start + _BATCH] for start in range(0, len(jobs), _BATCH)]
        results: Iterator[list[Rows]] = map(read, batches)
        if len(jobs) >= _PARALLEL_FROM:
            from biookf.model import workers

            results = workers.run(read, batches)
        known = {job.path for job in jobs if job.known_hash is not None}
        stated: Counter[str] = Counter()
        for found in progress.track(chain.from_iterable(results), "Reading", len(jobs)):
            if found.doc is None:
                self.sql.execute("UPDATE files SET stamp = ? WHERE path = ?", found[1::-1])
                continue
            if found.path in known:
                self._forget([found.path])
            self._insert(found)
            stated.update([edge[2] for edge in found.edges])
        self._tally(stated)

    def _tally(self, differences: dict[str, int]) -> None:
        """Counting half a million edges would take longer than all the rest of `bokf stats`."""
        statement = """INSERT INTO tallies VALUES (?, ?)
            ON CONFLICT (predicate) DO UPDATE SET edges = edges + excluded.edges"""
        self.sql.executemany(statement, differences.items())

    def _insert(self, found: Rows) -> None:
        execute = self.sql.execute
        file = execute("INSERT INTO files VALUES (NULL, ?, ?, ?)", found[:3]).lastrowid
        execute("INSERT INTO docs VALUES (?, ?)", (file, found.doc))
        if found.node:
            execute("INSERT INTO nodes VALUES (?,?,?,?,?,?,?,?,?)", (file, found.path, *found.node))
        for table, new in (
            ("names", found.names),
            ("edges", found.edges),
            ("findings", found.findings),
        ):
            if new:
                statement = f"INSERT INTO {table} VALUES (?{',?' * len(new[0])})"
                self.sql.executemany(statement, [(file, *row) for row in new])


@cache
def _code_version() -> int:
    """Changes with the code and vocabulary that fill the tables, so no one counts versions."""
    package = Path(__file__).parents[1]
    files = [*package.glob("model/*.py"), *package.glob("lint/page_*.py")]
    files += [Path(__file__), Path(rows.__file__), *vocabulary.DATA.glob("vocab/*.yaml")]
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(files, key=lambda f: f.name)))
