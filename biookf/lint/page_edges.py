"""Rules about the edges of one document."""

import math
from collections.abc import Iterator

from biookf.lint.rules import Problem, page_rule
from biookf.model import vocabulary as vocab
from biookf.model.concept import Concept
from biookf.model.findings import Severity
from biookf.model.records import Edge, as_text
from biookf.model.stance import no_effect

WARN, INFO = Severity.WARN, Severity.INFO
_DIRECTED = frozenset(name for name, row in vocab.POSITIVE.items() if row.directed)
_Z_95 = 1.96


@page_rule("edge.duplicate", WARN, "Keep one; `supporting_text` takes a list of quotes.")
def edge_duplicate(concept: Concept) -> Iterator[Problem]:
    """Two edges have the same triple, source, qualifiers and statistics."""
    edges = concept.node.edges
    if len({(edge.predicate, edge.subject, edge.object) for edge in edges}) == len(edges):
        return
    first: dict[str, Edge] = {}
    for edge in edges:
        if (twin := first.setdefault(edge.id, edge)) is not edge:
            yield Problem(f"{edge} repeats the edge on line {twin.line}", edge.line)


@page_rule("predicate.inverse", INFO, "`bokf lint --fix` moves the edge to its subject.")
def predicate_inverse(concept: Concept) -> Iterator[Problem]:
    """An edge uses an old inverse predicate, such as `treated_by`."""
    for edge in concept.node.edges:
        if edge.reversed:
            yield Problem(f"`{edge.raw_predicate}` is read as: {edge}", edge.line)


@page_rule("edge.missing_direction", INFO, "Set `direction`: increased, decreased or unspecified.")
def edge_missing_direction(concept: Concept) -> Iterator[Problem]:
    """A `regulates` or `expressed_in` edge does not say which way."""
    for edge in concept.node.edges:
        if edge.predicate in _DIRECTED and not edge.data.get("direction"):
            yield Problem(f"{edge} has no direction", edge.line)


@page_rule("edge.invalid_value", WARN, "Use a value that the format allows.")
def edge_invalid_value(concept: Concept) -> Iterator[Problem]:
    """A `direction`, `aspect`, `qualifiers` or `confidence_score` has a value it may not have."""
    for edge in concept.node.edges:
        if len(edge.data) > 3:
            for key, message in invalid_values(edge):
                yield Problem(f"{edge}: {message}", concept.line_of(edge, key))


def invalid_values(edge: Edge) -> Iterator[tuple[str, str]]:
    data = edge.data
    for key in ("direction", "aspect"):
        if data.get(key) is not None and data[key] not in vocab.ENUMS[key]:
            yield key, f"{key} `{as_text(data[key])}` is none of {', '.join(vocab.ENUMS[key])}"
    if "qualifiers" in data and not isinstance(data["qualifiers"], dict | None):
        yield "qualifiers", "qualifiers are not keys with values, like `{sex: female}`"
    if "confidence_score" in data and not 0 <= (edge.number("confidence_score") or 0) <= 1:
        yield "confidence_score", "confidence_score is not between 0 and 1"


@page_rule("edge.stat_ci", WARN, "Check the interval against the source.")
def edge_stat_ci(concept: Concept) -> Iterator[Problem]:
    """An interval's lower bound is above its upper bound."""
    for edge in concept.node.edges:
        if "ci_lower" in edge.data and (bounds := _interval(edge)) and bounds[0] > bounds[1]:
            message = f"{edge}: ci_lower {bounds[0]:g} is above ci_upper {bounds[1]:g}"
            yield Problem(message, edge.line)


@page_rule("edge.stat_pvalue", WARN, "Check the p-value against the source.")
def edge_stat_pvalue(concept: Concept) -> Iterator[Problem]:
    """A p-value is not between 0 and 1."""
    for edge in concept.node.edges:
        for key in ("p_value", "adjusted_p_value"):
            if key in edge.data and not 0 <= (value := edge.number(key) or 0) <= 1:
                yield Problem(f"{edge}: {key} {value:g} is not between 0 and 1", edge.line)


@page_rule("edge.stat_inconsistent", WARN, "Check that the numbers belong to one result.")
def edge_stat_inconsistent(concept: Concept) -> Iterator[Problem]:
    """An effect lies outside its interval, a ratio is not positive, or interval and p-value
    disagree far beyond what rounding or another test would explain."""
    for edge in concept.node.edges:
        if len(edge.data) > 3 and (message := _inconsistency(edge)):
            yield Problem(f"{edge}: {message}", edge.line)


def _interval(edge: Edge) -> tuple[float, float] | None:
    lower, upper = edge.number("ci_lower"), edge.number("ci_upper")
    return None if lower is None or upper is None else (lower, upper)


def _inconsistency(edge: Edge) -> str | None:
    metric, effect = edge.effect
    if effect is None:
        return None
    null, bounds = no_effect(edge), _interval(edge)
    if null == 1 and effect <= 0:
        return f"{metric} is {effect:g}, but a ratio is above zero"
    if bounds is None or bounds[0] >= bounds[1]:
        return None
    lower, upper = bounds
    if not lower <= effect <= upper:
        return f"the effect {effect:g} lies outside its interval, {lower:g} to {upper:g}"
    p = edge.number("p_value")
    if p is None or null is None or (null == 1 and lower <= 0):
        return None
    centre, width = (math.log(effect), math.log(upper / lower)) if null else (effect, upper - lower)
    z = abs(centre) / (width / (2 * _Z_95))
    comparator = as_text(edge.data["p_value"])[0]
    if p <= 0.001 and z < 1.3 and comparator not in ">≥":
        return f"p is {p:g}, but the interval {lower:g} to {upper:g} well includes no effect"
    if p >= 0.2 and z > 3.3 and comparator not in "<≤":
        return f"p is {p:g}, but the interval {lower:g} to {upper:g} is far from no effect"
    return None


@page_rule("edge.atypical", INFO, "Check the types and the predicate; it may well be right.")
def edge_atypical(concept: Concept) -> Iterator[Problem]:
    """An edge joins types that its predicate does not usually join."""
    node = concept.node
    for edge in node.edges:
        usual = row.subjects if (row := vocab.PREDICATES.get(edge.predicate)) else None
        if usual and node.type not in usual and not edge.reversed and node.type in vocab.TYPES:
            message = f"{edge}: the subject is a {node.type}, where {' or '.join(usual)} is usual"
            yield Problem(message, edge.line)
