"""What the three indexes hold: nodes, claims, and passages of `raw/`."""

import json
from collections.abc import Sequence
from functools import cache

from biookf.cache.graph import Graph
from biookf.cache.ranking import Entry, Field, entry
from biookf.cache.rows import unpack
from biookf.cache.text_index import Corpus
from biookf.model import vocabulary as vocab
from biookf.model.errors import Conflict
from biookf.model.records import Edge, as_text
from biookf.query.terms import name_terms, terms
from biookf.store.changes import sha256

IDENTIFIER = Field(3, 10)
SYNONYMS = Field(2.5, 8)
DESCRIPTION = Field(1.5, 20)
LABELS = Field(1, 6)
BODY = Field(1, 160)

END = Field(2, 4)
PREDICATE = Field(3, 4)
SETTING = Field(1, 6)
QUOTE = Field(1, 25)
SOURCE = Field(0.2, 10)

HEADING = Field(0.5, 4)
PASSAGE = Field(1, 60)

# What people say for a predicate, beside its own words.
_ALSO_SAID = {
    "treats": "treatment therapy drug",
    "prevents": "protects",
    "predisposes_to": "risk",
    "associated_with": "linked correlated",
    "regulates": "inhibits activates",
    "has_phenotype": "symptom",
    "causes": "induces",
    "is_a": "kind",
}
_SETTING_KEYS = ("qualifiers", "direction", "aspect", "subtype", "note", *vocab.DESCRIPTORS)


@cache
def predicate_terms(predicate: str) -> tuple[str, ...]:
    positive = vocab.positive(predicate)
    words = terms(f"{positive} {_ALSO_SAID.get(positive, '')}")
    return (*words, *(f"not_{word}" for word in words if predicate != positive))


def _claim_fields(edge: Edge) -> list[tuple[Field, Sequence[str]]]:
    fields: list[tuple[Field, Sequence[str]]] = [
        (END, name_terms(edge.subject)),
        (END, name_terms(edge.object)),
        (PREDICATE, predicate_terms(edge.predicate)),
        (SOURCE, name_terms(edge.source)),
    ]
    if setting := [edge.data[key] for key in _SETTING_KEYS if key in edge.data]:
        values = [list(value.values()) if isinstance(value, dict) else value for value in setting]
        fields.append((SETTING, name_terms(as_text(values))))
    if "supporting_text" in edge.data:
        fields.append((QUOTE, terms(" ".join(edge.quotes))))
    return fields


def _claim_tags(edge: Edge) -> list[str]:
    """What a claim is filtered by; `Filters.tags` asks for the same."""
    return [
        f"end={edge.subject}",
        f"end={edge.object}",
        f"predicate={edge.predicate}",
        f"source={edge.source}",
        f"level={as_text(edge.data.get('knowledge_level'))}",
        f"negated={edge.negated}",
        f"reviewed={edge.reviewed}",
    ]


def _node_entries(path: str, doc: str) -> list[Entry]:
    node = unpack(path, doc)
    labels = [node.subtype or "", *node.tags, *node.xref]
    fields = [
        (IDENTIFIER, terms(node.identifier)),
        (SYNONYMS, terms("; ".join(node.synonyms))),
        (DESCRIPTION, terms(f"{node.description or ''}; {node.note or ''}")),
        (LABELS, terms("; ".join(labels))),
        (BODY, terms(node.body)),
    ]
    return [entry(path, 0, fields, [f"node={node.identifier}", f"type={node.type}"])]


def _claim_entries(path: str, doc: str) -> list[Entry]:
    edges = enumerate(unpack(path, doc).edges)
    return [entry(path, n, _claim_fields(e), _claim_tags(e)) for n, e in edges if e.is_claim]


def _passage_entries(path: str, text: str) -> list[Entry]:
    from biookf.query.passages import passages

    return [
        entry(
            path,
            number,
            [(HEADING, name_terms(passage.heading)), (PASSAGE, terms(passage.text))],
            [f"file={path}"],
            json.dumps([path, *passage]),
        )
        for number, passage in enumerate(passages(text))
    ]


def _node_files(graph: Graph) -> dict[int, str]:
    return dict(graph.sql.execute("SELECT file, path FROM nodes"))


def _doc(graph: Graph, file: int, path: str) -> str:
    doc: str = graph.sql.execute("SELECT doc FROM docs WHERE file = ?", [file]).fetchone()[0]
    return doc


def _text_files(graph: Graph) -> dict[int, str]:
    query = "SELECT id, path FROM files WHERE path > 'raw/' AND path < 'raw0' AND sha256 != ''"
    files = graph.sql.execute(query).fetchall()
    return {file: path for file, path in files if path in graph.raw.texts([path])}


def _text(graph: Graph, file: int, path: str) -> str:
    if sha256(graph.files.read(path) or b"") != graph.raw.hash(path):
        raise Conflict(f"{path} changed while it was being indexed. Search again.")
    return graph.raw.text(path)


_CODE = ("query/entries.py", "query/terms.py")
_PASSAGE_CODE = ("query/passages.py", "evidence/markup.py", "evidence/layout.py")
NODES = Corpus("nodes", _node_files, _doc, _node_entries, _CODE)
CLAIMS = Corpus("claims", _node_files, _doc, _claim_entries, _CODE)
PASSAGES = Corpus("passages", _text_files, _text, _passage_entries, _CODE + _PASSAGE_CODE)
