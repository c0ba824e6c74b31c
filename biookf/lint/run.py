"""Run every rule over a bundle."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from biookf.cache.graph import Graph
from biookf.lint import links, page_checks, raw_sources  # noqa: F401 (they add the rules)
from biookf.lint.evidence import Totals, check_evidence
from biookf.lint.rules import GRAPH_CHECKS
from biookf.lint.settings import Settings
from biookf.model.findings import Finding, Severity

_ORDER = {severity: rank for rank, severity in enumerate(Severity)}


@dataclass
class Report:
    """Findings, errors first and then by place, and how much of the bundle's evidence holds."""

    findings: list[Finding]
    evidence: Totals = field(default_factory=Totals)

    def __post_init__(self) -> None:
        self.findings.sort(
            key=lambda f: (_ORDER[f.severity], f.path or "", f.line or 0, f.rule, f.message)
        )

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.ERROR]

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(finding.severity for finding in self.findings)
        return dict(zip(("errors", "warnings", "infos"), (found[s] for s in Severity), strict=True))

    def rated(self, settings: Settings) -> "Report":
        """The same, at the severities that a bundle wants."""
        return Report(settings.rate(self.findings), self.evidence)

    def as_json(self) -> dict[str, Any]:
        findings = [finding.as_json() for finding in self.findings]
        return {**self.counts, "findings": findings, "evidence": vars(self.evidence)}


def run(graph: Graph) -> Report:
    findings, totals = check_evidence(graph)
    findings += graph.file_findings()
    findings += links.out_of_range(graph)
    findings += [rule.finding(problem) for rule, check in GRAPH_CHECKS for problem in check(graph)]
    return Report(findings, totals)


def introduced(before: Iterable[Finding], after: Iterable[Finding]) -> list[Finding]:
    """The findings that were not there before, wherever in their files they now stand."""
    known = Counter(map(_identity, before))
    new = []
    for finding in after:
        known[_identity(finding)] -= 1
        if known[_identity(finding)] < 0:
            new.append(finding)
    return new


def _identity(finding: Finding) -> tuple[str, str, str]:
    return (
        finding.rule,
        finding.subject,
        re.sub(r"(?<=\.md:)\d+|(?<=line )\d+", "", finding.message),
    )
