"""What a step says of itself, in `log.md` and in its commit."""

import re
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    INGEST = "ingest"
    CONVERT = "convert"
    LINK = "link"
    MERGE = "merge"
    LINT = "lint"
    INDEX = "index"
    RESTORE = "restore"
    MANUAL = "manual"

    @classmethod
    def _missing_(cls, value: object) -> "Kind":
        return next((kind for kind in cls if kind == str(value).strip().lower()), cls.MANUAL)


class Entry(NamedTuple):
    kind: Kind
    summary: str
    delta: str | None = None

    @property
    def message(self) -> str:
        """The commit message."""
        subject = f"[{self.kind}] {' '.join(self.summary.split())}"
        return (f"{subject}\n\ndelta: {self.delta}" if self.delta else subject).replace("\0", "")

    @property
    def text(self) -> str:
        """The paragraphs for `log.md`."""
        return f"{self.kind} | {' '.join(self.summary.split())}\n\n{self.delta or ''}".strip()

    @classmethod
    def from_message(cls, message: str) -> "Entry":
        subject, _, body = message.strip().partition("\n")
        tagged = re.fullmatch(r"\[(\w+)\] ?(.*)", subject)
        delta = re.search(r"^delta: (.*)", body, re.MULTILINE | re.DOTALL)
        kind, summary = (Kind(tagged[1]), tagged[2]) if tagged else (Kind.MANUAL, subject)
        return cls(kind, summary, delta[1] if delta else None)


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def header(name: str) -> bytes:
    return f"# Change log: {name}\n".encode(errors="replace")


def with_entry(log: bytes | None, name: str, text: str, date: str | None = None) -> bytes:
    """The log with a new entry on top. It is handled as bytes, so a damaged one loses nothing."""
    log = log or b""
    title = re.match(rb"(?:\xef\xbb\xbf)?\s*# [^\n]*(\n|\Z)", log)
    head, rest = (title[0], log[title.end() :]) if title else (header(name), log)
    newline = b"\r\n" if head.endswith(b"\r\n") else b"\n"
    text = re.sub(r"^(?= {0,3}#)", r"\\", text.strip(), flags=re.MULTILINE)  # no forged headings
    entry = f"\n## {date or today()}\n\n{text}\n".encode(errors="replace").replace(b"\n", newline)
    gap = newline if rest.strip() and not rest.startswith(newline) else b""
    return head + (b"" if head.endswith(b"\n") else newline) + entry + gap + rest
