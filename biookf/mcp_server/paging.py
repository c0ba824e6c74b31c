"""Cut a large JSON value into parts of the same shape, so that none floods a model's context."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

#: Characters of JSON in one part: about 10,000 tokens of prose, or 20,000 of a numeric table.
MOST = 40_000
_LEAST = 500


def as_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def parts(value: Any, room: int = MOST) -> list[Any]:
    """Lists and long texts go on from part to part. A record keeps its keys in each."""
    if len(as_text(value)) <= max(room, _LEAST):
        return [value]
    if isinstance(value, str):
        return list(_stretches(value, max(room, _LEAST)))
    if isinstance(value, list):
        return list(_packed((piece for item in value for piece in parts(item, room - 2)), room))
    return _record_parts(value, room) if isinstance(value, dict) else [value]


def _record_parts(record: dict[str, Any], room: int) -> list[dict[str, Any]]:
    small = room // (2 * len(record))
    large = [key for key, value in record.items() if len(as_text(value)) > max(small, _LEAST)]
    spare = room - len(as_text(record | dict.fromkeys(large)))
    if not large or spare < room // 4:
        return _mapping_parts(record, room)
    cut = {}
    for done, key in enumerate(sorted(large, key=lambda key: len(as_text(record[key])))):
        share = spare // (len(large) - done)
        cut[key] = parts(record[key], share)
        spare -= min(share, len(as_text(record[key])))
    later = {k: type(v)() if k in cut or isinstance(v, list) else v for k, v in record.items()}
    return [
        (later if n else record) | {key: its[n] for key, its in cut.items() if n < len(its)}
        for n in range(max(map(len, cut.values())))
    ]


def _mapping_parts(mapping: dict[str, Any], room: int) -> list[dict[str, Any]]:
    """With too many keys to repeat, the entries themselves are dealt out."""
    cut = {key: parts(value, room) for key, value in mapping.items()}
    whole = ((key, its[0]) for key, its in cut.items() if len(its) == 1)
    long = [{key: piece} for key, its in cut.items() if len(its) > 1 for piece in its]
    return [*map(dict, _packed(whole, room)), *long]


def _packed(items: Iterable[Any], room: int) -> Iterator[list[Any]]:
    group: list[Any] = []
    used = 1
    for item in items:
        size = len(as_text(item)) + 1
        if group and used + size > room:
            yield group
            group, used = [], 1
        group.append(item)
        used += size
    yield group


def _stretches(text: str, room: int) -> Iterator[str]:
    """Each ends with a line, or else with a word, if one ends in its second half."""
    start = 0
    while start < len(text):
        length = room
        while (size := len(as_text(text[start : start + length]))) > room:
            length = length * room // size
        end = start + length
        if end < len(text):
            breaks = (text.rfind(space, start + length // 2, end) + 1 for space in "\n ")
            end = next(filter(None, breaks), end)
        yield text[start:end]
        start = end
