"""A tantivy index over some of the cache's files, brought up to date when a search needs it."""

import os
import shutil
import zlib
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import tantivy

from biookf.cache import ranking
from biookf.cache.graph import Graph
from biookf.cache.ranking import Entry, Ranker
from biookf.cache.snapshot import snapshot
from biookf.model import progress
from biookf.store import layout

_BATCH_CHARACTERS = 250_000
_PARALLEL_FROM = 1500
_WRITER_BYTES = 40_000_000


class Corpus(NamedTuple):
    """What one index holds. Entries depend on their own file alone, and go when it changes."""

    name: str
    #: The path of each file to be indexed, by its id in the table `files`.
    files: Callable[[Graph], dict[int, str]]
    content: Callable[[Graph, int, str], str]
    #: From a file's path and content. It runs in worker processes.
    entries: Callable[[str, str], list[Entry]]
    #: The modules whose change outdates the index, as paths in the package.
    code: tuple[str, ...]


@contextmanager
def searching(graph: Graph, corpus: Corpus) -> Iterator[Ranker]:
    """The index, equal to the tables for as long as the block lasts."""
    index = _Index(graph, corpus)
    while True:
        with snapshot(graph) as state:
            if ranker := graph.derived.get(corpus.name) or index.open(state):
                graph.derived[corpus.name] = ranker
                yield ranker
                return
        # The lock comes before the snapshot: its holder may be waiting for readers to leave.
        with graph.steady(), snapshot(graph) as state:
            graph.derived[corpus.name] = index.open(state) or index.update(state)


class _Index:
    """Beside tantivy's files lie `held`, the ids of the indexed files, and a `seal`."""

    def __init__(self, graph: Graph, corpus: Corpus) -> None:
        self.graph, self.corpus = graph, corpus
        self.folder = graph.folder and graph.folder / corpus.name

    def open(self, state: str) -> Ranker | None:
        """None unless the index on disk is sound and describes this state of the tables."""
        if self.folder and self._sealed_state(self.folder) == state:
            with suppress(OSError, ValueError):
                return self._ranker(tantivy.Index.open(str(self.folder)))
        return None

    def update(self, state: str) -> Ranker:
        """The caller holds the bundle's lock."""
        wanted = self.corpus.files(self.graph)
        index, held = self._start(state, wanted)
        gone = held - wanted.keys()
        new = {file: path for file, path in wanted.items() if file not in held}
        if gone or new:
            self._write(index, gone, new)
        if self.folder:
            if gone:
                (self.folder / "deletions").touch()
            (self.folder / "held").write_bytes(array("q", wanted).tobytes())
            (self.folder / "seal").write_text(f"{self._fingerprint(self.folder)}/{state}", "utf-8")
        return self._ranker(index)

    def _ranker(self, index: tantivy.Index) -> Ranker:
        return Ranker(index, bool(self.folder and (self.folder / "deletions").exists()))

    def _start(self, state: str, wanted: dict[int, str]) -> tuple[tantivy.Index, set[int]]:
        """The index on disk and its files, if it is sound and worth keeping; else a new one."""
        if self.folder is None:
            return tantivy.Index(ranking.schema()), set()
        # With a seal for this very state, we are here because the index did not open.
        if self._sealed_state(self.folder) not in (None, state):
            held = set(array("q", (self.folder / "held").read_bytes()))
            if len(held - wanted.keys()) <= len(held) // 2:
                with suppress(OSError, ValueError):
                    return tantivy.Index.open(str(self.folder)), held
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        return tantivy.Index(ranking.schema(), str(self.folder), reuse=False), set()

    def _write(self, index: tantivy.Index, gone: set[int], new: dict[int, str]) -> None:
        jobs = ((self.corpus.entries, batch) for batch in self._batches(new))
        results: Iterator[list[tuple[int, list[Entry]]]] = map(_entries, jobs)
        if len(new) >= _PARALLEL_FROM:
            from biookf.model import workers

            results = workers.run(_entries, jobs)
        label = f"Indexing {self.corpus.name}"
        try:
            writer = index.writer(_WRITER_BYTES, 1)
            with writer:  # commits, and waits for merges
                for file in gone:
                    writer.delete_documents_by_term("file", file)
                for file, entries in progress.track(chain.from_iterable(results), label, len(new)):
                    for entry in entries:
                        writer.add_document(ranking.document(file, entry))
        except ValueError as error:  # tantivy's word for a full disk too
            raise OSError(
                0, f"the search index could not be written: {error}", self.folder
            ) from None

    def _batches(self, files: dict[int, str]) -> Iterator[list[tuple[int, str, str]]]:
        batch, size = [], 0
        for file, path in files.items():
            content = self.corpus.content(self.graph, file, path)
            batch.append((file, path, content))
            size += len(content)
            if size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        yield batch

    def _sealed_state(self, folder: Path) -> str | None:
        """The state that the index describes; None unless its files are as they were left."""
        with suppress(OSError, ValueError):
            fingerprint, state = (folder / "seal").read_text("utf-8").split("/")
            return state if fingerprint == self._fingerprint(folder) else None
        return None

    def _fingerprint(self, folder: Path) -> str:
        with os.scandir(folder) as found:
            files = [file for file in found if file.name != "seal" and ".lock" not in file.name]
        stamps = sorted((file.name, layout.stamp(file.stat())) for file in files)
        made_by = _code_version(self.corpus.code), self.graph.database.identity
        return str(zlib.crc32(repr((made_by, stamps)).encode()))


def _entries(
    job: tuple[Callable[[str, str], list[Entry]], list[tuple[int, str, str]]],
) -> list[tuple[int, list[Entry]]]:
    entries, batch = job
    return [(file, entries(path, content)) for file, path, content in batch]


@cache
def _code_version(modules: tuple[str, ...]) -> int:
    package = Path(__file__).parents[1]
    files = [Path(__file__), Path(ranking.__file__), *(package / module for module in modules)]
    library = tantivy.__version__.encode()  # type: ignore[attr-defined]
    return zlib.crc32(library + b"".join(file.read_bytes() for file in files))
