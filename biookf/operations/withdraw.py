"""Take one source's claims out."""

from dataclasses import dataclass
from typing import Any

from biookf.curate.source_nodes import Sources
from biookf.curate.withdraw import claims_of, plan_withdrawal
from biookf.model.records import Edge
from biookf.model.words import counted
from biookf.operations.bundle import Bundle
from biookf.store.log import Kind


@dataclass
class Withdrawn:
    """`bare_nodes` are left without any claim. `bokf restore` to `commit`^ brings all back."""

    source: str
    claims: list[Edge]
    bare_nodes: list[str]
    commit: str | None

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"claims": [claim.as_claim() for claim in self.claims]}


def withdraw(
    bundle: Bundle, source: str, *, reason: str | None = None, dry_run: bool = False
) -> Withdrawn:
    """Remove every claim that cites a source, in one logged commit. Its node and text stay."""
    with bundle.transaction(Kind.MANUAL, dry_run=dry_run) as change:
        identifier = Sources(change.graph).identifier(source)
        claims = claims_of(change.graph, identifier)
        bare = plan_withdrawal(change.draft, identifier, claims)
        change.summary = f"withdraw {identifier}"
        change.delta = "; ".join(filter(None, (f"-{counted(len(claims), 'claim')}", reason)))
    return Withdrawn(identifier, claims, bare, change.receipt.commit)
