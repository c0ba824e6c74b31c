"""Name and describe a source's figure."""

from dataclasses import asdict, dataclass
from typing import Any

from biookf.cache.raw_index import normal
from biookf.curate.draft import Draft
from biookf.model.records import as_list, as_text
from biookf.operations.bundle import Bundle
from biookf.operations.raw_names import raw_source
from biookf.sources.figures import plan_name


@dataclass
class NamedFigure:
    """`source` is the id under `raw/`, and `figure` the new path within that folder."""

    source: str
    figure: str

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def name_figure(
    bundle: Bundle, source: str, figure: str, name: str, description: str | None = None
) -> NamedFigure:
    """Rename a figure to `figures/<slug of name>.<ext>`. The commit is left to `log_sync`.

    The text is sealed again if it matched its seal, and claims read from the figure follow it.
    """
    with bundle.transaction() as change:
        raw = raw_source(change.graph, source)
        old, new = plan_name(change.changes, raw, figure, name, (description or "").strip())
        _follow(change.draft, f"{raw.folder}/{old}", f"{raw.folder}/{new}")
    return NamedFigure(raw.id, new)


def _follow(draft: Draft, old: str, new: str) -> None:
    def moved(value: Any) -> Any:
        paths = [new if normal(as_text(path)) == old else path for path in as_list(value)]
        return paths if isinstance(value, list) else paths[0] if paths else None

    for edge in draft.graph.edges_where("e.attested"):
        if (figure := moved(edge.data.get("figure"))) != edge.data.get("figure"):
            draft.page_of(edge).update_edge(edge, {"figure": figure})
    for identifier, entries in draft.graph.source_files().items():
        if moved(entries) != entries:
            draft.page(identifier).set("raw_source", moved(entries))
