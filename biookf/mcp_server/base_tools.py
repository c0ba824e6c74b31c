"""Bundles, their pages and their history."""

from typing import Any

from biookf.mcp_server.replies import Reply, lean, listed, said
from biookf.mcp_server.toolkit import ADDS, READS, REPLACES, Limit, Where, tool
from biookf.operations import bases, history, nearby, pages
from biookf.operations import diff as diffing
from biookf.operations.agent_bundle import AgentBundle, outside_raw
from biookf.operations.transaction import Receipt
from biookf.store.log import Kind
from biookf.store.registry import Registry


@tool(READS, "listing the bundles")
def list_bases(root: str | None = None) -> Reply:
    """The names of the bundles in the folder `root`, or without it the registered ids."""
    names = [folder.name for folder in nearby.under(root)] if root else list(Registry().bases())
    return Reply({"bases": names}, lambda part: "\n".join(part["bases"]))


@tool(ADDS, "creating a bundle")
def scaffold(bundle: str, name: str | None = None) -> Reply:
    """Make the folder `bundle` a bundle, adding only what it lacks, and make it the active one."""
    root = bases.scaffold(outside_raw(bundle), name or bases.UNTITLED).root
    kb_id = Registry().active()
    return said(f"{root} is a bundle, active as `{kb_id}`", id=kb_id, path=str(root))


@tool(ADDS, "switching to {kb_id}")
def set_active(kb_id: str, root: str | None = None) -> Reply:
    """Choose the bundle that tools use when none is named. `root` is another registry's folder."""
    chosen = bases.set_active(Registry(root), kb_id)
    caveat = "" if chosen["path"] else ", which is not registered; bokf_list_bases has the ids"
    return said(f"the active bundle is {kb_id}{caveat}", **chosen)


@tool(READS, "looking up the active bundle")
def get_active(root: str | None = None) -> dict[str, Any]:
    """The id and path of the active bundle. `root` is another registry's folder."""
    return bases.active(Registry(root))


@tool(READS, "listing the pages")
def list_pages(bundle: Where = None) -> Reply:
    """The paths of all pages. To find a node, bokf_search is better."""
    paths = pages.list_pages(AgentBundle(bundle))
    return Reply({"pages": paths}, lambda part: "\n".join(part["pages"]))


@tool(READS, "reading {page}")
def read_page(page: str, bundle: Where = None) -> Reply:
    """A text file by its path in the bundle, such as SCHEMA.md or knowledge/gene/il6.md."""
    return Reply(vars(pages.read_page(AgentBundle(bundle), page)), lambda part: part["text"])


@tool(REPLACES, "writing {page}")
def write_page(page: str, content: str, bundle: Where = None, sha256: str | None = None) -> Reply:
    """Create or replace a whole concept page, index.md, log.md, SCHEMA.md or README.md.

    For new claims bokf_add_claims is better. A page that is invalid, misquotes its source or
    records a review is refused. Give the `sha256` from bokf_read_page to be refused if someone
    changed the page since. Afterwards call bokf_index and bokf_log_sync.
    """
    written = pages.write_page(AgentBundle(bundle), page, content, sha256)
    findings = [finding.as_json() for finding in written.findings]
    lines = [f"wrote {page}", *(f"{f.severity}: {f}" for f in written.findings)]
    return said("\n".join(lines), sha256=written.sha256, findings=findings)


@tool(ADDS, "adding to the log")
def append_log(date: str, entry: str, bundle: Where = None) -> Reply:
    """Add an entry to log.md under a date (YYYY-MM-DD), without a commit."""
    history.append_log(AgentBundle(bundle), date, entry)
    return said(f"added an entry to log.md under {date}")


@tool(ADDS, "committing: {summary}")
def log_sync(kind: str, summary: str, bundle: Where = None, delta: str | None = None) -> Reply:
    """Add an entry to log.md and commit all that is uncommitted.

    `kind` is ingest, convert, link, merge, lint, index, restore or manual; `delta` gives detail.
    """
    return _committed(history.log_sync(AgentBundle(bundle), kind, summary, delta), kind)


@tool(READS, "reading the history")
def log(bundle: Where = None, limit: Limit | None = None) -> Reply:
    """The latest commits, 20 by default, newest first."""
    return listed(history.log(AgentBundle(bundle), 20 if limit is None else limit))


@tool(REPLACES, "going back to {sha}")
def restore(sha: str, bundle: Where = None, summary: str | None = None) -> Reply:
    """Go back to a commit, such as HEAD~1, by a new commit. Uncommitted work is committed first."""
    return _committed(history.restore(AgentBundle(bundle), sha, summary), "restore")


@tool(READS, "comparing with {old}")
def diff(bundle: Where = None, old: str = "HEAD", new: str | None = None) -> dict[str, Any]:
    """The claims and nodes that changed from the commit `old` to `new`, or to the files now."""
    return {k: lean(v) for k, v in diffing.diff(AgentBundle(bundle), old, new).as_json().items()}


def _committed(receipt: Receipt, kind: str) -> Reply:
    made = f"committed {(receipt.commit or '')[:8]} [{Kind(kind)}] {receipt.summary}"
    return said(made if receipt.commit else "nothing to commit", commit=receipt.commit)
