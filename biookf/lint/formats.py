"""Findings for other tools: SARIF 2.1.0, and GitHub Actions' annotations."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from biookf.lint.rules import RULES
from biookf.model.findings import Finding

_SARIF_LEVELS = {"error": "error", "warn": "warning", "info": "note"}
_GITHUB_LEVELS = {"error": "error", "warn": "warning", "info": "notice"}
_IN_MESSAGE = {ord(char): f"%{ord(char):02X}" for char in "%\r\n"}
_IN_PROPERTY = _IN_MESSAGE | {ord(char): f"%{ord(char):02X}" for char in ":,"}


def sarif(findings: Sequence[Finding], prefix: str) -> dict[str, Any]:
    """`prefix` is the bundle's folder in its repository, since paths count from the top."""
    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.reason},
            "help": {"text": rule.remedy or rule.reason},
            "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
        }
        for rule in (RULES[name] for name in sorted({finding.rule for finding in findings}))
    ]
    driver = {"name": "bokf", "version": version("biookf"), "rules": rules}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": [_result(f, prefix) for f in findings]}],
    }


def github(findings: Sequence[Finding], prefix: str) -> Iterator[str]:
    for finding in findings:
        place = {"file": finding.path and prefix + finding.path, "line": finding.line}
        properties = ",".join(
            f"{key}={str(value).translate(_IN_PROPERTY)}"
            for key, value in (place | {"title": finding.rule}).items()
            if value
        )
        message = _text(finding).translate(_IN_MESSAGE)
        yield f"::{_GITHUB_LEVELS[finding.severity]} {properties}::{message}"


def _result(finding: Finding, prefix: str) -> dict[str, Any]:
    # Code scanning refuses a result without a place, so one about the whole bundle gets its index.
    place = {
        "artifactLocation": {"uri": quote(prefix + (finding.path or "index.md"))},
        "region": {"startLine": finding.line or 1},
    }
    return {
        "ruleId": finding.rule,
        "level": _SARIF_LEVELS[finding.severity],
        "message": {"text": _text(finding)},
        "locations": [{"physicalLocation": place}],
    }


def _text(finding: Finding) -> str:
    return f"{finding.message.rstrip('.')}. {finding.hint}".strip()
