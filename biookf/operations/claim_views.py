"""Claims as a reader wants them: each with its effect, its verdict and the place of its quotes."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from biookf.cache.graph import Graph
from biookf.evidence.verdict import Verdict
from biookf.lint.evidence import is_fatal
from biookf.model import stance
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, as_text
from biookf.operations.bundle import Bundle
from biookf.operations.drawing import among, neighbourhood
from biookf.query.results import Side
from biookf.sources.quotes import Checker
from biookf.sources.standing import is_retracted

_SHOWN_APART = ("primary_source", "supporting_text", "review")
_IN_TABLES = ("p_value", "unit")


def claims(bundle: Bundle, around: str | None = None) -> list[dict[str, Any]]:
    """Every claim of the bundle, or of a node's neighbourhood, with the keys for a table."""
    with bundle.graph() as graph:
        condition, parameters = among(neighbourhood(graph, around) if around else None)
        edges = graph.edges_where(f"e.topic IS NOT NULL AND {condition}", parameters)
        return views(graph, edges, _IN_TABLES)


def topic(bundle: Bundle, subject: str, predicate: str, object: str) -> list[dict[str, Any]]:
    """The edges that assert or deny one triple, from whatever source."""
    wanted = stance.topic(Edge(subject, predicate, object, {}))
    with bundle.graph() as graph:
        ends = "e.subject IN (?, ?) AND e.object IN (?, ?)"
        between = graph.edges_where(ends, [subject, object] * 2)
        return views(graph, (edge for edge in between if stance.topic(edge) == wanted))


def disputes(bundle: Bundle) -> list[dict[str, Any]]:
    """The contradictions, with the claims of each side as `views` gives them."""
    from biookf.operations.query import contradictions

    with bundle.steady_graph() as graph:
        shown = {view["id"]: view for view in views(graph, graph.disputed())}
        found = contradictions(bundle)

    def side(of: Side) -> dict[str, Any]:
        return vars(of) | {"claims": [shown[claim.id] for claim in of.claims]}

    return [vars(one) | {"sides": list(map(side, one.sides))} for one in found]


def views(graph: Graph, edges: Iterable[Edge], keys: Sequence[str] = ()) -> list[dict[str, Any]]:
    """A record for each edge, without empty parts. Its `data` has these `keys`, or all."""
    listed, checker = list(edges), Checker(graph)
    quoted = [edge for edge in listed if edge.quotes]
    verdicts = dict(zip(map(id, quoted), checker.verdicts(quoted), strict=True))
    shown = [_view(edge, verdicts.get(id(edge)), checker, keys) for edge in listed]
    retracted = {name for name in {view["source"] for view in shown} if is_retracted(graph, name)}
    return [view | {"retracted": True} if view["source"] in retracted else view for view in shown]


def _view(
    edge: Edge, verdict: Verdict | None, checker: Checker, keys: Sequence[str]
) -> dict[str, Any]:
    source, data = edge.source, edge.data
    if source.startswith("infores:") and (head := checker.graph.cited(source)):
        source = head.identifier
    view: dict[str, Any] = {
        "id": edge.id,
        "subject": edge.subject,
        "predicate": edge.predicate,
        "object": edge.object,
        "source": "" if source == vocab.NOT_PROVIDED else source,
        "path": edge.path,
        "evidence": _evidence(edge, verdict),
        "data": {k: as_text(data[k]) for k in keys or data if k in data and k not in _SHOWN_APART},
    }
    optional = {
        "quotes": _quotes(edge, verdict, checker),
        "objections": verdict
        and [f"{o.message.rstrip('.')}. {o.hint}" for o in verdict.objections],
        "effect": _effect(edge),
        "reviewed": edge.reviewed,
        "digest": edge.quotes and edge.digest,  # the id does not change with a quote
    }
    return view | {key: value for key, value in optional.items() if value}


def _evidence(edge: Edge, verdict: Verdict | None) -> str:
    """As `bokf verify` counts it."""
    if verdict:
        return "failed" if is_fatal(verdict) else "found"
    return "uncheckable" if edge.quotes or edge.data.get("figure") else "unquoted"


def _quotes(edge: Edge, verdict: Verdict | None, checker: Checker) -> list[dict[str, Any]]:
    quotes: list[dict[str, Any]] = [{"text": text} for text in edge.quotes]
    for quote, place in zip(quotes, verdict.locations if verdict else (), strict=False):
        if place:
            quote["place"] = vars(place) | {"origin": checker.origin(place)}
    return quotes


def _effect(edge: Edge) -> dict[str, Any] | None:
    metric, value = edge.effect
    if value is None or not math.isfinite(value):
        return None
    bounds = (edge.number("ci_lower"), edge.number("ci_upper"))
    interval = sorted(bound for bound in bounds if bound is not None and math.isfinite(bound))
    return {
        "metric": metric or "effect",
        "value": value,
        "interval": interval if len(interval) == 2 else None,
        "neutral": stance.no_effect(edge),
    }
