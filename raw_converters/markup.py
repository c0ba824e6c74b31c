"""The Markdown that converters write.

Quotes are copied from this text, so a character is escaped only where it would vanish or pass for
structure. Bold and italic are left out for the same reason.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from raw_converters import limits

_TAG_OR_IMAGE = re.compile(r"(?<!\\)(?=<(?!/?su[bp]>)/?[A-Za-z][^<>]*>|!\[[^\[\]]*\]\()")
_BLOCK_MARK = re.compile(r"^(?=#{1,6}(?: |$)|[>|]|```|~~~|[-+*] )")
_ITEM = re.compile(r" *(?:-|\d+[.)]) ")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060-\u2064\ufeff]")
_WRAPPERS = {"sup": ("<sup>", "</sup>"), "sub": ("<sub>", "</sub>"), "strike": ("~~", "~~")}


def defuse(markdown: str) -> str:
    """Escape comments, so that a document's own words cannot pass for a locator or a marker."""
    return markdown.replace("<!--", "<\\!--")


def line(text: str) -> str:
    """Text on one line, in which nothing but `<sup>` and `<sub>` acts as HTML."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    text = " ".join(text.split())
    return _TAG_OR_IMAGE.sub(r"\\", text) if "<" in text or "![" in text else text


def plain(markdown: str) -> str:
    """A line as a title: without links, note marks, `<sup>`, `<sub>` and escapes."""
    text = re.sub(r"\[([^\[\]]*)\]\([^()\s]*\)", r"\1", markdown)
    return " ".join(re.sub(r"</?su[bp]>|\[\^[\w-]+\]|\\(?=[<>!#|*+-])", "", text).split())


def paragraph(text: str) -> str:
    return _BLOCK_MARK.sub(r"\\", line(text))


def within_line(markdown: str) -> str:
    """A paragraph without the escape that only the start of a line needs."""
    return markdown[1:] if markdown[:1] == "\\" and _BLOCK_MARK.match(markdown[1:]) else markdown


def heading(level: int, text: str) -> str:
    return f"{'#' * min(level, 6)} {line(text)}" if text.strip() else ""


def list_item(level: int, marker: str, text: str) -> str:
    return f"{'    ' * level}{marker} {paragraph(text)}"


def join_lists(blocks: Sequence[str]) -> list[str]:
    """Make one block of each run of list items."""
    joined: list[str] = []
    for is_item, run in groupby(blocks, key=lambda block: bool(_ITEM.match(block))):
        members = list(run)
        # An indented first item would read as code.
        joined += ["\n".join(members).lstrip()] if is_item else members
    return joined


def fenced(text: str, language: str = "") -> str:
    if not text.strip():
        return ""
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def styled(style: str, text: str) -> str:
    """`text` as `sup`, `sub` or `strike`; any other style leaves it as it is."""
    return _wrap(text, *_WRAPPERS[style]) if style in _WRAPPERS else text


def join_runs(runs: Iterable[tuple[str, str]]) -> str:
    """Join (style, text) pairs. Editors split runs anywhere, even between `-` and `6`."""
    groups = groupby((run for run in runs if run[1]), key=lambda run: run[0])
    return "".join(styled(style, "".join(text for _, text in group)) for style, group in groups)


def link(text: str, url: str) -> str:
    """A link to the web. Any other target, such as a script or a local file, is left out."""
    if not re.match(r"(?i)(https?|ftp)://", url) or text.strip().rstrip("/") == url.rstrip("/"):
        return text
    target = re.sub(r"[\s()<>|]", lambda found: f"%{ord(found[0]):02X}", url.strip())
    return _wrap(text, "[", f"]({target})")


def table(rows: Sequence[Sequence[str]]) -> str:
    """A table headed by its first row. Empty rows are dropped and short ones filled up."""
    filled = [row for row in rows if any(map(str.strip, row))]
    if not filled:
        return ""
    width = max(map(len, filled))
    limits.check_cells(width * len(filled))
    lines = [f"| {_cells(row)}{' | ' * (width - len(row))} |" for row in filled]
    lines.insert(1, "|" + " --- |" * width)
    return "\n".join(lines)


def flattened(rows: Sequence[Sequence[str]]) -> str:
    """A table as one line, for the cell of another: Markdown cannot nest them."""
    return "; ".join(" | ".join(map(line, row)) for row in rows if any(row))


def _cells(row: Sequence[str]) -> str:
    return " | ".join([line(cell).replace("|", "\\|") for cell in row])


def _wrap(text: str, opening: str, closing: str) -> str:
    core = text.strip()
    return text.replace(core, f"{opening}{core}{closing}", 1) if core else text
