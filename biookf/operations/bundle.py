"""A bundle: where it is, what it holds, and how it changes."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from biookf.cache.graph import Graph
from biookf.model.concept import Concept
from biookf.model.errors import BokfError, NotFound
from biookf.model.findings import Finding
from biookf.model.yaml_in import YamlError
from biookf.store import journal, layout
from biookf.store.log import Kind
from biookf.store.registry import Registry

if TYPE_CHECKING:
    from biookf.operations.transaction import Transaction


class Bundle:
    """A knowledge base, found by its folder or registered id.

    With neither, it is the one around the working directory, else the active one.
    """

    def __init__(self, where: str | os.PathLike[str] | None = None) -> None:
        self.root = _locate(where).resolve()
        self._thread = threading.local()

    def __repr__(self) -> str:
        return f"Bundle({str(self.root)!r})"

    @contextmanager
    def graph(self) -> Iterator[Graph]:
        """The bundle as it is now.

        Operations inside the block share the graph, and so do not look for changed files again.
        """
        if graph := getattr(self._thread, "graph", None):
            yield graph
            return
        if not self.root.is_dir():
            raise NotFound(f"{self.root} no longer exists.")
        self._thread.graph = graph = Graph(self.root, inspect)
        try:
            graph.refresh()
            yield graph
        except sqlite3.DatabaseError as error:
            if "SQLITE_ERROR" in getattr(error, "sqlite_errorname", "SQLITE_ERROR"):
                raise
            graph.database.discard()
            remedy = "Check the free disk space and run the command again; the cache is rebuilt."
            raise BokfError(f"The cache in {graph.folder} failed: {error}. {remedy}") from None
        finally:
            self._thread.graph = None
            graph.sql.close()

    @contextmanager
    def steady_graph(self) -> Iterator[Graph]:
        """Like `graph`, and no writer changes the bundle until the block ends."""
        writable = self.root.is_dir() and layout.is_writable(self.root)
        with journal.exclusive(self.root) if writable else nullcontext(), self.graph() as graph:
            yield graph

    @contextmanager
    def transaction(
        self, kind: Kind | None = None, summary: str = "", dry_run: bool = False
    ) -> Iterator["Transaction"]:
        """Plan a change in the block; it is made, wholly or not at all, when the block ends.

        With a `kind` it is a whole step: checked, indexed, logged and committed. Without, the
        files are only written.
        """
        from biookf.operations.transaction import Transaction

        if not dry_run:
            layout.require_writable(self.root)
        shared = getattr(self._thread, "graph", None)
        with self.steady_graph() as graph:
            if shared:
                graph.refresh()
            change = Transaction(graph, kind, summary, dry_run)
            yield change
            change.finish()
            if shared:
                graph.refresh()


def inspect(path: str, concept: Concept | YamlError) -> list[Finding]:
    """The rules are loaded only if some file has changed."""
    from biookf.lint import page_checks

    return page_checks.inspect(path, concept)


def _locate(where: str | os.PathLike[str] | None) -> Path:
    if not where:
        return _default()
    path = Path(where).expanduser()
    if layout.is_bundle(path):
        return path
    if registered := Registry().bases().get(str(where)):
        return _registered(str(where), registered)
    if path.is_file():
        raise NotFound(f"{path} is a file. Give the bundle's folder.")
    if not path.is_dir():
        raise NotFound(f"{path} is no folder and no registered id. `bokf scaffold` makes a bundle.")
    if not (path / "raw").is_dir() and not layout.scan(path):
        raise NotFound(f"{path} holds no bundle. `bokf scaffold` makes one there.")
    return path


def _default() -> Path:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "knowledge").is_dir() or all(
            (folder / f).is_file() for f in (layout.INDEX, layout.LOG)
        ):
            return folder
    registry = Registry()
    if active := registry.active():
        return _registered(active, registry.bases().get(active))
    raise NotFound("Which bundle? Name one, work inside one, or choose one with `bokf set-active`.")


def _registered(kb_id: str, path: Path | None) -> Path:
    if path is None or not path.is_dir():
        state = f"is no longer at {path}" if path else "is active but not registered"
        raise NotFound(f"The bundle `{kb_id}` {state}. `bokf register` tells bokf where it is.")
    return path
