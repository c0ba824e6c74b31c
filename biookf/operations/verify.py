"""Lint, the gate, and the check of a single file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biookf.lint import run, settings, workflows
from biookf.lint.page_checks import inspect_bytes
from biookf.lint.rules import RULES, Problem, Rule
from biookf.lint.run import Report
from biookf.model import vocabulary as vocab
from biookf.model.errors import NotFound
from biookf.model.findings import Finding, Severity
from biookf.model.records import Node
from biookf.operations.bundle import Bundle
from biookf.store import history, layout
from biookf.store.changes import Changes
from biookf.store.git import Repository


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
    with bundle.steady_graph() as graph:
        return run.run(graph).rated(settings.read(bundle.root))


def verify(
    bundle: Bundle,
    workflow: str = "any",
    *,
    strict: bool = False,
    require_evidence: bool = False,
    deep: bool = False,
    since: str | None = None,
) -> Verification:
    """The gate: `ok` unless there is an error or, if `strict`, a warning.

    `require_evidence` makes a missing quote an error; `deep` converts the originals again; `since`
    leaves out the findings that a commit already had. `bokf.toml` may turn the flags on for good.
    """
    wanted = settings.read(bundle.root)
    wanted.require_evidence |= require_evidence
    with bundle.steady_graph() as graph:
        found = run.run(graph)
        findings = found.findings
        if since:
            with graph.preview(history.plan_return(Changes(bundle.root), since)):
                findings = run.introduced(run.run(graph).findings, findings)
        findings += _workflow_findings(bundle, workflow.strip().lower())
        if deep or wanted.deep:
            caught = {f.path for f in findings if f.rule == "raw.modified"}
            findings += [f for f in workflows.against_originals(graph) if f.path not in caught]
    report = Report(wanted.rate(findings), found.evidence)
    failing = (Severity.ERROR, Severity.WARN) if strict or wanted.strict else (Severity.ERROR,)
    ok = not any(finding.severity in failing for finding in report.findings)
    has_index, has_log = ((bundle.root / name).is_file() for name in (layout.INDEX, layout.LOG))
    return Verification(ok, workflow, has_index, has_log, report)


def validate(file: str | os.PathLike[str]) -> Validation:
    """Check one concept document by itself."""
    if not Path(file).is_file():
        raise NotFound(f"{file} is not a file. To check a whole bundle, run `bokf verify`.")
    return validate_text(Path(file).read_bytes(), os.fspath(file))


def validate_text(content: bytes, path: str = "") -> Validation:
    concept, findings = inspect_bytes(path, content)
    return Validation(concept.node if concept else None, Report(findings))


def rules(name: str | None = None) -> list[Rule]:
    """All the rules, the gravest first, or the one with this name."""
    if name is None:
        return sorted(RULES.values(), key=lambda r: (list(Severity).index(r.severity), r.name))
    if rule := RULES.get(vocab.respell(name, RULES)):
        return [rule]
    likely = vocab.suggest(name, RULES, cutoff=0.6)
    remedy = f"Did you mean `{likely}`?" if likely else "`bokf explain` lists them."
    raise NotFound(f"There is no rule `{name}`. {remedy}")


def folder_in_repository(bundle: Bundle) -> str:
    """What comes before a finding's path for a tool that counts from the repository's top."""
    repository = Repository(bundle.root)
    return repository.prefix if repository.exists() else ""


def _workflow_findings(bundle: Bundle, workflow: str) -> Iterator[Finding]:
    if workflow == "ingest":
        with bundle.graph() as graph:
            yield from workflows.after_ingest(graph)
    elif workflow == "merge":
        from biookf.operations.merge import snapshot_changes

        changes = snapshot_changes(bundle)
        if changes is None:
            hint = "`bokf merge` needs none; before merging by hand, run `bokf merge-snapshot`."
            yield workflows.NOT_CHECKED.finding(Problem("there is no snapshot", hint=hint))
        yield from (workflows.MAIN_CHANGED.finding(Problem(change)) for change in changes or ())
    elif workflow != "any":
        message = f"the workflow `{workflow}` has no checks of its own"
        yield workflows.NOT_CHECKED.finding(Problem(message, hint="`ingest` and `merge` do."))
