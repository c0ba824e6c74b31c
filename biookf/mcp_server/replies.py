"""What a tool answers, and how that reaches the client one part at a time."""

import json
import threading
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent

from biookf.mcp_server import paging
from biookf.model.errors import InvalidInput

_KEPT = 16


@dataclass
class Reply:
    """`data` is the structured result. The text block is its JSON, or what `text` makes of it.

    `note` is a second block, for what the first has no place for.
    """

    data: dict[str, Any]
    text: Callable[[dict[str, Any]], str] = paging.as_text
    note: str = ""
    #: The bytes and media type of a picture, which comes before the text.
    image: tuple[bytes, str] | None = None
    failed: bool = False

    def result(self, data: dict[str, Any], *notes: str) -> CallToolResult:
        texts = (self.text(data), *filter(None, (self.note, *notes)))
        blocks: list[ContentBlock] = [TextContent(text=sendable(text)) for text in texts]
        if self.image:
            picture, kind = self.image
            blocks.insert(0, ImageContent(data=b64encode(picture).decode(), mime_type=kind))
        return CallToolResult(content=blocks, structured_content=data, is_error=self.failed)


def sendable(text: str) -> str:
    """A file name that is not UTF-8 would end the SDK's writer, and the server with it."""
    return text.encode("utf-8", "replace").decode()


def listed(items: list[Any], **more: Any) -> Reply:
    """The text block is the bare list. Structured results must be objects, so that is `result`."""
    return Reply({"result": items, **more}, lambda part: paging.as_text(part["result"]))


def said(sentence: str, **data: Any) -> Reply:
    return Reply({"message": sentence, **data}, lambda part: part["message"])


def lean(value: Any) -> Any:
    """Without the keys whose value is null or empty, which cost tokens and say nothing."""
    if isinstance(value, dict):
        return {key: lean(item) for key, item in value.items() if item not in (None, "", [], {})}
    return [lean(item) for item in value] if isinstance(value, list) else value


class Pager:
    """Keeps the latest long replies, so that their parts agree and no write is made twice."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Reply, list[dict[str, Any]]]] = {}
        self._lock = threading.Lock()

    def first(self, reply: Reply) -> CallToolResult:
        whole = sendable(paging.as_text(reply.data))
        parts = paging.parts(json.loads(whole))
        if len(parts) == 1:
            return reply.result(parts[0])
        key = blake2b(whole.encode(), digest_size=5).hexdigest()
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = reply, parts
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
        return self.at(f"{key}-1")

    def knows(self, cursor: str) -> bool:
        return cursor.partition("-")[0] in self._kept

    def at(self, cursor: str) -> CallToolResult:
        key, _, digits = cursor.partition("-")
        reply, parts = self._kept.get(key, (None, []))
        number = int(digits) if digits.isdecimal() and len(digits) < 9 else 0
        if reply is None or not 0 < number <= len(parts):
            raise InvalidInput(
                f"The cursor `{cursor}` is unknown, or its result has changed. Call again without."
            )
        place = {"part": f"{number} of {len(parts)}", "truncated": number < len(parts)}
        if number == len(parts):
            return reply.result(place | parts[-1])
        following = f"{key}-{number + 1}"
        data = place | {"cursor": following} | parts[number - 1]
        if reply.text is paging.as_text:
            return reply.result(data)
        note = f'Truncated: part {place["part"]}. For the next, add cursor="{following}".'
        return reply.result(data, note)
