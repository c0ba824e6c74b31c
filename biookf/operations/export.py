"""Write a bundle in another format, and say what that format could not hold."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Any

from biookf.curate.index import bundle_name
from biookf.exchange import kgx_out, property_graph, sheets
from biookf.exchange.contents import Contents, Notices, gather
from biookf.model import frontmatter
from biookf.model.errors import Conflict, InvalidInput
from biookf.model.records import as_text
from biookf.operations.bundle import Bundle
from biookf.store import layout
from biookf.store.files import write_atomically
from biookf.store.git import Repository
from raw_converters.names import slug

Place = str | os.PathLike[str]

_ONE_FILE: dict[str, Callable[[Contents], str | bytes]] = {
    "graphml": property_graph.graphml,
    "csv": sheets.as_csv,
    "xlsx": sheets.as_xlsx,
}
_FOLDER: dict[str, Callable[[Contents], dict[str, str]]] = {
    "kgx": partial(kgx_out.write, lines=False),
    "kgx-jsonl": partial(kgx_out.write, lines=True),
    "neo4j": property_graph.neo4j,
}


@dataclass
class Exported:
    paths: list[Path]
    left_out: Notices = field(default_factory=Notices)

    def as_json(self) -> dict[str, Any]:
        return {"paths": list(map(str, self.paths)), "left_out": self.left_out.as_json()}


def export_graph(bundle: Bundle, format: str, out: Place, name: str | None = None) -> Exported:
    """`out` is a file for graphml, csv and xlsx, and a folder for kgx, kgx-jsonl and neo4j."""
    if format not in (formats := [*_FOLDER, *_ONE_FILE]):
        raise InvalidInput(f"`{format}` is no graph format. Use one of {', '.join(formats)}.")
    target = _target(bundle, out, folder=format in _FOLDER)
    files: Mapping[Path, str | bytes]
    with bundle.steady_graph() as graph:
        contents = gather(graph, name or bundle.root.name)
        if format in _FOLDER:
            files = {target / path: text for path, text in _FOLDER[format](contents).items()}
        else:
            files = {target: _ONE_FILE[format](contents)}
    for file, content in files.items():
        write_atomically(file, content)
    return Exported(list(files), contents.left_out)


def export_okf(bundle: Bundle, out: Place) -> Exported:
    """Write an OKF v0.2 bundle into a folder that is new, empty, or an earlier export."""
    from biookf.exchange import okf
    from biookf.memory.okf.tree import read_tree
    from biookf.operations.okf import index

    target = _target(bundle, out, folder=True, markdown=True)
    earlier = []
    if target.exists():
        tree = read_tree(target)
        earlier = [
            c.path for c in tree.concepts if okf.PRODUCER in as_text(c.data.get("generated"))
        ]
        if tree.unloadable or tree.logs or len(earlier) < len(tree.concepts):
            raise Conflict(f"{target} has Markdown that no export wrote. Choose an empty folder.")
    with bundle.steady_graph() as graph:
        contents = gather(graph, bundle.root.name)
        files = okf.write(contents, _last_change(bundle))
    target.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        write_atomically(target / path, text)
    for path in set(earlier) - set(files):
        (target / path).unlink()
    index(target, "0.2")
    return Exported([target], contents.left_out)


def export_skill(
    bundle: Bundle,
    out: Place,
    name: str | None = None,
    *,
    patterns: Sequence[str] = (),
    audience: str = "internal",
    tenant: str | None = None,
    valid_from: date | None = None,
    valid_to: date | None = None,
) -> Exported:
    """Write the claims, or those that answer the `patterns` of a query, as a brain-skill-bundle.

    `out` is a Markdown file, or a folder for NAME.skill.md. Unless the `audience` is internal,
    only claims from published sources are written. The window starts today unless told otherwise.
    """
    from biookf.exchange import skill
    from biookf.memory.skill import AUDIENCES, KEY, SPEC_VERSION
    from biookf.operations.query import query

    valid_from = valid_from or datetime.now(UTC).date()
    if audience not in AUDIENCES:
        raise InvalidInput(f"`{audience}` is no audience. Use one of {', '.join(AUDIENCES)}.")
    if valid_to and valid_to < valid_from:
        raise InvalidInput(
            f"The skill would end before it starts on {valid_from}. Check the dates."
        )
    title, changed = bundle_name(bundle.root), _last_change(bundle)
    called = slug(name or bundle.root.name) or "knowledge-base"
    file = out if Path(out).suffix.lower() == ".md" else Path(out) / f"{called}.skill.md"
    target = _target(bundle, file, folder=False, markdown=True)
    with bundle.steady_graph() as graph:
        contents = gather(graph, name or title)
        answers = query(bundle, patterns) if patterns else None
        claims = skill.chosen_claims(contents, answers, outside=audience != "internal")
        body, sources = skill.compose(contents, claims)
    contents.leave_out_prose()
    scope = {
        "spec_version": SPEC_VERSION,
        "tenant": {"id": tenant or bundle.root.name, "display_name": tenant or title},
        "audience": audience,
        "provenance": {"sources": sources, "last_updated": changed},
        "validity": {"valid_from": str(valid_from), "valid_to": valid_to and str(valid_to)},
        "evolution": {"schema_version": "1", "last_evolved": changed},
    }
    data = {"name": called, "description": skill.description(title, claims), KEY: scope}
    write_atomically(target, frontmatter.compose(data, f"\n{body}"))
    return Exported([target], contents.left_out)


def _target(bundle: Bundle, out: Place, folder: bool, markdown: bool = False) -> Path:
    target = Path(out)
    # In a flat bundle, Markdown anywhere would be read as its concepts.
    own = ("raw", layout.concept_folder(bundle.root) if markdown else "knowledge")
    if any(target.resolve().is_relative_to(bundle.root / place) for place in own):
        raise InvalidInput(f"{target} lies among the bundle's own files. Choose another place.")
    if target.exists() and target.is_dir() != folder:
        wanted = "several files, so name a folder" if folder else "one file, so name a file"
        raise InvalidInput(f"{target} will not do: this format is {wanted}.")
    return target


def _last_change(bundle: Bundle) -> str:
    """The time of the last commit, so that the same bundle gives the same export."""
    repository = Repository(bundle.root)
    committed = repository.head() and repository.ask("log", "-1", "--format=%cI", "--", ".")
    return committed or datetime.now(UTC).isoformat(timespec="seconds")
