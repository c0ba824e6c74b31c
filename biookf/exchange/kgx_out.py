"""Write KGX, as TSV or JSON Lines.

Biolink's properties say all that they can. Each record is then read back, and whatever came back
otherwise goes into the property `biookf`, which makes the round trip exact.
"""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from biookf.curate.rows import BadRow, cell_value
from biookf.exchange import biolink, kgx_records
from biookf.exchange.contents import Contents, Notices
from biookf.exchange.kgx_records import EXACT, LISTS, SOURCE, Record
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, Node, as_list, as_text, as_texts
from raw_converters.names import slug

_PAPER_IDS = ("pmid:", "pmc:", "doi:", "arxiv:", "isbn:")
_FIRST = {
    "nodes": ("id", "category", "name"),
    "edges": ("id", "subject", "predicate", "object", "knowledge_level", "agent_type"),
}


def write(contents: Contents, lines: bool) -> dict[str, str]:
    """`lines` asks for JSON Lines."""
    writer = _Writer(contents, (lambda record: record) if lines else _for_tsv)
    tables = {"nodes": list(map(writer.node, contents.nodes.values())), "edges": writer.edges()}
    contents.leave_out_prose(own_keys=False)
    stem, suffix = slug(contents.name) or "graph", "jsonl" if lines else "tsv"
    return {
        f"{stem}_{kind}.{suffix}": _jsonl(records) if lines else _tsv(records, _FIRST[kind])
        for kind, records in tables.items()
    }


class _Writer:
    def __init__(self, contents: Contents, fit: Callable[[Record], Record]) -> None:
        self.contents, self.fit = contents, fit
        self.provider = f"infores:{slug(contents.name) or 'biookf'}"
        candidates = {name: biolink.candidate_ids(node) for name, node in contents.nodes.items()}
        # An xref that two nodes share would fuse them.
        owners = Counter(curie for curies in candidates.values() for curie in curies)
        self.ids = {
            name: next((c for c in curies if owners[c] == 1), None)
            or biolink.local_id(contents.nodes[name])
            for name, curies in candidates.items()
        }

    def node(self, node: Node) -> Record:
        curie = self.ids[node.identifier]
        cited = (self.ids[edge.object] for edge in node.edges if not edge.is_claim)
        record = {
            "id": curie,
            "category": [biolink.category(node, curie)],
            "name": node.identifier,
            "description": node.description,
            "xref": node.xref,
            "synonym": node.synonyms,
            # kgx reads Biolink's `in_taxon` as a list, and then refuses it for being one.
            "taxon" if ":" in (node.in_taxon or "") else "in_taxon_label": node.in_taxon,
            "publications": list(dict.fromkeys(cited)),
            "provided_by": [self.provider],
        }
        record = self.fit(_present(record))
        exact = {key: getattr(node, key) or None for key in kgx_records.NODE_KEYS}
        return _with_exact(record, kgx_records.read_node(record, Notices()), _present(exact))

    def edges(self) -> list[Record]:
        records, notices = [], self.contents.left_out
        for edge in self.contents.claims:
            if edge.predicate not in vocab.PREDICATES:
                notices.add(f"claims with the invalid predicate `{edge.predicate}`")
                continue
            if biolink.predicate(edge.predicate) == biolink.LOOSEST:
                notices.add(f"`{edge.predicate}`, which Biolink lacks (written as related_to)")
            notices.add("reviews of claims", "review" in edge.data)
            record = self.fit(_present(self._edge(edge)))
            read = kgx_records.read_edge(record, Notices())
            exact = {"predicate": edge.predicate, **edge.data, "supporting_text": edge.quotes}
            exact |= {"primary_source": None, "review": None}
            records.append(_with_exact(record, read, _present(exact)))
        return records

    def _edge(self, edge: Edge) -> Record:
        data, source = edge.data, self.contents.nodes.get(edge.source)
        xrefs = source.xref if source else []
        # Two ids of one paper would count as two papers.
        own = [xref for kind in _PAPER_IDS for xref in xrefs if xref.lower().startswith(kind)][:1]
        papers = [*own, *as_texts(data.get("publications"))]
        resources = (xref for xref in xrefs if xref.startswith("infores:"))
        return {
            "id": f"biookf:{edge.id}",
            "subject": self.ids[edge.subject],
            "predicate": f"biolink:{biolink.predicate(edge.predicate)}",
            "object": self.ids[edge.object],
            # kgx reads the cell `False` as true, so a claim that is not negated says nothing.
            "negated": edge.negated or None,
            **{key: _enum(edge, key) or vocab.NOT_PROVIDED for key in _FIRST["edges"][-2:]},
            "primary_knowledge_source": next(resources, self.provider),
            SOURCE: self.ids.get(edge.source, vocab.NOT_PROVIDED),
            "publications": list(dict.fromkeys(papers)),
            "supporting_text": edge.quotes,
            **_properties(edge),
        }


def _properties(edge: Edge) -> Record:
    found: Record = {key: as_text(edge.data.get(key)) for key in (*vocab.DESCRIPTORS, "note")}
    found |= {key: edge.data.get(key) for key in ("evidence_type", "aggregator_source")}
    numbers = edge.statistics | {"confidence_score": edge.data.get("confidence_score")}
    found |= {key: value for key, value in numbers.items() if type(value) in (int, float)}
    found |= {key: _enum(edge, key) for key in ("direction", "aspect")}
    if edge.predicate.endswith("regulates") and found["direction"]:
        found |= {"qualified_predicate": "biolink:causes"}
        found["aspect"] = found["aspect"] or kgx_records.ANY_ASPECT
    for key, value in edge.qualifiers.items():
        name = re.sub(r"\W", "_", key.lower()) + "_qualifier"
        found[biolink.QUALIFIERS.get(key, name)] = value if name in LISTS else as_text(value)
    named = {biolink.PROPERTIES.get(key, key): v for key, v in _present(found).items()}
    return {key: as_texts(value) if key in LISTS else value for key, value in named.items()}


def _enum(edge: Edge, key: str) -> str | None:
    value = edge.data.get(key)
    return value if value in vocab.ENUMS[key] and value != "unspecified" else None


def _present(record: Record) -> Record:
    return {key: value for key, value in record.items() if value not in (None, "", [], {})}


def _with_exact(record: Record, read: Record, exact: Record) -> Record:
    differing = {key: None for key in read if key not in exact}
    differing |= {
        key: value for key, value in exact.items() if not _same(key, read.get(key), value)
    }
    # A bar would split the cell.
    spelled = json.dumps(differing).replace("|", "\\u007c")
    return record | {EXACT: spelled} if differing else record


def _same(key: str, read: Any, exact: Any) -> bool:
    try:
        return read == exact or bool(cell_value(key, read) == exact)
    except BadRow:
        return False


def _for_tsv(record: Record) -> Record:
    """The record as a reader of TSV gets it: no quoting, and a bar parts the items of a list."""

    def text(value: Any) -> str:
        return " ".join(as_text(value).replace("|", " ").replace("\0", " ").split())

    lists = {key: list(filter(None, map(text, record[key]))) for key in LISTS if key in record}
    return _present({key: text(value) for key, value in record.items()} | lists)


def _tsv(records: list[Record], first: tuple[str, ...]) -> str:
    used = {key: None for record in records for key in record}
    columns = sorted({**dict.fromkeys(first), **used}, key=lambda column: column == EXACT)
    rows = (["|".join(as_list(record.get(column))) for column in columns] for record in records)
    return "".join("\t".join(row) + "\n" for row in (columns, *rows))


def _jsonl(records: list[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)
