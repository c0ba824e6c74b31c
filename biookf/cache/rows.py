"""Turn one file into the rows that stand for it in the cache."""

import json
import os
import stat
import zlib
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from biookf.model import concept, frontmatter, raw, yaml_in
from biookf.model import vocabulary as vocab
from biookf.model.findings import Finding
from biookf.model.names import name_key, without_facet, xref_key
from biookf.model.records import Edge, Node
from biookf.model.stance import stance, topic
from biookf.model.yaml_in import YamlError
from biookf.store import layout
from biookf.store.changes import sha256

#: Given a file's path and its concept, or why it is none, finds what is wrong with it alone.
Inspector = Callable[[str, concept.Concept | YamlError], list[Finding]]

_RACY_NS = 60 * 10**9
_packed = attrgetter(*(name for name in Edge.__slots__ if name != "path"))
_head = attrgetter(*Node.__slots__[:-1])


class Job(NamedTuple):
    """A file to read: from disk unless `content` is given."""

    path: str
    known_hash: str | None = None
    content: bytes | Path | None = None


class Rows(NamedTuple):
    """`doc` is None where the content is what the cache already has."""

    path: str
    stamp: int
    sha256: str
    doc: str | None = None
    node: tuple[Any, ...] | None = None
    names: list[tuple[str, str]] = []  # noqa: RUF012
    edges: list[tuple[Any, ...]] = []  # noqa: RUF012
    findings: list[tuple[Any, ...]] = []  # noqa: RUF012


def read_all(root: Path, now: int, inspect: Inspector, jobs: list[Job]) -> list[Rows]:
    """`now` is the file system's clock, from before any of the files is read."""
    return [_read(root, now, inspect, job) for job in jobs]


def unpack(path: str, doc: str) -> Node:
    head, edges = json.loads(doc)
    node = Node(*head)
    node.edges = [Edge(s, p, o, data, path, *place) for s, p, o, data, *place in edges]
    return node


def _encode(value: Any) -> str:
    """Five times as fast as `json`, and whoever reads files loads pydantic anyway."""
    return _to_json()(value).decode()


@cache
def _to_json() -> Callable[[Any], bytes]:
    from pydantic_core import to_json

    return to_json


def _read(root: Path, now: int, inspect: Inspector, job: Job) -> Rows:
    path, stamp, content = job.path, 0, job.content
    try:
        if content is None:
            stamp = _settled_stamp(root, path, now)
        if path.startswith("raw/"):
            return _raw_rows(job, stamp, root / path if content is None else content)
        if not isinstance(content, bytes):
            with open(content or f"{root}/{path}", "rb", buffering=0) as file:
                content = file.readall()
    except OSError as error:
        reason = YamlError(f"it cannot be read ({error.strerror})")
        rows = Rows(path, 0, "", _encode({"unreadable": str(reason)}))
        return _problem_rows(rows, inspect, reason)
    rows = Rows(path, stamp, sha256(content))
    if rows.sha256 == job.known_hash:
        return rows
    try:
        read = concept.read(frontmatter.decode(content), path)
    except YamlError as error:
        return _problem_rows(rows._replace(doc="null"), inspect, error)
    return _node_rows(rows, read.node)._replace(findings=_finding_rows(inspect(path, read)))


def _settled_stamp(root: Path, path: str, now: int) -> int:
    """Zero for a file so fresh that another edit could still get the same times."""
    status = os.lstat(f"{root}/{path}")
    if stat.S_ISLNK(status.st_mode):
        if not (root / path).resolve().is_relative_to(root):
            raise OSError(0, "it is a link that leads outside the bundle")
        status = (root / path).stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "it is a link to a folder, or a special file")
    racy = any(now <= time < now + _RACY_NS for time in (status.st_mtime_ns, status.st_ctime_ns))
    return 0 if racy else layout.stamp(status)


def _problem_rows(rows: Rows, inspect: Inspector, error: YamlError) -> Rows:
    return rows._replace(findings=_finding_rows(inspect(rows.path, error)))


def _finding_rows(findings: list[Finding]) -> list[tuple[Any, ...]]:
    return [(str(f.severity), f.rule, f.subject, f.message, f.line, f.hint) for f in findings]


def _raw_rows(job: Job, stamp: int, source: bytes | Path) -> Rows:
    name = job.path.rpartition("/")[2]
    facts: dict[str, Any] = {}
    if name in (raw.TEXT, raw.META) and isinstance(source, Path):
        source = source.read_bytes()
    if name == raw.TEXT and isinstance(source, bytes):
        facts["needs_conversion"] = raw.NEEDS_CONVERSION.encode() in source[:500]
    elif name == raw.META and isinstance(source, bytes):
        try:
            meta = yaml_in.load_leniently(frontmatter.decode(source).removeprefix("\ufeff"))[0]
            facts = {"meta": meta} if isinstance(meta, dict) else {"unreadable": "it has no keys"}
        except YamlError as error:
            facts = {"unreadable": f"line {error.line}: {error}"}
    digest = sha256(source)
    return Rows(job.path, stamp, digest, None if digest == job.known_hash else _encode(facts))


def _node_rows(rows: Rows, node: Node) -> Rows:
    names = {(name_key(synonym), "synonym") for synonym in node.synonyms}
    names |= {(xref_key(xref), "xref") for xref in node.xref}
    names.add((name_key(node.identifier), "identifier"))
    if (bare := without_facet(node.identifier)) != node.identifier:
        names.add((name_key(bare), "synonym"))
    files = _encode(node.raw_source) if node.raw_source else None
    brief = (node.identifier, node.type, node.subtype, node.summary[:200])
    return rows._replace(
        doc=_encode([_head(node), list(map(_packed, node.edges))]),
        node=(*brief, len(node.edges), files, _encode(node.synonyms)),
        names=sorted(names),
        edges=[_edge_row(number, edge) for number, edge in enumerate(node.edges)],
    )


def _edge_row(number: int, edge: Edge) -> tuple[Any, ...]:
    subject, predicate, target, data = edge.subject, edge.predicate, edge.object, edge.data
    about = None if predicate == vocab.REPORTED_IN else zlib.crc32("\0".join(topic(edge)).encode())
    subtype = data["subtype"] if type(data.get("subtype")) is str else None
    attested = "supporting_text" in data or "review" in data or "figure" in data
    side = stance(edge)
    return number, subject, predicate, target, edge.source, about, side, subtype, int(attested)
