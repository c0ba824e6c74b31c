"""The pictures of a document: their names, and the links to them."""

import re
from pathlib import PurePosixPath

from raw_converters import markup
from raw_converters.document import Figure
from raw_converters.names import slug


def link(file: str, description: str) -> str:
    """The Markdown that shows a figure. No description can end the link, or the cell around it."""
    words = markup.plain(description).translate(str.maketrans("[]\\|", "()//"))
    return f"![{markup.defuse(markup.line(words))}]({file})"


class Gallery:
    """Collects figures under distinct names."""

    def __init__(self, figures: list[Figure]) -> None:
        self._figures = figures
        self._taken = {figure.file for figure in figures}
        self._links: dict[bytes, str] = {}

    def add(self, data: bytes, origin: str, description: str = "", name: str = "") -> str:
        """Keep a picture, once however often it is shown, and return the Markdown that shows it.

        `origin` gives the extension. The file is called after `name`, else the description.
        """
        if data not in self._links:
            description = markup.plain(description)
            stem = slug(name or description)
            extension = re.sub(r"[^a-z0-9]", "", PurePosixPath(origin).suffix.lower()) or "bin"
            file = self.claim(f"figures/{stem or f'fig-{len(self._figures) + 1:03}'}.{extension}")
            self._figures.append(Figure(file, data, description, origin, provisional=not stem))
            self._links[data] = link(file, description)
        return self._links[data]

    def claim(self, file: str) -> str:
        """Reserve `file` or, if it is taken, the same with `-2`, `-3`… before its extension."""
        path, number = PurePosixPath(file), 1
        while file in self._taken:
            number += 1
            file = str(path.with_stem(f"{path.stem}-{number}"))
        self._taken.add(file)
        return file
