"""Read the secondary bundle whole, without writing to it: not even a cache."""

import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from biookf.cache.database import Database
from biookf.cache.raw_index import RawIndex
from biookf.curate.index import bundle_name
from biookf.model import concept, frontmatter, progress, raw
from biookf.model.errors import InvalidInput
from biookf.model.records import Node
from biookf.model.yaml_in import YamlError
from biookf.store import journal, layout
from biookf.store.changes import Changes

_LISTED = 20


@dataclass
class Secondary:
    root: Path

    def __post_init__(self) -> None:
        if journal.is_pending(self.root):
            raise InvalidInput(
                f"A change to {self.root} was cut off. `bokf verify` there finishes it."
            )
        self.name = " ".join(bundle_name(self.root).split())
        #: The text of each node's file, by path.
        self.texts: dict[str, str] = {}

    @cached_property
    def files(self) -> list[str]:
        """Every file that is not hidden."""
        return sorted(files_under(self.root))

    @cached_property
    def raw(self) -> RawIndex:
        """The index comes from a cache in memory, which holds only the files of `raw/`."""
        wanted, database = Changes(self.root), Database(self.root, None, lambda *_: [])
        wanted.planned = {p: self.file(p) for p in self.files if layout.is_tracked_raw(p)}
        database.create()
        with closing(database.sql), database.previewing(wanted):
            return RawIndex(database.sql, Changes(self.root))

    @cached_property
    def nodes(self) -> list[Node]:
        """Refuses a secondary of which any part could not be carried over."""
        folder = layout.concept_folder(self.root)
        paths = [path for path in self.files if layout.is_concept(path, folder)]
        nodes: dict[str, Node] = {}
        problems = []
        for path in progress.track(paths, "Reading the secondary", len(paths)):
            try:
                self.texts[path] = frontmatter.decode(self.file(path).read_bytes())
                read = concept.read(self.texts[path], path)
            except YamlError as error:
                problems.append(f"{path}:{error.line}: {error}")
                continue
            problems += [f"{path}:{n}: an edge is malformed: {why}" for n, why in read.malformed]
            if (first := nodes.setdefault(read.node.identifier, read.node)) is not read.node:
                problems.append(f"{path}: `{first.identifier}` also names {first.path}")
        if problems:
            listed = "".join(f"\n  {problem}" for problem in problems[:_LISTED])
            more = f"\n  and {len(problems) - _LISTED} more" if len(problems) > _LISTED else ""
            raise InvalidInput(
                f"Nothing was merged, because parts of {self.root} would be lost. "
                f"Mend them there:{listed}{more}"
            )
        return list(nodes.values())

    @cached_property
    def source_files(self) -> dict[str, list[str]]:
        """The files of each raw source, relative to its folder."""
        found: dict[str, list[str]] = {name: [] for name in self.raw.sources}
        for path in self.files:
            if (name := raw.source_id(path)) in found:
                found[name].append(path.split("/", 2)[2])
        return found

    def file(self, path: str) -> Path:
        file = self.root / path
        return layout.inside(self.root, path) if file.is_symlink() else file


def files_under(root: Path, folder: str = "") -> Iterator[str]:
    """Paths relative to `root`. Of links to folders, only `knowledge` and `raw` are followed."""
    with os.scandir(root / folder) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=folder + entry.name in ("knowledge", "raw")):
                yield from files_under(root, f"{folder}{entry.name}/")
            else:
                yield folder + entry.name
