"""A rule is a name, a severity, a reason, a remedy and a check."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from biookf.model.concept import Concept
from biookf.model.findings import Finding, Severity
from biookf.model.records import Edge

if TYPE_CHECKING:
    from biookf.cache.graph import Graph


class Problem(NamedTuple):
    """What a check yields. In a page rule, `subject` and `path` are those of the page."""

    message: str
    line: int | None = None
    hint: str = ""
    subject: str = ""
    path: str | None = None


class Rule(NamedTuple):
    name: str
    severity: Severity
    reason: str
    remedy: str

    def finding(self, problem: Problem) -> Finding:
        message, line, hint, subject, path = problem
        return Finding(self.severity, self.name, subject, message, path, line, hint or self.remedy)


PageCheck = Callable[[Concept], Iterable[Problem]]
GraphCheck = Callable[["Graph"], Iterable[Problem]]
Check = TypeVar("Check", PageCheck, GraphCheck)

RULES: dict[str, Rule] = {}
PAGE_CHECKS: list[tuple[Rule, PageCheck]] = []
GRAPH_CHECKS: list[tuple[Rule, GraphCheck]] = []


def declare(name: str, severity: Severity, reason: str, remedy: str) -> Rule:
    """Name a rule whose findings come from a check that serves several."""
    RULES[name] = Rule(name, severity, " ".join(reason.split()), remedy)
    return RULES[name]


def page_rule(name: str, severity: Severity, remedy: str) -> Callable[[PageCheck], PageCheck]:
    """A check of one document. Its docstring is the rule's reason."""
    return _collector(PAGE_CHECKS, name, severity, remedy)


def graph_rule(name: str, severity: Severity, remedy: str) -> Callable[[GraphCheck], GraphCheck]:
    """A check of the whole bundle. Its docstring is the rule's reason."""
    return _collector(GRAPH_CHECKS, name, severity, remedy)


def on_edge(edge: Edge, message: str, hint: str = "") -> Problem:
    host = edge.object if edge.reversed else edge.subject
    return Problem(message, edge.line, hint, host, edge.path)


def _collector(
    checks: list[tuple[Rule, Check]], name: str, severity: Severity, remedy: str
) -> Callable[[Check], Check]:
    def collect(check: Check) -> Check:
        checks.append((declare(name, severity, check.__doc__ or "", remedy), check))
        return check

    return collect
