"""Jupyter notebooks: prose, code and outputs, located by cell."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any

from raw_converters import flow, markup
from raw_converters.decoding import decode
from raw_converters.document import Block, ConversionError, Document
from raw_converters.figures import Gallery

_PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif"}
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def convert(data: bytes, name: str) -> Document:
    notebook = json.loads(decode(data))
    if "cells" not in notebook:
        raise ConversionError("it is not a notebook of version 4. Open it in Jupyter and save it.")
    metadata = notebook.get("metadata", {})
    language = metadata.get("language_info", {}).get("name") or ""
    document = Document("ipynb", title=str(metadata.get("title") or ""))
    gallery = Gallery(document.figures)
    for number, cell in enumerate(notebook["cells"], 1):
        place = f"cell {number}"
        parts = _cell(cell, re.sub(r"\W", "", language), gallery, place)
        document.blocks += [Block(part, place) for part in parts]
    return document


def _cell(cell: dict[str, Any], language: str, gallery: Gallery, place: str) -> Iterator[str]:
    source = "".join(cell.get("source", ""))
    if cell.get("cell_type") != "markdown":
        yield markup.fenced(source, language)
    else:
        yield re.sub(r"!\[[^\[\]]*\]\(attachment:[^)]*\)", "", source)
    for attachment in cell.get("attachments", {}).values():
        yield from _display(attachment, gallery, place)
    for output in cell.get("outputs", []):
        if "data" in output:
            yield from _display(output["data"], gallery, place)
        elif "ename" in output:
            yield _printed(f"{output['ename']}: {output.get('evalue', '')}")
        else:
            yield _printed(output.get("text", ""))


def _display(forms: dict[str, Any], gallery: Gallery, place: str) -> list[str]:
    """The most faithful of the forms in which one output is stored."""
    for media_type, extension in _PICTURES.items():
        if media_type in forms:
            picture = base64.b64decode("".join(forms[media_type]))
            return [gallery.add(picture, f"{place}.{extension}")]
    if "text/markdown" in forms:
        return ["".join(forms["text/markdown"])]
    if html := "".join(forms.get("text/html", "")).strip():
        pieces = flow.pieces(flow.parse_html(f"<body>{html}</body>"))
        if parts := [piece.markdown for piece in pieces]:
            return parts
    if "image/svg+xml" in forms:
        return [gallery.add("".join(forms["image/svg+xml"]).encode(), f"{place}.svg")]
    return [_printed(forms.get("text/plain", ""))]


def _printed(text: str | list[str]) -> str:
    return markup.fenced(_TERMINAL_COLOUR.sub("", "".join(text)))
