"""Read and write a bundle's documents one at a time, for agents and the Studio."""

import json
import posixpath
from dataclasses import dataclass, field

from biookf.lint import run as lint
from biookf.lint.page_checks import inspect_bytes
from biookf.model import frontmatter
from biookf.model.concept import Concept
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.findings import Finding
from biookf.operations.bundle import Bundle
from biookf.operations.transaction import Receipt, Refused, Transaction
from biookf.store import layout
from biookf.store.changes import sha256
from biookf.store.log import Kind

_WRITABLE = (layout.INDEX, layout.LOG, layout.SCHEMA, "README.md")


@dataclass
class PageText:
    """Present `sha256` when writing, to be refused if the file has changed meanwhile."""

    path: str
    text: str
    sha256: str


@dataclass
class Written:
    """`findings` are what lint now says about the page."""

    receipt: Receipt
    sha256: str
    findings: list[Finding] = field(default_factory=list)


def list_pages(bundle: Bundle) -> list[str]:
    """The concepts, and those of index.md, log.md, SCHEMA.md and README.md that exist."""
    with bundle.graph() as graph:
        found = graph.sql.execute("SELECT path FROM files WHERE path NOT GLOB 'raw/*'")
        return sorted([path for (path,) in found] + list(filter(graph.files.exists, _WRITABLE)))


def read_page(bundle: Bundle, page: str) -> PageText:
    """Any text file of the bundle, by its relative path."""
    path = _normal(bundle, page)
    with bundle.graph() as graph:
        content = graph.files.read(path)
    if content is None:
        raise NotFound(f"The bundle has no page `{page}`. List the pages to see their paths.")
    try:
        return PageText(path, frontmatter.decode(content), sha256(content))
    except InvalidInput as error:
        raise InvalidInput(f"{path} cannot be shown: {error}.") from None


def write_page(
    bundle: Bundle, page: str, content: str, expected: str | None = None, commit: bool = False
) -> Written:
    """Replace or create a concept, or one of the four reserved files.

    A page that is invalid, fails against its source, or would record a review is refused. Its
    source node may follow later, unless `commit` makes this a whole, logged and committed step.
    """
    path, data = _normal(bundle, page), content.encode("utf-8", "replace")
    with bundle.transaction(Kind.MANUAL if commit else None, f"edit {path}") as change:
        if expected is not None:
            change.changes.expect(path, expected)
        old = change.changes.read(path)
        change.changes.write(path, data)
        findings = []
        if path == layout.LOG and not set((old or b"").split()) <= set(data.split()):
            raise InvalidInput("log.md only grows. Add an entry, and keep the earlier ones.")
        if path not in _WRITABLE:
            findings = _check_concept(change, path, old, data)
    return Written(change.receipt, sha256(change.changes.read(path) or b""), findings)


def set_note(
    bundle: Bundle,
    identifier: str,
    note: str,
    claim_id: str | None = None,
    expected: str | None = None,
) -> Written:
    """Set the note of a node, or of the edge with `claim_id`; an empty one is removed."""
    with bundle.transaction(Kind.MANUAL) as change:
        edge = change.graph.claim(claim_id)[0] if claim_id else None
        path = edge.path if edge else change.graph.require(identifier).path
        if expected is not None:
            change.changes.expect(path, expected)
        page = change.draft.page_at(path)
        if edge:
            page.update_edge(edge, {"note": note.strip() or None})
        else:
            page.set("note", note.strip() or None)
        change.summary = f"edit the note on {edge or identifier}"
    return Written(change.receipt, sha256(change.changes.read(path) or b""))


def _normal(bundle: Bundle, page: str) -> str:
    """The path that a page really has, so that no link can pass a sealed file off as a concept."""
    if posixpath.isabs(page) or page.startswith("\\") or page[1:2] == ":":
        raise InvalidInput(f"`{page}` is an absolute path. Give it relative to the bundle.")
    path = layout.inside(bundle.root, page.replace("\\", "/")).resolve()
    relative = path.relative_to(bundle.root).as_posix()
    layout.inside(bundle.root, relative)
    return relative


def _check_concept(change: Transaction, path: str, old: bytes | None, new: bytes) -> list[Finding]:
    has_nodes = bool(change.graph.sql.execute("SELECT 1 FROM nodes LIMIT 1").fetchone())
    folder = layout.concept_folder(change.graph.root) if has_nodes else "knowledge/"
    hides_others = not folder and path.startswith("knowledge/")
    if (
        not layout.is_concept(path.lower() if path[:4].lower() == "raw/" else path, folder)
        or hides_others
    ):
        example = f"{folder}gene/il6.md"
        raise InvalidInput(f"`{path}` is no place for a concept. Use a path like {example}.")
    concept, findings = inspect_bytes(path, new)
    if errors := lint.Report(findings).errors:
        raise Refused(errors)
    if not _reviews(concept) <= _reviews(inspect_bytes(path, old)[0] if old else None):
        raise InvalidInput(
            f"{path} would record a review. Only a person does that, with `bokf review` or in the "
            "Studio; leave each `review` key as it was."
        )
    with change.outcome() as after:
        report = lint.Report([f for f in lint.run(after).findings if concerns(f, path)])
    errors = [f for f in report.errors if f.rule != "edge.primary_source_unresolved"]
    if errors and (errors := lint.introduced(lint.run(change.graph).errors, errors)):
        raise Refused(errors)
    return report.findings


def concerns(finding: Finding, path: str) -> bool:
    return finding.path == path or (
        finding.rule == "identifier.duplicate" and path in finding.message
    )


def _reviews(concept: Concept | None) -> set[str]:
    """Lapsed ones too: one could be written now for a claim that a later edit brings about."""
    edges = concept.node.edges if concept else []
    return {json.dumps(e.data["review"], sort_keys=True) for e in edges if "review" in e.data}
