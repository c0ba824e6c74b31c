"""What every converter returns: located blocks of Markdown, and what it learned on the way."""

from dataclasses import dataclass, field
from typing import Literal

NEEDS_CONVERSION = "<!-- bokf:needs-conversion -->"


class ConversionError(Exception):
    """A file cannot be converted. The message gives the cause and the remedy."""


@dataclass(frozen=True)
class Block:
    """A heading, paragraph, list, table or figure link, as Markdown.

    `locator` is where it starts: `page 3`, `slide 2`, `sheet Results`. A block that runs on into
    the next page carries that page's comment inside its text.
    """

    markdown: str
    locator: str = ""


@dataclass(frozen=True)
class Figure:
    """A picture that a block links to as `![description](file)`."""

    file: str  # `figures/<name>.<ext>`, unique in its document
    data: bytes
    description: str = ""
    origin: str = ""  # where in the original: `page 4`, `word/media/image1.png`
    provisional: bool = False  # the name is only a number, for want of a caption


@dataclass
class Document:
    """One converted file."""

    format: str
    blocks: list[Block] = field(default_factory=list)
    title: str = ""
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    ids: dict[str, str] = field(default_factory=dict)  # its own doi, pmid, pmcid, arxiv, isbn
    figures: list[Figure] = field(default_factory=list)
    pages: dict[str, bytes] = field(default_factory=dict)  # `pages/page-001.jpg`, left to read
    text_origin: Literal["extracted", "ocr"] = "extracted"
    needs_conversion: bool = False  # a person or an agent must transcribe some or all of it
    warnings: list[str] = field(default_factory=list)

    @property
    def markdown(self) -> str:
        """The whole text, with a comment such as `<!-- page 3 -->` wherever the place changes."""
        parts = [NEEDS_CONVERSION] if self.needs_conversion else []
        place = ""
        for block in self.blocks:
            if block.locator and block.locator != place:
                parts.append(locator_comment(block.locator))
            parts.append(block.markdown.strip("\n"))
            # A page break inside the block leaves the reader somewhere else than where it began.
            place = "" if "<!-- " in block.markdown else block.locator or place
        return "\n\n".join(parts) + "\n"


def locator_comment(locator: str) -> str:
    """The comment that marks a place in the text."""
    return f"<!-- {locator.replace('--', '–')} -->"
