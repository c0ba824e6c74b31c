"""Add claims, and rename and join nodes."""

from typing import Annotated, Any

from pydantic import Field

from biookf.curate.claims import Outcome
from biookf.mcp_server.replies import Reply, lean
from biookf.mcp_server.toolkit import ADDS, READS, REPLACES, Where, tool
from biookf.model import vocabulary as vocab
from biookf.operations import rename as renaming
from biookf.operations.add import Added, add
from biookf.operations.agent_bundle import AgentBundle

_NUMBERS = ", ".join(key for key in vocab.STATISTICS if key not in vocab.METRICS)
_PREDICATES = ", ".join(name + "*" * row.negatable for name, row in vocab.POSITIVE.items())
_CLAIM = (
    "Each has subject, predicate, object and supporting_text: the source's exact words, one quote "
    "or a list, which must state every number of the claim. A new node needs subject_type or "
    "object_type, and should have a _subtype; it may have _synonyms (such as the source's "
    "abbreviation), _xref, _description and _taxon. Optional: primary_source, knowledge_level, "
    f"direction (increased, decreased), effect_metric, {_NUMBERS}, unit, note, "
    f"{', '.join(vocab.QUALIFIERS)}.\nTypes: {', '.join(vocab.TYPES)}.\n"
    f"Predicates (those with a star also as not_...): {_PREDICATES}."
)
_LEVELS = f"For claims that give none: {', '.join(vocab.ENUMS['knowledge_level'])}."


@tool(ADDS, "adding claims")
def add_claims(
    claims: Annotated[list[dict[str, Any]], Field(description=_CLAIM)],
    bundle: Where = None,
    source: str | None = None,
    knowledge_level: Annotated[str | None, Field(description=_LEVELS)] = None,
    agent_type: str = "text_mining_agent",
    keep_going: bool = False,
    dry_run: bool = False,
) -> Reply:
    """Check claims against their source, add them and their nodes, index, log and commit.

    `source` is an id under raw/, identifier, DOI or file name. If a claim is rejected nothing is
    written; with `keep_going` the others are, so that only the rejected need be sent again. A
    claim that is already there changes nothing. `rows` lists those that drew a remark, and
    `unquoted` those that have no quote to check.
    """
    added = add(
        AgentBundle(bundle),
        claims,
        source=source,
        knowledge_level=knowledge_level,
        agent_type=agent_type,
        dry_run=dry_run,
        keep_going=keep_going,
    )
    result = added.as_json() | {"rows": [_row(row) for row in added.rows if row.remarks]}
    result["unquoted"] = [row.row for row in added.rows if _is_unquoted(row)]
    stopped = not added.ok and not added.written and not dry_run
    if stopped:
        result |= {"added": 0, "updated": 0, "new_nodes": []}
    return Reply(result | {"next": _next(added, dry_run)}, failed=stopped)


@tool(REPLACES, "renaming {identifier} to {to}")
def rename(identifier: str, to: str, bundle: Where = None, dry_run: bool = False) -> dict[str, Any]:
    """Rename a node, its file and every reference to it, and commit."""
    return renaming.rename(AgentBundle(bundle), identifier, to, dry_run=dry_run).as_json()


@tool(REPLACES, "joining {drop} to {keep}")
def merge_nodes(
    keep: str, drop: str, bundle: Where = None, force: bool = False, dry_run: bool = False
) -> dict[str, Any]:
    """Join two nodes that are one thing, and commit. `force` if their types, taxa or ids differ."""
    joined = renaming.merge_nodes(AgentBundle(bundle), keep, drop, force=force, dry_run=dry_run)
    return joined.as_json()


@tool(READS, "looking for duplicates")
def duplicates(bundle: Where = None) -> dict[str, Any]:
    """The pairs of nodes that may be one thing, likeliest first."""
    return {"pairs": [pair.as_json() for pair in renaming.duplicates(AgentBundle(bundle))]}


def _row(row: Outcome) -> Any:
    remarks = [vars(remark) for remark in row.remarks]
    claim = row.claim and str(row.claim)
    return lean({"row": row.row, "claim": claim, "rejected": row.failed, "remarks": remarks})


def _is_unquoted(row: Outcome) -> bool:
    claim = row.claim
    return bool(claim and claim.is_claim and not claim.quotes and "figure" not in claim.data)


def _next(added: Added, dry_run: bool) -> str:
    if dry_run:
        return "Nothing was written, as this was a dry run."
    if added.ok:
        quoting = "Send the unquoted rows again with supporting_text. "
        return quoting * any(map(_is_unquoted, added.rows)) + "bokf_verify runs the gate."
    if added.written:
        return "The others are in. Mend the rejected rows, counted from 1, and send only those."
    return "Nothing was written. Mend the rejected rows, counted from 1, and send all again."
