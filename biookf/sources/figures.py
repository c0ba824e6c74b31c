"""A source's figures, and the links to them in its text."""

import re
from pathlib import PurePosixPath

from biookf.model.errors import Conflict, InvalidInput, NotFound
from biookf.model.raw import RawSource
from biookf.model.records import as_text
from biookf.sources.seal import plan_meta
from biookf.store.changes import Changes, sha256
from raw_converters.figures import Gallery, link
from raw_converters.names import slug

LINK = re.compile(
    r"(?<!\\)!\[(?P<description>(?:\\.|[^\[\]\\\n]|\[[^\[\]\n]*+\])*+)\]"
    r"\((?P<file>figures/[^()\s]++)\)"
)


def files(source: RawSource) -> list[str]:
    """Its figures, as paths within its folder."""
    listed = (as_text(figure.get("file")) for figure in source.figures)
    return [file for file in listed if re.fullmatch(r"figures/[^/\\]+", file)]


def relinked(text: str, links: dict[str, tuple[str, str | None]]) -> str:
    """`text` with a new file, and unless it is None a new description, for each old file."""

    def changed(found: re.Match[str]) -> str:
        file, description = links.get(found["file"], (found["file"], None))
        return link(file, description) if description else f"![{found['description']}]({file})"

    return LINK.sub(changed, text)


def plan_name(
    changes: Changes, source: RawSource, figure: str, name: str, description: str | None
) -> tuple[str, str]:
    """Rename a figure in its folder, the text and `meta.yaml`. Returns its old and new path."""
    old = find(changes, source, figure)
    new = _free_name(changes, source, old, name)
    content = changes.read(source.text_path) or b""
    if source.sealed and sha256(content) != source.meta["text_sha256"]:
        raise Conflict(
            f"{source.text_path} was changed after it was sealed, so it is not sealed again. "
            "Take it back with `git restore`, or run `bokf reconvert`."
        )
    text = content.decode("utf-8", "surrogateescape")
    if description and not any(found["file"] == old for found in LINK.finditer(text)):
        text += f"\n{link(old, '')}\n"  # a transcription may have left the link out
    content = relinked(text, {old: (new, description)}).encode("utf-8", "surrogateescape")
    if new != old:
        changes.write(f"{source.folder}/{new}", changes.read(f"{source.folder}/{old}"))
        changes.delete(f"{source.folder}/{old}")
    changes.write(source.text_path, content)
    named = {"file": new, "provisional": False} | ({"described": True} if description else {})
    entries = [entry | named if entry.get("file") == old else entry for entry in source.figures]
    seal = {"text_sha256": sha256(content)} if source.sealed else {}
    plan_meta(changes, source, {"figures": entries, **seal})
    return old, new


def find(changes: Changes, source: RawSource, figure: str) -> str:
    wanted, listed = PurePosixPath(figure.replace("\\", "/")).name, files(source)
    found = [file for file in listed if file == f"figures/{wanted}"]
    found = found or [file for file in listed if PurePosixPath(file).stem == wanted]
    if len(found) != 1:
        choice = f"Give one of: {', '.join(listed)}." if listed else "It has none."
        raise NotFound(f"{source.folder} has no figure `{figure}`. {choice}")
    if not changes.exists(f"{source.folder}/{found[0]}"):
        raise NotFound(f"{source.folder}/{found[0]} is gone. Take it back with `git restore`.")
    return found[0]


def _free_name(changes: Changes, source: RawSource, old: str, name: str) -> str:
    suffix = PurePosixPath(old).suffix
    stem = slug(name.removesuffix(suffix))
    if not stem:
        raise InvalidInput(f"`{name}` makes no file name. Use some Latin letters or digits.")
    gallery = Gallery([])
    while True:
        file = gallery.claim(f"figures/{stem}{suffix}")
        if file == old or not changes.exists(f"{source.folder}/{file}"):
            return file
