"""The folder `experiences/`: its index, and the playbooks in it."""

import re
from pathlib import Path
from typing import Any

from biookf.memory.documents import Checked, Notes, parse_strictly, read_text
from biookf.memory.experiences import playbook
from biookf.model import frontmatter
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.frontmatter import Document
from biookf.model.records import as_list, as_text
from biookf.model.yaml_in import YamlError

FOLDER = "experiences"
INDEX = f"{FOLDER}/INDEX.md"
_VERSIONS = ("0.1", "0.2")
_EMPTY_INDEX = frontmatter.compose(
    {"spec_version": "0.1", "last_updated": "", "categories": []}, "\n# Experiences Index\n"
)


class Library:
    """Paths are relative to `root`, the folder that holds `experiences/`."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def paths(self, domain: str | None = None) -> list[str]:
        files = sorted((self.root / FOLDER).glob("*/EXP-*.md"))
        return [
            f"{FOLDER}/{f.parent.name}/{f.name}" for f in files if domain in (None, f.parent.name)
        ]

    def read(self, path: str) -> Document:
        try:
            return frontmatter.parse(read_text(self.root / path))
        except YamlError as error:
            raise InvalidInput(f"{self.root / path}:{error.line}: {error}. Mend it.") from None

    def index(self, or_empty: bool = False) -> Document:
        if not (self.root / INDEX).exists():
            if or_empty:
                return frontmatter.parse(_EMPTY_INDEX)
            raise NotFound(f"{self.root / INDEX} does not exist. The first experience makes it.")
        index = self.read(INDEX)
        if problem := _index_problem(index):
            raise InvalidInput(f"{self.root / INDEX}: {problem}. Mend it.")
        return index

    def next_id(self, index: Document, today: str) -> str:
        """The index counts too, so that the id of a deleted experience is not given out again."""
        stamp, used = (
            today.replace("-", ""),
            playbook.ID.findall(" ".join(self.paths()) + index.body),
        )
        last = max((int(number) for date, number in used if date == stamp), default=0)
        return f"EXP-{stamp}-{last + 1:04}"

    def check(self) -> Checked:
        notes, paths = Notes(INDEX), self.paths()
        index = self._checked_index(notes)
        listed = set(re.findall(r"EXP-[\d-]*\d", index.body)) if index else None
        registered = {as_text(c["id"]) for c in categories(index)} if index else None
        findings, owners = notes.findings, dict[str, str]()
        for path in paths:
            notes = Notes(path)
            if document := self._parsed(notes):
                playbook.check(document, notes)
                name, domain = as_text(document.data.get("id")), path.split("/")[1]
                if name and owners.setdefault(name, path) != path:
                    message = f"{owners[name]} has the id {name} too"
                    notes.error("duplicate_id", ["id"], message, "Give one of them another.")
                if name and listed is not None and name not in listed:
                    notes.error("not_indexed", ["id"], f"{INDEX} lacks {name}", "Add its entry.")
                if registered is not None and domain not in registered:
                    message = f"`{domain}` is not among the categories of {INDEX}"
                    notes.warn("unknown_category", ["domain"], message, "Add it there.")
            findings += notes.findings
        return Checked(len(paths), findings)

    def _parsed(self, notes: Notes) -> Document | None:
        try:
            notes.document = parse_strictly(read_text(self.root / notes.path))
        except YamlError as error:
            notes.error("invalid_frontmatter", error.line, str(error), "Mend the file there.")
        return notes.document

    def _checked_index(self, notes: Notes) -> Document | None:
        if not (self.root / INDEX).exists():
            notes.error("missing_index", 1, "it does not exist", "The first experience makes it.")
            return None
        if not (index := self._parsed(notes)):
            return None
        if problem := _index_problem(index):
            notes.error("invalid_index", ["categories"], problem, "Mend it.")
            return None
        if as_text(index.data.get("spec_version")) not in _VERSIONS:
            message = f"its spec_version is not {' or '.join(_VERSIONS)}"
            notes.warn("unknown_version", ["spec_version"], message, "It is read as 0.1.")
        present = set(self.paths())
        for line, text in enumerate(index.body.split("\n"), index.body_line):
            entry = re.match(r"[*-] \[EXP-[\d-]+\]\((?:\./)?([^)]+)\)", text)
            if entry and f"{FOLDER}/{entry[1]}" not in present:
                hint = "Restore the file, or remove the entry."
                notes.warn("missing_file", line, f"{entry[1]} does not exist", hint)
        return index


def categories(index: Document) -> list[dict[str, Any]]:
    return as_list(index.data.get("categories"))


def with_entry(index: Document, category: dict[str, str], entry: str, today: str) -> str:
    """The index's text with one more entry, and with its category if that is new."""
    known = categories(index)
    ours = next((c for c in known if as_text(c["id"]) == category["id"]), category)
    data = index.data | {"last_updated": today}
    data["categories"] = [*known, category] if ours is category else known
    lines = index.body.replace("\r\n", "\n").rstrip("\n").split("\n")
    own_heading = re.compile(rf"## Category: .*\(`?{re.escape(category['id'])}`?\)\s*")
    at = next((n for n, line in enumerate(lines) if own_heading.fullmatch(line)), None)
    if at is None:
        name = playbook.one_line(as_text(ours.get("name"))) or category["name"]
        lines += ["", f"## Category: {name} (`{category['id']}`)", entry]
    else:
        end = next((n for n in range(at + 1, len(lines)) if lines[n].startswith("#")), len(lines))
        lines.insert(max(n for n in range(at, end) if lines[n].strip()) + 1, entry)
    return index.render(data, index.newline.join(lines) + index.newline)


def _index_problem(index: Document) -> str | None:
    listed = index.data.get("categories", "") or []
    valid = isinstance(listed, list) and all(isinstance(c, dict) and c.get("id") for c in listed)
    if valid and "categories" in index.data:
        return None
    return "`categories` must be a list whose entries each have an `id`"
