"""Read a concept document into a node, taking old spellings and inline edges."""

import re
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from biookf.model import frontmatter, inline
from biookf.model import vocabulary as vocab
from biookf.model.frontmatter import Document
from biookf.model.records import Edge, Node, as_list, as_text, as_texts
from biookf.model.yaml_in import YamlError

_TRUTH = dict.fromkeys(("true", "yes", "y", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "no", "n", "off", "0", ""), False)
_NODE_KEYS = frozenset((*vocab.NODE_KEYS, "id", "provided_by"))
_EDGES_KEY = re.compile(r"^edges:[ \t]*(?:#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*( *)-", re.MULTILINE)


@dataclass
class Concept:
    """A document, the node it describes, and the entries that could not be read as edges."""

    document: Document
    node: Node
    #: The line of each, and what is wrong with it.
    malformed: list[tuple[int, str]] = field(default_factory=list)

    def line_of(self, edge: Edge, key: str) -> int:
        """The line of an edge's key, or of the edge if it lacks the key."""
        if edge.section != "edges" or key not in edge.data:
            return edge.line
        return self.document.line_of(("edges", edge.position, key))

    def key_line(self, key: str) -> int:
        """The line of one of the node's own keys."""
        text = self.document.yaml
        return self.document.first_line + text.count("\n", 0, text.find(f"\n{key}:") + 1)


def read(text: str, path: str = "") -> Concept:
    """Raises `YamlError` if the text is no concept at all."""
    document = frontmatter.parse(text)
    concept = Concept(document, _node(document, path))
    data, name = document.data, concept.node.identifier
    entries = as_list(data.get("edges"))
    lines = _edge_lines(document, len(entries))
    for position, entry in enumerate(entries):
        _add_edge(concept, entry, lines[position], "edges", position)
    line, counted, position = document.body_line, 0, 0
    for match in inline.attempts(document.body):
        line += document.body.count("\n", counted, match.start())
        counted = match.start()
        _add_edge(concept, inline.read(match), line, "inline", position)
        position += match["rest"] is not None
    for position, source in enumerate(as_texts(data.get("provided_by"))):
        origin = provenance(source, "knowledge_assertion", "manual_agent")
        place = (path, document.line_of(["provided_by"]), "provided_by", position)
        concept.node.edges.append(
            Edge(name, vocab.REPORTED_IN, source, origin, *place, vocab.REPORTED_IN)
        )
    return concept


def provenance(source: str, knowledge_level: str, agent_type: str) -> dict[str, Any]:
    """The three keys that every edge needs."""
    return {"knowledge_level": knowledge_level, "agent_type": agent_type, "primary_source": source}


def read_edge(host: str, entry: Any) -> Edge:
    """An entry of `host`'s edges in today's spelling. Raises `ValueError` if it is malformed."""
    if not isinstance(entry, dict):
        if isinstance(entry, str) and entry.startswith("[["):
            form = "[[predicate:: Object | key=value; key=value]]"
            raise ValueError(f"`{entry[:80]}` is not written like `{form}`, with each key once")
        raise ValueError(f"`{as_text(entry)[:80]}` is not a set of keys and values")
    data = entry.copy()
    spelled, target = data.pop("predicate", None), data.pop("object", None)
    usual = type(spelled) is str and spelled in vocab.PREDICATES and "negated" not in data
    if usual and type(target) is str and (name := target.strip()):
        return Edge(host, spelled, name, data, "", 1, "edges", 0, spelled)
    spelled = as_text(spelled)
    if isinstance(target, list) and len(target) > 1:
        raise ValueError("it has several objects, where each needs an edge of its own")
    if not spelled or not (target := as_text(target)):
        raise ValueError(f"it has no `{'object' if spelled else 'predicate'}`")
    negated = _TRUTH.get(said := as_text(data.pop("negated", None)).lower())
    if negated is None:
        raise ValueError(f"`negated: {said}` is neither true nor false")
    stem = vocab.positive(spelled)
    predicate = vocab.INVERSES.get(stem) or vocab.OLD_PREDICATES.get(stem, stem)
    if negated or stem != spelled:
        predicate = f"not_{predicate}"
    if stem in vocab.INVERSES:
        return Edge(target, predicate, host, data, raw_predicate=spelled, reversed=True)
    return Edge(host, predicate, target, data, raw_predicate=spelled)


def identifier_key(data: dict[str, Any]) -> str | None:
    """The key that names the node: `identifier`, or an old spelling of it."""
    return next((key for key in ("identifier", "title", "id") if as_text(data.get(key))), None)


def subtype_key(data: dict[str, Any]) -> str | None:
    """The key that gives the subtype: `subtype`, or an old spelling of it."""
    if as_text(data.get("subtype")):
        return "subtype"
    keys = ["class_basis", *(["method"] if data.get("type") == "Structure" else [])]
    keys += [key for key in data if key.endswith("_kind")]
    return next((key for key in keys if as_text(data.get(key))), None)


def old_keys(data: dict[str, Any]) -> dict[str, str]:
    """The old spellings among a node's keys, each with what stands for it now."""
    if _NODE_KEYS.issuperset(data) and "id" not in data and "provided_by" not in data:
        return {}
    now = {"id": "xref", "provided_by": vocab.REPORTED_IN}
    now |= {identifier_key(data) or "": "identifier", subtype_key(data) or "": "subtype"}
    return {old: new for old, new in now.items() if old in data and old != new}


def _node(document: Document, path: str) -> Node:
    data = document.data
    named_by, refined_by = identifier_key(data), subtype_key(data)
    spelled_type = as_text(data.get("type"))
    if not spelled_type or named_by is None:
        missing = "identifier" if spelled_type else "type"
        raise YamlError(f"its frontmatter has no `{missing}`", document.first_line)
    subtype = as_text(data[refined_by]) if refined_by else None
    xref = as_texts(data.get("xref"))
    if (old_id := as_text(data.get("id"))) and old_id not in xref:
        xref += [old_id] if named_by != "id" or ":" in old_id else []
    known = _NODE_KEYS | {named_by, refined_by}
    return Node(
        type=vocab.current_type(spelled_type, subtype),
        identifier=as_text(data[named_by]),
        path=path,
        raw_type=spelled_type,
        subtype=subtype,
        description=as_text(data.get("description")) or None,
        synonyms=as_texts(data.get("synonyms")),
        xref=xref,
        in_taxon=as_text(data.get("in_taxon")) or None,
        note=as_text(data.get("note")) or None,
        tags=as_texts(data.get("tags")),
        timestamp=as_text(data.get("timestamp")) or None,
        raw_source=as_texts(data.get("raw_source")),
        extra={key: value for key, value in data.items() if key not in known},
        body=document.body,
    )


def _add_edge(concept: Concept, entry: Any, line: int, section: str, position: int) -> None:
    try:
        edge = read_edge(concept.node.identifier, entry)
    except ValueError as error:
        concept.malformed.append((line, str(error)))
        return
    edge.path, edge.line, edge.section, edge.position = concept.node.path, line, section, position
    concept.node.edges.append(edge)


def _edge_lines(document: Document, count: int) -> list[int]:
    """The line of each entry of `edges`. The usual block list needs no second parse for that."""
    if not count:
        return []
    text = document.yaml
    if key := _EDGES_KEY.search(text):
        first = document.first_line + text.count("\n", 0, key.start(1))
        *entries, _ = text[key.start(1) :].split(f"\n{key[1]}-")
        if len(entries) == count - 1:
            return list(accumulate([entry.count("\n") + 1 for entry in entries], initial=first))
    return [document.line_of(("edges", position)) for position in range(count)]
