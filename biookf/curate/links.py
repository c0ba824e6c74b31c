"""Wiki links and Markdown links in a body: where they lead, and making them follow a move."""

import posixpath
import re
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote

from biookf.model.inline import CODE

_LINK = re.compile(
    f"{CODE}"
    r"|\[\[(?![\w\s-]*::)(?P<wiki>(?:[^\[\]]|\[[^\[\]]*\])+)\]\]"
    r"|(?:\]\(\s*|^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*(?=<|\S*\.\w))"
    r"(?:<(?P<spaced>[^<>\n]+)>|(?P<bare>(?:[^\s()]|\([^\s()]*\))+))"
    r"|<(?:img|a)\s[^<>]*?\b(?:src|href)=[\"'](?P<html>[^\"'\n]+)",
    re.MULTILINE,
)
_ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|//|#")


def linked_paths(body: str, path: str) -> list[str]:
    """The bundle-relative paths that the body of the file at `path` links to."""
    found = (m for m in _LINK.finditer(body) if m.lastgroup in ("spaced", "bare", "html"))
    return [place for m in found if (place := _resolve(m[m.lastgroup or 0], path))]


def follow_links(
    body: str, path: str, new_path: str, names: Mapping[str, str], moved: Callable[[str], str]
) -> str:
    """The body for a file that goes from `path` to `new_path`, while other things move too."""

    def follow(match: re.Match[str]) -> str:
        kind = match.lastgroup
        if kind is None or kind == "fence":
            return match[0]
        old = match[kind]
        new = _wiki(old, names) if kind == "wiki" else _target(old, path, new_path, moved)
        return body[match.start() : match.start(kind)] + new + body[match.end(kind) : match.end()]

    return _LINK.sub(follow, body)


def _wiki(text: str, names: Mapping[str, str]) -> str:
    """`Name`, `Name|shown` or `Name#heading`; a name may itself hold a `#`."""
    for end in (len(text), *(match.start() for match in re.finditer(r"\\?\||#", text))):
        if new := names.get(" ".join(text[:end].split())):
            return new + text[end:]
    return text


def _resolve(target: str, path: str) -> str | None:
    """None for a link that leaves the bundle. One that starts with `/` counts from its root."""
    if _ELSEWHERE.match(target):
        return None
    place = posixpath.join(posixpath.dirname(path), unquote(target.partition("#")[0]))
    place = posixpath.normpath(place).lstrip("/")
    return None if place.startswith("..") else place


def _target(target: str, path: str, new_path: str, moved: Callable[[str], str]) -> str:
    place = _resolve(target, path)
    if place is None or _resolve(target, new_path) == (goal := moved(place)):
        return target
    if target.startswith("/"):
        goal = f"/{goal}"
    else:
        goal = posixpath.relpath(f"/{goal}", f"/{posixpath.dirname(new_path)}")
    return quote(goal) + "".join(target.partition("#")[1:])
