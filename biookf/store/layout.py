"""Where things lie in a bundle, and one fast walk over them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from biookf.model.errors import BokfError, InvalidInput

INDEX, LOG, SCHEMA = "index.md", "log.md", "SCHEMA.md"
PRIVATE = ".bokf"
RESERVED = frozenset((INDEX, LOG, SCHEMA, "README.md", "AGENTS.md", "CLAUDE.md"))
_NOT_CONCEPTS = frozenset(("raw", "citations", "experiences"))


def is_bundle(folder: Path) -> bool:
    return (folder / "knowledge").is_dir() or (folder / INDEX).is_file()


def is_writable(root: Path) -> bool:
    """Whether we may write here. A folder without write bits is respected even by root."""
    folders = [folder for folder in (root, root / PRIVATE) if folder.exists()]
    return all(os.access(folder, os.W_OK) and folder.stat().st_mode & 0o222 for folder in folders)


def require_writable(root: Path) -> None:
    if not is_writable(root):
        raise BokfError(f"{root} is read-only. Make it writable, or work on a copy.")


def private_folder(root: Path) -> Path:
    """`.bokf/`, which holds the lock, journal and cache, and hides itself from git."""
    folder = root / PRIVATE
    ignore = folder / ".gitignore"
    if not ignore.exists() or not ignore.stat().st_size:
        folder.mkdir(exist_ok=True)
        ignore.write_text("*\n", "utf-8")
    return folder


def concept_folder(root: Path) -> str:
    """`knowledge/`, or in a flat bundle the empty prefix."""
    return "knowledge/" if (root / "knowledge").is_dir() else ""


def is_concept(path: str, folder: str) -> bool:
    *parents, name = path.split("/")
    return path.startswith(folder) and _is_concept_name(name) and all(map(_may_hold, parents))


def is_tracked_raw(path: str) -> bool:
    """Whether the cache follows this file: a loose source, or one at the top of its folder."""
    return path.startswith("raw/") and path.count("/") <= 2 and "/." not in path


def inside(root: Path, path: str) -> Path:
    """The place of a bundle-relative path, refusing one that leads elsewhere by `..` or a link."""
    parts = re.split(r"[\\/]", path)
    target = root / path
    hidden = {part.lower().rstrip(". ") for part in parts} & {".git", PRIVATE}
    if hidden or "\0" in path or ".." in parts or not target.resolve().is_relative_to(root):
        raise InvalidInput(f"`{path}` leads outside the bundle {root}. Use a path within it.")
    return target


def stamp(status: os.stat_result) -> int:
    """Changes whenever a file does, even if its modification time is set back."""
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns)) or 1


def scan(root: Path) -> dict[str, int]:
    """The stamp of every concept and tracked raw file."""
    stamps: dict[str, int] = {}
    waiting = ["raw/", concept_folder(root)]
    while waiting:
        folder = waiting.pop()
        raw = folder.startswith("raw/")
        with suppress(FileNotFoundError, NotADirectoryError), _listing(root / folder) as entries:
            for entry in entries:
                name = entry.name
                if entry.is_dir(follow_symlinks=False):
                    if (folder == "raw/" and name[0] != ".") if raw else _may_hold(name):
                        waiting.append(f"{folder}{name}/")
                elif name[0] != "." and (raw or _is_concept_name(name) or _hides_pages(entry)):
                    try:
                        stamps[folder + name] = stamp(entry.stat())
                    except OSError:
                        stamps[folder + name] = 1  # a broken link, which reading will report
    return stamps


@contextmanager
def _listing(folder: Path) -> Iterator[Iterator[os.DirEntry[str]]]:
    """By descriptor where possible, so that the kernel need not walk the path for each file."""
    descriptor = os.open(folder, os.O_RDONLY) if os.scandir in os.supports_fd else None
    try:
        with os.scandir(str(folder) if descriptor is None else descriptor) as entries:
            yield entries
    finally:
        if descriptor is not None:
            os.close(descriptor)


def _hides_pages(entry: os.DirEntry[str]) -> bool:
    """A link to a folder is not followed. Listing it as a file has it reported as unreadable."""
    return entry.is_dir() and _may_hold(entry.name)


def _is_concept_name(name: str) -> bool:
    return name.endswith(".md") and name not in RESERVED and name[0] != "."


def _may_hold(folder: str) -> bool:
    return folder not in _NOT_CONCEPTS and not folder.startswith(".")
