"""Turn a row of a claims sheet into an edge and its two ends."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from biookf.curate.sheet import COLUMNS, END_KEYS, ENDS, column
from biookf.lint.page_edges import invalid_values
from biookf.lint.page_schema import describe_breach
from biookf.model import concept, yaml_in
from biookf.model import vocabulary as vocab
from biookf.model.names import xref_problem
from biookf.model.records import Edge, Node, as_text, as_texts
from biookf.model.schema import breaches

# What our own listings add to a claim, and what says nothing about it.
BOOKKEEPING = ("id", "path", "line", "reviewed")
_NO_VALUE = frozenset(("na", "n/a", "#n/a", "nan", "nr", "none", "null", "-", "–", "—"))
_SIGNS = str.maketrans({"−": "-", "·": ".", "\xa0": " ", "\u202f": " ", "\u2009": " "})
_SIGNS |= {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}  # their full-width forms
_is_interval = cache(vocab.is_interval)
_FIRST = ("knowledge_level", "agent_type", "primary_source")
_NO_NAME = frozenset(("n/a", "#n/a", "-", "–", "—", "?", vocab.NOT_PROVIDED))
_BOUND = r"[-+−–]?[\d.,·]*\d%?"
_INTERVAL = re.compile(rf"[(\[]?({_BOUND})(?: ?[-–—;] ?| to |, )({_BOUND})[)\]]?")
_CURIES = r"[|\n]|[;,] *(?=[A-Za-z][\w.-]*:)"


class BadRow(Exception):
    """A row cannot be added."""

    def __init__(self, message: str, hint: str, rule: str = "row.invalid") -> None:
        super().__init__(message)
        self.hint, self.rule = hint, rule


@dataclass
class End:
    """What a row says about its subject or object."""

    name: str
    type: str = ""
    xref: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    subtype: str = ""
    description: str = ""
    taxon: str = ""


@dataclass
class Claim:
    subject: End
    object: End
    edge: Edge


def read_row(values: Any, defaults: dict[str, str]) -> Claim:
    """`defaults` has the three provenance keys, for a row that gives none."""
    cells = _cells(values)
    ends = {end: _end(end, cells) for end in ENDS}
    if not cells.get("predicate"):
        raise BadRow("it has no predicate", "`bokf predicates` lists them.")
    entry = {**dict.fromkeys(_FIRST), **defaults, "object": ends["object"].name}
    qualifiers = _qualifiers(cells)
    quotes = _quotes(cells.pop("supporting_text", None))
    entry |= {key: v for key, value in cells.items() if (v := cell_value(key, value)) is not None}
    entry |= {"qualifiers": qualifiers} if qualifiers else {}
    entry |= {"supporting_text": quotes if len(quotes) > 1 else quotes[0]} if quotes else {}
    try:
        edge = concept.read_edge(ends["subject"].name, entry)
    except ValueError as error:
        raise BadRow(str(error), "Correct the row.", "edge.malformed") from None
    _validate(edge)
    # A bundle may hold what lint only warns of, and its export must come back in.
    exported = values.get("id") == edge.id
    for _, message in () if exported else invalid_values(edge):
        raise BadRow(message, "Use a value that the format allows.", "edge.invalid_value")
    subject, target = reversed(ends.values()) if edge.reversed else ends.values()
    edge.reversed = False
    return Claim(subject, target, edge)


def _cells(values: Any) -> dict[str, Any]:
    if not isinstance(values, dict):
        raise BadRow("it is not a set of keys and values", "Give it subject, predicate and object.")
    given = [(column(key), value) for key, value in values.items() if value not in (None, "", [])]
    cells = dict(given)
    for key, value in given if len(cells) < len(given) else ():
        if cells[key] != value:
            raise BadRow(f"it gives `{key}` twice, under two names", "Keep one.")
    if "" in cells:
        message = f"`{as_text(cells[''])[:60]}` stands under no heading"
        raise BadRow(
            message, "Name the column, or put quotes around a cell that holds a separator."
        )
    if "review" in cells:
        raise BadRow("a review cannot be added from a sheet", "Use `bokf review`.")
    for key in list(cells):
        if _is_interval(key):
            cells |= _bounds(key, cells)
        elif meant := _misspelled(key):
            raise BadRow(
                f"`{key}` is no known column", f"Did you mean `{meant}`?", "key.misspelled"
            )
    return {key: value for key, value in cells.items() if key not in BOOKKEEPING}


def _bounds(key: str, cells: dict[str, Any]) -> dict[str, str]:
    """Take out an interval that stands in one cell, so that its bounds are checked."""
    text = as_text(cells.pop(key))
    if text.lower() in _NO_VALUE:
        return {}
    found = _INTERVAL.fullmatch(text)
    if not found or "ci_lower" in cells or "ci_upper" in cells:
        hint = "Give the bounds once, like `0.76-0.94`, or as ci_lower and ci_upper."
        raise BadRow(f"`{text[:60]}` under `{key}` cannot be taken as the interval", hint)
    return {"ci_lower": found[1].replace("–", "-"), "ci_upper": found[2].replace("–", "-")}


@cache
def _misspelled(key: str) -> str | None:
    return None if key in COLUMNS else vocab.misspelled(key, COLUMNS)


def _end(end: str, cells: dict[str, Any]) -> End:
    value = cells.pop(end, None)
    if isinstance(value, list) and len(value) > 1:
        raise BadRow(f"it has several {end}s", "Give each a row of its own.", "edge.malformed")
    name = " ".join(as_text(value).split())
    if not name or name.lower() in _NO_NAME:
        raise BadRow(f"it has no {end}", "Name it, or delete the row.")
    if re.search(r"[\x00-\x1f\ud800-\udfff]", name):
        raise BadRow(f"its {end} {name!a} holds a control character", "Type the name again.")
    given = {key: cells.pop(f"{end}_{key}", None) for key in END_KEYS}
    subtype, kind = as_text(given["subtype"]), as_text(given["type"])
    kind = vocab.current_type(_respell(kind, "type"), subtype)
    if kind and kind not in vocab.TYPES:
        rule, message, hint = describe_breach("type", kind)
        raise BadRow(message, hint, rule.name)
    xref = _split(given["xref"], _CURIES)
    for problem in filter(None, map(xref_problem, xref)):
        raise BadRow(problem, "Write it as PREFIX:ID, like `MONDO:0005015`.", "xref.invalid")
    synonyms = _split(given["synonyms"], r"[|;\n]")
    return End(
        name, kind, xref, synonyms, subtype, *map(as_text, (given["description"], given["taxon"]))
    )


def _split(value: Any, separators: str) -> list[str]:
    value = _structured(value)
    return as_texts(re.split(separators, value) if isinstance(value, str) else value)


def _structured(value: Any) -> Any:
    """A cell may hold a list or mapping, spelled as JSON."""
    if isinstance(value, str) and re.fullmatch(r'\[\s*["\'{].*\]|\{.*:.*\}', value, re.DOTALL):
        try:
            return yaml_in.load(value)
        except yaml_in.YamlError:
            pass
    return value


def _quotes(value: Any) -> list[str]:
    return [" ".join(quote.split()) for quote in as_texts(_structured(value))]


def _qualifiers(cells: dict[str, Any]) -> Any:
    given = _structured(cells.pop("qualifiers", {}))
    if isinstance(given, str) and all("=" in part for part in given.split(";")):
        pairs = (part.split("=", 1) for part in given.split(";"))
        given = {key.strip(): value.strip() for key, value in pairs}
    columns = {key: cells.pop(key) for key in vocab.QUALIFIERS if key in cells}
    return given | columns if isinstance(given, dict) else given


def cell_value(key: str, value: Any) -> Any:
    """What a cell means under an edge's key."""
    if isinstance(value, str | int) and (vocab.is_statistic(key) or key == "confidence_score"):
        return _number(key, as_text(value))
    if not isinstance(value, str):
        return value
    if key == "publications":
        return _split(value, _CURIES)
    if key == "predicate" or key == "effect_metric" or key in vocab.ENUMS:
        return _respell(value.strip(), key)
    return _structured(value.strip())


