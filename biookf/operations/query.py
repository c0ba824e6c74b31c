"""Ask the graph: patterns, paths and contradictions. Each answer comes with its evidence."""

from collections.abc import Iterable

from biookf.cache.snapshot import snapshot
from biookf.model.errors import InvalidInput
from biookf.operations.bundle import Bundle
from biookf.query import disputes, join, paths
from biookf.query.filters import Choice, Filters, several
from biookf.query.patterns import parse
from biookf.query.results import Answer, Answers, Contradiction, Path


def query(
    bundle: Bundle,
    patterns: str | Iterable[str],
    limit: int | None = None,
    *,
    subclasses: bool = False,
    max_p: float | None = None,
    source: Choice = None,
    knowledge_level: Choice = None,
    agent_type: Choice = None,
    reviewed: bool | None = None,
) -> Answers[Answer]:
    """The values for which patterns such as `?drug treats ?disease` all hold, best supported first.

    Filters choose the claims that may support an answer; those against it are always shown.
    """
    _check(limit)
    parsed = [parse(pattern) for pattern in several(patterns)]
    filters = _filters(max_p, source, knowledge_level, agent_type, reviewed)
    with bundle.graph() as graph, snapshot(graph):
        return join.answer(graph, parsed, subclasses, filters.checked(graph), limit)


#: Its public name, since `biookf.query` is a package.
ask = query


def path(
    bundle: Bundle,
    start: str,
    end: str,
    limit: int = 5,
    *,
    max_steps: int = 6,
    max_p: float | None = None,
    source: Choice = None,
    knowledge_level: Choice = None,
    agent_type: Choice = None,
    reviewed: bool | None = None,
) -> Answers[Path]:
    """The shortest chains of claims between two nodes. None passes through a source node."""
    _check(limit)
    filters = _filters(max_p, source, knowledge_level, agent_type, reviewed)
    with bundle.graph() as graph, snapshot(graph):
        return paths.shortest(graph, start, end, max_steps, filters.checked(graph), limit)


def contradictions(
    bundle: Bundle, about: str | None = None, limit: int | None = None, *, strict: bool = False
) -> Answers[Contradiction]:
    """Where claims disagree, anywhere or about one node.

    Sides whose qualifiers differ may both be true. They come last, and `strict` leaves them out.
    """
    _check(limit)
    with bundle.graph() as graph, snapshot(graph):
        return disputes.contradictions(graph, about, strict, limit)


def _check(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InvalidInput(f"The limit is {limit}. Give 1 or more.")


def _filters(
    max_p: float | None, source: Choice, level: Choice, agent: Choice, reviewed: bool | None
) -> Filters:
    return Filters((), several(source), several(level), several(agent), None, reviewed, max_p)
