"""BioOKF: biomedical knowledge bases whose claims are checked against their sources.

The names in `__all__` are the public API; see docs/python.md. Each is loaded on first use, so that
the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from biookf.model.errors import BokfError
    from biookf.model.findings import Finding
    from biookf.model.records import Edge, Node
    from biookf.operations.add import add
    from biookf.operations.bases import scaffold
    from biookf.operations.bundle import Bundle
    from biookf.operations.ingest import ingest
    from biookf.operations.query import ask, contradictions, path
    from biookf.operations.reading import get, stats
    from biookf.operations.search import search, search_claims, search_sources
    from biookf.operations.verify import verify
    from biookf.sources.request import Request

__all__ = [
    "BokfError", "Bundle", "Edge", "Finding", "Node", "Request", "add", "ask", "contradictions",
    "get", "ingest", "path", "scaffold", "search", "search_claims", "search_sources", "stats",
    "verify",
]  # fmt: skip

_HOMES = {
    "model.errors": ("BokfError",),
    "model.findings": ("Finding",),
    "model.records": ("Edge", "Node"),
    "operations.add": ("add",),
    "operations.bases": ("scaffold",),
    "operations.bundle": ("Bundle",),
    "operations.ingest": ("ingest",),
    "operations.query": ("ask", "contradictions", "path"),
    "operations.reading": ("get", "stats"),
    "operations.search": ("search", "search_claims", "search_sources"),
    "operations.verify": ("verify",),
    "sources.request": ("Request",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"biookf.{module}"), name)
    raise AttributeError(f"module 'biookf' has no attribute {name!r}")
