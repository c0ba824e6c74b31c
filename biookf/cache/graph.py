"""A bundle's nodes, edges and sources, answered from the cache. Results come in path order."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from biookf.cache.database import Database
from biookf.cache.memo import Memo
from biookf.cache.raw_index import RawIndex
from biookf.cache.rows import Inspector, unpack
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.findings import Finding, Severity
from biookf.model.names import name_key, xref_key
from biookf.model.records import Edge, Node, id_prefix
from biookf.store import journal, layout
from biookf.store.changes import Changes


class Head(NamedTuple):
    """What is known of a node without unpacking it."""

    identifier: str
    type: str
    path: str
    subtype: str | None
    summary: str


class Graph:
    """`folder` holds the cache's files; it is None for a read-only bundle, cached in memory."""

    def __init__(self, root: Path, inspect: Inspector) -> None:
        self.root = root
        self.folder = layout.private_folder(root) / "cache" if layout.is_writable(root) else None
        self.memo = Memo(self.folder)
        self.database = Database(root, self.folder, inspect)
        #: Reads the bundle's files; inside `preview`, as they would be.
        self.files = Changes(root)
        #: What others have worked out from the graph. It is emptied whenever the graph changes.
        self.derived: dict[str, Any] = {}

    @property
    def sql(self) -> sqlite3.Connection:
        """For reading. The tables are described in `database.py`."""
        return self.database.sql

    @property
    def raw(self) -> RawIndex:
        if "raw" not in self.derived:
            self.derived["raw"] = RawIndex(self.sql, self.files)
        index: RawIndex = self.derived["raw"]
        return index

    def steady(self) -> AbstractContextManager[None]:
        """Keep writers out for a while."""
        return journal.exclusive(self.root) if self.folder else nullcontext()

    def refresh(self) -> None:
        """Catch up with the files: one directory scan, plus the files that changed."""
        self.derived, self.files = {}, Changes(self.root)
        # Mostly nothing has changed, and then a reader need not wait for the lock.
        if (
            journal.is_held(self.root)
            or journal.is_pending(self.root)
            or not self.database.is_current()
        ):
            with self.steady():
                self.database.refresh()

    @contextmanager
    def preview(self, changes: Changes) -> Iterator[None]:
        """Inside, every answer is that for the bundle with these changes made."""
        before = self.derived, self.files
        with self.steady(), self.database.previewing(changes):
            self.derived, self.files = {}, changes
            try:
                yield
            finally:
                self.derived, self.files = before

    def __contains__(self, identifier: str) -> bool:
        return self.head(identifier) is not None

    def head(self, identifier: str) -> Head | None:
        return next(iter(self.heads("identifier = ?", [identifier])), None)

    def heads(self, where: str = "1", parameters: Sequence[Any] = ()) -> list[Head]:
        query = f"SELECT {', '.join(Head._fields)} FROM nodes WHERE {where} ORDER BY path"
        return list(map(Head._make, self.sql.execute(query, parameters)))

    def node(self, identifier: str) -> Node | None:
        """The node with exactly this identifier; of several, the first."""
        return next(iter(list(self.nodes("identifier = ?", [identifier]))), None)

    def nodes(self, where: str = "1", parameters: Sequence[Any] = ()) -> Iterator[Node]:
        """Whole nodes, chosen by a condition on the table `nodes`."""
        query = f"SELECT file, path FROM nodes WHERE {where} ORDER BY path"
        for file, path in self.sql.execute(query, parameters).fetchall():
            if node := self._unpack(file, path):
                yield node

    def require(self, identifier: str) -> Node:
        if node := self.node(identifier):
            return node
        likely = " or ".join(f"`{name}`" for name in self.likely(identifier))
        remedy = f"Did you mean {likely}?" if likely else "`bokf search` finds nodes by any name."
        raise NotFound(f"No node is called `{identifier}`. {remedy}")

    def named(self, name: str) -> list[Head]:
        """The nodes that have this identifier or synonym, in any spelling."""
        owners = "file IN (SELECT file FROM names WHERE key = ? AND kind != 'xref')"
        return self.heads(owners, [name_key(name)])

    def names(self, identifier: str) -> list[str]:
        """The identifier, then the synonyms of its node if there is one."""
        query = "SELECT synonyms FROM nodes WHERE identifier = ? ORDER BY path"
        row = self.sql.execute(query, [identifier]).fetchone()
        return [identifier, *(json.loads(row[0]) if row else ())]

    def with_xref(self, xref: str) -> list[Head]:
        owners = "file IN (SELECT file FROM names WHERE key = ? AND kind = 'xref')"
        return self.heads(owners, [xref_key(xref)])

    def likely(self, name: str) -> list[str]:
        """The identifiers that someone who typed `name` may have meant."""
        if heads := self.named(name) or self.with_xref(name):
            return [head.identifier for head in heads[:5]]
        from rapidfuzz import fuzz, process

        known = sorted(name for (name,) in self.sql.execute("SELECT identifier FROM nodes"))
        close = process.extract(
            name, known, scorer=fuzz.ratio, processor=str.lower, score_cutoff=80
        )
        return [match[0] for match in close[:3]]

    def cited(self, primary_source: str) -> Head | None:
        """The node that an edge cites: by identifier, or by xref in the old `infores:` spelling."""
        head = self.head(primary_source)
        if head is None and primary_source.startswith("infores:"):
            return next(iter(self.with_xref(primary_source)), None)
        return head

    def edges(self, **equal: str) -> Iterator[Edge]:
        """The edges with a given `subject`, `predicate`, `object` and `source`, or all."""
        where = " AND ".join(f"e.{column} = ?" for column in equal)
        return self.edges_where(where or "1", list(equal.values()))

    def edges_where(self, where: str, parameters: Sequence[Any] = ()) -> Iterator[Edge]:
        """The edges that meet a condition on the table `edges`, called `e`."""
        query = f"""SELECT e.file, f.path, group_concat(e.n) FROM edges e
            CROSS JOIN files f ON f.id = e.file WHERE {where} GROUP BY +e.file ORDER BY f.path"""
        for file, path, numbers in self.sql.execute(query, parameters).fetchall():
            if node := self._unpack(file, path):
                yield from (node.edges[n] for n in sorted(map(int, numbers.split(","))))

    def disputed(self) -> Iterator[Edge]:
        """The claims on which others take another stance; `stance.contradictions` pairs them."""
        shared = "SELECT topic FROM edges WHERE topic NOT NULL GROUP BY topic HAVING count(*) > 1"
        topics = f"""SELECT topic FROM edges WHERE topic NOT NULL AND topic IN ({shared})
            GROUP BY topic HAVING min(stance) != max(stance)"""
        return self.edges_where(f"e.topic IS NOT NULL AND e.topic IN ({topics})")

    def claim(self, claim_id: str) -> list[Edge]:
        """The edge with this id or start of an id; several if it is stated more than once."""
        wanted = claim_id.strip().lower()
        subjects = self.sql.execute("SELECT DISTINCT subject FROM edges").fetchall()
        owners = [name for (name,) in subjects if id_prefix(name) == wanted[:4]]
        found = [e for name in owners for e in self.edges(subject=name) if e.id.startswith(wanted)]
        if not found or len(wanted) < 7:
            raise NotFound(f"No claim has the id `{claim_id}`. `bokf review` lists the ids.")
        if len({edge.id for edge in found}) > 1:
            raise InvalidInput(f"Several claims have ids that start `{claim_id}`. Give all of it.")
        return found

    def tallies(self) -> dict[str, int]:
        """The number of edges with each predicate."""
        return dict(self.sql.execute("SELECT predicate, edges FROM tallies WHERE edges ORDER BY 1"))

    def source_files(self) -> dict[str, list[str]]:
        """The `raw_source` entries of each source node that has any."""
        query = "SELECT identifier, type, raw_source FROM nodes WHERE raw_source IS NOT NULL"
        found = self.sql.execute(f"{query} ORDER BY path DESC")
        return {
            name: json.loads(paths) for name, kind, paths in found if kind in vocab.SOURCE_TYPES
        }

    def source_owners(self) -> dict[str, str]:
        """The identifier of the node of each raw source that has one, as a supplement too."""
        found: dict[str, str] = {}
        for identifier, entries in sorted(self.source_files().items(), reverse=True):
            sources = map(self.raw.source_of, [*entries, *self.raw.texts(entries)])
            found |= {source.id: identifier for source in sources if source}
        return found

    def file_findings(self) -> list[Finding]:
        """What the inspector found in each file."""
        query = """SELECT severity, rule, subject, message, path, line, hint
            FROM findings CROSS JOIN files ON id = file"""
        return [Finding(Severity(severity), *rest) for severity, *rest in self.sql.execute(query)]

    def _unpack(self, file: int, path: str) -> Node | None:
        """None if another process has just replaced the file's rows."""
        row = self.sql.execute("SELECT doc FROM docs WHERE file = ?", [file]).fetchone()
        return unpack(path, row[0]) if row else None
