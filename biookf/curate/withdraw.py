"""The claims that rest on a source, and taking them out."""

from biookf.cache.graph import Graph
from biookf.curate.draft import Draft
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge
from biookf.model.stance import disagreement
from biookf.sources.standing import is_retracted
from biookf.store import log


def claims_of(graph: Graph, source: str) -> list[Edge]:
    """The claims that cite a source node, also in the old `infores:` spelling."""
    names = [source, *(x for x in graph.require(source).xref if _cited(graph, x) == source)]
    return [edge for name in names for edge in graph.edges(source=name) if edge.is_claim]


def resting_alone(graph: Graph, claims: list[Edge]) -> list[Edge]:
    """Those claims that no source makes too, unless it is retracted."""

    def counts(edge: Edge) -> bool:
        name = _cited(graph, edge.source)
        return name is not None and not is_retracted(graph, name)

    return [claim for claim in claims if not any(map(counts, _like(graph, claim)))]


def plan_withdrawal(draft: Draft, source: str, claims: list[Edge]) -> list[str]:
    """Remove the claims, and return the nodes that this leaves with none.

    Those nodes stay, as do the source and the `reported_in` edges: what it named is still true.
    """
    for claim in claims:
        draft.page_of(claim).remove_edge(claim)
    if claims or "withdrawn" not in draft.page(source).data:
        draft.page(source).set("withdrawn", log.today())
    ends = {end for claim in claims for end in (claim.subject, claim.object) if end in draft.graph}
    others = "SELECT source FROM edges WHERE (subject = ?1 OR object = ?1) AND topic IS NOT NULL"
    gone = {claim.source for claim in claims}
    left = {end: {row[0] for row in draft.graph.sql.execute(others, [end])} for end in ends}
    return sorted(end for end, sources in left.items() if sources <= gone)


def _cited(graph: Graph, primary_source: str) -> str | None:
    head = graph.cited(primary_source)
    return head.identifier if head else None


def _like(graph: Graph, claim: Edge) -> list[Edge]:
    ends = [(claim.subject, claim.object)]
    ends += [(claim.object, claim.subject)] if claim.predicate in vocab.SYMMETRIC else []
    found = (
        e for a, b in ends for e in graph.edges(subject=a, predicate=claim.predicate, object=b)
    )
    return [e for e in found if e.qualifiers == claim.qualifiers and not disagreement(e, claim)]
