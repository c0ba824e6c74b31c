"""`lint --fix`."""

from collections import Counter
from dataclasses import dataclass

from biookf.curate.fixes import FIXES, plan_fixes
from biookf.curate.index import plan_index
from biookf.lint import run, settings
from biookf.model.words import counted
from biookf.operations.bundle import Bundle
from biookf.operations.transaction import Receipt
from biookf.store.log import Kind


@dataclass
class Fixed:
    """`by_rule` counts the findings that are gone."""

    by_rule: dict[str, int]
    receipt: Receipt


def fix(bundle: Bundle) -> Fixed:
    """Apply the safe fixes, and bring the index up to date, as one logged commit."""
    with bundle.transaction(Kind.LINT) as change:
        findings = settings.read(bundle.root).rate(run.run(change.graph).findings)
        plan_fixes(change.draft, findings)
        with change.outcome() as after:
            plan_index(after, change.changes)
            left = Counter(finding.rule for finding in run.run(after).findings)
        before = Counter(f.rule for f in findings if f.rule in (*FIXES, "index.stale"))
        gone = dict(sorted((before - left).items()))
        change.summary = (
            f"fix {counted(sum(gone.values()), 'finding')}" if gone else "update the index"
        )
        change.delta = ", ".join(f"{count} {rule}" for rule, count in gone.items())
    return Fixed(gone, change.receipt)
