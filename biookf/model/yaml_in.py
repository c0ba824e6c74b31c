"""YAML 1.2 to plain data, with names kept as they were typed.

yaml-rs is fast and refuses duplicate keys, alias bombs and deep nesting, but it reads `007` as 7.
So wherever it returns anything but text outside a statistic, the values are read again from
PyYAML's tree, which has each scalar's spelling and position.
"""

import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import yaml_rs

from biookf.model.errors import InvalidInput
from biookf.model.vocabulary import STATISTICS

if TYPE_CHECKING:
    import yaml

_NUMERIC_KEYS = frozenset((*STATISTICS, "confidence_score"))
_NAME_KEYS = frozenset(
    {"type", "identifier", "title", "id", "subtype", "synonyms", "xref", "tags", "in_taxon"}
    | {"description", "note", "raw_source", "provided_by", "subject", "object", "primary_source"}
    | {"supporting_text", "publications", "sha256", "text_sha256", "digest"}
    | {"subject_synonyms", "object_synonyms"}
)
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,17})")
_FLOAT = re.compile(
    r"[-+]?(?:(?:[0-9]*\.[0-9]+|[0-9]+\.)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)"
)
_CONSTANTS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
}
_ENTRY = re.compile(r"(?P<lead> *+(?:- ++)*+)(?P<key>[\w-]++: ++)?(?P<value>[^\s#&!].*)")
# A plain value whose first `: ` stands before any comment.
_COLON_IN_VALUE = re.compile(r"[^'\"\[{|>*](?:(?! #).)*?:(?: |$)")
# PyYAML follows YAML 1.1, where these three end a line. Private characters stand in for them.
_BREAKS, _STAND_INS = "\x85\u2028\u2029", "\U0010fff0\U0010fff1\U0010fff2"
_HIDE, _SHOW = str.maketrans(_BREAKS, _STAND_INS), str.maketrans(_STAND_INS, _BREAKS)


class YamlError(InvalidInput):
    """Text that is not YAML. `line` counts from the start of that text."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.line = line


def load(text: str) -> Any:
    """Parse YAML into dicts with text keys, lists, text, finite numbers, booleans and None."""
    try:
        data = yaml_rs.loads(text, parse_datetime=False)
    except yaml_rs.YAMLDecodeError as error:
        raise _explain(str(error), text) from None
    if _is_as_typed(data):
        return data
    root = tree(text)
    return None if root is None else _value(root, "")


def load_leniently(text: str) -> tuple[Any, str]:
    """Like `load`, but a plain value may hold `: `. Also returns the text, with those quoted."""
    try:
        return load(text), text
    except YamlError:
        repaired = "\n".join(_with_quotes(text.split("\n")))
        if repaired == text:
            raise
        return load(repaired), repaired


def tree(text: str) -> "yaml.Node | None":
    """The syntax tree, whose nodes know their offsets."""
    import yaml

    if any(character in text for character in _BREAKS):
        text = text.translate(_HIDE)
    try:
        root: yaml.Node | None = yaml.compose(text, Loader=yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise YamlError(error.problem or "invalid YAML", line) from None
    except yaml.YAMLError:
        raise YamlError("it holds a control character") from None
    return root


def scalar(text: str) -> Any:
    """The value of an unquoted scalar. A number that Python would alter (`1e-400`) stays text."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    if _FLOAT.fullmatch(text) and math.isfinite(number := float(text)):
        underflow = number == 0 and re.match(r"[-+0.]*[1-9]", text)
        return text if underflow else number
    return text


def _with_quotes(lines: list[str]) -> Iterator[str]:
    """Lines that continue a value, as in a block scalar, are text and stay as they are."""
    open_at = None
    for line in lines:
        content = line.rstrip(" \t\r")
        if open_at is not None and not content[: open_at + 1].strip():
            yield line
            continue
        open_at, entry = None, _ENTRY.match(content)
        if entry and entry["key"]:
            open_at = entry.end("lead")
            if _COLON_IN_VALUE.match(entry["value"]):
                quoted = "'" + entry["value"].replace("'", "''") + "'"
                line = line[: entry.start("value")] + quoted + line[len(content) :]
        elif entry and "-" in entry["lead"] and entry["value"][0] in "|>'\"":
            open_at = entry["lead"].rindex("-")
        yield line


def _is_as_typed(data: Any) -> bool:
    if type(data) is dict:
        for key, value in data.items():
            if type(key) is not str:
                return False
            if type(value) is str:
                continue
            if key in _NUMERIC_KEYS and type(value) in (int, float):
                if not 0 < abs(value) < 1e18:
                    return False
            elif not _is_as_typed(value):
                return False
        return True
    return type(data) is str or (type(data) is list and all(map(_is_as_typed, data)))


def _value(node: "yaml.Node", key: str) -> Any:
    if isinstance(node.value, str):
        text = node.value if node.value.isascii() else node.value.translate(_SHOW)
        if getattr(node, "style", None) or (key in _NAME_KEYS and text not in ("", "~", "null")):
            return text
        return scalar(text)
    if getattr(node, "id", "") == "sequence":
        return [_value(item, key) for item in node.value]
    if not all(isinstance(name.value, str) for name, _ in node.value):
        raise YamlError("a key is not plain text", node.start_mark.line + 1)
    return {name.value: _value(item, name.value) for name, item in node.value}


def _explain(message: str, text: str) -> YamlError:
    reason = message.strip().splitlines()[-1]
    if spaced := re.search(r"^[ -]*(?:[\w-]+:)?\xa0", text, re.MULTILINE):
        line = text.count("\n", 0, spaced.end()) + 1
        return YamlError("a no-break space stands where YAML needs a plain one", line)
    if found := re.search(r"at line (\d+)", message):
        return YamlError(reason, int(found[1]))
    # yaml-rs does not say where a key is repeated.
    return YamlError(reason, _repeated_key_line(tree(text)) if "duplicate" in reason else 1)


def _repeated_key_line(root: "yaml.Node | None") -> int:
    waiting, visited = [root], set()
    while waiting:
        node = waiting.pop()
        if node is None or isinstance(node.value, str) or id(node) in visited:
            continue
        visited.add(id(node))
        names = set()
        for item in node.value:
            if isinstance(item, tuple):
                name, item = item
                if str(name.value) in names:
                    return int(name.start_mark.line) + 1
                names.add(str(name.value))
            waiting.append(item)
    return 1
