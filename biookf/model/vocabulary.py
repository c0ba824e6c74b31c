"""The types, predicates and keys of the format, loaded from `vocab/`."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import yaml_rs

_PACKAGED = Path(__file__).parent.parent / "_data"
#: Holds `vocab/` and `SCHEMA.md`: inside the package once built, else the repository root.
DATA = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]


def load(name: str) -> dict[str, Any]:
    """Read one file of `vocab/`."""
    return cast(dict[str, Any], yaml_rs.loads((DATA / "vocab" / f"{name}.yaml").read_text("utf-8")))


class NodeType(NamedTuple):
    family: str
    color: str
    meaning: str
    source: bool = False
    prefixes: list[str] = []  # noqa: RUF012


class Predicate(NamedTuple):
    """How a predicate is typically used. Empty `subjects` or `objects` admit every type."""

    subjects: list[str] = []  # noqa: RUF012
    objects: list[str] = []  # noqa: RUF012
    negatable: bool = False
    symmetric: bool = False
    directed: bool = False
    same_type: bool = False
    firm_range: bool = False


TYPES = {name: NodeType(**row) for name, row in load("types").items()}
SOURCE_TYPES = tuple(name for name, kind in TYPES.items() if kind.source)

POSITIVE = {name: Predicate(**row) for name, row in load("predicates").items()}
PREDICATES = POSITIVE | {f"not_{name}": row for name, row in POSITIVE.items() if row.negatable}
SYMMETRIC = frozenset(name for name, row in PREDICATES.items() if row.symmetric)

_keys = load("keys")
ENUMS: dict[str, list[str]] = _keys["enums"]
METRICS: dict[str, int | None] = _keys["metrics"]
STATISTICS: tuple[str, ...] = (*_keys["statistics"], *METRICS)
QUALIFIERS: list[str] = _keys["qualifiers"]
DESCRIPTORS: list[str] = _keys["descriptors"]
NODE_KEYS: list[str] = _keys["node"]
EDGE_KEYS: list[str] = [*_keys["edge"], *ENUMS, *DESCRIPTORS, *STATISTICS]
PREFIX_TYPES: dict[str, list[str]] = {k.lower(): v for k, v in _keys["prefix_types"].items()}
PREFIX_PATTERNS: dict[str, str] = {k.lower(): v for k, v in _keys["prefix_patterns"].items()}

_aliases = load("aliases")
OLD_TYPES: dict[str, dict[str, list[str]]] = _aliases["types"]
OLD_PREDICATES: dict[str, str] = _aliases["predicates"]
INVERSES: dict[str, str] = _aliases["inverses"]

NOT_PROVIDED = "not_provided"
REPORTED_IN = "reported_in"


# What papers and spreadsheets call an edge's keys.
_OTHER_NAMES = {
    "supporting_text": "quote quotes quotation supportingquote evidencetext evidencequote",
    "primary_source": "source",
    "p_value": "p pval",
    "adjusted_p_value": "padj",
    "hazard_ratio": "hr",
    "odds_ratio": "or",
    "relative_risk": "rr",
    "sample_size": "n",
    "standard_error": "se",
    "ci_lower": "lowerci cilow",
    "ci_upper": "upperci cihigh",
}
_KEY_BY_NAME = {name: key for key, names in _OTHER_NAMES.items() for name in names.split()}


def edge_key(name: str) -> str | None:
    """The key of an edge that a usual other name, such as `HR` or `quote`, stands for."""
    return _KEY_BY_NAME.get(_letters(name))


def is_interval(name: str) -> bool:
    """Whether a name such as `95% CI` promises both bounds at once."""
    return bool(re.fullmatch(r"(?:95)?(?:ci|confidenceinterval)(?:95)?", _letters(name)))


@cache
def is_statistic(key: str) -> bool:
    """Whether an edge's key holds a number to check; metrics beyond those listed count too."""
    return key in STATISTICS or key.endswith(("_ratio", "_difference", "fold_change"))


def current_type(spelled: str, subtype: str | None = None) -> str:
    """Today's name for a type. One that is not an old spelling comes back as it is."""
    heirs = OLD_TYPES.get(spelled)
    if heirs is None:
        return spelled
    words = set(re.findall("[a-z]+", (subtype or "").lower()))
    return next((name for name, cues in heirs.items() if words & set(cues)), next(iter(heirs)))


def positive(predicate: str) -> str:
    """The predicate without its `not_`."""
    return predicate.removeprefix("not_")


def respell(word: str, choices: Iterable[str]) -> str:
    """The choice that differs from `word` only in case, spaces or punctuation; else `word`."""
    wanted = _letters(word)
    return next((choice for choice in choices if _letters(choice) == wanted), word)


def suggest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that `word` most likely misspells."""
    from difflib import get_close_matches

    spelled = {_letters(choice): choice for choice in choices}
    found = get_close_matches(_letters(word), spelled, n=1, cutoff=cutoff)
    return spelled[found[0]] if found else None


def misspelled(key: str, choices: Iterable[str]) -> str | None:
    """The known key that an unknown one is a slip for; `q_value` and `IC90` are no slips."""
    from rapidfuzz.distance import OSA

    typed = _letters(key)
    slips = 0 if len(typed) < 4 else 1 if len(typed) < 12 else 2
    for choice in choices:
        known = _letters(choice)
        alike = typed[:1] == known[0] and re.sub(r"\D", "", typed) == re.sub(r"\D", "", known)
        if alike and OSA.distance(typed, known) <= slips:
            return choice
    return None


def _letters(word: str) -> str:
    return re.sub(r"[\W_]+", "", word).lower()