@cache
def _respell(word: str, key: str) -> str:
    choices = {
        "type": [*vocab.TYPES, *vocab.OLD_TYPES],
        "predicate": [*vocab.PREDICATES, *vocab.INVERSES, *vocab.OLD_PREDICATES],
        "effect_metric": list(vocab.METRICS),
        **vocab.ENUMS,
    }
    return vocab.respell(word, choices[key])


def _number(key: str, cell: str) -> Any:
    """A number where the cell plainly is one; text such as `<0.001` or `85%` stays text."""
    text = cell.strip().translate(_SIGNS)
    if text.lower() in _NO_VALUE:
        return None
    if text.startswith("#"):
        raise BadRow(f"{key} is the spreadsheet error `{text}`", "Give the number, or nothing.")
    grouped = re.fullmatch(r"-?[1-9]\d{0,2}(?:([, .'’])\d{3})(?:\1\d{3})*", text)
    if grouped and (key == "sample_size" or grouped[1] not in ",." or text.count(grouped[1]) > 1):
        return int(text.replace(grouped[1], ""))
    if grouped and grouped[1] == ",":
        plain = f"{text.replace(',', '.')} or {text.replace(',', '')}"
        raise BadRow(
            f"{key} `{text}` may have a decimal comma or a thousands mark", f"Write {plain}."
        )
    if re.fullmatch(r"[<>≤≥=]* ?-?\d*,\d+(?:[eE][-+]?\d+)?%?", text):
        text = text.replace(",", ".")
    value = yaml_in.scalar(text)
    return value if type(value) in (int, float) else text


def _validate(edge: Edge) -> None:
    for _, key, value in breaches(Node("Other", edge.subject, edges=[edge])):
        if key != "primary_source":  # that one is looked up in the bundle
            rule, message, hint = describe_breach(key, as_text(value))
            raise BadRow(message, hint, rule.name)
