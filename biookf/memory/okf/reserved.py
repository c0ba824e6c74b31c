"""The shapes of `index.md` and `log.md`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from biookf.memory.documents import Notes, day, parse_strictly, read_text
from biookf.memory.okf.tree import has_frontmatter
from biookf.model.findings import Finding
from biookf.model.yaml_in import YamlError
from biookf.store.layout import INDEX

Lines = list[tuple[int, str]]

_HEADING = re.compile(r"(#{1,6}) +\S")
_BULLET = re.compile(r"[*+-] +\S")
_ENTRY = re.compile(r"[*+-] +\[(?>.+?\]\()(?>.+?\)(?= +[-–—](?: |$)|$))")


def check_index(root: Path, path: str) -> list[Finding]:
    notes = Notes(path)
    lines = _lines(root, notes, "invalid_index")
    if notes.document and (path != INDEX or set(notes.document.data) - {"okf_version"}):
        message = "only the root's index may have frontmatter, and only `okf_version`"
        notes.error("invalid_index_frontmatter", 1, message, "Remove the rest.")
    for line, message in _index_faults(lines) if lines is not None else ():
        notes.error("invalid_index_structure", line, message, "`okf index` writes it anew.")
    return notes.findings


def check_log(root: Path, path: str) -> list[Finding]:
    """Any title and any frontmatter pass, as they do in the bundles of the format's authors."""
    notes = Notes(path)
    if (lines := _lines(root, notes, "invalid_log")) is None:
        return notes.findings
    hint = "A log has a title, then `## YYYY-MM-DD` headings, each with bullets."
    for line, message in _log_faults(lines):
        notes.error("invalid_log_structure", line, message, hint)
    dates = [(line, text[3:].strip()) for line, text in lines if text.startswith("## ")]
    for line, date in dates:
        if not day(date):
            notes.error("invalid_log_date", line, f"`{date}` is no date", "Write YYYY-MM-DD.")
    for (_, earlier), (line, date) in pairwise(entry for entry in dates if day(entry[1])):
        if date > earlier:
            message = f"{date} stands below {earlier}"
            notes.error("invalid_log_order", line, message, "Put the newest first.")
    return notes.findings


def _lines(root: Path, notes: Notes, rule: str) -> Lines | None:
    """The lines that are not blank, and do not carry on a bullet above them."""
    try:
        text, first = read_text(root / notes.path), 1
        if has_frontmatter(text):
            notes.document = parse_strictly(text)
            text, first = notes.document.body, notes.document.body_line
    except YamlError as error:
        notes.error(rule, error.line, str(error), "Mend the file there.")
        return None
    kept: Lines = []
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), first):
        if line.strip() and not (line[0] in " \t" and kept and _BULLET.match(kept[-1][1])):
            kept.append((number, line.rstrip()))
    return kept


def _index_faults(lines: Lines) -> Iterator[tuple[int, str]]:
    if not lines or not _HEADING.match(lines[0][1]):
        yield lines[0][0] if lines else 1, "it does not start with a heading"
    for (number, line), (_, following) in pairwise([*lines, (0, "# end")]):
        heading, next_heading = _HEADING.match(line), _HEADING.match(following)
        if heading and next_heading and len(next_heading[1]) <= len(heading[1]):
            yield number, "a section is empty"
        elif not heading and not _ENTRY.match(line):
            yield number, "a line is neither a heading nor `* [Title](target) - description`"


def _log_faults(lines: Lines) -> Iterator[tuple[int, str]]:
    if lines and lines[0][1].startswith("# "):
        lines = lines[1:]
    else:
        yield 1, "it does not start with a title"
    if not lines or not lines[0][1].startswith("## "):
        yield lines[0][0] if lines else 1, "no date follows the title"
    for (number, line), (_, following) in pairwise([*lines, (0, "")]):
        if line.startswith("## ") and not _BULLET.match(following):
            yield number, "a date has no bullets"
        elif not line.startswith("## ") and not _BULLET.match(line):
            yield number, "a line is neither a date nor a bullet"
