"""Read the terms of an OBO ontology, the HGNC table, or a plain table of names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.names import xref_problem
from raw_converters import ConversionError
from raw_converters.decoding import decode
from raw_converters.detection import unwrap
from raw_converters.failures import reading
from raw_converters.tables import read_tables

_STANZA = re.compile(r"^\[(\w+)\][ \t]*$", re.MULTILINE)
_TAG = re.compile(
    r"^(id|name|namespace|alt_id|is_obsolete|replaced_by|consider|\w*synonym):[ \t]*(.*)",
    re.MULTILINE,
)
_SYNONYM = re.compile(r'"((?:\\.|[^"\\])*)"\s*(\w*)')
_TRAILER = re.compile(r"\s(?:\{[\w:]+=|!).*")
_GO_TYPES = {
    "biological_process": "BiologicalPathway",
    "molecular_function": "BiologicalFunction",
    "cellular_component": "Anatomy",
}
# These ontologies hold things of every type.
_MIXED = ("efo", "ncit", "snomedct")
_TYPES = {
    prefix.lower(): name
    for name, kind in vocab.TYPES.items()
    for prefix in kind.prefixes
    if prefix.lower() not in _MIXED and prefix != "MESH"
} | {prefix: types[0] for prefix, types in vocab.PREFIX_TYPES.items()}
_HGNC_LISTS = ("alias_symbol", "prev_symbol", "alias_name", "prev_name")
_COLUMNS = ("name", "type", "xref", "synonyms", "hgnc_id", "symbol", "status", *_HGNC_LISTS)
_OTHER_NAMES = {"identifier": "name", "label": "name", "id": "xref", "synonym": "synonyms"}
_HEADER_WITHIN = 50


@dataclass(slots=True)
class Term:
    """A thing that a lexicon names. `type` is empty where the lexicon does not tell."""

    name: str
    type: str = ""
    xref: str = ""
    synonyms: list[str] = field(default_factory=list)
    #: Broader, narrower and related names, which may mean something else.
    loose: list[str] = field(default_factory=list)
    #: The ids of the terms that were merged into this one.
    former: list[str] = field(default_factory=list)
    obsolete: bool = False
    successors: list[str] = field(default_factory=list)

    @property
    def prefix(self) -> str:
        return self.xref.partition(":")[0].lower()

    def __str__(self) -> str:
        return f"{self.xref} ({self.name})"


def read_terms(path: Path) -> list[Term]:
    """The terms of one file, which may be gzipped."""
    if not path.is_file():
        raise NotFound(f"{path} does not exist. Check the path of the lexicon.")
    content = path.read_bytes()
    try:
        with reading(path.name):
            data, name = unwrap(content, path.name)
            is_obo = name.lower().endswith(".obo") or b"\n[Term]" in data[:100_000]
            text = decode(data) if is_obo else ""
        terms = list(_ontology(text) if is_obo else _tables(data, name))
    except ConversionError as error:
        raise InvalidInput(f"{error} A lexicon is an OBO file or a table.") from None
    if not terms:
        raise InvalidInput(
            f"{path} holds no terms. Give an OBO file, HGNC's complete set, or a table with the "
            "columns name, type, xref and synonyms."
        )
    return terms


def _ontology(text: str) -> Iterator[Term]:
    """Only the tags that we use are parsed, since some releases break the grammar elsewhere."""
    parts = _STANZA.split(text)
    for kind, stanza in zip(parts[1::2], parts[2::2], strict=True):
        if kind == "Term" and (term := _stanza(stanza)).xref and (term.name or term.obsolete):
            yield term


def _stanza(stanza: str) -> Term:
    term, namespace = Term(""), ""
    for tag, value in _TAG.findall(stanza):
        if synonym := tag.endswith("synonym") and _SYNONYM.match(value):
            exact = synonym[2] == "EXACT" or tag == "exact_synonym"
            (term.synonyms if exact else term.loose).append(_unescaped(synonym[1]))
            continue
        value = _unescaped(_TRAILER.sub("", value))
        match tag:
            case "id":
                term.xref = value
            case "name":
                term.name = value
            case "namespace":
                namespace = value
            case "alt_id":
                term.former.append(value)
            case "is_obsolete":
                term.obsolete = value == "true"
            case "replaced_by" | "consider":
                term.successors.append(value)
    term.type = _GO_TYPES.get(namespace) or _TYPES.get(term.prefix, "")
    return term


def _unescaped(value: str) -> str:
    if "\\" in value:
        value = re.sub(r"\\(.)", lambda match: " " if match[1] in "ntW" else match[1], value)
    return value.strip()


def _tables(data: bytes, name: str) -> Iterator[Term]:
    for table in read_tables(data, name, exact=True):
        headers = ([*map(_column, row)] for row in table.rows[:_HEADER_WITHIN])
        at, header = next(((n, h) for n, h in enumerate(headers) if _is_header(h)), (0, []))
        used = {key: index for index, key in enumerate(header) if key in _COLUMNS}
        for number, cells in enumerate(table.rows[at + 1 :], at + 2):
            row = {key: cells[index] for key, index in used.items()}
            if any(row.values()) and cells != table.rows[at]:
                yield _gene(row) if "hgnc_id" in row else _listed(row, f"{name}, row {number}")


def _column(heading: str) -> str:
    return _OTHER_NAMES.get(heading.lower()) or vocab.respell(heading, _COLUMNS)


def _is_header(row: list[str]) -> bool:
    return {"hgnc_id", "symbol"} <= set(row) or ("name" in row and bool({"type", "xref"} & {*row}))


def _gene(row: dict[str, str]) -> Term:
    withdrawn = "withdrawn" in row.get("status", "").lower()
    lists = () if withdrawn else ("name", *_HGNC_LISTS)
    names = [name for key in lists for name in row.get(key, "").split("|") if name]
    return Term(row["symbol"], "Gene", row["hgnc_id"], names, obsolete=withdrawn)


def _listed(row: dict[str, str], place: str) -> Term:
    term = Term(row["name"], xref=row.get("xref", ""))
    term.synonyms = [
        n for name in re.split(r"[|;\n]", row.get("synonyms", "")) if (n := name.strip())
    ]
    given = vocab.respell(row.get("type", ""), [*vocab.TYPES, *vocab.OLD_TYPES])
    term.type = vocab.current_type(given) or _TYPES.get(term.prefix, "")
    if not term.name:
        raise InvalidInput(f"{place} has no name. Give it one, or delete the row.")
    if term.type and term.type not in vocab.TYPES:
        raise InvalidInput(f"{place}: `{given}` is no node type. `bokf predicates` lists them.")
    if problem := term.xref and xref_problem(term.xref):
        raise InvalidInput(f"{place}: {problem}. Give one id, like `MONDO:0005015`.")
    return term
