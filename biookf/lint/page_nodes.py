"""Rules about how one node is named and described."""

import re
from collections.abc import Iterator
from functools import cache

from biookf.lint.rules import Problem, page_rule
from biookf.model import vocabulary as vocab
from biookf.model.concept import Concept, old_keys
from biookf.model.findings import Severity
from biookf.model.names import is_curie, xref_problem
from biookf.model.records import as_list

WARN, INFO = Severity.WARN, Severity.INFO
_UNIT = r"[kmµμunpdc]?(?:g|l|L|m|M|mol|Gy|Da|IU|U)|%|mmHg|bpm|°C|h|s|min|(?:year|month|week|day)s?"
_VALUE = re.compile(rf"[<>≤≥~]? ?\d+(?:[.,]\d+)?(?: ?(?:{_UNIT})(?:/\w+)?|(?<=\.\d)|(?<=\.\d\d))")
_CUT_NAME = re.compile(
    r" *(?:(?:- +)?(?P<key>identifier|title|object|primary_source|supporting_text|description|note"
    r"|synonyms|subtype): +|- +(?![\w-]+: ))[^\s'\"|>#\[{][^#]*? (?P<rest>#(?(key)[^\s#]|\d)[^\r]*)"
)
_FOLDERS = {name.lower(): name for name in vocab.TYPES}
_EDGE_KEYS = frozenset(vocab.EDGE_KEYS)


def _at(concept: Concept, key: str, message: str, hint: str = "") -> Problem:
    return Problem(message, concept.key_line(key), hint)


@page_rule("identifier.opaque", WARN, "Name the node in words, and move the id to `xref`.")
def identifier_opaque(concept: Concept) -> Iterator[Problem]:
    """An identifier is a bare CURIE, which tells a reader nothing."""
    if is_curie(name := concept.node.identifier):
        yield _at(concept, "identifier", f"`{name}` is an id, not a name")


@page_rule("value.as_identifier", WARN, "Put the value on an edge, as `effect_size` and `unit`.")
def value_as_identifier(concept: Concept) -> Iterator[Problem]:
    """A node is a measured value, such as `183 cm`. Values are data on an edge."""
    if _VALUE.fullmatch(name := concept.node.identifier):
        yield _at(concept, "identifier", f"`{name}` is a value, not a thing")


@page_rule("type.path_mismatch", WARN, "Move the file, or correct its `type`.")
def type_path_mismatch(concept: Concept) -> Iterator[Problem]:
    """A document lies in the folder of another type."""
    node = concept.node
    parts = node.path.split("/")
    filed = _FOLDERS.get(parts[1].lower()) if len(parts) > 2 and parts[0] == "knowledge" else None
    if filed and filed != node.type and node.type in vocab.TYPES:
        yield _at(concept, "type", f"a node of type {node.type} lies in the folder for {filed}")


@page_rule("other.missing_note", WARN, "Add a `note:`, or choose a more specific type.")
def other_missing_note(concept: Concept) -> Iterator[Problem]:
    """A node of type Other does not explain why no other type fits."""
    if concept.node.type == "Other" and not concept.node.note:
        yield _at(concept, "type", "a node of type Other has no note")


@page_rule("node.no_reported_in", WARN, "Add a `reported_in` edge to the source that names it.")
def node_no_reported_in(concept: Concept) -> Iterator[Problem]:
    """A node that is not itself a source does not say which source it came from."""
    node = concept.node
    if not node.is_source and all(edge.predicate != vocab.REPORTED_IN for edge in node.edges):
        yield _at(concept, "identifier", f"`{node.identifier}` has no `reported_in` edge")


@page_rule("source.unanchored", WARN, "Ingest the document, or add an `xref` such as its DOI.")
def source_unanchored(concept: Concept) -> Iterator[Problem]:
    """A source has neither a text under `raw/` nor an outside id, so no one can look it up."""
    node = concept.node
    if node.is_source and not node.raw_source and not node.xref:
        yield _at(concept, "identifier", f"`{node.identifier}` has no `raw_source` and no `xref`")


@page_rule("subtype.missing", INFO, "Add a `subtype`; index.md lists those in use.")
def subtype_missing(concept: Concept) -> Iterator[Problem]:
    """A node has no subtype."""
    if not concept.node.subtype:
        yield _at(concept, "type", f"`{concept.node.identifier}` has no subtype")


