"""Add claims in bulk."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from biookf.curate.claims import ClaimPlan, Outcome, Remark
from biookf.curate.sheet import Row, read_sheet
from biookf.curate.source_nodes import Sources, plan_source_nodes
from biookf.lint.run import Report
from biookf.model import vocabulary as vocab
from biookf.model.concept import provenance
from biookf.model.errors import InvalidInput
from biookf.model.words import counted
from biookf.operations.bundle import Bundle
from biookf.operations.transaction import Transaction
from biookf.store.log import Kind

#: The path of a claims sheet, or its rows as mappings of column to value.
Claims = str | os.PathLike[str] | Iterable[Mapping[str, Any] | Row]


@dataclass
class Added:
    """What became of each row. `written` is False for a dry run, and if a bad row stopped all."""

    rows: list[Outcome] = field(default_factory=list)
    new_nodes: list[str] = field(default_factory=list)
    written: bool = False
    commit: str | None = None

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(row.status for row in self.rows)
        return {status: found[status] for status in ("added", "updated", "present", "rejected")}

    @property
    def ok(self) -> bool:
        return not self.counts["rejected"]

    @property
    def delta(self) -> str:
        updated = f", {self.counts['updated']} updated" if self.counts["updated"] else ""
        nodes, claims = counted(len(self.new_nodes), "node"), counted(self.counts["added"], "claim")
        return f"+{nodes}, +{claims}{updated}"

    def note_warnings(self, report: Report | None) -> None:
        """Tell each new claim's row what lint says of it now that it is among the others."""
        rows = {str(row.claim): row for row in self.rows if row.status == "added"}
        for finding in report.findings if report else ():
            triple, _, rest = finding.message.partition(": ")
            row = rows.get(triple)
            if row and finding.severity == "warn" and finding.rule.startswith("edge."):
                row.remarks.append(Remark(finding.severity, finding.rule, rest, finding.hint))

    def as_json(self) -> dict[str, Any]:
        rows = [row.as_json() for row in self.rows]
        return {"ok": self.ok, **self.counts, **vars(self), "rows": rows}


def add(
    bundle: Bundle,
    claims: Claims,
    *,
    source: str | None = None,
    knowledge_level: str | None = None,
    agent_type: str | None = None,
    dry_run: bool = False,
    keep_going: bool = False,
) -> Added:
    """Check claims against their sources and add them, in one logged commit.

    `source`, `knowledge_level` and `agent_type` stand in for a row that gives none. If any row is
    bad nothing is written, unless `keep_going`.
    """
    plan = read_claims(claims, source, knowledge_level, agent_type)
    with bundle.transaction(Kind.INGEST, dry_run=dry_run) as change:
        if source:
            Sources(change.graph).find(source)  # a wrong option is one error, not one a row
        added = plan_claims(change, plan, keep_going)
        origin = f" from {Path(claims).name}" if isinstance(claims, str | os.PathLike) else ""
        changed = added.counts["added"] + added.counts["updated"]
        change.summary, change.delta = f"add {counted(changed, 'claim')}{origin}", added.delta
        if not added.written:
            change.abandon()
    added.note_warnings(change.report)
    added.written, added.commit = added.written and not dry_run, change.receipt.commit
    return added


def read_claims(
    claims: Claims, source: str | None, knowledge_level: str | None, agent_type: str | None
) -> ClaimPlan:
    if isinstance(claims, str | os.PathLike):
        rows = read_sheet(Path(claims))
    else:
        rows = [r if isinstance(r, Row) else Row(n, r) for n, r in enumerate(claims, 1)]
    level, agent = _option("knowledge_level", knowledge_level), _option("agent_type", agent_type)
    return ClaimPlan(rows, provenance(source or "", level, agent))


def plan_claims(change: Transaction, plan: ClaimPlan, keep_going: bool) -> Added:
    """Plan claims on top of what the change holds, which stays as it is if bad rows stop them."""
    with change.outcome() if change.draft.flush().planned else nullcontext():
        plan_source_nodes(change.draft, plan.nodeless(Sources(change.graph)))
    before = dict(change.draft.flush().planned)
    with change.outcome() if before else nullcontext():
        plan.check(change.draft)
        plan.apply(change.draft)
        cited = {outcome.claim.source for outcome in plan.outcomes if outcome.claim}
        owners = Sources(change.graph).owners
    change.taking += [f"raw/{raw_id}/" for raw_id, name in owners.items() if name in cited]
    accepted = len(plan.rejected) < len(plan.outcomes) if keep_going else not plan.rejected
    if not accepted:
        change.draft.flush().planned = before
    return Added(plan.outcomes, plan.created, accepted or not plan.outcomes)


def _option(key: str, given: str | None) -> str:
    allowed = vocab.ENUMS[key]
    if (value := vocab.respell(given or vocab.NOT_PROVIDED, allowed)) not in allowed:
        raise InvalidInput(f"`{given}` is no {key}. Use one of {', '.join(allowed)}.")
    return value
