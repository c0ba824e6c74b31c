"""The `index.md` files that a bundle's concepts call for."""

import json
import posixpath
import re
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

from biookf.memory.documents import read_text
from biookf.memory.okf.tree import Tree
from biookf.model import frontmatter, yaml_in
from biookf.model.errors import InvalidInput
from biookf.model.yaml_in import YamlError
from biookf.store.layout import INDEX, SCHEMA


class _Entry(NamedTuple):
    section: str
    title: str
    target: str
    description: str

    def __str__(self) -> str:
        title = re.sub(r"[\\\[\]]|<(?=[A-Za-z/!])", r"\\\g<0>", self.title)
        target = re.sub(r"[\s()<>#?%:\\]", lambda found: quote(found[0]), self.target)
        return f"* [{title}]({target}){f' - {self.description}' if self.description else ''}\n"


def drift(tree: Tree, version: str | None = None) -> dict[str, str | None]:
    """The text of each index that is missing or differs, and None for each that is surplus."""
    wanted = _indexes(tree)
    if INDEX in wanted and (version := version or _versions(tree).get("okf_version")):
        wanted[INDEX] = f"---\nokf_version: {json.dumps(version)}\n---\n\n{wanted[INDEX]}"
    present = {path: _text(tree, path) for path in tree.indexes}
    paths = sorted({*wanted, *present})
    return {path: wanted.get(path) for path in paths if wanted.get(path) != present.get(path)}


def require_own_indexes(tree: Tree) -> None:
    scaffolded = any(finding.path == SCHEMA for finding in tree.unloadable)
    laid_out = any((tree.root / folder).is_dir() for folder in ("knowledge", "raw"))
    if (scaffolded and laid_out) or "biookf_version" in _versions(tree):
        raise InvalidInput(
            f"{tree.root} is a BioOKF bundle, whose index has another shape. Use `bokf index`, "
            "or make an OKF bundle of it with `bokf export --format okf`."
        )


def _indexes(tree: Tree) -> dict[str, str]:
    entries: dict[str, list[_Entry]] = defaultdict(list)
    folders = set()
    for concept in tree.concepts:
        folder, name = posixpath.split(concept.path)
        entry = _Entry(concept.text("type"), concept.title, name, concept.text("description"))
        entries[folder].append(entry)
        while folder:
            folders.add(folder)
            folder = posixpath.dirname(folder)
    # A folder's description depends on its entries, so the longest paths come first.
    for folder in sorted(folders, key=len, reverse=True):
        (parent, name), own = posixpath.split(folder), entries[folder]
        summary = (len(own) == 1 and own[0].description) or f"Contains {len(own)} indexed items."
        entries[parent].append(_Entry("Subdirectories", name, f"{name}/{INDEX}", summary))
    return {posixpath.join(folder, INDEX): _render(own) for folder, own in entries.items()}


def _render(entries: list[_Entry]) -> str:
    sections: dict[str, list[str]] = defaultdict(list)
    for entry in sorted(entries, key=lambda e: (e.section.casefold(), e.title.casefold(), e)):
        sections[entry.section].append(str(entry))
    return "\n".join(f"# {title}\n\n{''.join(lines)}" for title, lines in sections.items())


def _versions(tree: Tree) -> dict[str, str]:
    """The root index's frontmatter as it was typed: `0.10` is not `0.1`."""
    with suppress(YamlError):
        root = yaml_in.tree(frontmatter.parse(_text(tree, INDEX)).valid_yaml)
        pairs = root.value if root else []
        return {key.value: value.value for key, value in pairs if isinstance(value.value, str)}
    return {}


def _text(tree: Tree, path: str) -> str:
    """Git may have changed the line ends, which is no drift."""
    try:
        return read_text(tree.root / path).replace("\r\n", "\n")
    except YamlError:
        return ""
