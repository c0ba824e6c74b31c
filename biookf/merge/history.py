"""What is new in a secondary since it was last merged."""

from collections.abc import Iterable

from biookf.cache.raw_index import normal
from biookf.merge import record
from biookf.merge.profile import Profile, difference
from biookf.merge.record import Entry, Record
from biookf.merge.secondary import Secondary
from biookf.model import raw
from biookf.model.records import Edge, Node, as_texts


class History:
    """The secondary as the record of earlier merges sees it."""

    def __init__(
        self,
        past: Record,
        secondary: Secondary,
        theirs: dict[str, Profile],
        ours: dict[str, Profile],
    ) -> None:
        self._past, self._secondary, self._theirs = past, secondary, theirs
        self._entries = {
            name: entry
            for name, entry in past.nodes.items()
            if name in theirs and _holds(entry, theirs[name], ours.get(entry.main))
        }
        self._merged = {name: set(entry.parts) for name, entry in self._entries.items()}
        self._parts = {name: record.parts(profile.node) for name, profile in theirs.items()}
        self._raw_marks = self._mark_raw()
        #: Where earlier merges put the secondary's nodes, for those that are still there.
        self.homes = {name: e.main for name, e in self._entries.items() if e.main in ours}
        grown = [
            self.new_part(theirs[name].node)
            for name, parts in self._parts.items()
            if name not in self._merged or not parts <= self._merged[name]
        ]
        self._new_edges = [edge for node in grown for edge in node.edges]
        #: The nodes that have something new, or that a new edge names.
        self.active = {node.identifier for node in grown}
        self.active.update(name for e in self._new_edges for name in (e.target, e.source))

    def knows(self, name: str) -> bool:
        return name in self._entries

    def new_part(self, node: Node) -> Node:
        merged = self._merged.get(node.identifier)
        return record.without(node, merged) if merged else node

    def was_merged(self, edge: Edge) -> bool:
        merged = self._merged.get(edge.object if edge.reversed else edge.subject)
        return merged is not None and record.edge_mark(edge) in merged

    def settled_raw(self) -> set[str]:
        """The paths of the sources that were merged as they are, and that nothing new needs."""
        index, past = self._secondary.raw, self._past.raw
        nodes = (self._theirs[name].node for name in self.active if name in self._theirs)
        used = [
            path for node in nodes for path in (*node.raw_source, *index.texts(node.raw_source))
        ]
        used += [path for edge in self._new_edges for path in as_texts(edge.data.get("figure"))]
        needed = {raw.source_id(normal(path)) for path in used}
        same = {p for p, mark in self._raw_marks.items() if p in past and mark in past[p].parts}
        for source in index.sources.values():
            if source.folder not in same:
                needed.add(source.meta.get("supplement_of"))
        return {path for path in same if raw.source_id(path) not in needed}

    def updated(self, homes: dict[str, str], apart: Iterable[tuple[str, str]]) -> Record:
        """The record after this merge, which put the secondary's nodes into `homes`."""
        past = self._past
        for name, home in homes.items():
            before = self._entries.get(name) or Entry(name)
            parts = sorted(self._parts[name].union(before.parts))
            past.nodes[name] = Entry(
                name, home, record.identity(self._theirs[name]), before.apart, parts
            )
        for name, other in apart:
            past.nodes[name].apart = sorted({*past.nodes[name].apart, other})
        for path, mark in self._raw_marks.items():
            entry = past.raw.setdefault(path, Entry(path))
            entry.parts = sorted({*entry.parts, mark})
        return past

    def _mark_raw(self) -> dict[str, str]:
        secondary = self._secondary
        marks = {
            source.folder: record.mark(
                source.meta, source.text_sha256, secondary.source_files[name]
            )
            for name, source in secondary.raw.sources.items()
        }
        loose = (
            path for path in secondary.files if path.startswith("raw/") and path.count("/") == 1
        )
        return marks | {path: record.mark(secondary.raw.hash(path)) for path in loose}


def _holds(entry: Entry, theirs: Profile, ours: Profile | None) -> bool:
    """Not if the identifier has come to mean something else, as in another bundle of that name."""
    if entry.identity == record.identity(theirs):
        return True
    if ours is None or difference(theirs, ours):
        return False
    return not (theirs.contents and ours.contents and theirs.contents.isdisjoint(ours.contents))
