"""Change YAML text to hold new data, keeping every byte that need not change."""

import json
import re
from difflib import SequenceMatcher
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from biookf.model import yaml_in, yaml_out


def rewrite(text: str, new: dict[str, Any], newline: str = "\n") -> str:
    """Return `text` edited to hold `new`, with its comments, key order and styles."""
    old, text = yaml_in.load_leniently(text)
    if old == new:
        return text
    if text and not text.endswith("\n"):
        text += newline
    editor = _Editor(text, newline)
    try:
        root = yaml_in.tree(text)
        if root is not None and editor.edit(root, old, new):
            edited = editor.result()
            if yaml_in.load(edited) == new:
                return edited
    except yaml_in.YamlError:
        pass
    # Anchors share one spelling between several places, so such a text is written out in full.
    comments = "".join(f"{line}\n" for line in re.findall(r"(?m)^[ \t]*(#[^\r\n]*)", text))
    return (comments + yaml_out.dump(new)).replace("\n", newline)


class _Editor:
    """Collects replacements of spans. A method returns False if its node must be written anew."""

    def __init__(self, text: str, newline: str) -> None:
        self.text, self.newline = text, newline
        self.spans: list[tuple[int, int, str]] = []

    def result(self) -> str:
        pieces, done = [], 0
        for start, end, new in sorted(self.spans, key=lambda span: span[:2]):
            pieces += [self.text[done:start], new.replace("\n", self.newline)]
            done = max(done, end)
        return "".join(pieces) + self.text[done:]

    def edit(self, node: Node, old: Any, new: Any) -> bool:
        if old == new:
            return True
        if type(old) is not type(new) or not new or not old:
            return False
        if isinstance(node, MappingNode):
            return (self._flow if node.flow_style else self._mapping)(node, old, new)
        if isinstance(node, SequenceNode):
            return (self._flow if node.flow_style else self._sequence)(node, old, new)
        return False

    def _mapping(self, node: Node, old: dict[str, Any], new: dict[str, Any]) -> bool:
        pairs = {key.value: (key, value) for key, value in node.value}
        if renamed := _renamed(old, new):
            for name in renamed.keys() & pairs.keys():
                key = pairs[name][0]
                span = key.start_mark.index, key.end_mark.index
                self.spans.append((*span, yaml_out.flow(renamed[name])))
            pairs = {renamed.get(name, name): pair for name, pair in pairs.items()}
            old = {renamed.get(name, name): value for name, value in old.items()}
        kept = [name for name in pairs if name in new]
        if not kept:
            return False
        first, column = pairs[kept[0]][0].start_mark.index, node.value[0][0].start_mark.column
        for name, (key, value) in pairs.items():
            start, end = key.start_mark.index, self._end(value)
            if name in new:
                self._entry(name, key, value, old[name], new[name])
            elif start < first:  # it may share its line with the dash of a list item
                self.spans.append((start, self._next_line(end) + column, ""))
            else:
                self.spans.append((self._line_start(start), self._next_line(end), ""))
        after = None
        for name, value in new.items():
            if name in pairs:
                after = self._next_line(self._end(pairs[name][1]))
                continue
            written = yaml_out.entry(name, value, column)
            if after is None:
                self.spans.append((first, first, written + "\n" + " " * column))
            else:
                self.spans.append((after, after, " " * column + written + "\n"))
        return True

    def _entry(self, name: str, key: Node, value: Node, old: Any, new: Any) -> None:
        if not self.edit(value, old, new):
            written = yaml_out.entry(name, new, key.start_mark.column)
            self.spans.append((key.start_mark.index, self._end(value), written))

    def _sequence(self, node: Node, old: list[Any], new: list[Any]) -> bool:
        items, column = node.value, node.start_mark.column
        for kind, a, a_end, b, b_end in _alignment(old, new):
            if kind == "equal":
                continue
            paired = min(a_end - a, b_end - b)
            for i, j in zip(range(a, a + paired), range(b, b + paired), strict=True):
                if not self.edit(items[i], old[i], new[j]):
                    written = yaml_out.block(new[j], items[i].start_mark.column)
                    self.spans.append((items[i].start_mark.index, self._end(items[i]), written))
            for item in items[a + paired : a_end]:
                start = self._line_start(self.text.rindex("-", 0, item.start_mark.index))
                self.spans.append((start, self._next_line(self._end(item)), ""))
            at = self._line_start(node.start_mark.index)
            if a_end:
                at = self._next_line(self._end(items[a_end - 1]))
            for item in new[b + paired : b_end]:
                self.spans.append((at, at, f"{' ' * column}- {yaml_out.block(item, column + 2)}\n"))
        return True

    def _flow(self, node: Node, old: Any, new: Any) -> bool:
        """Edit the members of `[...]` or `{...}` in place, and add new ones at its end."""
        if isinstance(old, dict):
            if not all(key.value in old and key.value in new for key, _ in node.value):
                return False
            members = [(value, old[key.value], new[key.value]) for key, value in node.value]
            added = [yaml_out.flow({k: v})[1:-1] for k, v in new.items() if k not in old]
        elif len(new) >= len(old):
            members = list(zip(node.value, old, new, strict=False))
            added = [yaml_out.flow(item, True) for item in new[len(old) :]]
        else:
            return False
        for member, was, now in members:
            if not self.edit(member, was, now):
                span = (member.start_mark.index, member.end_mark.index)
                self.spans.append((*span, yaml_out.flow(now, True)))
        end = members[-1][0].end_mark.index
        self.spans.append((end, end, "".join(f", {item}" for item in added)))
        return True

    def _end(self, node: Any) -> int:
        """Where a value's last character ends, before the comments and blank lines after it."""
        while not isinstance(node, ScalarNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
        start: int = node.start_mark.index
        text = self.text[start : node.end_mark.index]
        if re.match(r"[|>]\d?\+", text):  # its blank lines are part of it
            return start + len(text.removesuffix("\n").removesuffix("\r"))
        return start + len(text.rstrip())

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _next_line(self, offset: int) -> int:
        return self.text.index("\n", offset) + 1


def _renamed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """The keys that go while a new key takes their value, which keeps its spelling and comment."""
    added = {json.dumps(value): key for key, value in new.items() if key not in old}
    gone = {json.dumps(value): key for key, value in old.items() if key not in new}
    return {key: added[value] for value, key in gone.items() if value in added}


def _alignment(old: list[Any], new: list[Any]) -> list[tuple[str, int, int, int, int]]:
    spelled = [[json.dumps(item, sort_keys=True) for item in side] for side in (old, new)]
    return list(SequenceMatcher(None, spelled[0], spelled[1]).get_opcodes())
