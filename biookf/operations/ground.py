"""Tie nodes to the ids of ontologies."""

from dataclasses import asdict, dataclass
from typing import Any

from biookf.curate.ground import Grounding, plan_grounding
from biookf.curate.lexicon import Lexicon, Paths
from biookf.model.errors import InvalidInput
from biookf.model.words import counted
from biookf.operations.bundle import Bundle
from biookf.store.log import Kind


@dataclass
class Grounded(Grounding):
    """`commit` is None for a dry run, and if no xref was added."""

    commit: str | None = None

    @property
    def ok(self) -> bool:
        return not self.problems

    def as_json(self) -> dict[str, Any]:
        return {"ok": self.ok, **asdict(self)}


def ground(bundle: Bundle, lexicons: Paths, *, dry_run: bool = False) -> Grounded:
    """Add the xrefs that are beyond doubt, in one logged commit, and check the existing ones."""
    lexicon, result = Lexicon.read(lexicons), Grounded()
    if not lexicon.prefixes:
        raise InvalidInput("There are no ids to ground in. Give a lexicon that has xrefs.")
    with bundle.transaction(Kind.LINK, dry_run=dry_run) as change:
        plan_grounding(change.draft, lexicon, result)
        change.summary = f"ground {counted(len({match.node for match in result.added}), 'node')}"
        change.delta = f"+{counted(len(result.added), 'xref')}"
    result.commit = change.receipt.commit
    return result
