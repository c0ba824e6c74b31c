"""The topics on which claims disagree, each with its two sides."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from biookf.cache.graph import Graph
from biookf.model import stance
from biookf.model.records import Edge, as_text
from biookf.query import names
from biookf.query.claims import present
from biookf.query.results import Answers, Contradiction, Side
from biookf.query.standing import Standing

_OPPOSED = (
    {0: "asserts", stance.DENIES: "denies"},
    {stance.INCREASED: "increased", stance.DECREASED: "decreased"},
    {stance.ABOVE_NULL: "above no effect", stance.BELOW_NULL: "below no effect"},
)


class _Dispute(NamedTuple):
    topic: tuple[str, str, str]
    reason: str
    same_setting: bool
    sides: dict[str, list[Edge]]


def contradictions(
    graph: Graph, about: str | None, strict: bool, limit: int | None
) -> Answers[Contradiction]:
    meant = {about: names.resolve(graph, about)} if about else {}
    topics: dict[tuple[str, str, str], list[Edge]] = {}
    for edge in graph.disputed():
        if not about or edge.subject in meant[about] or edge.object in meant[about]:
            topics.setdefault(stance.topic(edge), []).append(edge)
    found = [d for topic, edges in topics.items() for d in _disputes(topic, edges)]
    found = [dispute for dispute in found if dispute.same_setting or not strict]
    standing = Standing(graph, (edge.source for edges in topics.values() for edge in edges))

    def sources(dispute: _Dispute) -> list[int]:
        return [standing.count(edge.source for edge in side) for side in dispute.sides.values()]

    found.sort(key=lambda d: (not d.same_setting, -min(sources(d)), -sum(sources(d)), d[:2]))
    claims = iter(present(graph, [side for d in found[:limit] for side in d.sides.values()]))
    shown = []
    for dispute in found[:limit]:
        counted = zip(dispute.sides, sources(dispute), strict=True)
        sides = [Side(label, count, next(claims)) for label, count in counted]
        shown.append(Contradiction(*dispute.topic, dispute.reason, dispute.same_setting, sides))
    return Answers(shown, len(found), meant)


def _disputes(topic: tuple[str, str, str], edges: list[Edge]) -> Iterator[_Dispute]:
    """One for each way in which the claims oppose each other."""
    alike: dict[object, list[Edge]] = {}
    for edge in edges:
        how = (as_text(edge.data.get(key)) for key in ("aspect", "direction"))
        alike.setdefault((stance.stance(edge), *how), []).append(edge)
    involved: dict[str, dict[int, Edge]] = {}
    for first, second in combinations(alike.values(), 2):
        if reason := stance.disagreement(first[0], second[0]):
            involved.setdefault(reason, {}).update((id(edge), edge) for edge in first + second)
    for reason, chosen in involved.items():
        opposed = [edge for edge in edges if id(edge) in chosen]
        same_setting = any(how == reason for *_, how in stance.contradictions(opposed))
        yield _Dispute(topic, reason, same_setting, _sides(opposed))


def _sides(edges: list[Edge]) -> dict[str, list[Edge]]:
    """By the first difference that parts all of the claims."""
    sides: dict[str, list[Edge]] = {}
    for labels in _OPPOSED:
        flags = sum(labels)
        sides = {
            label: [edge for edge in edges if stance.stance(edge) & flags == flag]
            for flag, label in labels.items()
        }
        if all(sides.values()) and sum(map(len, sides.values())) == len(edges):
            break
    return sides
