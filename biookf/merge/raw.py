"""Plan the copying of the secondary's raw sources and other files, each content only once."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from biookf.cache.graph import Graph
from biookf.merge.secondary import Secondary, files_under
from biookf.model import raw
from biookf.model.raw import RawSource
from biookf.model.records import as_text
from biookf.sources.seal import plan_meta
from biookf.store.changes import Changes, hash_on_disk, sha256

# Keys of meta.yaml that differ between any two bundles that converted the same file.
_INCIDENTAL = ("id", "ingested_at", "original_filename", "supplement_of", "converter")


@dataclass
class RawMerged:
    """What became of each entry of the secondary's `raw/`. `moved` ones were copied."""

    moved: list[str] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)
    dropped_duplicates: list[str] = field(default_factory=list)
    id_map: dict[str, str] = field(default_factory=dict)
    #: Copied ones, each with the main bundle's other conversion of the same original.
    converted_differently: dict[str, str] = field(default_factory=dict)
    #: Files that only the secondary's copy of a source had, by their new paths.
    added_files: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return dict(vars(self))


class Copier:
    """Copies into `changes`. `paths` tells where each file and source folder is afterwards."""

    def __init__(self, graph: Graph, changes: Changes, secondary: Secondary) -> None:
        self.result = RawMerged()
        self.paths: dict[str, str] = {}
        self._changes, self._secondary, self._ours = changes, secondary, graph.raw.sources
        self._taken = {name.lower() for name in self._ours}
        self._by_text: dict[str | None, list[RawSource]] = {}
        self._by_original: dict[str, RawSource] = {}
        for source in self._ours.values():
            self._by_text.setdefault(source.text_sha256, []).append(source)
            self._by_original.setdefault(original_hash(source), source)
        loose = "SELECT sha256, path FROM files WHERE path GLOB 'raw/*' AND path NOT GLOB 'raw/*/*'"
        self._loose = {(h, PurePosixPath(p).suffix): p for h, p in graph.sql.execute(loose)}

    def copy_raw(self, leaving: Collection[str] = ()) -> None:
        """All of `raw/`, but for the sources and loose files whose paths are in `leaving`."""
        sources = self._secondary.raw.sources
        wanted = [source for source in sources.values() if source.folder not in leaving]
        twins = {source.id: self._twin(source) for source in wanted}
        # Those whose id is free come first, so that no suffix takes it from them.
        for source in sorted(wanted, key=lambda source: source.id.lower() in self._taken):
            twin = twins[source.id]
            self._note(source.folder, twin.folder if twin else self._free_folder(source), not twin)
        for source in wanted:
            if twin := twins[source.id]:
                self._complete(twin, source)
            else:
                self._copy_source(source)
        for path in self._secondary.files:
            if (
                path.startswith("raw/")
                and raw.source_id(path) not in sources
                and path not in leaving
            ):
                self._copy_loose(path)

    def copy_file(self, path: str, wanted: str) -> str:
        """Put a file at `wanted` or, if that holds other bytes, under a numbered name beside it."""
        file = self._secondary.file(path)
        digest, place = sha256(file), PurePosixPath(wanted)
        options = (str(place.with_stem(stem)) for stem in _numbered(place.stem))
        self.paths[path] = new = next(p for p in options if self._may_hold(p, digest))
        self._changes.write(new, file)
        return new

    def _may_hold(self, path: str, digest: str) -> bool:
        return not self._changes.exists(path) or (
            not (self._changes.root / path).is_dir()
            and sha256(self._changes.read(path) or b"") == digest
        )

    def _note(self, old_path: str, new_path: str, copied: bool) -> None:
        self.paths[old_path] = new_path
        old, new = old_path.removeprefix("raw/"), new_path.removeprefix("raw/")
        self.result.id_map[old] = new
        if not copied:
            self.result.dropped_duplicates.append(old)
        elif old == new:
            self.result.moved.append(old)
        else:
            self.result.renamed.append((old, new))

    def _twin(self, source: RawSource) -> RawSource | None:
        """The main bundle's source with the same text, made from the same original."""
        theirs = original_hash(source)
        alike = sorted(self._by_text.get(source.text_sha256, ()), key=lambda s: s.id != source.id)
        for ours in alike:
            if theirs and original_hash(ours):
                if original_hash(ours) == theirs:
                    return ours
            elif ours.id == source.id or (source.text_sha256 and not source.needs_conversion):
                return ours
        return None

    def _free_folder(self, source: RawSource) -> str:
        """`restore` leaves ignored originals behind, so a folder of just those is free."""
        root = self._changes.root
        for name in _numbered(source.id):
            folder = root / "raw" / name
            if name.lower() in self._taken or folder.is_file():
                continue
            left = files_under(folder) if folder.exists() else ()
            theirs = self._secondary.root / source.folder
            if all(hash_on_disk(theirs / file) == sha256(folder / file) for file in left):
                break
        self._taken.add(name.lower())
        return f"raw/{name}"

    def _copy_source(self, source: RawSource) -> None:
        new = RawSource(self.result.id_map[source.id])
        other = self._by_original.get(original_hash(source)) if original_hash(source) else None
        if other:
            self.result.converted_differently[new.id] = other.id
        for name in self._secondary.source_files[source.id]:
            path = f"{source.folder}/{name}"
            if other and other.original and path == source.original:
                self.paths[path] = other.original
            else:
                self._changes.write(f"{new.folder}/{name}", self._secondary.file(path))
        paper = as_text(source.meta.get("supplement_of"))
        updates = {"id": new.id, "supplement_of": self.result.id_map.get(paper, paper)}
        if changed := {k: v for k, v in updates.items() if source.meta.get(k) not in (None, v)}:
            plan_meta(self._changes, new, changed)

    def _complete(self, ours: RawSource, source: RawSource) -> None:
        """Bring the files that the main bundle's copy lacks: a figure, say, or the original."""
        folder = self._changes.root / ours.folder
        present = {sha256(folder / name): name for name in sorted(files_under(folder))}
        for name in self._secondary.source_files[source.id]:
            path = f"{source.folder}/{name}"
            if name == raw.META and ours.meta and not _adds_to(ours.meta, source.meta):
                continue
            digest = sha256(self._secondary.file(path))
            if digest not in present:
                self.result.added_files.append(self.copy_file(path, f"{ours.folder}/{name}"))
            elif hash_on_disk(folder / name) != digest:
                self.paths[path] = f"{ours.folder}/{present[digest]}"

    def _copy_loose(self, path: str) -> None:
        key = sha256(self._secondary.file(path)), PurePosixPath(path).suffix
        same_place = hash_on_disk(self._changes.root / path) == key[0]
        if twin := path if same_place else self._loose.get(key):
            self._note(path, twin, copied=False)
        else:
            new = self.copy_file(path, path)
            self._note(path, new, copied=new in self._changes.planned)


def original_hash(source: RawSource) -> str:
    """Known from `meta.yaml` also where the original is absent; empty if it is not known."""
    return as_text(source.meta.get("sha256")) or source.original_sha256 or ""


def _adds_to(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    return any(ours.get(key) != value for key, value in theirs.items() if key not in _INCIDENTAL)


def _numbered(name: str) -> Iterator[str]:
    return (f"{name}-{number}" if number > 1 else name for number in count(1))
