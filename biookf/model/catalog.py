"""`index.md`: a generated block inside text that belongs to the user."""

import re
from collections import defaultdict
from collections.abc import Iterable

START, END = b"<!-- bokf:index:start -->", b"<!-- bokf:index:end -->"
FORMAT_VERSION = "0.5"
_SUMMARY_LENGTH = 80
_SPECIAL = re.compile(r"[|\\]|<(?=[!/a-zA-Z])|\](?=\()")
_ESCAPED = re.compile(r"\\([|\\<\]-])")


def opening(name: str) -> bytes:
    versions = f"okf_version: {FORMAT_VERSION}\nbiookf_version: {FORMAT_VERSION}"
    return f"# {' '.join(name.split())}\n\n{versions}\n".encode(errors="replace")


def name_of(index: bytes) -> str | None:
    title = re.search(r"^# (.+)", index[:4000].decode("utf-8-sig", "replace"), re.MULTILINE)
    return title[1].strip() if title else None


def updated(
    index: bytes, nodes: Iterable[tuple[str, str, str | None, str]], edge_subtypes: Iterable[str]
) -> bytes:
    """The index with a block for these nodes: identifier, type, subtype and summary."""
    newline = b"\r\n" if b"\r\n" in index[:4000] else b"\n"
    lines = _block(sorted(nodes, key=lambda node: node[0]), sorted(edge_subtypes))
    block = b"\n".join((START, "\n".join(lines).encode(), END)).replace(b"\n", newline)
    # The last start before an end, so that a stray marker never swallows the user's text.
    end = index.find(END, max(index.find(START), 0))
    start = index.rfind(START, 0, max(end, 0))
    if start >= 0:
        return index[:start] + block + index[end + len(END) :]
    return index + newline * (1 if index.endswith(b"\n") else 2) + block + newline


def missing(index: bytes, identifiers: Iterable[str]) -> list[str]:
    """The identifiers that the index does not mention."""
    text = index.decode("utf-8", "replace")
    listed = set(re.findall(r"\n[|*-] ([^|\r\n]*[^|\s])", text))
    absent = [name for name in identifiers if name not in listed]
    if not absent or len(absent) * len(text) > 10**9:  # too many to search for one by one
        return [name for name in absent if re.search(r"[|\\<\]]", name) is None]
    text = _ESCAPED.sub(r"\1", text)
    return [name for name in absent if " ".join(name.split()) not in text]


def _block(nodes: list[tuple[str, str, str | None, str]], edge_subtypes: list[str]) -> list[str]:
    lines = ["## Identifier registry", "", "| identifier | type | subtype | description |"]
    lines.append("|---|---|---|---|")
    members, subtypes = defaultdict(list), defaultdict(set)
    for identifier, kind, subtype, summary in nodes:
        name, kind, subtype = _plain(identifier), _plain(kind), _plain(subtype or "")
        lines.append(f"| {name} | {kind} | {subtype} | {_plain(summary[:_SUMMARY_LENGTH])} |")
        members[kind].append(name)
        if subtype:
            subtypes[kind].add(subtype)
    lines += ["", "## By type", ""]
    lines += [
        f"- **{k}** ({len(names)}): {', '.join(names)}" for k, names in sorted(members.items())
    ]
    lines += ["", "## Subtypes in use", ""]
    lines += [f"- **{kind}**: {', '.join(sorted(used))}" for kind, used in sorted(subtypes.items())]
    if edge_subtypes:
        lines.append(f"- **edges**: {', '.join(map(_plain, edge_subtypes))}")
    return lines


def _plain(text: str) -> str:
    """Text that can end neither its cell nor the block, and opens no tag or link."""
    text = " ".join(text.split())
    return (
        _SPECIAL.sub(r"\\\g<0>", text).replace("<!--", "<!\\--") if _SPECIAL.search(text) else text
    )
