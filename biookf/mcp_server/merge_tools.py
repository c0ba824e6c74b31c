"""Merge one bundle into another, whole or step by step."""

from typing import Any

from biookf.mcp_server.replies import Reply, said
from biookf.mcp_server.toolkit import ADDS, REPLACES, Where, tool
from biookf.model.errors import NotFound
from biookf.model.words import counted
from biookf.operations import merge as merging
from biookf.operations.agent_bundle import AgentBundle


@tool(REPLACES, "merging {secondary}")
def merge(
    secondary: str,
    bundle: Where = None,
    decisions: list[dict[str, Any]] | None = None,
    dry_run: bool = False,
) -> dict[str, Any]:
    """Bring all of the bundle `secondary` into this one, in one commit. It is only read.

    Start with `dry_run`. Its `candidates` are doubtful matches, which stay apart unless decided:
    {"secondary": identifier, "main": identifier, "decision": "join" or "apart"}.
    """
    main, other = AgentBundle(bundle), AgentBundle(secondary)
    return merging.merge(main, other, decisions=decisions or (), dry_run=dry_run).as_json()


@tool(ADDS, "copying the sources of {skb}")
def merge_raw(mkb: str, skb: str) -> dict[str, Any]:
    """For a merge by hand: copy only raw/ from the bundle `skb` into `mkb`, without a commit."""
    return merging.merge_raw(AgentBundle(mkb), AgentBundle(skb)).as_json()


@tool(ADDS, "taking stock for a merge")
def merge_snapshot(mkb: Where = None, verify: bool | None = None) -> Reply:
    """For a merge by hand: note the identifiers before, or `verify` after that none is gone."""
    main = AgentBundle(mkb)
    if not verify:
        count = merging.snapshot(main)
        return said(
            f"noted {counted(count, 'identifier')} in {merging.SNAPSHOT}", identifiers=count
        )
    issues = merging.snapshot_changes(main)
    if issues is None:
        raise NotFound(f"{main.root} has no snapshot. Call this without `verify` before a merge.")
    return Reply({"unchanged": not issues, "issues": issues})
