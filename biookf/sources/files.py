"""The documents that files, folders and zips hold."""

import os
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from biookf.sources.scratch import Scratch
from biookf.store import layout
from raw_converters import ConversionError, archives, limits
from raw_converters.combine import is_image
from raw_converters.detection import extension, is_document


@dataclass
class Found:
    """A file to convert. Messages call it `label`: its path, or its place in a zip."""

    label: str
    path: Path
    images: list["Found"] = field(default_factory=list)
    #: More keys for `meta.yaml`.
    meta: dict[str, Any] = field(default_factory=dict)
    combined: bool = False
    #: The link or id that it was downloaded by.
    fetched_as: str = ""

    @property
    def origin(self) -> str:
        return f"{self.fetched_as} ({self.label})" if self.fetched_as else self.label

    @property
    def name(self) -> str:
        """Bytes of a file name that are not UTF-8 could not be written to `meta.yaml`."""
        return PurePosixPath(self.label).name.encode("utf-8", "replace").decode()


def expand(given: Found, scratch: Scratch, bundle: Path) -> list[Found | str]:
    """Each file that `given` is or holds, and a message for each that cannot be read."""
    files = _walk(given, bundle) if given.path.is_dir() else [given]
    found = [item for file in files for item in _opened(file, scratch)]
    return found or [f"{given.label}: it holds no file to convert. Check that it is the right one."]


def attach_images(items: list[Found | str]) -> list[Found | str]:
    """Give each image to the largest document in its folder, or else in the nearest one above."""
    documents = [i for i in items if isinstance(i, Found) and is_document(i.name)]
    documents.sort(key=lambda document: document.path.stat().st_size)
    beside = {PurePosixPath(d.label).parent: d for d in documents}
    below = {folder: d for d in documents for folder in PurePosixPath(d.label).parents}
    kept: list[Found | str] = []
    for item in items:
        if documents and isinstance(item, Found) and is_image(item.name):
            folders = PurePosixPath(item.label).parents
            next(beside.get(f, below[f]) for f in folders if f in below).images.append(item)
        else:
            kept.append(item)
    return kept


def packed(name: str, members: Iterable[tuple[str, Path]], scratch: Scratch) -> Found:
    """One zip to be the original of a combined source; the same files give the same bytes."""
    file, taken = scratch.new_file(), set()
    with zipfile.ZipFile(file, "w") as archive:
        for wanted, path in members:
            place = PurePosixPath(wanted.encode("utf-8", "replace").decode())
            stems = (f"{place.stem}-{n}" if n > 1 else place.stem for n in count(1))
            unique = next(p for p in map(place.with_stem, stems) if p not in taken)
            taken.add(unique)
            # A hidden file is here only if it was asked for, and must not pass for litter.
            entry = zipfile.ZipInfo(str(unique).lstrip(".~"))
            entry.create_system = 3
            archive.writestr(entry, path.read_bytes())
    return Found(f"{name.lstrip('.') or 'combined'}.zip", file, combined=True)


def _walk(folder: Found, bundle: Path) -> Iterator[Found | str]:
    refused: list[OSError] = []
    seen = {bundle}
    for place, folders, names in os.walk(folder.path, onerror=refused.append, followlinks=True):
        here = Path(place)
        real, inside = here.resolve(), here.relative_to(folder.path)
        # A link may lead back, and the bundle may lie in the folder that is converted into it.
        if real in seen and (inside.parts or real != bundle):
            folders.clear()
            continue
        seen.add(real)
        ours = {"raw", "knowledge", *layout.RESERVED} if real == bundle else set()
        folders[:] = sorted(n for n in folders if not archives.is_litter(n) and n not in ours)
        for name in sorted(n for n in names if not archives.is_litter(n) and n not in ours):
            yield Found(PurePosixPath(folder.label, *inside.parts, name).as_posix(), here / name)
    yield from (_unreadable(str(error.filename), error) for error in refused)


def _opened(file: Found | str, scratch: Scratch) -> Iterator[Found | str]:
    if isinstance(file, str):
        yield file
        return
    try:
        size = file.path.stat().st_size
        if not file.path.is_file():
            raise ConversionError("it is a pipe or a device. Save its contents as a file.")
        limits.check_size(size)
        file.path.open("rb").close()
        if extension(file.name) != "zip":
            yield file
            return
        for member, content in archives.members(file.path.read_bytes(), file.label):
            found = Found(f"{file.label}/{member}", scratch.keep(content))
            found.meta = file.meta | {"member": f"{file.name}/{member}"}
            found.fetched_as = file.fetched_as
            yield found
    except OSError as error:
        yield _unreadable(file.label, error)
    except ConversionError as error:
        yield f"{file.label}: {str(error).removeprefix(f'{file.label}: ')}"


def _unreadable(label: str, error: OSError) -> str:
    return f"{label}: {error.strerror}. Check the path and its permissions."
