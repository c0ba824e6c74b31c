"""What earlier merges decided and brought, in `merges/<name of the secondary>.jsonl`.

It lets a later merge bring only what is new, and leave alone what a curator has since corrected
or removed.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any

from biookf.curate.absorb import blocks, single_values
from biookf.merge.profile import Profile
from biookf.model.errors import InvalidInput
from biookf.model.records import Edge, Node
from biookf.store.changes import Changes
from raw_converters.names import slug

FOLDER = "merges"
_LISTS = ("synonyms", "xref", "tags", "raw_source")
_encode = json.JSONEncoder(sort_keys=True).encode


@dataclass
class Entry:
    """About one node of the secondary or, with no `main`, one entry of its `raw/`."""

    secondary: str
    main: str = ""
    #: The mark of its type, taxon and ids, as they were when `main` was chosen.
    identity: str = ""
    #: The nodes of the main bundle that someone decided it is not.
    apart: list[str] = field(default_factory=list)
    #: The marks of its parts that have been merged.
    parts: list[str] = field(default_factory=list)


@dataclass
class Record:
    path: str
    nodes: dict[str, Entry] = field(default_factory=dict)
    raw: dict[str, Entry] = field(default_factory=dict)

    @classmethod
    def of(cls, changes: Changes, secondary_name: str) -> "Record":
        return cls.at(changes, f"{FOLDER}/{slug(secondary_name) or mark(secondary_name)}.jsonl")

    @classmethod
    def all(cls, changes: Changes) -> Iterator["Record"]:
        for file in sorted((changes.root / FOLDER).glob("*.jsonl")):
            yield cls.at(changes, f"{FOLDER}/{file.name}")

    @classmethod
    def at(cls, changes: Changes, path: str) -> "Record":
        record = cls(path)
        for number, line in enumerate((changes.read(path) or b"").splitlines(), 1):
            try:
                if line.strip():
                    entry = _entry(json.loads(line))
                    (record.nodes if entry.main else record.raw)[entry.secondary] = entry
            except (ValueError, KeyError, TypeError, AttributeError):
                raise InvalidInput(
                    f"{changes.root / path}:{number} is not as a merge wrote it. Take the file "
                    "back with git, or delete it to forget the earlier merges."
                ) from None
        return record

    def write(self, changes: Changes) -> None:
        entries = [entry for table in (self.nodes, self.raw) for _, entry in sorted(table.items())]
        changes.write(self.path, "".join(map(_line, entries)))


def follow_rename(changes: Changes, old: str, new: str) -> None:
    """Keep the records true when a node of the main bundle gets another name."""
    for record in Record.all(changes):
        for entry in record.nodes.values():
            entry.main = new if entry.main == old else entry.main
            entry.apart = [new if name == old else name for name in entry.apart]
        record.write(changes)


def kept_apart(changes: Changes) -> set[tuple[str, str]]:
    """The pairs of the bundle's nodes that someone decided are two things."""
    entries = (entry for record in Record.all(changes) for entry in record.nodes.values())
    return {(entry.main, other) for entry in entries for other in entry.apart}


def mark(*value: Any) -> str:
    """Short, since marks are only compared among the parts of one node."""
    return blake2b(_encode(value).encode(), digest_size=6).hexdigest()


def edge_mark(edge: Edge) -> str:
    return mark(edge.reversed, edge.predicate, edge.target, edge.data)


def identity(profile: Profile) -> str:
    return mark(
        profile.node.type, profile.node.in_taxon, *map(sorted, (profile.ids, profile.contents))
    )


def parts(node: Node) -> set[str]:
    """The marks of a node's edges, values and paragraphs."""
    values = [(key, item) for key in _LISTS for item in getattr(node, key)]
    values += [*single_values(node).items(), *(("", block) for block in blocks(node.body))]
    return {mark(*value) for value in values} | set(map(edge_mark, node.edges))


def without(node: Node, merged: set[str]) -> Node:
    """A node less the parts that were merged before. Its raw sources stay, for new quotes."""
    changes: dict[str, Any] = {
        key: [item for item in getattr(node, key) if mark(key, item) not in merged]
        for key in ("synonyms", "xref", "tags")
    }
    old = {key for key, value in single_values(node).items() if mark(key, value) in merged}
    changes |= dict.fromkeys(old - node.extra.keys())
    return replace(
        node,
        extra={key: value for key, value in node.extra.items() if key not in old},
        body="\n\n".join(block for block in blocks(node.body) if mark("", block) not in merged),
        edges=[edge for edge in node.edges if edge_mark(edge) not in merged],
        **changes,
    )


def _entry(line: dict[str, Any]) -> Entry:
    names = (str(line.get(key, "")) for key in ("main", "identity"))
    apart = [str(name) for name in line.get("apart", ())]
    return Entry(
        str(line["secondary"]), next(names), next(names), apart, line.get("parts", "").split()
    )


def _line(entry: Entry) -> str:
    line = vars(entry) | {"parts": " ".join(entry.parts)}
    return (
        json.dumps({key: value for key, value in line.items() if value}, ensure_ascii=False) + "\n"
    )
