"""Which side a claim takes, and when two claims contradict each other."""

from collections.abc import Iterable, Iterator

from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, as_text

DENIES, INCREASED, DECREASED, ABOVE_NULL, BELOW_NULL = 1, 2, 4, 8, 16
_DIRECTIONS = {"increased": INCREASED, "decreased": DECREASED}


def stance(edge: Edge) -> int:
    """A sum of the flags above. Only claims whose stances differ can contradict each other."""
    if edge.negated:
        return DENIES
    flags = _DIRECTIONS.get(as_text(edge.data["direction"]), 0) if "direction" in edge.data else 0
    if "ci_lower" in edge.data and (null := no_effect(edge)) is not None:
        lower, upper = edge.number("ci_lower"), edge.number("ci_upper")
        if lower is not None and upper is not None:
            flags |= ABOVE_NULL * (min(lower, upper) > null) | BELOW_NULL * (
                max(lower, upper) < null
            )
    return flags


def no_effect(edge: Edge) -> int | None:
    """The value of the claim's metric that means no effect: 1 for a ratio, 0 for a difference."""
    metric = edge.effect[0] or ""
    if metric in vocab.METRICS:
        return vocab.METRICS[metric]
    if metric.endswith("_ratio") and "log" not in metric:
        return 1
    return 0 if metric.endswith("difference") else None


def topic(edge: Edge) -> tuple[str, str, str]:
    """What a claim is about: the same for its negation, and from either end of a symmetric one."""
    first, second = edge.subject, edge.object
    if edge.predicate in vocab.SYMMETRIC and second < first:
        first, second = second, first
    return first, vocab.positive(edge.predicate), second


def disagreement(a: Edge, b: Edge) -> str | None:
    """How two claims on one topic oppose each other, whatever their qualifiers; else None."""
    if a.data.get("aspect") != b.data.get("aspect"):
        return None
    if a.negated != b.negated:
        ways = {as_text(edge.data.get("direction")) for edge in (a, b)}
        # That something does not rise agrees with a claim that it falls.
        return None if ways == set(_DIRECTIONS) else "one denies what the other asserts"
    first, second = stance(a), stance(b)
    for flags, how in (
        (INCREASED | DECREASED, "their directions are opposite"),
        (ABOVE_NULL | BELOW_NULL, "their intervals lie on opposite sides of no effect"),
    ):
        if (first & flags) ^ (second & flags) == flags:
            return how
    return None


def contradictions(edges: Iterable[Edge]) -> Iterator[tuple[Edge, Edge, str]]:
    """Each claim that contradicts an earlier one, with the first such claim and the reason."""
    seen: dict[object, dict[object, Edge]] = {}
    for edge in edges:
        setting = sorted((key, as_text(value).casefold()) for key, value in edge.qualifiers.items())
        sides = seen.setdefault((topic(edge), *setting), {})
        for other in sides.values():
            if how := disagreement(other, edge):
                yield edge, other, how
                break
        side = (stance(edge), *(as_text(edge.data.get(key)) for key in ("aspect", "direction")))
        sides.setdefault(side, edge)
