"""What a KGX record says, in our keys."""

import json
from contextlib import suppress
from typing import Any

from biookf.exchange import biolink
from biookf.exchange.contents import Notices
from biookf.model import vocabulary as vocab
from biookf.model.records import as_text, as_texts

Record = dict[str, Any]

#: Our own properties: the id of a claim's source, and as JSON what the others cannot hold exactly.
SOURCE, EXACT = "biookf_source", "biookf"
LISTS = (
    *("category", "xref", "synonym", "provided_by", "publications", "supporting_text"),
    *("aggregator_knowledge_source", "has_evidence_of_type", "has_evidence", "qualifiers"),
    "anatomical_context_qualifier",
)
NODE_KEYS = (
    *("type", "identifier", "subtype", "description", "synonyms", "xref", "in_taxon"),
    *("note", "tags", "extra"),
)
SOURCE_COLUMNS = (SOURCE, "primary_knowledge_source", "knowledge_source", "provided_by")
ANY_ASPECT = "activity_or_abundance"

_NODE_COLUMNS = {"name": "identifier", "description": "description", "synonym": "synonyms"}
_NODE_COLUMNS |= dict.fromkeys(("in_taxon", "in_taxon_label", "taxon"), "in_taxon")
_EDGE_COLUMNS = {theirs: ours for ours, theirs in biolink.PROPERTIES.items()}
_EDGE_COLUMNS |= {key.lower(): key for key in (*vocab.STATISTICS, *vocab.DESCRIPTORS, *vocab.ENUMS)}
_EDGE_COLUMNS |= {"has_evidence": "evidence_type"}
_EDGE_COLUMNS |= {key: key for key in ("publications", "supporting_text")}
_QUALIFIERS = {theirs: ours for ours, theirs in biolink.QUALIFIERS.items()}
_READ_ELSEWHERE = ("id", "subject", "predicate", "object", "negated", EXACT, *SOURCE_COLUMNS)


class Unmappable(Exception):
    """A record says something that the format has no way to say."""


def read_node(record: Record, notices: Notices) -> Record:
    """A node's frontmatter."""
    curie, categories = as_text(record["id"]), as_texts(record.get("category"))
    own = [] if curie.startswith(biolink.LOCAL) or ":" not in curie else [curie]
    node: Record = {"type": biolink.node_type(categories, curie), "identifier": curie}
    if xrefs := list(dict.fromkeys([*own, *as_texts(record.get("xref"))])):
        node["xref"] = xrefs
    for column, value in record.items():
        if key := _NODE_COLUMNS.get(column):
            node[key] = as_texts(value) if column in LISTS else as_text(value)
        elif column not in ("id", "category", "xref", "publications", "provided_by", EXACT):
            notices.add(f"the property `{column}` of nodes")
    if node["type"] == "Other" and EXACT not in record:
        node["note"] = f"Imported as {', '.join(categories) or 'an id without a category'}."
        notices.add("the categories of nodes that no type fits (imported as Other)")
    return {k: v for k, v in (node | exact(record)).items() if k in NODE_KEYS and v is not None}


def read_edge(record: Record, notices: Notices) -> Record:
    """An edge's keys, without its ends, its source and what is `exact`. Raises `Unmappable`."""
    edge: Record = {}
    qualifiers: Record = {}
    for column, value in record.items():
        if key := _EDGE_COLUMNS.get(column.lower()):
            edge[key] = value
        elif column == "qualifiers" or column.endswith("_qualifier"):
            name = _QUALIFIERS.get(column) or column.removesuffix("_qualifier")
            qualifiers[name] = value[0] if isinstance(value, list) and len(value) == 1 else value
        elif column not in (*_READ_ELSEWHERE, "qualified_predicate"):
            notices.add(f"the property `{column}` of edges")
    regulation = "direction" in edge or "aspect" in edge
    _fit_enums(edge, qualifiers, notices)
    edge |= _predicate(record, regulation, notices)
    return edge | ({"qualifiers": qualifiers} if qualifiers else {})


def exact(record: Record) -> Record:
    """The keys that our export could not state in Biolink's terms. None takes a key away."""
    with suppress(ValueError, TypeError, RecursionError):
        if isinstance(keys := json.loads(record.get(EXACT, "{}")), dict):
            return keys
    raise Unmappable(f"records whose property `{EXACT}` is damaged")


def stated_predicate(record: Record) -> str:
    return as_text(record.get("predicate")).removeprefix("biolink:").replace(" ", "_").lower()


def _predicate(record: Record, regulation: bool, notices: Notices) -> Record:
    stated = stated_predicate(record)
    theirs = biolink.INVERSES.get(stated, stated)
    ours, foreign = biolink.our_predicate(theirs), SOURCE not in record
    negated = as_text(record.get("negated")).lower() or "false"
    if negated not in ("true", "false", "1", "0", "yes", "no"):
        raise Unmappable(f"edges whose `negated` is `{negated}`, which is neither true nor false")
    if ours is None or (foreign and theirs == "affects" and not regulation):
        raise Unmappable(f"edges with the predicate `{stated}`, which none of ours fits")
    narrower = theirs not in (biolink.predicate(ours), ours)
    if negated in ("true", "1", "yes"):
        # To deny the narrower is not to deny the wider.
        if foreign and (narrower or f"not_{ours}" not in vocab.PREDICATES):
            raise Unmappable(f"negated `{stated}` edges, which none of our predicates can state")
        ours = f"not_{ours}"
    if theirs == biolink.LOOSEST and foreign:
        notices.add(f"the looseness of `{theirs}` (imported as {ours}, with that subtype)")
    return {"predicate": ours} | ({"subtype": theirs} if narrower and foreign else {})


def _fit_enums(edge: Record, qualifiers: Record, notices: Notices) -> None:
    for key in [key for key in edge if key in vocab.ENUMS]:
        value = as_text(edge.pop(key)).lower()
        ours = biolink.VALUES.get(key, {}).get(value, value)
        if ours in vocab.ENUMS[key]:
            edge[key] = ours
            notices.add(f"the {key} `{value}` (imported as {ours})", ours != value)
        elif key in ("knowledge_level", "agent_type"):
            notices.add(f"the unknown {key} `{value}`")
        elif value != ANY_ASPECT:
            qualifiers[f"object_{key}"] = value