@page_rule("xref.invalid", WARN, "Write it as PREFIX:ID, like `MONDO:0005015`.")
def xref_invalid(concept: Concept) -> Iterator[Problem]:
    """An xref is not a well-formed CURIE."""
    for xref in concept.node.xref:
        if problem := xref_problem(xref):
            yield _at(concept, "xref", problem)


@page_rule("xref.type_mismatch", WARN, "An xref names the same thing; relate another by an edge.")
def xref_type_mismatch(concept: Concept) -> Iterator[Problem]:
    """An xref comes from a vocabulary of other things, such as a MONDO id on a Gene."""
    node = concept.node
    for xref in node.xref:
        usual = vocab.PREFIX_TYPES.get(xref.partition(":")[0].lower())
        if usual and node.type not in usual and node.type in vocab.TYPES:
            yield _at(concept, "xref", f"`{xref}` names a {usual[0]}, not a {node.type}")


@page_rule("key.misspelled", WARN, "Correct the key.")
def key_misspelled(concept: Concept) -> Iterator[Problem]:
    """An unknown key is nearly one of the format's, so its value is probably being overlooked."""
    for key, value in concept.node.extra.items():
        if hint := _node_key_hint(key, value):
            yield _at(concept, key, f"`{key}` is no key of a node", hint)
    for edge in concept.node.edges:
        if _EDGE_KEYS.issuperset(edge.data):
            continue
        for key in edge.data:
            if hint := _edge_key_hint(key):
                yield Problem(f"`{key}` is no key of an edge", concept.line_of(edge, key), hint)


def _node_key_hint(key: str, value: object) -> str | None:
    if key in ("predicate", "supporting_text", "p_value", "effect_size"):
        return "Indent it under its edge; here it is not checked."
    if any(isinstance(entry, dict) and "predicate" in entry for entry in as_list(value)):
        return "Did you mean `edges`?"
    meant = _meant_node_key(key)
    return meant and f"Did you mean `{meant}`?"


@cache
def _meant_node_key(key: str) -> str | None:
    return vocab.misspelled(key, vocab.NODE_KEYS)


@cache
def _edge_key_hint(key: str) -> str | None:
    if key in _EDGE_KEYS:
        return None
    if key == "<<":
        return "YAML 1.2 does not merge keys. Write them out on the edge."
    if key in ("stats", "statistics"):
        return "Put each statistic on the edge itself, where it is checked."
    if vocab.is_interval(key):
        return "Give the bounds as `ci_lower` and `ci_upper`, which are checked."
    meant = vocab.edge_key(key) or vocab.misspelled(key, vocab.EDGE_KEYS)
    return meant and f"Did you mean `{meant}`?"


@page_rule("yaml.unquoted", WARN, "Put the value in quotes; `bokf lint --fix` does so for `: `.")
def yaml_unquoted(concept: Concept) -> Iterator[Problem]:
    """A plain value holds `: `, which other YAML readers refuse, or ` #`, which cuts it short."""
    document = concept.document
    if document.valid_yaml != document.yaml:
        pairs = zip(document.yaml.split("\n"), document.valid_yaml.split("\n"), strict=True)
        for line, (typed, valid) in enumerate(pairs, document.first_line):
            if typed != valid:
                yield Problem("a value holds `: ` without quotes; it was read as text", line)
    if " #" in document.valid_yaml:
        for line, text in enumerate(document.valid_yaml.split("\n"), document.first_line):
            if cut := _CUT_NAME.match(text):
                message = f"`{cut['rest']}` is read as a comment, and is no part of the value"
                yield Problem(message, line, "Put the whole value in quotes.")


@page_rule("spelling.old", INFO, "Run `bokf lint --fix`.")
def spelling_old(concept: Concept) -> Iterator[Problem]:
    """A type or key is spelled as in an earlier version of the format."""
    node = concept.node
    if node.type != node.raw_type:
        yield _at(concept, "type", f"`{node.raw_type}` is now `{node.type}`")
    for old, new in old_keys(concept.document.data).items():
        yield _at(concept, old, f"`{old}` is now `{new}`")
    for edge in node.edges:
        if edge.raw_predicate != edge.predicate and not edge.reversed:
            yield Problem(f"this `{edge.raw_predicate}` is now `{edge.predicate}`", edge.line)
