"""What the page may ask of a bundle. Each action takes the bundle, then the request's keys."""

import tempfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from biookf.model.errors import InvalidInput
from biookf.operations import claim_views, history, node_views, overview, pages, review, verify
from biookf.operations.bundle import Bundle
from biookf.operations.drawing import drawing
from biookf.studio.desktop import reveal

_HITS, _COMMITS = 6, 200


def search(bundle: Bundle, query: str) -> dict[str, Any]:
    from biookf.operations import search

    with bundle.graph():
        nodes = search.search(bundle, query, _HITS).as_json()
        return {"nodes": nodes, "claims": search.search_claims(bundle, query, _HITS).as_json()}


def log(bundle: Bundle) -> dict[str, Any]:
    return {"commits": history.log(bundle, _COMMITS), "text": overview.log_text(bundle)}


def write_page(bundle: Bundle, path: str, text: str, expected: str) -> None:
    pages.write_page(bundle, path, text, expected, commit=True)


def set_note(bundle: Bundle, identifier: str, claim: str | None, note: str, expected: str) -> None:
    pages.set_note(bundle, identifier, note, claim, expected)


def ingest_upload(bundle: Bundle, name: str, content: bytes) -> dict[str, Any]:
    from biookf.operations.convert import Request
    from biookf.operations.ingest import ingest

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, Path(name.replace("\0", "")).name.strip(".") or "document")
        file.write_bytes(content)
        done = ingest(bundle, Request([file])).as_json()
    errors = [error.replace(str(file), file.name) for error in done["errors"]]
    if not done["sources"]:
        raise InvalidInput(" ".join(errors))
    return {"sources": done["sources"], "errors": errors}


def merge(
    bundle: Bundle, secondary: str, decisions: list[dict[str, str]], dry_run: bool
) -> dict[str, Any]:
    from biookf.operations.merge import merge

    return merge(bundle, Bundle(secondary), decisions=decisions, dry_run=dry_run).as_json()


def accept(bundle: Bundle, claim: str, digest: str | None = None) -> dict[str, Any]:
    return asdict(review.accept(bundle, [claim], digest=digest))


def export(bundle: Bundle) -> str:
    from biookf.operations.export_html import snapshot

    return snapshot(bundle)


ACTIONS: dict[str, Callable[..., Any]] = {
    "drawing": drawing,
    "claims": claim_views.claims,
    "topic": claim_views.topic,
    "disputes": claim_views.disputes,
    "node": node_views.node_view,
    "text": node_views.source_text,
    "lint": lambda bundle: verify.lint(bundle).as_json(),
    "read_page": lambda bundle, path: asdict(pages.read_page(bundle, path)),
    "accept": accept,
    "reject": lambda bundle, claim, reason: asdict(review.reject(bundle, [claim], reason)),
    **{action.__name__: action for action in (search, log, write_page, set_note, merge, export)},
    "reveal": reveal,
}
