"""Findings as a compiler prints them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from biookf.cli.output import plain, say, styled
from biookf.model.words import counted

if TYPE_CHECKING:
    from biookf.lint.evidence import Totals
    from biookf.lint.run import Report
    from biookf.model.findings import Finding

COLORS = {"error": "red", "warn": "yellow", "info": "blue"}
_SHOWN = {"error": 50, "warn": 10, "info": 3}


def print_findings(findings: Sequence["Finding"], everything: bool = False) -> None:
    """Grouped by rule, the gravest last so that they stay in view; a long group is summed up."""
    groups = defaultdict(list)
    for finding in findings:
        groups[str(finding.severity), finding.rule].append(finding)
    for (severity, rule), group in reversed(groups.items()):
        shown = (
            group if everything or len(group) <= _SHOWN[severity] + 1 else group[: _SHOWN[severity]]
        )
        label = styled(f"{severity} {rule}", fg=COLORS[severity], bold=severity == "error")
        for finding, following in zip(shown, [*shown[1:], None], strict=True):
            click.echo(f"{styled(finding.place, bold=True)}: {label}: {plain(finding.message)}")
            if finding.hint and (following is None or following.hint != finding.hint):
                click.echo(styled(f"  → {finding.hint}", dim=True))
        if len(shown) < len(group):
            say(f"  … and {len(group) - len(shown):,} more of {rule}; --all lists them")
        say()


def tally(report: "Report") -> str:
    nouns = ("error", "warning", "info")
    return ", ".join(map(counted, report.counts.values(), nouns))


def evidence_line(totals: "Totals") -> str:
    parts = [f"{totals.found:,} quoted and found"]
    if totals.not_extracted:
        parts[0] += f" ({totals.not_extracted:,} in OCR, typed or transcribed text)"
    parts += [f"{totals.failed:,} failed"] if totals.failed else []
    parts += [f"{totals.unquoted:,} unquoted", f"{totals.uncheckable:,} uncheckable"]
    return f"{counted(totals.claims, 'claim')}: {', '.join(parts)}; {totals.reviewed:,} reviewed"


def print_verdict(ok: bool, report: "Report") -> None:
    say(evidence_line(report.evidence))
    word = styled("PASS", fg="green", bold=True) if ok else styled("FAIL", fg="red", bold=True)
    click.echo(f"{word}: {tally(report)}")
