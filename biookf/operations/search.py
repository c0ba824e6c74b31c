"""Find nodes, claims and passages by their words. Any text is a query."""

from biookf.operations.bundle import Bundle
from biookf.query import search as ranked
from biookf.query.filters import Choice, Filters, node_types, several
from biookf.query.question import Question
from biookf.query.results import ClaimHit, NodeHit, PassageHit, Results


def search(
    bundle: Bundle,
    query: str,
    limit: int = 10,
    *,
    type: Choice = None,
    predicate: Choice = None,
    source: Choice = None,
    knowledge_level: Choice = None,
    negated: bool | None = None,
    reviewed: bool | None = None,
) -> Results[NodeHit]:
    """The nodes that match best, each with its best-matching claims.

    Filters other than `type` keep the nodes at either end of such a claim.
    """
    filters = _filters(predicate, source, knowledge_level, negated, reviewed)
    with bundle.graph() as graph:
        question, types = Question(graph, query), node_types(several(type))
        return Results(ranked.nodes(question, types, filters.checked(graph), limit))


def search_claims(
    bundle: Bundle,
    query: str,
    limit: int = 10,
    *,
    type: Choice = None,
    predicate: Choice = None,
    source: Choice = None,
    knowledge_level: Choice = None,
    negated: bool | None = None,
    reviewed: bool | None = None,
) -> Results[ClaimHit]:
    """The claims that match best. `type` is that of either end."""
    filters = _filters(predicate, source, knowledge_level, negated, reviewed)
    with bundle.graph() as graph:
        question, types = Question(graph, query), node_types(several(type))
        return Results(ranked.claims(question, types, filters.checked(graph), limit))


def search_sources(
    bundle: Bundle, query: str, limit: int = 10, *, source: Choice = None
) -> Results[PassageHit]:
    """The passages of `raw/` that match best."""
    with bundle.graph() as graph:
        sources = Filters(sources=several(source)).checked(graph).sources
        return Results(ranked.passages(Question(graph, query), sources, limit))


def _filters(
    predicate: Choice, source: Choice, level: Choice, negated: bool | None, reviewed: bool | None
) -> Filters:
    return Filters(several(predicate), several(source), several(level), (), negated, reviewed)
