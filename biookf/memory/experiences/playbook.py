"""One experience: its file, and what makes that file valid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from biookf.memory.documents import Notes, day
from biookf.model import frontmatter
from biookf.model.frontmatter import Document
from biookf.model.records import as_text

ID = re.compile(r"EXP-(\d{8})-(\d{1,9})")
DOMAIN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
COMPLEXITIES = ("low", "medium", "high")
MAX_DESCRIPTION = 1024
KEYS = ("id", "title", "description", "domain", "keywords", "complexity", "created_at")
HEADINGS = (
    "## 1. Objective",
    "## 2. The Trap",
    "## 3. Abstracted Insight",
    "## 4. Validated Path",
    "## 5. Verification Checklist",
)
PRINCIPLE = "> **Core Principle:**"
_DEFAULT_CHECK = "The objective is met, and the trap was avoided."


@dataclass
class Lesson:
    """What an agent has to say; the library adds the id and the date."""

    domain: str
    title: str
    description: str
    keywords: Sequence[str]
    complexity: str
    objective: str
    trap: str
    insight: str
    validated_path: str
    checklist: Sequence[str]

    def render(self, identifier: str, today: str) -> str:
        keywords = [one_line(word) for word in self.keywords if word.strip()]
        values = (identifier, one_line(self.title), one_line(self.description), self.domain)
        data = dict(zip(KEYS, (*values, keywords, self.complexity, today), strict=True))
        insight = self.insight.strip().removeprefix(PRINCIPLE).strip().replace("\n", "\n> ")
        checks = [one_line(item) for item in self.checklist if item.strip()] or [_DEFAULT_CHECK]
        checklist = "\n".join(f"- [ ] {item.removeprefix('- [ ] ')}" for item in checks)
        texts = (self.objective, self.trap, f"{PRINCIPLE} {insight}", self.validated_path)
        sections = zip(HEADINGS, (*texts, checklist), strict=True)
        return frontmatter.compose(data, "".join(f"\n{h}\n{t.strip()}\n" for h, t in sections))


def one_line(text: str) -> str:
    return " ".join(text.split())


def check(document: Document, notes: Notes) -> None:
    _check_keys(document, notes)
    _check_sections(document, notes)


def _check_keys(document: Document, notes: Notes) -> None:
    data, place = document.data, PurePosixPath(notes.path)
    text = {key: as_text(data.get(key)) for key in KEYS}
    demands = {
        "id": (ID.fullmatch(text["id"]), "look like EXP-20260131-0001"),
        "description": (
            len(text["description"]) <= MAX_DESCRIPTION,
            f"have at most {MAX_DESCRIPTION} characters",
        ),
        "domain": (DOMAIN.fullmatch(text["domain"]), "be lower-case words joined by hyphens"),
        "keywords": (isinstance(data.get("keywords"), list), "be a list"),
        "complexity": (text["complexity"] in COMPLEXITIES, "be low, medium or high"),
        "created_at": (day(text["created_at"]), "be a date, spelled YYYY-MM-DD"),
    }
    for key in KEYS:
        valid, demand = demands.get(key, (True, ""))
        if not text[key]:
            notes.error("missing_key", [key], f"it has no `{key}`", "Give it one.")
        elif not valid:
            notes.error(f"invalid_{key}", [key], f"its `{key}` must {demand}", "Correct it.")
    for key, name in ("id", place.stem), ("domain", place.parent.name):
        if text[key] and text[key] != name:
            message = f"its {key} is `{text[key]}`, but its path says `{name}`"
            notes.warn("path_mismatch", [key], message, "Make the two agree.")


def _check_sections(document: Document, notes: Notes) -> None:
    lines = [line.rstrip() for line in document.body.split("\n")]
    starts = [lines.index(heading) for heading in HEADINGS if heading in lines]
    for heading in HEADINGS:
        if heading not in lines:
            message = f"it has no heading `{heading}`"
            notes.error("missing_heading", document.body_line, message, "Add that section.")
    if starts != sorted(starts):
        hint = "Put them in the order of their numbers."
        notes.error("heading_order", document.body_line, "its sections are out of order", hint)
        return
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        heading, line = lines[start], document.body_line + start
        text = "\n".join(lines[start + 1 : end]).strip()
        if heading == HEADINGS[2] and not text.startswith(PRINCIPLE):
            hint = f"Start it with `{PRINCIPLE}`."
            notes.error("missing_principle", line, "its insight states no principle", hint)
        elif not text.removeprefix(PRINCIPLE):
            notes.error("empty_section", line, f"`{heading}` is empty", "Write that section.")
        elif heading == HEADINGS[4] and not re.search(r"^ *[-*] \[[ xX]\] ", text, re.MULTILINE):
            notes.warn("no_checklist", line, "its checklist has no items", "Start each `- [ ] `.")
