"""Plain data to YAML that reads back the same under YAML 1.1 and 1.2."""

import json
import re
from typing import Any

_PLAIN = re.compile(r"[^\W\d_](?:[^\s:#]|:(?=\S)|(?<! )#| (?=\S))*")
_RESERVED = frozenset(("true", "false", "null", "yes", "no", "on", "off", "y", "n"))
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def dump(data: dict[str, Any]) -> str:
    """A whole mapping, in block style."""
    return "".join(entry(key, value, 0) + "\n" for key, value in data.items())


def entry(key: str, value: Any, indent: int) -> str:
    """`key: value`, for a key that starts in column `indent`; its first line is not indented."""
    below = "\n" + " " * (indent + 2)
    if isinstance(value, dict) and value:
        return f"{flow(key)}:{below}{block(value, indent + 2)}"
    if isinstance(value, list) and _wants_lines(value):
        return f"{flow(key)}:" + "".join(f"{below}- {block(item, indent + 4)}" for item in value)
    return f"{flow(key)}: {flow(value)}"


def block(value: Any, indent: int) -> str:
    """A list item that starts in column `indent`."""
    if isinstance(value, dict) and value:
        return ("\n" + " " * indent).join(entry(key, item, indent) for key, item in value.items())
    return flow(value)


def flow(value: Any, nested: bool = False) -> str:
    """A value on one line. `nested` says that it stands between brackets or braces."""
    if isinstance(value, str):
        return _text(value, nested)
    if isinstance(value, list | tuple):
        return "[" + ", ".join(flow(item, True) for item in value) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(k, True)}: {flow(v, True)}" for k, v in value.items()) + "}"
    spelled = json.dumps(value)
    if isinstance(value, float) and "." not in spelled:
        return spelled.replace("e", ".0e")  # YAML 1.1 reads 5e-08 as text
    return spelled


def _text(value: str, nested: bool) -> str:
    plain = _PLAIN.fullmatch(value) and value.isprintable() and value.lower() not in _RESERVED
    if plain and not (nested and re.search(r"[,\[\]{}?]", value)):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def _wants_lines(items: list[Any]) -> bool:
    if any(isinstance(item, dict) for item in items):
        return True
    return len(items) > 1 and sum(len(str(item)) for item in items) > 100
