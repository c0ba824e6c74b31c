"""Edges written in a body: `[[treats:: Disease B | primary_source=Trial C; p_value=0.01]]`."""

import json
import re
from typing import Any

from biookf.model import yaml_in, yaml_out

#: Patterns for `re.MULTILINE`: a fenced block, and any code, in which nothing is a link or an edge.
FENCED = r"^ {0,3}(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?s:.*?)(?:^ {0,3}(?P=fence)[`~]*|\Z)"
CODE = rf"{FENCED}|`[^`\n]+`"
_OPENING = r"\[\[\s*+(?P<predicate>[\w-]*+(?: [\w-]++)*+)\s*+::"
# One that is never closed is matched too, to the end of its line, so that it can be reported.
_EDGE = rf"{_OPENING}(?:(?P<rest>(?s:(?!\[\[|\]\](?!\])).)*+)\]\]|(?:(?!\[\[)[^\r\n])*+)"
_CODE_OR_EDGE = re.compile(f"{CODE}|{_EDGE}", re.MULTILINE)
# A value runs to the `;` before the next `key=`, so prose may hold semicolons without quotes.
_ATTRIBUTE = re.compile(
    r'[\s;]*([\w.-]+) ?= ?("(?:[^"\\]|\\.)*"(?= ?(?:;|$))|.*?(?= ?; ?(?:[\w.-]+ ?=|$)|$))'
)
_TEXT_KEYS = ("primary_source", "supporting_text", "note", "subtype")


def find(body: str) -> list[re.Match[str]]:
    """The inline edges of a body, leaving out examples in code."""
    return [match for match in attempts(body) if match["rest"] is not None]


def attempts(body: str) -> list[re.Match[str]]:
    """Like `find`, and also those that are never closed, which have no `rest`."""
    if "::" not in body:
        return []
    return [match for match in _CODE_OR_EDGE.finditer(body) if match["predicate"] is not None]


def read(match: re.Match[str]) -> dict[str, Any] | str:
    """An inline edge as the mapping that frontmatter would hold; its text if that is garbled."""
    if match["rest"] is None:
        return match[0]
    target, _, rest = " ".join(match["rest"].split()).partition("|")
    edge: dict[str, Any] = {"predicate": match["predicate"], "object": target.strip()}
    position = 0
    while (attribute := _ATTRIBUTE.match(rest, position)) and attribute[1] not in edge:
        edge[attribute[1]] = _value(attribute[1], attribute[2])
        position = attribute.end()
    return match[0] if rest[position:].strip(" ;") else edge


def write(edge: dict[str, Any]) -> str | None:
    """The inline spelling of an edge, or None if it has none that reads back the same."""
    rest = {key: value for key, value in edge.items() if key not in ("predicate", "object")}
    attributes = "; ".join(f"{key}={_spell(key, value)}" for key, value in rest.items())
    text = f"[[{edge['predicate']}:: {edge['object']}{' | ' if rest else ''}{attributes}]]"
    found = find(text)
    return text if found and found[0][0] == text and read(found[0]) == edge else None


def _value(key: str, text: str) -> Any:
    if text[:1] + text[-1:] in ('""', "[]", "{}"):
        try:
            return yaml_in.load(text)
        except yaml_in.YamlError:
            return text
    return text if key in _TEXT_KEYS else yaml_in.scalar(text)


def _spell(key: str, value: Any) -> str:
    if not isinstance(value, str):
        return yaml_out.flow(value)
    if ";" in value or _value(key, value) != value:
        return json.dumps(value, ensure_ascii=False)
    return value
