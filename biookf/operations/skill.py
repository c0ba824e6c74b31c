"""Check and read a brain-skill-bundle, and make a plain skill of it.

Each function takes the file, or the folder that holds its SKILL.md. `tenant`, `audience` and
`as_of` describe the reader, and one that is left out is not checked.
"""

import os
from datetime import date
from pathlib import Path

from biookf.memory import skill as skills
from biookf.memory.documents import Checked, Notes, parse_strictly, read_text
from biookf.memory.skill import Audience, NotApplicable, Skill
from biookf.model.errors import Conflict, InvalidInput, NotFound
from biookf.model.yaml_in import YamlError
from biookf.store.files import write_atomically

Place = str | os.PathLike[str]


def validate_skill(
    path: Place,
    tenant: str | None = None,
    audience: Audience | None = None,
    as_of: date | None = None,
) -> Checked:
    skill, notes = _read(path)
    for key, why in skill.scope.objections(tenant, audience, as_of).items() if skill else ():
        notes.error(f"wrong_{key}", [skills.KEY, key], why, "The skill does not apply.")
    return Checked(1, notes.findings)


def load_skill(
    path: Place,
    tenant: str | None = None,
    audience: Audience | None = None,
    as_of: date | None = None,
) -> tuple[Skill, str]:
    """The typed frontmatter, and the body. Raises `NotApplicable` for the wrong reader."""
    skill, notes = _read(path)
    if skill is None or notes.document is None:
        raise InvalidInput("\n".join(map(str, notes.findings)))
    if objections := skill.scope.objections(tenant, audience, as_of):
        raise NotApplicable(f"{path} does not apply: {'; '.join(objections.values())}.")
    return skill, notes.document.body


def write_plain(skill: Skill, body: str, folder: Place) -> Path:
    """Write NAME/SKILL.md in `folder`, or SKILL.md if the folder has the skill's name already."""
    folder = Path(folder).parent if Path(folder).name == "SKILL.md" else Path(folder)
    file = (folder if folder.resolve().name == skill.name else folder / skill.name) / "SKILL.md"
    if file.exists() and (there := _read(file)[1].document) and skills.KEY in there.data:
        raise Conflict(f"{file} is a bundle, and would lose its provenance. Choose another --out.")
    write_atomically(file, skill.plain(body))
    return file


def _read(path: Place) -> tuple[Skill | None, Notes]:
    file = Path(path) / "SKILL.md" if Path(path).is_dir() else Path(path)
    if not file.exists():
        raise NotFound(f"{file} does not exist. Give the skill's file.")
    notes = Notes(str(file))
    try:
        notes.document = parse_strictly(read_text(file))
    except YamlError as error:
        notes.error("invalid_frontmatter", error.line, str(error), "Mend the file there.")
        return None, notes
    return skills.read(notes.document, notes), notes
