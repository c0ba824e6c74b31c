"""Lint, the gate, and the check of a single file."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biookf.lint import run, settings
from biookf.lint.page_checks import inspect_bytes
from biookf.lint.run import Report
from biookf.model.errors import NotFound
from biookf.model.findings import Severity
from biookf.model.records import Node
from biookf.operations.bundle import Bundle
from biookf.store import layout


@dataclass
class Verification:
    ok: bool
    workflow: str
    has_index: bool
    has_log: bool
    report: Report

    def as_json(self) -> dict[str, Any]:
        return {key: v for key, v in vars(self).items() if key != "report"} | self.report.as_json()


@dataclass
class Validation:
    """`node` is None if the text is no concept at all."""

    node: Node | None
    report: Report

    @property
    def valid(self) -> bool:
        return not self.report.errors

    def as_json(self) -> dict[str, Any]:
        findings = [finding.as_json() for finding in self.report.findings]
        kind, name = (self.node.type, self.node.identifier) if self.node else (None, None)
        return {"valid": self.valid, "type": kind, "identifier": name, "findings": findings}


def lint(bundle: Bundle) -> Report:
    """Every finding, at the severity that the bundle's `bokf.toml` gives it."""
    return verify(bundle).report


def verify(
    bundle: Bundle, workflow: str = "any", *, strict: bool = False, require_evidence: bool = False
) -> Verification:
    """The gate: `ok` unless there is an error or, if `strict`, a warning."""
    wanted = settings.read(bundle.root)
    wanted.require_evidence |= require_evidence
    with bundle.steady_graph() as graph:
        found = run.run(graph)
    report = Report(wanted.rate(found.findings), found.evidence)
    failing = (Severity.ERROR, Severity.WARN) if strict or wanted.strict else (Severity.ERROR,)
    ok = not any(finding.severity in failing for finding in report.findings)
    present = ((bundle.root / name).is_file() for name in (layout.INDEX, layout.LOG))
    return Verification(ok, workflow, next(present), next(present), report)


def validate(file: str | os.PathLike[str]) -> Validation:
    """Check one concept document by itself."""
    if not Path(file).is_file():
        raise NotFound(f"{file} is not a file. To check a whole bundle, run `bokf verify`.")
    return validate_text(Path(file).read_bytes(), os.fspath(file))


def validate_text(content: bytes, path: str = "") -> Validation:
    concept, findings = inspect_bytes(path, content)
    return Validation(concept.node if concept else None, Report(findings))
