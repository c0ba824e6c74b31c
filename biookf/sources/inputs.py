"""Turn a request into a list: files to convert, things to fetch, and sources already there."""

import os
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from biookf.sources import citations, files
from biookf.sources.citations import Citation
from biookf.sources.files import Found
from biookf.sources.holdings import Holdings
from biookf.sources.request import Request, absent, raw_id
from biookf.sources.scratch import Scratch
from raw_converters import ConversionError, limits


@dataclass
class Reused:
    """A source that the bundle has, with the keys that the request sets in its `meta.yaml`."""

    source_id: str
    meta: dict[str, Any] = field(default_factory=dict)


#: A text is the message for an input that failed.
Input = Found | Citation | Reused | str


def list_inputs(request: Request, root: Path, held: Holdings, scratch: Scratch) -> list[Input]:
    if request.combined:
        return _combined([_given(word) for word in request.words], root, scratch)
    found: list[Input] = [*citations.read_list(Path(request.url_file))] if request.url_file else []
    for url in request.urls:
        found.append((not citations.is_link(url) and citations.parse(url)) or citations.page(url))
    if request.text is not None:
        note = scratch.keep(request.text.encode())
        found.append(Found("note.md", note, meta={"text_origin": "typed"}))
    for word in request.words:
        found += _named(word, root, held, scratch)
    return found


def _given(word: str) -> Found:
    return Found(Path(word).as_posix(), Path(word))


def _named(word: str, root: Path, held: Holdings, scratch: Scratch) -> list[Input]:
    if not os.path.exists(word):
        if citation := citations.parse(word):
            return [citation]
        if (source_id := raw_id(word)) not in held.by_id:
            raise absent(word)
        return [Reused(source_id)]
    real = Path(word).resolve()
    folder = real.parent if real.name in ("source.md", "meta.yaml") else real
    if folder.parent == root / "raw" and folder.name in held.by_id:
        return [Reused(folder.name)]
    if citations.is_export(Path(word)):
        return [*citations.read_export(Path(word))]
    return [*files.attach_images(files.expand(_given(word), scratch, root))]


def _combined(given: list[Found], root: Path, scratch: Scratch) -> list[Input]:
    errors: list[Input] = []
    members = []
    for top in given:
        for item in files.expand(top, scratch, root):
            if isinstance(item, str):
                errors.append(item)
                continue
            inside = PurePosixPath(item.label).relative_to(top.label)
            lone = len(given) == 1 and inside.parts
            place = inside if lone else top.path.resolve().name / inside
            members.append((place.as_posix(), item.path))
    first = given[0].path.resolve()
    name = first.name if first.is_dir() else first.stem
    try:
        limits.check_size(sum(path.stat().st_size for _, path in members))
    except ConversionError as error:
        return [*errors, f"{name}, combined: {error}"]
    return [*errors, files.packed(name, members, scratch)] if members else errors
