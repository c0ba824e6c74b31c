"""Keep and find what an agent learned, in the Open Reasoning Format.

`root` is the folder that holds `experiences/`: a bundle, or any project. Git is left alone.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biookf.memory.documents import Checked, Notes, read_text
from biookf.memory.experiences import library, playbook
from biookf.memory.experiences.library import Library
from biookf.model import frontmatter
from biookf.model.errors import Conflict, InvalidInput, NotFound
from biookf.model.records import as_text, as_texts
from biookf.store import layout, log
from biookf.store.files import write_atomically
from biookf.store.lock import locked

Root = str | os.PathLike[str]


@dataclass
class Created:
    id: str
    file_path: str

    def as_json(self) -> dict[str, str]:
        return vars(self)


def list_categories(root: Root) -> list[dict[str, Any]]:
    """The `id`, `name` and `description` of each category."""
    return library.categories(_library(root).index())


def get_frontmatter(root: Root, category: str) -> list[dict[str, Any]]:
    """The `id`, `title`, `description`, `keywords` and `file_path` of a category's experiences."""
    shelf = _library(root)
    if not (paths := shelf.paths(category)):
        known = [as_text(entry["id"]) for entry in list_categories(root)]
        if category not in known:
            raise NotFound(f"There is no category `{category}`. There are: {', '.join(known)}.")
    found = {path: shelf.read(path).data for path in paths}
    return [
        {key: as_text(data.get(key)) for key in ("id", "title", "description")}
        | {"keywords": as_texts(data.get("keywords")), "file_path": path}
        for path, data in found.items()
    ]


def read_experience(root: Root, id: str) -> str:
    """The whole file, from whichever category has it."""
    shelf = _library(root)
    paths = [path for path in shelf.paths() if Path(path).stem == id.strip()]
    if not paths:
        raise NotFound(f"No experience has the id `{id}`. `get-frontmatter` lists the ids.")
    if len(paths) > 1:
        raise Conflict(f"{' and '.join(paths)} have the same id. Give one of them another.")
    return read_text(shelf.root / paths[0])


def create_experience(
    root: Root,
    *,
    domain: str,
    title: str,
    description: str,
    keywords: str | Sequence[str],
    objective: str,
    trap: str,
    insight: str,
    validated_path: str,
    complexity: str = "medium",
    checklist: Sequence[str] = (),
    domain_title: str | None = None,
    domain_description: str | None = None,
) -> Created:
    """Record an experience and index it. `keywords` is a list, or text with commas.

    `domain_title` and `domain_description` describe a category that is new.
    """
    shelf, today = _library(root), log.today()
    words = keywords.split(",") if isinstance(keywords, str) else keywords
    story = (objective, trap, insight, validated_path)
    lesson = playbook.Lesson(domain, title, description, words, complexity, *story, checklist)
    _require_valid(lesson, today)
    name = playbook.one_line(domain_title or domain.replace("-", " ").title())
    about = playbook.one_line(domain_description or f"What was learned about {name}.")
    with locked(layout.private_folder(shelf.root) / "experiences.lock"):
        index = shelf.index(or_empty=True)
        identifier = shelf.next_id(index, today)
        file = f"{domain}/{identifier}.md"
        entry = f"* [{identifier}]({file}): {playbook.one_line(title)}"
        category = {"id": domain, "name": name, "description": about}
        listing = library.with_entry(index, category, entry, today)
        write_atomically(shelf.root / library.FOLDER / file, lesson.render(identifier, today))
        write_atomically(shelf.root / library.INDEX, listing)
    return Created(identifier, f"{library.FOLDER}/{file}")


def validate_experiences(root: Root) -> Checked:
    """Check the index and every experience."""
    return _library(root).check()


def _library(root: Root) -> Library:
    if not Path(root).is_dir():
        raise NotFound(f"{root} is not a folder. Give the one that holds `experiences/`.")
    return Library(Path(root).resolve())


def _require_valid(lesson: playbook.Lesson, today: str) -> None:
    notes = Notes("")
    playbook.check(frontmatter.parse(lesson.render("EXP-00000000-0", today)), notes)
    if problems := [f.message for f in notes.findings if f.severity == "error"]:
        raise InvalidInput(f"The experience was not recorded: {'; '.join(problems)}.")
