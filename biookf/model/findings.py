"""What a check has to say about one place in a bundle."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any


class Severity(StrEnum):
    ERROR = "error"
    WARN = "warn"
    INFO = "info"


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem, where it stands, and in `hint` what to do about it."""

    severity: Severity
    rule: str
    subject: str
    message: str
    path: str | None = None
    line: int | None = None
    hint: str = ""

    @property
    def place(self) -> str:
        """`path:line`, as a compiler writes it."""
        return ":".join(str(part) for part in (self.path, self.line) if part) or "."

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.place}: {self.rule}: {self.message.rstrip('.')}. {self.hint}".strip()
