"""The files that every bundle starts with."""

from biookf.model import catalog, vocabulary
from biookf.store import layout, log
from biookf.store.changes import Changes

# Most papers may not be passed on, and a seal does not survive a change of line ends.
_GIT_FILES = {
    ".gitignore": (b"raw/**/original.*", b"raw/**/pages/"),
    ".gitattributes": (b"raw/** -text",),
}


def plan_scaffold(changes: Changes, name: str) -> None:
    """Add what is missing, and leave what is there."""
    root = changes.root
    pages = (path for path in layout.scan(root) if not path.startswith("raw/"))
    flat = not layout.concept_folder(root) and any(
        b"\ntype:" in (changes.read(path) or b"") for path in pages
    )
    for folder in ("raw",) if flat else ("raw", "knowledge"):
        if not (root / folder).exists():
            changes.write(f"{folder}/.gitkeep", b"")  # git keeps no empty folder
    wanted = {
        layout.INDEX: catalog.updated(catalog.opening(name), [], []),
        layout.LOG: log.header(" ".join(name.split())),
        layout.SCHEMA: (vocabulary.DATA / layout.SCHEMA).read_bytes(),
    }
    for path, content in wanted.items():
        if not changes.exists(path):
            changes.write(path, content)
    plan_git_files(changes)


def plan_git_files(changes: Changes) -> None:
    """Add our lines. One that the user has commented out counts as there, and so stays off."""
    for path, lines in _GIT_FILES.items():
        text = changes.read(path) or b""
        if absent := [line for line in lines if line not in text]:
            ending = b"\n" if text and not text.endswith(b"\n") else b""
            changes.write(path, text + ending + b"".join(line + b"\n" for line in absent))
