"""A Markdown document with YAML frontmatter: read it, find lines in it, write it back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from biookf.model import yaml_in, yaml_out
from biookf.model.yaml_in import YamlError

#: The keys and list positions that lead to a value: `("edges", 3, "p_value")`.
Address = Sequence[str | int]

MAX_DOCUMENT_BYTES = 64 * 2**20

_OPENING = re.compile(r"\ufeff?(?:[ \t]*\r?\n)*---[ \t]*\r?\n")
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)")


@dataclass
class Document:
    """The four parts add up to the file's text."""

    opening: str
    yaml: str
    closing: str
    body: str
    data: dict[str, Any]
    #: `yaml`, with quotes around the plain values that hold `: `.
    valid_yaml: str

    @property
    def newline(self) -> str:
        return "\r\n" if self.opening.endswith("\r\n") else "\n"

    @property
    def first_line(self) -> int:
        """The line on which the YAML starts."""
        return self.opening.count("\n") + 1

    @property
    def body_line(self) -> int:
        return self.first_line + self.yaml.count("\n") + 1

    def line_of(self, address: Address) -> int:
        """The line of a value as it was read, or of the nearest value around it that exists."""
        return self.first_line + _line(self._tree, address)

    @cached_property
    def _tree(self) -> Any:
        try:
            return yaml_in.tree(self.valid_yaml)
        except YamlError:
            return None

    def render(self, data: dict[str, Any], body: str) -> str:
        """The text with this frontmatter and body, and otherwise the bytes that were read."""
        from biookf.model.yaml_edit import rewrite

        closing = self.closing
        if body and not closing.endswith("\n"):
            closing += self.newline
        return self.opening + rewrite(self.yaml, data, self.newline) + closing + body


def parse(text: str) -> Document:
    """Read a document. Raises `YamlError`, whose line counts from the start of the file."""
    opening = _OPENING.match(text)
    if not opening and re.match(r"\ufeff?---\r(?!\n)", text):
        raise YamlError("its lines end in a bare CR; save it again with LF or CRLF")
    if not opening:
        raise YamlError("it does not start with frontmatter between two `---` lines")
    closing = _CLOSING.search(text, opening.end() - 1)
    if not closing:
        raise YamlError("its frontmatter is never closed by a `---` line")
    source = text[opening.end() : closing.start() + 1]
    try:
        data, valid = yaml_in.load_leniently(source)
    except YamlError as error:
        raise YamlError(str(error), error.line + opening[0].count("\n")) from None
    if not isinstance(data, dict | None):
        raise YamlError("its frontmatter is not a set of `key: value` lines", 2)
    return Document(opening[0], source, closing[0][1:], text[closing.end() :], data or {}, valid)


def compose(data: dict[str, Any], body: str) -> str:
    """The text of a new document."""
    return f"---\n{yaml_out.dump(data)}---\n{body}"


def decode(content: bytes) -> str:
    """A document's bytes as text. The format is UTF-8, so anything else is refused."""
    if len(content) > MAX_DOCUMENT_BYTES:
        raise YamlError(f"it is larger than {MAX_DOCUMENT_BYTES // 2**20} MiB; split it")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise YamlError("it is not UTF-8 text; save it again as UTF-8", line) from None


def _line(node: Any, address: Address) -> int:
    line = 0
    for step in address:
        kind = getattr(node, "id", None)
        if kind == "sequence" and isinstance(step, int) and step < len(node.value):
            mark = node = node.value[step]
        elif kind == "mapping" and (pairs := [p for p in node.value if p[0].value == step]):
            mark, node = pairs[0]
        else:
            break
        line = mark.start_mark.line
    return line
