"""The gate, lint and the index."""

from typing import Any

from biookf.mcp_server.replies import Reply, said
from biookf.mcp_server.toolkit import ADDS, READS, REPLACES, Where, tool
from biookf.operations import fix as fixing
from biookf.operations import index as indexing
from biookf.operations import verify as checking
from biookf.operations.agent_bundle import AgentBundle


@tool(READS, "verifying")
def verify(
    bundle: Where = None,
    workflow: str | None = None,
    require_evidence: bool = False,
    since: str | None = None,
) -> dict[str, Any]:
    """The gate: check every claim against its source. The work is not done until `ok` is true.

    `workflow` ingest or merge also checks that such work is finished. `require_evidence` makes a
    claim without a quote an error. `since` leaves out the findings that a commit already had.
    """
    return checking.verify(
        AgentBundle(bundle), workflow or "any", require_evidence=require_evidence, since=since
    ).as_json()


@tool(READS, "linting")
def lint(bundle: Where = None) -> dict[str, Any]:
    """The findings of every rule, errors first, each with its file, line and remedy."""
    return checking.lint(AgentBundle(bundle)).as_json()


@tool(REPLACES, "applying the safe fixes")
def fix(bundle: Where = None) -> dict[str, Any]:
    """Apply lint's safe fixes and update the index, in one commit."""
    fixed = fixing.fix(AgentBundle(bundle))
    return {"fixed": fixed.by_rule, "commit": fixed.receipt.commit}


@tool(READS, "validating a page")
def validate_page(content: str) -> Reply:
    """Check a concept page by itself, without its bundle or sources."""
    done = checking.validate_text(content.encode("utf-8", "replace"), "page")
    what = f"{done.node.type} `{done.node.identifier}`" if done.node else "this is no concept"
    lines = [f"{'VALID' if done.valid else 'INVALID'}: {what}"]
    lines += [f"{finding.severity}: {finding}" for finding in done.report.findings]
    return said("\n".join(lines), **done.as_json())


@tool(ADDS, "updating the index")
def index(bundle: Where = None, check: bool | None = None) -> Reply:
    """Rewrite the generated block of index.md, or with `check` list the nodes that it lacks."""
    if check:
        missing = indexing.missing_from_index(AgentBundle(bundle))
        return Reply({"current": not missing, "missing": missing})
    changed = indexing.index(AgentBundle(bundle))
    return said(f"index.md {'rewritten' if changed else 'is current'}", changed=changed)
