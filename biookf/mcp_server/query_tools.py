"""Ask the graph."""

from typing import Any

from biookf.mcp_server.replies import Reply, lean, listed
from biookf.mcp_server.toolkit import READS, Limit, Where, Words, tool
from biookf.model.shapes import node_json
from biookf.operations import graph as drawing
from biookf.operations import query as asking
from biookf.operations import reading
from biookf.operations import search as finding
from biookf.operations.agent_bundle import AgentBundle
from biookf.query.results import Answers


@tool(READS, "searching for {query}")
def search(
    query: str, bundle: Where = None, limit: Limit | None = None, type: Words = None
) -> Reply:
    """The nodes that best match a name, synonym, xref or some words; 10 by default.

    Search before you make a node. `claims` only names the best ones; bokf_get_node has them whole.
    """
    hits = finding.search(AgentBundle(bundle), query, 10 if limit is None else limit, type=type)
    return listed([vars(hit) | {"claims": list(map(str, hit.claims))} for hit in hits])


@tool(READS, "searching claims for {query}")
def search_claims(
    query: str,
    bundle: Where = None,
    limit: Limit = 10,
    type: Words = None,
    predicate: Words = None,
    source: Words = None,
    negated: bool | None = None,
    reviewed: bool | None = None,
) -> dict[str, Any]:
    """The claims that best match a question or some words, each with its source and quotes."""
    hits = finding.search_claims(
        AgentBundle(bundle),
        query,
        limit,
        type=type,
        predicate=predicate,
        source=source,
        negated=negated,
        reviewed=reviewed,
    )
    return {"claims": lean(hits.as_json())}


@tool(READS, "searching the sources for {query}")
def search_sources(
    query: str, bundle: Where = None, limit: Limit = 5, source: Words = None
) -> dict[str, Any]:
    """The passages of the sources' texts that match best, whether or not a claim quotes them."""
    hits = finding.search_sources(AgentBundle(bundle), query, limit, source=source)
    return {"passages": lean(hits.as_json())}


@tool(READS, "asking {patterns}")
def query(
    patterns: str | list[str],
    bundle: Where = None,
    limit: Limit = 20,
    subclasses: bool = False,
    max_p: float | None = None,
    source: Words = None,
    reviewed: bool | None = None,
) -> dict[str, Any]:
    """The values for which all patterns hold, with the claims for and against.

    For example ["?drug treats Asthma", "?drug binds ?target"]. `subclasses` follows is_a.
    """
    answers = asking.query(
        AgentBundle(bundle),
        patterns,
        limit,
        subclasses=subclasses,
        max_p=max_p,
        source=source,
        reviewed=reviewed,
    )
    return _answered(answers)


@tool(READS, "connecting {start} and {end}")
def path(start: str, end: str, bundle: Where = None, limit: Limit = 3) -> dict[str, Any]:
    """The shortest chains of claims between two nodes."""
    return _answered(asking.path(AgentBundle(bundle), start, end, limit))


@tool(READS, "looking for contradictions")
def contradictions(
    bundle: Where = None, about: str | None = None, limit: Limit = 20
) -> dict[str, Any]:
    """Where claims disagree, anywhere or about one node."""
    return _answered(asking.contradictions(AgentBundle(bundle), about, limit))


@tool(READS, "reading {identifier}")
def get_node(identifier: str, bundle: Where = None) -> dict[str, Any]:
    """One node, by its exact identifier, with the edges that start from it."""
    node = node_json(reading.get(AgentBundle(bundle), identifier))
    return dict(lean(node), edges=lean(node["edges"]))


@tool(READS, "counting")
def stats(bundle: Where = None) -> dict[str, Any]:
    """How many nodes of each type and edges of each predicate there are."""
    return reading.stats(AgentBundle(bundle))


@tool(READS, "reading the graph")
def graph(bundle: Where = None) -> dict[str, Any]:
    """Every node and edge, for drawing. This is large; to answer a question, search or query."""
    return drawing.graph(AgentBundle(bundle))


@tool(READS, "reading the vocabulary")
def predicates() -> dict[str, Any]:
    """The node types, predicates, knowledge levels and agent types."""
    return reading.predicates()


def _answered(answers: Answers[Any]) -> dict[str, Any]:
    return {key: lean(value) for key, value in answers.as_json().items()}
