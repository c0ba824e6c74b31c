"""The catalog in `index.md`."""

from biookf.curate.index import plan_index
from biookf.lint.links import unindexed
from biookf.operations.bundle import Bundle


def index(bundle: Bundle) -> bool:
    """Rewrite the generated block, and say whether it changed. The commit is left to `log_sync`."""
    with bundle.transaction() as change:
        plan_index(change.graph, change.changes)
    return bool(change.receipt.paths)


def missing_from_index(bundle: Bundle) -> list[str]:
    with bundle.graph() as graph:
        return unindexed(graph)
