"""What the three formats share: a file with frontmatter, its dates, and a list of findings."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from biookf.model import frontmatter
from biookf.model.findings import Finding, Severity
from biookf.model.frontmatter import Address, Document
from biookf.model.yaml_in import YamlError


@dataclass
class Checked:
    """The findings on some files. When `strict`, a warning fails the check too."""

    files: int
    findings: list[Finding]
    strict: bool = False

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)

    @property
    def ok(self) -> bool:
        return not (self.findings if self.strict else self.count(Severity.ERROR))

    def as_json(self) -> dict[str, Any]:
        totals = {"errors": self.count(Severity.ERROR), "warnings": self.count(Severity.WARN)}
        findings = [finding.as_json() for finding in self.findings]
        return {"ok": self.ok, "files": self.files, **totals, "findings": findings}


@dataclass
class Notes:
    """Collects the findings on one file. `at` is a line, or the address of a frontmatter value."""

    path: str
    document: Document | None = None
    findings: list[Finding] = field(default_factory=list)

    def error(self, rule: str, at: Address | int, message: str, hint: str) -> None:
        self._add(Severity.ERROR, rule, at, message, hint)

    def warn(self, rule: str, at: Address | int, message: str, hint: str) -> None:
        self._add(Severity.WARN, rule, at, message, hint)

    def _add(self, level: Severity, rule: str, at: Address | int, message: str, hint: str) -> None:
        line = at if isinstance(at, int) else self.document.line_of(at) if self.document else None
        self.findings.append(Finding(level, rule, self.path, message, self.path, line, hint))


def read_text(file: Path) -> str:
    """Raises `YamlError` for whatever keeps a file from being read, as parsing it would."""
    if not file.is_file():
        raise YamlError("it is no regular file, or is a link to nothing")
    try:
        with file.open("rb") as stream:
            return frontmatter.decode(stream.read(frontmatter.MAX_DOCUMENT_BYTES + 1))
    except OSError as error:
        raise YamlError(error.strerror or "it cannot be read") from None


def parse_strictly(text: str) -> Document:
    """Other programs read these files too, and they refuse a plain value that holds `: `."""
    document = frontmatter.parse(text)
    pairs = zip(document.yaml.split("\n"), document.valid_yaml.split("\n"), strict=True)
    for line, (written, valid) in enumerate(pairs, document.first_line):
        if written != valid:
            raise YamlError("a value that holds `: ` needs quotes around it", line)
    return document


def moment(value: Any) -> datetime | None:
    """An ISO 8601 date or date-time as an instant, in UTC unless it has an offset."""
    try:
        found = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    return found if found.tzinfo else found.replace(tzinfo=UTC)


def day(value: Any) -> date | None:
    """A date that is spelled `YYYY-MM-DD`."""
    found = moment(value)
    return found.date() if found and found.date().isoformat() == value else None
