"""What a reader found in some files, in terms of the ids that those files use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from biookf.curate.sheet import MAX_SHEET_BYTES, Row
from biookf.exchange.contents import Notices
from biookf.model.errors import InvalidInput, NotFound
from raw_converters import ConversionError, Document
from raw_converters.detection import unwrap
from raw_converters.failures import reading


@dataclass
class Batch:
    """A row's `subject`, `object` and `primary_source` are keys of `nodes` or of `documents`."""

    #: The frontmatter of each node.
    nodes: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: The sources that a node is reported in, where the files say so.
    reported_in: dict[str, list[str]] = field(default_factory=dict)
    #: Each text, and the part of a file that it was made from.
    documents: dict[str, tuple[Document, bytes]] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    #: By a row's place in `rows`, keys of its edge that are taken as they are.
    verbatim: dict[int, dict[str, Any]] = field(default_factory=dict)
    left_out: Notices = field(default_factory=Notices)


@contextmanager
def opened(file: Path) -> Iterator[tuple[bytes, str]]:
    """A file's bytes and name without gzip. A failure to convert them names the file."""
    if not file.is_file():
        raise NotFound(f"{file} is no file. Check the path.")
    if file.stat().st_size > MAX_SHEET_BYTES:
        raise InvalidInput(f"{file} is larger than {MAX_SHEET_BYTES // 2**20} MiB. Split it.")
    try:
        with reading(file.name):
            unpacked = unwrap(file.read_bytes(), file.name)
        yield unpacked
    except ConversionError as error:
        raise InvalidInput(str(error) if file.name in str(error) else f"{file}: {error}") from None
