"""What a user asks to have converted."""

import os
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from biookf.model.errors import InvalidInput, NotFound
from biookf.sources import citations

_RAW_ID = re.compile(r"(?:raw/)?([a-z0-9-]+-[0-9a-f]{6}(?:-\d+)?)/?")


@dataclass
class Request:
    """What to convert, and how.

    An input is a file, folder, zip, citation export, link, paper's id, or the id of a source under
    `raw/`. `urls` are downloaded as they are, and `url_file` lists more links or ids.
    """

    inputs: Sequence[str | os.PathLike[str]] = ()
    text: str | None = None
    title: str | None = None
    _: KW_ONLY
    urls: Sequence[str] = ()
    url_file: str | os.PathLike[str] | None = None
    combined: bool = False
    supplement_of: str | None = None
    allow_private: bool = False
    #: Seconds for one source.
    timeout: float | None = None
    #: The address of a Dask scheduler.
    scheduler: str | None = None

    @property
    def words(self) -> list[str]:
        return [os.fspath(word) for word in self.inputs]

    def check(self) -> None:
        """Refuse a request that cannot work, before anything is made for it."""
        if self.text is None and not (self.inputs or self.urls or self.url_file):
            raise InvalidInput("There is nothing to convert. Give a file, an id, --url or --text.")
        if self.text is not None and not self.text.strip():
            raise InvalidInput("--text is empty. Give the words to keep.")
        if self.url_file and not os.path.exists(self.url_file):
            raise absent(self.url_file)
        for word in self.words:
            if not (os.path.exists(word) or citations.parse(word) or raw_id(word)):
                raise absent(word)
        if self.combined and not self._all_local():
            raise InvalidInput("--combined joins files, folders and zips. Convert the rest apart.")

    def _all_local(self) -> bool:
        others = self.text is not None or self.urls or self.url_file
        return not others and all(Path(word).exists() for word in self.inputs)


def raw_id(word: str) -> str | None:
    """The source that `word` names, if it has the shape of an id under `raw/`."""
    found = _RAW_ID.fullmatch(word)
    return found[1] if found else None


def absent(word: str | os.PathLike[str]) -> NotFound:
    hint = f" For a PubMed id, write pmid:{word}." if os.fspath(word).isdecimal() else ""
    return NotFound(f"{word} does not exist. Check the path.{hint}")
