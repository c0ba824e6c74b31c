"""The pages that a step is editing or creating."""

from functools import cached_property
from itertools import count

from biookf.cache.graph import Graph
from biookf.model import frontmatter
from biookf.model.page import Page
from biookf.model.records import Edge
from biookf.store import layout
from biookf.store.changes import Changes
from raw_converters.names import slug

_RESERVED = {name.lower() for name in layout.RESERVED}


class Draft:
    """`graph` is the bundle before the step; `changes` gets the pages at each `flush`."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.changes = Changes(graph.root)
        self._pages: dict[str, Page] = {}
        self._created: dict[str, str] = {}

    def page(self, identifier: str) -> Page:
        """The page of a node that exists or was created here."""
        if identifier in self._created:
            return self.page_at(self._created[identifier])
        head = self.graph.head(identifier)
        return self.page_at(head.path if head else self.graph.require(identifier).path)

    def page_at(self, path: str) -> Page:
        if path not in self._pages:
            self._pages[path] = Page(frontmatter.decode(self.changes.read(path) or b""), path)
        return self._pages[path]

    def page_of(self, edge: Edge) -> Page:
        """The page that states an edge of `graph`."""
        return self.page_at(edge.path)

    def __contains__(self, identifier: str) -> bool:
        return identifier in self._created or identifier in self.graph

    def create(self, node_type: str, identifier: str, body: str | None = None) -> Page:
        page = Page.new(self.free_path(node_type, identifier), node_type, identifier, body)
        self._pages[page.path] = page
        self._created[identifier] = page.path
        return page

    def delete(self, path: str) -> None:
        self._pages.pop(path, None)
        self.changes.delete(path)

    def free_path(self, node_type: str, identifier: str) -> str:
        """Where a new node goes. The path is then taken, also on a disk that ignores case."""
        folder = f"{self._base}{slug(node_type) or 'other'}"
        folder = self._folders.get(folder, folder)
        stem = slug(identifier) or "node"
        names = (f"{stem}-{number}.md" if number > 1 else f"{stem}.md" for number in count(1))
        paths = (f"{folder}/{name}" for name in names if name not in _RESERVED)
        path = next(p for p in paths if p.lower() not in self._taken and not self.changes.exists(p))
        self._taken.add(path.lower())
        return path

    def flush(self) -> Changes:
        """Write the open pages into `changes`, and close them."""
        for path, page in self._pages.items():
            self.changes.write(path, page.text())
        self._pages.clear()
        return self.changes

    @cached_property
    def _paths(self) -> list[str]:
        query = "SELECT path FROM files WHERE path NOT GLOB 'raw/*'"
        return [path for (path,) in self.graph.sql.execute(query)]

    @cached_property
    def _taken(self) -> set[str]:
        return set(map(str.lower, self._paths))

    @cached_property
    def _folders(self) -> dict[str, str]:
        """The folders in use, by their names in lower case."""
        return {folder.lower(): folder for folder in {p.rpartition("/")[0] for p in self._paths}}

    @cached_property
    def _base(self) -> str:
        """A `knowledge/` folder in a flat bundle would hide the nodes that it has."""
        return layout.concept_folder(self.graph.root) if self._paths else "knowledge/"
