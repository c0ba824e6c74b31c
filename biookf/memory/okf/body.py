"""What a concept's Markdown refers to. Examples inside code do not count."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt()
# A footnote would pass for a link by reference, so its bracket is hidden from the parser.
_HIDDEN = "\ue000"
_FOOTNOTE = re.compile(rf"{_HIDDEN}([^\]\s{_HIDDEN}]+)\]")


@dataclass
class Body:
    """`links` and `footnotes` give the first line of the paragraph in which each first stands."""

    links: dict[str, int] = field(default_factory=dict)
    footnotes: dict[str, int] = field(default_factory=dict)
    #: The items under `# Citations`.
    citations: list[str] = field(default_factory=list)
    #: The number of code blocks under `# Computation`.
    computations: int = 0


def read_body(text: str, first_line: int) -> Body:
    body, section, depth = Body(), "", 0
    tokens = _MARKDOWN.parse(re.sub(r"(?<!\\)\[\^", _HIDDEN, text))
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            title, level = tokens[number + 1].content.casefold(), len(token.markup)
            if title in ("citations", "computation"):
                section, depth = title, level
            elif level <= depth:
                section = ""
        elif token.type in ("fence", "code_block") and section == "computation":
            body.computations += 1
        elif token.type == "inline":
            links = _note_references(body, token, first_line + (token.map or [0])[0])
            if section == "citations" and token.level > 1:
                body.citations.append(links[0] if links else token.content)
    return body


def _note_references(body: Body, paragraph: Token, line: int) -> list[str]:
    links = []
    for part in paragraph.children or []:
        if part.type in ("link_open", "image"):
            links.append(str(part.attrs.get("href", part.attrs.get("src"))))
            body.links.setdefault(links[-1], line)
        elif part.type == "text":
            for label in _FOOTNOTE.findall(part.content):
                body.footnotes.setdefault(label, line)
    return links
